"""Bearer tokens: who a request comes from."""

import hashlib
import hmac
import json
import logging
import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, Self

from ...errors import ConfigError
from ...files.syntax_hints import NO_BREAK_SPACE, json_slip
from ...times import parse_time

logger = logging.getLogger(__name__)

FILE_VARIABLE = "MCP_BEARER_TOKENS_FILE"
LIST_VARIABLE = "MCP_BEARER_TOKENS"
RECORD_VERSION = 1
MAX_NAME_LENGTH = 128

_RECORD_KEYS = ("version", "sha256", "admin", "created", "expires")

Entries = dict[str, list[Any]]
"""A token file's content: for each name, its plain tokens and hashed records."""


@dataclass(frozen=True)
class Token:
    """What is known of a token. An admin token opens the admin routes and calls no tools."""

    name: str
    digest: str = field(repr=False)
    admin: bool = False
    hashed: bool = False
    created: datetime | None = None
    expires: datetime | None = None

    @property
    def expired(self) -> bool:
        return self.expires is not None and self.expires <= datetime.now(UTC)


class TokenStore:
    """The tokens that a server accepts. A change to the file holds on the next look-up."""

    def __init__(self, path: Path | None = None, fixed: Iterable[Token] = ()) -> None:
        self.path = path
        self._fixed = list(fixed)
        self._text = "" if path is None else read_file(path)
        self._tokens = self._load(self._text)
        self._problem: str | None = None

    @classmethod
    def from_env(cls, env: Mapping[str, str], shared_variable: str | None = None) -> Self:
        """The store that `env` describes. `shared_variable` names a variable holding one more token."""
        path = env.get(FILE_VARIABLE, "").strip()
        listed = env.get(LIST_VARIABLE, "").strip()
        fixed = []
        if listed and path:
            logger.warning("%s is ignored, because %s is set", LIST_VARIABLE, FILE_VARIABLE)
        elif listed:
            fixed = _listed_tokens(listed)
        if shared_variable and (shared := env.get(shared_variable, "").strip()):
            fixed += tokens_in({"shared": [shared]}, shared_variable)
        return cls(Path(path).expanduser() if path else None, fixed)

    @property
    def required(self) -> bool:
        """Whether callers need a token. A file with none left in it admits nobody."""
        return self.path is not None or bool(self._fixed)

    def authenticate(self, secret: str) -> Token | None:
        return self.find(digest_of(secret.strip()))

    def from_header(self, authorization: str | None) -> Token | None:
        """The live token in an `Authorization` header's value."""
        scheme, _, secret = (authorization or "").strip().partition(" ")
        return self.authenticate(secret) if scheme.lower() == "bearer" else None

    def find(self, digest: str) -> Token | None:
        """The live token with this digest. Every token is compared, each in constant time."""
        matches = [token for token in self.current() if hmac.compare_digest(token.digest, digest)]
        return next((token for token in matches if not token.expired), None)

    def current(self) -> list[Token]:
        """Every token, from the file as it is now or, if that is broken, as it last was good."""
        if self.path is None:
            return self._tokens
        try:
            # Content is compared, not times: two edits can share a timestamp.
            if (text := read_file(self.path)) != self._text:
                self._tokens, self._text = self._load(text), text
            self._problem = None
        except ConfigError as error:
            if str(error) != self._problem:
                logger.error("%s; the last good tokens stay", error)
            self._problem = str(error)
        return self._tokens

    def reload(self) -> None:
        """Read the file now, and say how that went."""
        self._problem = None
        tokens = self.current()
        if self._problem is None:
            logger.info("Tokens reloaded: %d in force", sum(not token.expired for token in tokens))

    def _load(self, text: str) -> list[Token]:
        if self.path is None:
            return self._fixed
        source = describe_file(self.path)
        return _distinct([*tokens_in(parse_entries(text, source), source), *self._fixed], source)


def digest_of(secret: str) -> str:
    return hashlib.sha256(secret.encode(errors="backslashreplace")).hexdigest()


def describe_file(path: Path) -> str:
    return f"{FILE_VARIABLE} ({path})"


def read_file(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig")
    except OSError as error:
        advice = ". `watchword token add NAME` makes it" if isinstance(error, FileNotFoundError) else ""
        raise ConfigError(f"{describe_file(path)} cannot be read: {error.strerror}{advice}") from error
    except UnicodeDecodeError as error:
        raise ConfigError(f"{describe_file(path)} must be saved as UTF-8") from error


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
        advice = json_slip(error.doc, error.pos) if isinstance(error, json.JSONDecodeError) else ""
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
    return _distinct(tokens, source)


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
    digest, admin = str(entry.get("sha256")).strip().lower(), entry.get("admin", False)
    if not re.fullmatch(r"[0-9a-f]{64}", digest) or digest == digest_of(""):
        raise ValueError("sha256 must be the token's hash, as 64 hexadecimal digits")
    if not isinstance(admin, bool):
        raise ValueError("admin must be true or false")
    created, expires = _moment(entry, "created"), _moment(entry, "expires")
    return Token(name, digest, admin=admin, hashed=True, created=created, expires=expires)


def _moment(record: Mapping[str, Any], key: str) -> datetime | None:
    if record.get(key) is None:
        return None
    try:
        return parse_time(record[key])
    except ValueError:
        raise ValueError(f"{key} must be a time such as 2030-01-31T00:00:00Z") from None


def _listed_tokens(listed: str) -> list[Token]:
    if listed.startswith("{"):
        entries = parse_entries(listed, LIST_VARIABLE)
    else:
        secrets = dict.fromkeys(filter(None, map(str.strip, listed.split(","))))
        entries = {f"token-{place}": [secret] for place, secret in enumerate(secrets, 1)}
    if not (tokens := tokens_in(entries, LIST_VARIABLE)):
        raise ConfigError(f"{LIST_VARIABLE} is set but holds no token")
    return tokens


def _distinct(tokens: list[Token], source: str) -> list[Token]:
    owners: dict[str, Token] = {}
    for token in tokens:
        if (owner := owners.setdefault(token.digest, token)) is not token:
            raise ConfigError(f"{source} gives {owner.name!r} and {token.name!r} the same token")
    return tokens
