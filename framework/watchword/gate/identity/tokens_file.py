"""Reads and edits the token file. A running server never sees one half done."""

# Unlike pathlib, os.path does not raise where a folder may not be searched.
# ruff: noqa: PTH110, PTH113

import json
import os
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta
from pathlib import Path

from ...errors import ConfigError
from ...files.atomic import replace_file
from ...files.small_files import decode_text, read_bytes
from .tokens_format import (
    RECORD_VERSION,
    Entries,
    Kind,
    digest_of,
    new_secret,
    parse_entries,
    same_person,
    token_from,
    tokens_in,
)

FILE_VARIABLE = "MCP_BEARER_TOKENS_FILE"
MAX_FILE_BYTES = 16_000_000
_LOCK_SECONDS = 10


def describe_file(path: Path) -> str:
    return f"{FILE_VARIABLE} ({path})"


def read_file(path: Path) -> bytes:
    # The file is read for each request, which a pipe or a device would not allow.
    if not os.path.isfile(path) and os.path.exists(path):
        raise ConfigError(f"{describe_file(path)} must be an ordinary file")
    try:
        return read_bytes(path, MAX_FILE_BYTES)
    except ConfigError as error:
        advice = "" if os.path.exists(path) else " (`watchword token add NAME` makes it)"
        raise ConfigError(f"{FILE_VARIABLE} cannot be read: {error}{advice}") from None


def add(
    path: Path,
    name: str,
    *,
    admin: bool = False,
    metrics: bool = False,
    lifetime: timedelta | None = None,
    replace: bool = False,
    show: Callable[[str], None] = lambda _: None,
) -> str:
    """Makes a token and stores its hash. `replace` revokes the person's other tokens of this kind.

    `show` is given the token once it works, and before any is revoked. If it fails, nothing changes.
    """
    secret = new_secret()
    now = datetime.now(UTC)
    record = {
        "version": RECORD_VERSION,
        "sha256": digest_of(secret),
        "admin": admin,
        **({"metrics": True} if metrics else {}),
        "created": now.isoformat(timespec="seconds"),
        "expires": None if lifetime is None else (now + lifetime).isoformat(),
    }
    with _locked(path) as before:
        name = next((known for known in before if same_person(known, name)), name)
        _save(path, _with(before, name, record))
        try:
            show(secret)
        except BaseException:
            _save(path, before)
            raise
        if replace:
            _save(path, _with(_without(before, name, token_from(name, record).kind), name, record))
    return secret


def revoke(path: Path, name: str, kind: Kind | None = None) -> int:
    """Removes a person's tokens of one kind, or of every kind. Returns how many."""
    with _locked(path) as before:
        after = _without(before, name, kind)
        if after == before:
            raise ConfigError(f"{path} holds no such token for {name!r}; see `watchword token list`")
        _save(path, after)
    return sum(len(before[holder]) - len(after[holder]) for holder in before)


def _with(entries: Entries, name: str, record: object) -> Entries:
    return entries | {name: [*entries.get(name, []), record]}


def _without(entries: Entries, name: str, kind: Kind | None) -> Entries:
    return entries | {
        holder: [entry for entry in held if kind not in (None, token_from(holder, entry).kind)]
        for holder, held in entries.items()
        if same_person(holder, name)
    }


@contextmanager
def _locked(path: Path) -> Iterator[Entries]:
    """Gives the file's entries, and keeps other editors out until the block ends."""
    from filelock import FileLock

    source, path = describe_file(path), path.resolve()
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(f"{path}.lock", timeout=_LOCK_SECONDS):
            text = decode_text(read_file(path), source).strip() if path.exists() else ""
            entries = parse_entries(text or "{}", source)
            tokens_in(entries, source)
            yield entries
    except OSError as error:
        raise ConfigError(f"{source} cannot be written: {error.strerror or error}") from error


def _save(path: Path, entries: Entries) -> None:
    tokens_in(entries, describe_file(path))
    document = {name: held[0] if len(held) == 1 else held for name, held in entries.items() if held}
    content = f"{json.dumps(document, indent=2, ensure_ascii=False)}\n".encode()
    if len(content) > MAX_FILE_BYTES:
        raise ConfigError(f"{describe_file(path)} would be over the limit of {MAX_FILE_BYTES:,} bytes")
    replace_file(path, content)
