"""The places where the vendor's own tools keep credentials: LW_ variables, a key file, ~/.lacework.toml."""

import re
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path

from watchword import ConfigError, Json, Source, did_you_mean, read_json, read_text

DEFAULT_DOMAIN = "lacework.net"
KEY_FILE_FIELDS = {"account": "base_url", "keyid": "key_id", "secret": "secret", "subaccount": "subaccount"}
PROFILE_FIELDS = {
    "account": "base_url",
    "api_key": "key_id",
    "api_secret": "secret",
    "subaccount": "subaccount",
}
VARIABLES = {
    "base_url": ("FORTICNAPP_API_BASE_URL",),
    "key_id": ("FORTICNAPP_KEY_ID", "LW_API_KEY"),
    "secret": ("FORTICNAPP_API_SECRET", "LW_API_SECRET"),
}


def sources(env: Mapping[str, str], tenant: str | None) -> Iterator[Source]:
    known = {setting for setting, names in VARIABLES.items() if any(map(env.get, names))}
    domain = env.get("LW_BASE_DOMAIN") or DEFAULT_DOMAIN
    for source in _named_sources(env, domain, has_secret="secret" in known):
        known.update(source.values)
        yield source
    needs_key_id = env.get("FORTICNAPP_AUTH_MODE", "").lower() not in ("bearer_static", "api_key")
    if {"base_url", "secret"} <= known and ({"key_id", "auth_mode"} & known or not needs_key_id):
        return
    path = Path.home() / ".lacework.toml"
    try:
        name, values = _profile(path, env.get("LW_PROFILE"), tenant or "default", domain)
    except ConfigError as error:
        # The error is raised only if FortiCNAPP is served, so that this file cannot stop another vendor.
        yield Source(str(path), {}, foreign=True, faults=dict.fromkeys(VARIABLES, str(error)))
        return
    if "base_url" in known:
        values.pop("subaccount", None)  # It belongs to the account that it was saved with.
    if values:
        yield Source(f"{path} [{name}]", values, foreign=True)


def account_url(account: str, domain: str = DEFAULT_DOMAIN) -> str:
    """The URL of an account that is given as `acme`, as `acme.fra` with its region, as a host or as a URL."""
    if "://" in account:
        return account
    host = account.lower().rstrip("/.")
    is_bare = re.fullmatch(r"[\w-]+(\.[\w-]+)?", host) and host != domain
    return f"https://{host}.{domain}" if is_bare else f"https://{host}"


def _named_sources(env: Mapping[str, str], domain: str, *, has_secret: bool) -> Iterator[Source]:
    """Credentials that the user gave or named in a variable."""
    if account := env.get("LW_ACCOUNT"):
        yield Source("LW_ACCOUNT", {"base_url": account_url(account, domain)})
    if (token := env.get("LW_API_TOKEN")) and not has_secret:
        yield Source("LW_API_TOKEN", {"secret": token, "auth_mode": "bearer_static"})
    if key_file := env.get("FORTICNAPP_KEY_FILE"):
        yield _key_file(Path(key_file).expanduser(), domain)


def _key_file(path: Path, domain: str) -> Source:
    try:
        values = _settings(read_json(path), KEY_FILE_FIELDS, domain)
    except ConfigError as error:
        raise ConfigError(f"FORTICNAPP_KEY_FILE: {error}") from None
    if not {"key_id", "secret"} <= values.keys():
        raise ConfigError(f"FORTICNAPP_KEY_FILE: {path} lacks keyId or secret; download it from the console")
    return Source(str(path), values)


def _profile(path: Path, chosen: str | None, default: str, domain: str) -> tuple[str, dict[str, str]]:
    """The profile's name and settings. Only a profile that was chosen has to exist."""
    if not (chosen or path.is_file()):
        return default, {}
    try:
        # Text pasted from a web page has no-break spaces.
        profiles = tomllib.loads(read_text(path).replace("\xa0", " "))
    except (ValueError, RecursionError) as error:
        raise ConfigError(
            f'{path}: {error}. Write name = "value" on each line, with straight quotes'
        ) from None
    if not all(
        isinstance(profile, dict) for key, profile in profiles.items() if key.lower() in PROFILE_FIELDS
    ):
        raise ConfigError(f"{path}: put the settings under a profile's heading, such as [default]")
    name = chosen or default
    spellings = [name] if name in profiles else [key for key in profiles if key.lower() == name.lower()]
    if len(spellings) == 1:
        return spellings[0], _settings(profiles[spellings[0]], PROFILE_FIELDS, domain)
    if chosen:
        raise ConfigError(f"LW_PROFILE: {path} has no profile {chosen!r}.{did_you_mean(chosen, profiles, 2)}")
    return default, {}


def _settings(table: Json, fields: Mapping[str, str], domain: str) -> dict[str, str]:
    values = {
        fields[key.strip().lower()]: str(value).strip()
        for key, value in (table.items() if isinstance(table, dict) else ())
        if key.strip().lower() in fields and str(value or "").strip()
    }
    if "base_url" in values:
        values["base_url"] = account_url(values["base_url"], domain)
    if "subaccount" in values:
        values["subaccount"] = values["subaccount"].lower()
    return values
