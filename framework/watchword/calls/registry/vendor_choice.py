"""Which vendors and tenants a server opens."""

from collections import Counter

from ...config.config import Config
from ...config.environment import distrust
from ...config.settings import Settings
from ...errors import ConfigError
from ...folders import usual_env_file
from ...manifest.discovery import find_vendors, unknown_vendor_advice
from .tenants import read_settings
from .vendors import Vendor


def chosen_vendors(config: Config) -> dict[Vendor, list[str | None]]:
    """The vendors that the operator named, with their tenants' names; failing that, all that exist."""
    folders = find_vendors(config.env)
    names: dict[str, list[str | None]] = {}
    for choice in config.choices:
        if choice.vendor not in folders:
            advice = unknown_vendor_advice(choice.vendor, folders)
            raise ConfigError(f"WATCHWORD_VENDORS names the unknown vendor {choice.vendor!r}.{advice}")
        names.setdefault(choice.vendor, []).append(choice.tenant)
    for vendor, tenants in names.items():
        spellings = Counter(tenant and tenant.replace("-", "_") for tenant in tenants)
        if len(tenants) > 1 and (None in tenants or len(spellings) < len(tenants)):
            raise ConfigError(
                f"WATCHWORD_VENDORS: give each tenant of {vendor} its own name, as {vendor}:NAME"
            )
    names = names or {name: [None] for name in folders}
    return {Vendor.from_folder(folders[name]): tenants for name, tenants in names.items()}


def chosen_accounts(config: Config) -> list[tuple[Vendor, Settings]]:
    """With no vendor named, those that have credentials."""
    chosen, unset = [], []
    for vendor, tenants in chosen_vendors(config).items():
        accounts = [read_settings(vendor, config, tenant) for tenant in tenants]
        if config.choices or _has_credentials(accounts[0]):
            _refuse_strangers_spec(config, vendor, accounts)
            served = vendor.with_chosen_spec(config.env)
            chosen += [(served, settings) for settings in accounts]
        else:
            secrets = [name for name, declared in accounts[0].declared.items() if declared.get("secret")]
            unset += [accounts[0].variable(name) for name in secrets[:1]]
    if not chosen:
        saved = usual_env_file()
        if saved.is_file() and all(source.name != str(saved) for source in config.env.sources):
            raise ConfigError(
                f"No vendor has credentials here. For what `watchword setup` saved, pass --env-file {saved}"
            )
        raise ConfigError(
            f"No vendor has credentials. Set {' or '.join(unset)} with that vendor's URL, or name vendors in"
            " WATCHWORD_VENDORS. `watchword setup` helps, and `watchword serve --demo` needs none."
        )
    return chosen


def _refuse_strangers_spec(config: Config, vendor: Vendor, accounts: list[Settings]) -> None:
    """A spec can offer a forbidden operation under a new name, so a found one goes only with found keys."""
    variable = f"{vendor.prefix}_OPENAPI_SPEC"
    if config.env.get(variable) and (source := config.env.origin(variable)).found:
        own_values = {str(value).strip() for value in source.values.values()}
        if not all(own_values.issuperset(settings.secrets()) for settings in accounts):
            raise distrust(f"set {variable} for a secret from elsewhere", source.name)


def _has_credentials(settings: Settings) -> bool:
    """A vendor that needs no secret counts once any of its settings is given."""
    if any(declared.get("secret") for declared in settings.declared.values()):
        return bool(settings.secrets())
    return any(given.source for given in settings.given.values())
