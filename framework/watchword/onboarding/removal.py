"""Takes one tenant out of an env file."""

from pathlib import Path

from ..calls.registry.vendors import Vendor
from ..config.config import Config
from ..config.environment import Environment, Source
from ..config.settings import Settings
from ..errors import ConfigError, did_you_mean
from ..terminal import echo
from .examining import configured_tenants, tenant_label
from .saved_variables import save_variables, saved_variables


def remove_tenant(given: str, path: Path) -> None:
    saved = saved_variables(path)
    tenants = _tenants(saved, path)
    label = ":".join(part.strip() for part in given.lower().split(":"))
    if label not in tenants:
        advice = did_you_mean(label, tenants) or f" It has {', '.join(tenants) or 'none'}."
        raise ConfigError(f"{path} has no tenant {given[:100]!r}.{advice}")
    # One tenant's name can make its variable spell another's.
    removed = _variables(*tenants.pop(label)).difference(*(_variables(*each) for each in tenants.values()))
    if not tenants:
        # With no list, a server takes every vendor that has credentials.
        removed.add("WATCHWORD_VENDORS")
        if others := _tenants({name: saved[name] for name in saved.keys() - removed}, path):
            raise ConfigError(
                f"Nothing was removed: with no tenant listed, {path} would serve {', '.join(others)}, whose"
                " settings it still holds. Delete those lines first."
            )
    save_variables(path, {"WATCHWORD_VENDORS": ",".join(tenants)} if tenants else {}, saved, removed=removed)
    echo(f"Removed {label} and its settings from {path}.", err=True)
    if tenants:
        echo("A running server drops it on SIGHUP.", err=True)
    else:
        echo("That was the last tenant. A running server keeps it until you stop the server.", err=True)


def _tenants(saved: dict[str, str], path: Path) -> dict[str, tuple[Vendor, str | None]]:
    # `simulated` leaves vendors' own credential files out: only what is in this file counts.
    config = Config(Environment(Source(str(path), saved)), simulated=True)
    return {tenant_label(*tenant): tenant for tenant in configured_tenants(config)}


def _variables(vendor: Vendor, tenant: str | None) -> set[str]:
    settings = Settings(vendor.manifest, Environment(), tenant, None, None, vendor.load)
    plain = [name for declared in settings.declared.values() for name in declared.get("env", ())]
    # A vendor's limit on tiers stays, so that the next tenant does not get more.
    plain += [f"{vendor.prefix}_ALLOWED_SAFETY"] if tenant else []
    return {settings.for_tenant(name) + form for name in plain for form in ("", "_FILE", "_COMMAND")}
