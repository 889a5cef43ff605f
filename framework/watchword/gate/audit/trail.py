"""How a server writes to the audit trail, and to the tables that must change together with it."""

import logging
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from typing import TYPE_CHECKING, TypeVar

from ...storage.errors import CommitInDoubt, DatabaseUnavailable
from ...storage.url import DatabaseUrl
from ...storage.writer import Writer
from .backlog import Backlog
from .record import Entry, Record, encode

if TYPE_CHECKING:
    from ...storage.database import Database, Row
    from ...storage.sql import Query
    from .chain import Chain

log = logging.getLogger(__name__)

Result = TypeVar("Result")


class AuditUnavailable(Exception):
    """The database did not take a record or a transaction."""


class AuditInDoubt(AuditUnavailable):
    """The database went away during the commit, and stayed away. The commit may have happened."""


class Transaction:
    """What the work given to `Trail.transact` can do. It is the database's only writer while it runs."""

    def __init__(self, database: "Database", chain: "Chain") -> None:
        self._database, self._chain = database, chain

    @cached_property
    def now(self) -> float:
        """The database's clock, in seconds since 1970. All replicas agree on it."""
        return self._database.now()

    def rows(self, query: "Query") -> list["Row"]:
        return self._database.rows(query)

    def change(self, query: "Query") -> int:
        """Runs an insert, update or delete. Returns how many rows it changed."""
        return self._database.change(query)

    def append(self, *records: Record) -> None:
        try:
            entries = [encode(record) for record in records]
        except ValueError as error:
            raise AuditUnavailable(f"the record cannot be stored: {error}") from None
        self._chain.append(self._database, entries)


class Trail:
    """Creates nothing until the first record, and recovers by itself when the database does."""

    def __init__(self, database_url: str, signing_key: str | None) -> None:
        self.url = DatabaseUrl.parse(database_url)
        self.signing_key = signing_key or None
        self._backlog = Backlog(self._append)
        self._writer = Writer(self.url, self._backlog)

    def check_key(self) -> None:
        """Raises `WrongKey` at the start, rather than serve reads that could never be recorded."""
        with suppress(OSError):
            if self.url.path and not self.url.path.exists():
                return
        from ...storage.database import Database

        # A server starts while its database is away. Every transaction checks again.
        with suppress(DatabaseUnavailable), Database(self.url) as database:
            self._chain.check_key(database)

    async def transact(
        self,
        work: Callable[[Transaction], Result],
        undo: Callable[[Transaction, Result], object] | None = None,
    ) -> Result:
        """Runs `work` in a transaction, and returns its result once that is durable.

        An exception from `work` rolls it back and is raised here. `AuditUnavailable` also means that
        nothing was written. `work` runs on another thread and may be run again after a rollback, so it
        must be quick, and change nothing but the database.

        A caller can miss a commit in two ways: it is cancelled while the commit is under way, or it gets
        `AuditInDoubt`. If that commit took effect, `undo` is then run with the result of `work`.
        """

        def run(database: "Database") -> Result:
            return work(Transaction(database, self._chain))

        def run_undo(database: "Database", result: Result) -> None:
            assert undo
            undo(Transaction(database, self._chain), result)

        with _as_audit_errors():
            return await self._writer.transact(run, run_undo if undo else None)

    async def write(self, record: Record) -> None:
        """Returns once the record is durable, or raises `AuditUnavailable`.

        A denial has happened whether or not it is recorded. So it is kept for the next try, and its
        caller does not wait for a database that is known to be away.
        """
        if record.outcome != "denied":
            await self.transact(lambda transaction: transaction.append(record))
            return
        self.write_later(record)
        if self._writer.failure:
            raise AuditUnavailable(self._writer.failure)
        await self.flush()

    def write_later(self, record: Record) -> None:
        """Queues a record for the next batch. If the queue is full, the loss is recorded."""
        self._backlog.add(encode(record))
        self._writer.backlog_grew(urgent=self._backlog.is_filling)

    async def flush(self) -> None:
        """Writes all that waits, or raises `AuditUnavailable`."""
        with _as_audit_errors():
            await self._writer.flush()

    async def healthy(self) -> bool:
        """Whether a write succeeds just now. It makes one, which callers at the same moment share."""
        try:
            await self.flush()
        except AuditUnavailable:
            return False
        return True

    async def close(self) -> None:
        try:
            await self._writer.close()
        except DatabaseUnavailable as error:
            if self._backlog:
                log.error("%d audit records were lost: %s", len(self._backlog), error)

    @cached_property
    def _chain(self) -> "Chain":
        from .chain import Chain  # It loads the database library.

        return Chain(self.signing_key)

    def _append(self, database: "Database", entries: Sequence[Entry]) -> None:
        self._chain.append(database, entries)


@contextmanager
def _as_audit_errors() -> Iterator[None]:
    try:
        yield
    except CommitInDoubt as error:
        raise AuditInDoubt(str(error)) from None
    except DatabaseUnavailable as error:
        raise AuditUnavailable(str(error)) from None
