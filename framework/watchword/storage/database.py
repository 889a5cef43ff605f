"""One connection to SQLite or PostgreSQL, for one thread at a time. It blocks: a server uses `Writer`."""

import secrets
import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING, Any, Self

from .errors import CommitInDoubt, DatabaseUnavailable
from .migrations import MIGRATIONS, OLDEST_READABLE
from .sql import PeeweeException, Query, Table
from .sqlite import Sqlite
from .url import DatabaseUrl

if TYPE_CHECKING:
    from .postgres import Postgres

LOCK_WAIT_SECONDS = 8
SILENCE_SECONDS = 15
_KEEP_WRITERS_SECONDS = 30 * 86400
_VERSIONS = Table("watchword_schema", ("version",))
_WRITERS = Table("watchword_writers", ("id", "last_commit", "at"))

Row = tuple[Any, ...]


class Database:
    """Connects on first use, and again after a failure. Each failure is a `DatabaseUnavailable`.

    `create` allows a missing SQLite file to be made. `patient` waits as long as PostgreSQL takes to
    answer, which suits a command; otherwise the connection is cut after `SILENCE_SECONDS`.
    """

    def __init__(self, url: DatabaseUrl, *, create: bool = False, patient: bool = False) -> None:
        self.url = url
        self._engine: Any = (
            Sqlite(url.path, LOCK_WAIT_SECONDS, create) if url.path else _postgres(url.dsn, patient)
        )
        self._errors = (*self._engine.errors, PeeweeException, OSError, UnicodeError)
        self._in_transaction = self._has_schema = False
        self._stream: Generator[Row, None, None] | None = None
        self._id, self._commits = secrets.token_hex(16), 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        """Also rolls back, even where the connection is too broken to be asked."""
        with suppress(*self._errors):
            self._end_stream()
        self._has_schema = False
        if self.is_connected:
            with suppress(*self._errors):
                self._engine.shut()

    @property
    def is_connected(self) -> bool:
        return not self._engine.is_closed()

    @property
    def silent_for(self) -> float:
        """Seconds that the statement under way has gone unanswered. Any thread may ask."""
        return float(self._engine.silent_for)

    def rows(self, query: Query) -> list[Row]:
        return self._ask(lambda: self._engine.execute(query).fetchall())  # type: ignore[no-any-return]

    def stream(self, query: Query) -> Iterator[Row]:
        """Rows from one moment, one in memory at a time. The next statement ends the stream."""
        stream = self._ask(lambda: self._engine.stream(*self._engine.get_sql_context().parse(query)))
        self._stream = stream
        with self._translating():
            yield from stream
        assert self._stream is stream, "a statement was run while rows were being read"

    def change(self, query: Query) -> int:
        """Runs an insert, update or delete inside `writing()`. Returns how many rows it changed."""
        return int(self._ask(lambda: self._engine.execute(query).rowcount))

    def insert(self, table: Table, columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
        """Many rows inside `writing()`, with the statement built once."""
        query = table.insert([[""] * len(columns)], [getattr(table, name) for name in columns])
        statement, _ = self._engine.get_sql_context().parse(query)
        self._ask(lambda: self._engine.insert_many(statement, rows))

    def now(self) -> float:
        """The database's clock, in seconds since 1970. All replicas agree on it."""
        return float(self._ask(self._engine.now))

    def tidy(self) -> None:
        """Housekeeping for a quiet moment."""
        if self.is_connected:
            self._ask(self._engine.tidy)

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Reads that see one moment, whatever others write meanwhile."""
        with self._transaction(self._engine.begin_snapshot):
            yield
            self._run("ROLLBACK")

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A durable transaction that excludes every other writer, in any process. It migrates first.

        If it ends without an error, it has committed. After any error but `CommitInDoubt`, it has not.
        """
        with self._transaction(self._engine.begin_writing):
            self._migrate()
            self._number_commit()
            yield
            try:
                self._run("COMMIT")
                return
            except DatabaseUnavailable as error:
                failure = error
        self.close()
        try:
            committed = self.last_commit_took_effect()
        except DatabaseUnavailable:
            raise CommitInDoubt("the database went away during a commit, which may have happened") from None
        if not committed:
            raise failure

    def last_commit_took_effect(self) -> bool:
        """Settles a commit that was not acknowledged. Taking the writers' lock waits for it to end."""
        with self._transaction(self._engine.begin_writing):
            found = self.rows(_WRITERS.select(_WRITERS.last_commit).where(_WRITERS.id == self._id))
            self._run("ROLLBACK")
        return found == [(self._commits,)]

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """A part of `writing()` that an exception undoes, leaving the rest."""
        self._run("SAVEPOINT part")
        try:
            yield
            self._run("RELEASE part")
        except Exception:
            try:
                self._run("ROLLBACK TO part")
            except DatabaseUnavailable:
                self.close()  # The whole transaction is lost, so nothing more may run in it.
            raise

    def _number_commit(self) -> None:
        """Leaves a mark for `last_commit_took_effect`. It also proves that the database takes writes."""
        self._commits += 1
        mark = {"last_commit": self._commits, "at": time.time()}
        if not self.change(_WRITERS.update(**mark).where(_WRITERS.id == self._id)):
            self.change(_WRITERS.delete().where(_WRITERS.at < self.now() - _KEEP_WRITERS_SECONDS))
            self.change(_WRITERS.insert(id=self._id, **mark))

    @contextmanager
    def _transaction(self, begin: Callable[[], None]) -> Iterator[None]:
        self._ask(begin)
        self._in_transaction = True
        try:
            yield
        except BaseException:
            self.close()
            raise
        finally:
            self._in_transaction = False

    def _run(self, statement: str) -> None:
        self._ask(lambda: self._engine.execute_sql(statement))

    def _ask(self, statement: Callable[[], Any]) -> Any:
        with self._translating():
            self._end_stream()
            if self._in_transaction:
                return statement()
            if self._engine.is_open():
                try:
                    return statement()
                except self._errors:
                    # If the server restarted while we were idle, nothing had begun: ask again.
                    if not getattr(self._engine.connection(), "broken", False):
                        raise
            self._connect()
            return statement()

    def _end_stream(self) -> None:
        stream, self._stream = self._stream, None
        if stream is not None:
            stream.close()

    @contextmanager
    def _translating(self) -> Iterator[None]:
        try:
            yield
        except (DatabaseUnavailable, *self._errors) as error:
            if not self._in_transaction:
                self.close()
            if isinstance(error, DatabaseUnavailable):
                raise
            raise DatabaseUnavailable(self.url.explain(error)) from None

    def _connect(self) -> None:
        self.close()
        self._engine.open()
        # Reading does not migrate, so that a read-only copy of an older trail can still be verified.
        if self._schema_version() < OLDEST_READABLE:
            with self._transaction(self._engine.begin_writing):
                self._migrate()
                self._run("COMMIT")

    def _migrate(self) -> None:
        if not self._has_schema:
            self._run("CREATE TABLE IF NOT EXISTS watchword_schema (version INTEGER NOT NULL)")
        for done in range(self._schema_version(), len(MIGRATIONS)):
            for statement in MIGRATIONS[done]:
                self._run(statement)
            self.change(_VERSIONS.insert(version=done + 1))

    def _schema_version(self) -> int:
        """Read in every transaction, since a newer release may migrate the database at any time."""
        with self._translating():
            self._has_schema = self._has_schema or self._engine.has_table("watchword_schema")
            if not self._has_schema:
                return 0
            [(version,)] = self._engine.execute_sql("SELECT max(version) FROM watchword_schema").fetchall()
        if (version or 0) > len(MIGRATIONS):
            raise DatabaseUnavailable(
                f"the database has schema version {version}, and this Watchword knows up to"
                f" {len(MIGRATIONS)}: upgrade Watchword"
            )
        return version or 0


def _postgres(dsn: str, patient: bool) -> "Postgres":
    try:
        from .postgres import Postgres
    except ImportError:
        raise DatabaseUnavailable("PostgreSQL needs Watchword's `postgres` extra") from None
    return Postgres(dsn, LOCK_WAIT_SECONDS, None if patient else SILENCE_SECONDS)
