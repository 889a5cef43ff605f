"""The bearer tokens that a server accepts."""

# Unlike pathlib, os.path does not raise where a folder may not be searched.
# ruff: noqa: PTH110

import asyncio
import hmac
import logging
import os
from collections.abc import Iterable, Mapping
from datetime import timedelta
from pathlib import Path
from typing import Self

from ...errors import ConfigError
from ...files.small_files import decode_text
from ..audit import AuditUnavailable, Trail
from . import tokens_file
from .records import issued_record, revoked_record
from .tokens_file import FILE_VARIABLE, describe_file, read_file
from .tokens_format import (
    Kind,
    Token,
    checked_holder,
    combined,
    digest_of,
    listed_tokens,
    parse_entries,
    tokens_in,
)

logger = logging.getLogger(__name__)

LIST_VARIABLE = "MCP_BEARER_TOKENS"


class TokenStore:
    """A change to the token file holds on the next look-up."""

    def __init__(self, path: Path | None = None, fixed: Iterable[Token] = ()) -> None:
        self.path = path
        self.unreadable = False
        """Whether the last look-up found the file but could not read it."""
        self._fixed = list(fixed)
        self._tokens = self._fixed
        self._content: bytes | None = None
        self._problem: str | None = None
        if path is not None:
            self._content = read_file(path)
            self._tokens = self._parse(decode_text(self._content, describe_file(path)), path)

    @classmethod
    def from_env(cls, env: Mapping[str, str], shared_variable: str | None = None) -> Self:
        """The store that `env` describes. `shared_variable` names a variable holding one more token."""
        path = env.get(FILE_VARIABLE, "").strip()
        listed = env.get(LIST_VARIABLE, "").strip()
        fixed = []
        if listed and path:
            logger.warning("%s is ignored, because %s is set", LIST_VARIABLE, FILE_VARIABLE)
        elif listed:
            fixed = listed_tokens(listed, LIST_VARIABLE)
        if shared_variable and (shared := env.get(shared_variable, "").strip()):
            fixed += tokens_in({"shared": [shared]}, shared_variable)
        return cls(Path(path).expanduser() if path else None, fixed)

    @property
    def required(self) -> bool:
        """Whether callers need a token. A file with none left in it admits nobody."""
        return self.path is not None or bool(self._fixed)

    @property
    def read_only(self) -> str | None:
        """Why tokens cannot be issued or revoked here."""
        return None if self.path else f"That takes {FILE_VARIABLE}, or WATCHWORD_TOKENS=database"

    async def refresh(self, *, confirm: bool = False) -> bool:
        """Call it before a request's look-ups. False if they will go by what was last known."""
        return True

    async def issue(self, trail: Trail, name: str, kind: Kind, lifetime: timedelta | None, by: str) -> str:
        """Returns the new token. It is on record before it works. Raises `ConfigError`."""
        path, name = self._editable_path(), checked_holder(name)
        try:
            await trail.write(issued_record(by, name, kind, lifetime))
        except AuditUnavailable as error:
            raise ConfigError(f"No token was made, since that cannot be recorded: {error}") from None
        return await asyncio.to_thread(
            tokens_file.add, path, name, admin=kind == "admin", metrics=kind == "metrics", lifetime=lifetime
        )

    async def revoke(self, trail: Trail, name: str, kind: Kind | None, by: str) -> int:
        """Returns how many were revoked. It works while the trail is away. Raises `ConfigError`."""
        count = await asyncio.to_thread(tokens_file.revoke, self._editable_path(), name, kind)
        trail.write_later(revoked_record(by, name, kind, count))
        return count

    def close(self) -> None:
        """Releases what the store holds open."""

    def _editable_path(self) -> Path:
        if self.path is None:
            raise ConfigError(str(self.read_only))
        return self.path

    def authenticate(self, secret: str) -> Token | None:
        return self.find(digest_of(secret.strip()))

    def from_header(self, authorization: str | None) -> Token | None:
        """The valid token in an `Authorization` header's value."""
        secret = bearer_secret(authorization)
        return self.authenticate(secret) if secret else None

    def find(self, digest: str) -> Token | None:
        """The valid token with this digest. Every token is compared, each in constant time."""
        matches = [token for token in self.current() if hmac.compare_digest(token.digest, digest)]
        return next((token for token in matches if not token.expired), None)

    def current(self) -> list[Token]:
        """Every token in the file as it is now.

        A file with a mistake in it leaves the last good tokens in force. One that is missing, empty or
        unreadable leaves none, since any of them may have been revoked.
        """
        if self.path is None:
            return self._tokens
        try:
            content = read_file(self.path)
        except ConfigError as error:
            self._tokens, self._content, self.unreadable = [], None, os.path.exists(self.path)
            self._report(f"{error}; nobody is admitted")
        else:
            self.unreadable = False
            # Content is compared, not times: two edits can share a timestamp.
            if content != self._content:
                self._content = content
                self._update(content, self.path)
        return self._tokens

    def available(self) -> bool:
        """Whether the token file, if there is one, can be read now."""
        self.current()
        return self.path is None or self._content is not None

    def reload(self) -> None:
        """Reads the file now, and logs the result."""
        self._problem = self._content = None
        tokens = self.current()
        if self._problem is None:
            logger.info("Tokens reloaded: %d in force", sum(not token.expired for token in tokens))

    def _update(self, content: bytes, path: Path) -> None:
        try:
            if (text := decode_text(content, describe_file(path))).strip():
                self._tokens, self._problem = self._parse(text, path), None
            else:
                self._tokens = []
                self._report(f"{describe_file(path)} is empty; nobody is admitted")
        except ConfigError as error:
            self._report(f"{error}; {'the last good tokens stay' if self._tokens else 'nobody is admitted'}")

    def _parse(self, text: str, path: Path) -> list[Token]:
        source = describe_file(path)
        return combined([*tokens_in(parse_entries(text, source), source), *self._fixed], source)

    def _report(self, problem: str) -> None:
        if problem != self._problem:
            logger.error("%s", problem)
        self._problem = problem


def bearer_challenge(authorization: str | None) -> dict[str, str]:
    """The header of a 401. RFC 6750 names an error only where the request had a token."""
    return {"WWW-Authenticate": 'Bearer error="invalid_token"' if bearer_secret(authorization) else "Bearer"}


def bearer_secret(authorization: str | None) -> str:
    scheme, _, secret = (authorization or "").strip().partition(" ")
    return secret.strip() if scheme.lower() == "bearer" else ""
