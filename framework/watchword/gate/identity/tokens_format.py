"""The format of the token file and of MCP_BEARER_TOKENS."""

import hashlib
import json
import re
import secrets
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from typing import Any, Literal

from ...errors import ConfigError
from ...files.syntax_hints import NO_BREAK_SPACE, json_hint
from ...times import parse_time

RECORD_VERSION = 1
MAX_NAME_LENGTH = 128

_RECORD_KEYS = ("version", "sha256", "admin", "metrics", "created", "expires")

Entries = dict[str, list[Any]]
"""A token file's content: for each name, its plain tokens and hashed records."""

Kind = Literal["agent", "admin", "metrics"]
"""Only an agent's token calls tools, and only an admin's opens the admin routes. All three read /metrics."""


@dataclass(frozen=True)
class Token:
    name: str
    digest: str = field(repr=False)
    kind: Kind = "agent"
    hashed: bool = False
    created: datetime | None = None
    expires: datetime | None = None

    @property
    def admin(self) -> bool:
        return self.kind == "admin"

    @property
    def expired(self) -> bool:
        return self.expires is not None and self.expires <= datetime.now(UTC)


def new_secret() -> str:
    return "ww_" + secrets.token_urlsafe(32)


def checked_holder(name: str) -> str:
    try:
        return token_from(name.strip(), "any").name
    except ValueError as error:
        raise ConfigError(f"{name[:200]!r} cannot hold a token: {error}") from None


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="backslashreplace")).hexdigest()


def same_person(name: str, other: str) -> bool:
    return name.casefold() == other.casefold()


def parse_entries(text: str, source: str) -> Entries:
    def without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found = {}
        for key, value in pairs:
            if key.strip() in found:
                raise ConfigError(f"{source} has {key.strip()!r} twice; give one name a list of tokens")
            found[key.strip()] = value
        return found

    try:
        document = json.loads(text.replace(NO_BREAK_SPACE, " "), object_pairs_hook=without_repeats)
    except (ValueError, RecursionError) as error:
        advice = json_hint(error.doc, error.pos) if isinstance(error, json.JSONDecodeError) else ""
        raise ConfigError(f"{source} is not valid JSON: {error}{advice}") from error
    if not isinstance(document, dict):
        raise ConfigError(f'{source} must be a JSON object such as {{"alice": "<token>"}}')
    return {name: held if isinstance(held, list) else [held] for name, held in document.items()}


def tokens_in(entries: Entries, source: str) -> list[Token]:
    tokens = []
    for name, held in entries.items():
        try:
            tokens += [token_from(name, entry) for entry in held]
        except ValueError as error:
            raise ConfigError(f"{source}, entry {name!r}: {error}") from error
    return combined(tokens, source)


def token_from(name: str, entry: object) -> Token:
    if not (0 < len(name) <= MAX_NAME_LENGTH and name.isprintable()):
        raise ValueError(f"a name is 1 to {MAX_NAME_LENGTH} printable characters")
    if isinstance(entry, str):
        if not re.fullmatch(r"[!-~][ -~]*", entry.strip()):
            raise ValueError("a token is printable ASCII, and not empty")
        return Token(name, digest_of(entry.strip()))
    if not isinstance(entry, dict):
        raise ValueError("expected a token in quotes, or a record made by `watchword token add`")
    if entry.get("version") not in (RECORD_VERSION, str(RECORD_VERSION)):
        raise ValueError(f"this release reads records of version {RECORD_VERSION}")
    if unknown := [key for key in entry if key not in _RECORD_KEYS]:
        raise ValueError(f"unknown key {unknown[0]!r}; a record has {', '.join(_RECORD_KEYS)}")
    digest = str(entry.get("sha256")).strip().lower()
    if not re.fullmatch(r"[0-9a-f]{64}", digest) or digest == digest_of(""):
        raise ValueError("sha256 must be the token's hash, as 64 hexadecimal digits")
    created, expires = _time(entry, "created"), _time(entry, "expires")
    return Token(name, digest, _kind(entry), hashed=True, created=created, expires=expires)


def _kind(record: Mapping[str, Any]) -> Kind:
    admin, metrics = record.get("admin", False), record.get("metrics", False)
    if not (isinstance(admin, bool) and isinstance(metrics, bool)):
        raise ValueError("admin and metrics must be true or false")
    if admin and metrics:
        raise ValueError("admin and metrics cannot both be true")
    return "admin" if admin else "metrics" if metrics else "agent"


def _time(record: Mapping[str, Any], key: str) -> datetime | None:
    if record.get(key) is None:
        return None
    try:
        return parse_time(record[key])
    except ValueError:
        raise ValueError(f"{key} must be a time such as 2030-01-31T00:00:00Z") from None


def listed_tokens(text: str, source: str) -> list[Token]:
    """The tokens of a variable, which holds either a comma list or what a token file would."""
    if text.startswith(("{", "[")):
        entries = parse_entries(text, source)
    else:
        listed = dict.fromkeys(filter(None, map(str.strip, text.split(","))))
        entries = {f"token-{place}": [secret] for place, secret in enumerate(listed, 1)}
    if not (tokens := tokens_in(entries, source)):
        raise ConfigError(f"{source} is set but holds no token")
    return tokens


def combined(tokens: list[Token], source: str) -> list[Token]:
    """Refuses a token that is listed twice, and gives each person's tokens one spelling of the name."""
    by_digest: dict[str, Token] = {}
    for token in tokens:
        if (first := by_digest.setdefault(token.digest, token)) is not token:
            raise ConfigError(f"{source} gives {first.name!r} and {token.name!r} the same token")
    spellings: dict[str, str] = {}
    return [replace(token, name=spellings.setdefault(token.name.casefold(), token.name)) for token in tokens]
