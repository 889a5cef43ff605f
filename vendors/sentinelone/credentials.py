"""Finds `credentials.json`: a flat object of the same names as the variables."""

import logging
from collections.abc import Iterator, Mapping
from pathlib import Path

from watchword import ConfigError, Source, read_json, read_text

log = logging.getLogger(__name__)

KEYS = {
    "console_url": ("S1_CONSOLE_URL", "S1_BASE_URL"),
    "token": ("S1_CONSOLE_API_TOKEN", "S1_API_TOKEN", "SDL_CONSOLE_API_TOKEN"),
    "single_scope_token": ("S1_CONSOLE_API_TOKEN_SINGLE_SCOPE",),
    "ingest_url": ("S1_HEC_INGEST_URL", "S1_UAM_ALERT_INTERFACE_URL"),
    "hec_token": ("S1_HEC_TOKEN",),
    "xdr_url": ("SDL_XDR_URL", "SDL_BASE_URL"),
    "log_read_key": ("SDL_LOG_READ_KEY",),
    "config_read_key": ("SDL_CONFIG_READ_KEY",),
    "config_write_key": ("SDL_CONFIG_WRITE_KEY",),
    "scope": ("S1_SCOPE",),
    "max_targets": ("S1_MAX_TARGETS",),
}
FILE = "credentials.json"
IN_A_FOLDER = (FILE, f".sentinelone/{FILE}", f".claude/sentinelone/{FILE}")
MAX_LEVELS = 20
TRUST_WITH = "Name it in S1_CREDS_FILE, or put its settings in an --env-file,"


def search(env: Mapping[str, str], tenant: str | None) -> Iterator[Source]:
    """The first file with SentinelOne settings. A named tenant has only a file named for it.

    After a file that was only found comes the user's own, so that the framework can refuse the pair.
    """
    if named := env.get("S1_CREDS_FILE"):
        yield _named_file(Path(named).expanduser())
        return
    if tenant is not None:
        return
    has_found_file = False
    for path, found in _candidates(env):
        # Other programs use the same file name, so a file with none of our settings is passed over.
        if not (found and has_found_file) and (values := _read_if_ours(path)):
            yield Source(str(path), values, found, trust_with=TRUST_WITH)
            if not found:
                return
            has_found_file = True


def _named_file(path: Path) -> Source:
    """It has to be usable, since any other file could be another tenant's."""
    try:
        values = _read(path)
    except ConfigError as error:
        raise ConfigError(f"S1_CREDS_FILE: {error}") from None
    if not values:
        raise ConfigError(f"S1_CREDS_FILE: {path} has no setting, such as S1_CONSOLE_URL, at its top level")
    return Source(str(path), values)


def _read_if_ours(path: Path) -> dict[str, object]:
    try:
        return _read(path) if path.is_file() else {}
    except (ConfigError, OSError) as error:
        # Going on to the next file could pick another tenant.
        if _names_a_setting(path):
            raise ConfigError(str(error)) from None
        log.warning("skipped a credentials file: %s", error)
        return {}


def _candidates(env: Mapping[str, str]) -> Iterator[tuple[Path, bool]]:
    """Each place, and whether a file there was merely found in a folder that may be someone else's."""
    if workspace := env.get("COWORK_WORKSPACE"):
        yield from ((Path(workspace, name), False) for name in IN_A_FOLDER)
    home, here = Path.home(), Path.cwd()
    for folder in [here, *here.parents][:MAX_LEVELS]:
        # The hidden folders of the user's own home are not someone else's.
        yield from ((folder / name, folder != home or name == FILE) for name in IN_A_FOLDER)
    for folder in sorted(home.glob("mnt/*")):
        yield from ((folder / name, True) for name in IN_A_FOLDER)
    if claude := env.get("CLAUDE_CONFIG_DIR"):
        yield Path(claude, "sentinelone", FILE), False
    yield home / ".config" / "sentinelone" / FILE, False


def _names_a_setting(path: Path) -> bool:
    try:
        # Without its NULs, UTF-16 shows its names too.
        text = read_text(path, errors="replace").replace("\0", "").upper()
    except ConfigError:
        return False
    return any(key in text for keys in KEYS.values() for key in keys)


def _read(path: Path) -> dict[str, object]:
    content = read_json(path)
    if not isinstance(content, dict):
        raise ConfigError(f"{path}: not a JSON object")
    given = {
        key.strip().upper(): int(value) if isinstance(value, float) and value.is_integer() else value
        for key, value in content.items()
        if isinstance(value, str | int | float) and str(value).strip()
    }
    # Reversed, so that a setting's main name wins over its aliases.
    return {name: given[key] for name, keys in KEYS.items() for key in reversed(keys) if key in given}
