"""Writing a command's output where the user says, but never over a file that Watchword depends on."""

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

from .. import folders
from ..config.config import Config
from ..errors import ConfigError
from ..files.atomic import replace_file
from ..files.small_files import read_json, read_text
from ..gate.policy.parsing import parse_policy
from ..gate.policy.storage.store import locate
from ..storage.url import DatabaseUrl

_SQLITE_ENDINGS = ("", "-wal", "-shm", "-journal")
_SQLITE_STARTS = (b"SQLite format 3\0", b"\x37\x7f\x06\x82", b"\x37\x7f\x06\x83")
_SECRET = r"(key|secret|token|password|bearer|credential)"
_NAMES_A_SECRET_FILE = re.compile(rf"({_SECRET}|_CA|CERT)\w*_FILE$", re.IGNORECASE)
_SETS_A_VARIABLE = re.compile(
    rf"^[ \t]*(export )?(WATCHWORD_|MCP_|AUDIT_|\w{{0,60}}{_SECRET})\w{{0,60}}[ \t]*=",
    re.IGNORECASE | re.MULTILINE,
)


def write_output(target: str, text: Iterable[str], config: Config, *, is_policy: bool = False) -> None:
    """To stdout for `-`, to a stream, or to a file, which is replaced whole or not at all."""
    content = map(str.encode, text)
    if target == "-":
        sys.stdout.buffer.writelines(content)
        return
    path = Path(target)
    refuse_own_file(path, config, is_policy=is_policy)
    try:
        if path.is_fifo() or path.parent in (Path("/dev"), Path("/dev/fd")):
            with path.open("ab") as stream:
                stream.writelines(content)
        else:
            # click's own atomic files replace the old one even after an error.
            replace_file(path, content)
    except OSError as error:
        raise ConfigError(f"{target} cannot be written: {error.strerror}") from None


def refuse_own_file(path: Path, config: Config, *, is_policy: bool = False) -> None:
    """Call it before writing to a path that the user gave. A policy may replace one that is not in use.

    The command may lack the server's settings, so the file's content is looked at too.
    """
    named = (what for what, own in _named_files(config) if _is_same(path, own))
    if what := next(named, None) or _by_content(path, is_policy):
        raise ConfigError(f"{path} is {what}, and would be lost. Choose another file.")


def _named_files(config: Config) -> Iterator[tuple[str, Path]]:
    state = folders.state_folder()
    databases = [state / "watchword.db", state / "demo.db"]
    with suppress(ConfigError):
        databases += filter(None, [DatabaseUrl.parse(config.database_url).path])
    for database in databases:
        for ending in _SQLITE_ENDINGS:
            yield "the audit database", Path(os.path.realpath(database) + ending)
    yield "the secret key", state / "secret-key"
    with suppress(ConfigError):
        yield "the policy in use (WATCHWORD_POLICY)", locate(config["WATCHWORD_POLICY"] or "")
    for bundled in folders.POLICIES.glob("*.yaml"):
        yield "a bundled policy", bundled
    for env_file in (Path(".env"), *folders.config_folder().glob("*.env")):
        yield "an env file", env_file
    for source in config.env.sources:
        yield "an env file", Path(source.name)
    for name in filter(_NAMES_A_SECRET_FILE.search, config.env):
        if value := config.env[name]:
            yield f"the file that {name} names", Path(value).expanduser()


def _is_same(path: Path, other: Path) -> bool:
    """Through symbolic and hard links, and for a file that is not there yet."""
    try:
        return path.samefile(other)
    except OSError:
        return os.path.realpath(path) == os.path.realpath(other)


def _by_content(path: Path, is_policy: bool) -> str | None:
    with suppress(OSError, ConfigError):
        if not path.is_file():
            return None
        with path.open("rb") as file:
            if file.read(16).startswith(_SQLITE_STARTS):
                return "a database"
        text = read_text(path)
        if _SETS_A_VARIABLE.search(text):
            return "a file of settings or credentials"
        with suppress(ConfigError):
            parse_policy(text, str(path))
            return None if is_policy else "a policy"
        if _holds_credentials(read_json(path)):
            return "a file of tokens or credentials"
    return None


def _holds_credentials(data: object) -> bool:
    """A token file or a key file is one JSON object. So is an export of one record, which has a `seq`."""
    if not isinstance(data, dict) or not data or "seq" in data:
        return False
    has_secret = any(re.search(_SECRET, key, re.IGNORECASE) for key in data)
    return has_secret or all(map(_is_token_entry, data.values()))


def _is_token_entry(value: object) -> bool:
    if isinstance(value, list):
        return bool(value) and all(isinstance(item, dict) and "sha256" in item for item in value)
    return isinstance(value, str) or (isinstance(value, dict) and "sha256" in value)
