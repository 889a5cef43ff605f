"""Chooses the vendors and tenants that a server opens."""

from collections import Counter
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from ...config.config import Config
from ...config.environment import Source
from ...config.found_files import require_used_alone
from ...config.settings import Settings
from ...errors import ConfigError
from ...folders import usual_env_file
from ...manifest.catalog import GENERATED, read_catalog, read_current_catalog
from ...manifest.discovery import find_vendors, load_function, mount, unknown_vendor_advice
from ...manifest.types import Manifest, SettingSpec
from .tenants import read_settings
from .vendors import Vendor

Account = tuple[Vendor, Settings]


def chosen_accounts(config: Config, spec: Path | None = None) -> list[Account]:
    """The tenants that the operator named, or else each vendor that has credentials.

    With `spec`, that document is served in place of any vendor.
    """
    accounts = _accounts(config, spec)
    if not accounts:
        raise _no_credentials(config)
    refuse_found_files(config, accounts)
    for vendor, _ in accounts:
        config.refuse_misnamed_tiers(vendor.name, vendor.prefix)
    served = {vendor: vendor.with_chosen_spec(config.env) for vendor in dict(accounts)}
    return [(served[vendor], settings) for vendor, settings in accounts]


def refuse_found_files(config: Config, accounts: list[Account]) -> None:
    """Applies the rule to the whole server: one vendor's found file may not stand beside another's key."""
    changes = list(config.found_changes(vendor.prefix for vendor, _ in accounts))
    replaced = []
    if any(change.variable == "WATCHWORD_VENDORS" for change in changes):
        replaced = _accounts(Config(config.env.trusted(), config.command, simulated=config.simulated))
    changes += [change for _, settings in accounts for change in settings.found_changes]
    require_used_alone(
        changes, {key for _, settings in accounts + replaced for key in settings.credentials()}
    )


def chosen_folders(config: Config) -> dict[Path, list[str | None]]:
    """The folders of the vendors that the operator named, or else of all, with their tenants' names."""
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
    return {folders[name]: names.get(name, [None]) for name in names or folders}


def chosen_vendors(config: Config) -> dict[Vendor, list[str | None]]:
    """For commands that need no credentials. An out-of-date vendor is an error only if it is in use."""
    vendors = {}
    for folder, tenants in chosen_folders(config).items():
        try:
            vendors[Vendor.from_folder(folder)] = tenants
        except ConfigError:
            if config.choices or _has_credentials(folder, config):
                raise
    return vendors


def given_settings(manifest: Manifest, folder: Path, config: Config, tenant: str | None = None) -> set[str]:
    """The settings that someone gave, apart from those in other programs' key files. None is checked yet."""

    def own_sources(env: Mapping[str, str], tenant: str | None) -> Iterator[Source]:
        if "credentials" in manifest and not config.simulated:
            search = load_function(mount(folder, manifest["name"]), manifest["credentials"])
            yield from (source for source in search(env, tenant) if not source.foreign)

    unchecked = manifest.copy()
    unchecked["apis"] = {}
    unchecked["settings"] = {
        name: SettingSpec(env=declared.get("env", []), secret=declared.get("secret", False))
        for name, declared in manifest.get("settings", {}).items()
    }
    return set(Settings(unchecked, config.env, tenant, own_sources, reads_secrets=False).given)


def known_manifests(folder: Path) -> Iterator[Manifest]:
    """Says which variables are a vendor's. If its code is out of date, both the old and the new ones are."""
    try:
        yield read_current_catalog(folder)["manifest"]
    except ConfigError:
        from ...manifest.loading import load_manifest

        with suppress(ConfigError):
            yield read_catalog(folder / GENERATED)["manifest"]
        with suppress(ConfigError):
            yield load_manifest(folder).data


def _accounts(config: Config, spec: Path | None = None) -> list[Account]:
    vendors: dict[Vendor, list[str | None]]
    if spec:
        vendors = {Vendor.from_spec(spec): [None]}
    else:
        vendors = {
            Vendor.from_folder(folder): tenants
            for folder, tenants in chosen_folders(config).items()
            if config.choices or _has_credentials(folder, config)
        }
    return [(vendor, read_settings(vendor, config, name)) for vendor in vendors for name in vendors[vendor]]


def _has_credentials(folder: Path, config: Config) -> bool:
    """A vendor that needs no secret counts once any of its settings is given."""
    return any(
        given_settings(manifest, folder, config).intersection(
            _secrets(manifest) or manifest.get("settings", ())
        )
        for manifest in known_manifests(folder)
    )


def _secrets(manifest: Manifest) -> dict[str, SettingSpec]:
    return {
        name: declared for name, declared in manifest.get("settings", {}).items() if declared.get("secret")
    }


def _no_credentials(config: Config) -> ConfigError:
    saved = usual_env_file()
    if saved.is_file() and all(source.name != str(saved) for source in config.env.sources):
        return ConfigError(
            f"No vendor has credentials here. For what `watchword setup` saved, pass --env-file {saved}"
        )
    variables = dict.fromkeys(
        variable
        for folder in chosen_folders(config)
        for manifest in known_manifests(folder)
        for declared in list(_secrets(manifest).values())[:1]
        for variable in declared.get("env", [])[:1]
    )
    return ConfigError(
        f"No vendor has credentials. Set {' or '.join(variables)} with that vendor's URL. To use the key file"
        " of a vendor's own tools, name the vendor in WATCHWORD_VENDORS. `watchword setup` helps, and"
        " `watchword serve --demo` needs no credentials."
    )
