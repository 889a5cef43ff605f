"""Tokens in the database, which replicas share.

A revoked token keeps its row, so that importing an old file again cannot bring it back.
"""

import logging
from collections.abc import Callable, Sequence
from datetime import UTC, datetime, timedelta
from typing import TypeVar

from ...errors import ConfigError
from ...storage.database import Database
from ...storage.errors import DatabaseUnavailable
from ...storage.reloader import CONFIRM_WAIT_SECONDS, READ_WAIT_SECONDS, Reloader
from ...storage.sql import Table, fn
from ...storage.url import DatabaseUrl
from ..audit import AuditUnavailable, Trail, Transaction
from .records import imported_record, issued_record, revoked_record
from .tokens import TokenStore
from .tokens_format import Kind, Token, checked_holder, combined, digest_of, new_secret, same_person

logger = logging.getLogger(__name__)

Result = TypeVar("Result")
_TOKENS = Table("tokens", ("digest", "name", "kind", "created", "expires", "revoked"))


class DatabaseTokens(TokenStore):
    """A change holds on every replica's next request. While the database is away, the last read serves."""

    def __init__(self, url: DatabaseUrl, fixed: Sequence[Token] = ()) -> None:
        super().__init__(fixed=fixed)
        self._database = Database(url, create=True)
        self._version = ""
        try:
            with self._database.writing():  # It makes the table, in a new or older database.
                self._load(self._read_version())
        except DatabaseUnavailable as error:
            raise ConfigError(f"Tokens cannot be read (WATCHWORD_TOKENS=database): {error}") from None
        self._reloader = Reloader(self._read_version, self._load, self._keep_last_read, self._database.close)

    @property
    def required(self) -> bool:
        return True

    @property
    def read_only(self) -> None:
        return None

    async def refresh(self, *, confirm: bool = False) -> bool:
        return await self._reloader.reload(CONFIRM_WAIT_SECONDS if confirm else READ_WAIT_SECONDS)

    def reload(self) -> None:
        """Each request reads them anyway."""

    async def issue(self, trail: Trail, name: str, kind: Kind, lifetime: timedelta | None, by: str) -> str:
        return await self._change(trail, lambda transaction: issue(transaction, name, kind, lifetime, by))

    async def revoke(self, trail: Trail, name: str, kind: Kind | None, by: str) -> int:
        if count := await self._change(trail, lambda transaction: revoke(transaction, name, kind, by)):
            return count
        raise ConfigError(f"The database holds no such token for {name!r}; see `watchword token list`")

    def close(self) -> None:
        self._reloader.close()

    async def _change(self, trail: Trail, work: Callable[[Transaction], Result]) -> Result:
        try:
            result = await trail.transact(work)
        except AuditUnavailable as error:
            raise ConfigError(f"The change of tokens was not confirmed: {error}") from None
        await self.refresh()
        return result

    def _read_version(self) -> str:
        """Rows are only ever added or marked, so these two counts change whenever the tokens do."""
        return str(self._database.rows(_TOKENS.select(fn.COUNT(_TOKENS.digest), fn.COUNT(_TOKENS.revoked))))

    def _load(self, version: str) -> None:
        if version != self._version:
            fixed = {token.digest for token in self._fixed}
            stored = (token for token in held(self._database) if token.digest not in fixed)
            self._tokens, self._version = combined([*stored, *self._fixed], "The database"), version
        self._problem = None

    def _keep_last_read(self, problem: str) -> None:
        self._report(f"Keeping the tokens that were last read: {problem}")


def held(database: Database | Transaction) -> list[Token]:
    columns = (_TOKENS.name, _TOKENS.digest, _TOKENS.kind, _TOKENS.created, _TOKENS.expires)
    query = _TOKENS.select(*columns).where(_TOKENS.revoked.is_null()).order_by(_TOKENS.name, _TOKENS.created)
    return [
        Token(name, digest, kind, hashed=True, created=_time(created), expires=_time(expires))
        for name, digest, kind, created, expires in database.rows(query)
    ]


def issue(transaction: Transaction, name: str, kind: Kind, lifetime: timedelta | None, by: str) -> str:
    secret, name, now = new_secret(), checked_holder(name), datetime.now(UTC)
    expires = None if lifetime is None else now + lifetime
    _insert(transaction, Token(name, digest_of(secret), kind, created=now, expires=expires))
    transaction.append(issued_record(by, name, kind, lifetime))
    return secret


def revoke(transaction: Transaction, name: str, kind: Kind | None, by: str) -> int:
    """A person's tokens of one kind, or of every kind. Returns how many."""
    theirs = (token for token in held(transaction) if same_person(token.name, name))
    digests = [token.digest for token in theirs if kind in (None, token.kind)]
    if digests:
        transaction.change(_TOKENS.update(revoked=transaction.now).where(_TOKENS.digest.in_(digests)))
        transaction.append(revoked_record(by, name, kind, len(digests)))
    return len(digests)


def import_tokens(transaction: Transaction, tokens: Sequence[Token], source: str, by: str) -> int:
    """Adds those that the database has never held. Returns how many."""
    known = {digest for (digest,) in transaction.rows(_TOKENS.select(_TOKENS.digest))}
    new = [token for token in tokens if token.digest not in known]
    for token in new:
        _insert(transaction, token)
    if new:
        transaction.append(imported_record(by, source, [token.name for token in new]))
    return len(new)


def _insert(transaction: Transaction, token: Token) -> None:
    created, expires = (each and each.timestamp() for each in (token.created, token.expires))
    row = {"digest": token.digest, "name": token.name, "kind": token.kind}
    transaction.change(_TOKENS.insert(**row, created=created, expires=expires))


def _time(seconds: float | None) -> datetime | None:
    return None if seconds is None else datetime.fromtimestamp(seconds, UTC)
