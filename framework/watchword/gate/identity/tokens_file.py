"""Edits to the token file. A running server never sees one half done."""

import json
import secrets
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from filelock import FileLock

from ...errors import ConfigError
from ...files.atomic import replace_file
from . import tokens

_LOCK_SECONDS = 10


def add(path: Path, name: str, *, admin: bool, lifetime: timedelta | None, replace: bool) -> str:
    """Make a token and keep its hash. `replace` revokes the name's other tokens of this kind."""
    secret = "ww_" + secrets.token_urlsafe(32)
    now = datetime.now(UTC)
    record = {
        "version": tokens.RECORD_VERSION,
        "sha256": tokens.digest_of(secret),
        "admin": admin,
        "created": now.isoformat(timespec="seconds"),
        "expires": None if lifetime is None else (now + lifetime).isoformat(),
    }
    with _editing(path) as entries:
        if replace:
            _drop(entries, name, admin)
        entries.setdefault(name, []).append(record)
    return secret


def revoke(path: Path, name: str, *, admin: bool | None) -> int:
    """Remove a name's tokens of one kind, or of both when `admin` is None. Returns how many."""
    with _editing(path) as entries:
        if not (dropped := _drop(entries, name, admin)):
            raise ConfigError(f"{path} holds no such token for {name!r}; see `watchword token list`")
    return dropped


def _drop(entries: tokens.Entries, name: str, admin: bool | None) -> int:
    held = entries.get(name, [])
    entries[name] = [entry for entry in held if admin not in (None, tokens.token_from(name, entry).admin)]
    return len(held) - len(entries[name])


@contextmanager
def _editing(path: Path) -> Iterator[tokens.Entries]:
    source, path = tokens.describe_file(path), path.resolve()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{path}.lock", timeout=_LOCK_SECONDS):
            text = tokens.read_file(path).strip() if path.exists() else ""
            entries = tokens.parse_entries(text or "{}", source)
            tokens.tokens_in(entries, source)
            yield entries
            tokens.tokens_in(entries, source)
            document = {name: held[0] if len(held) == 1 else held for name, held in entries.items() if held}
            replace_file(path, f"{json.dumps(document, indent=2, ensure_ascii=False)}\n".encode())
    except OSError as error:
        raise ConfigError(f"{source} cannot be written: {error.strerror or error}") from error
