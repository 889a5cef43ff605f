"""One connection to SQLite or PostgreSQL, for one thread at a time."""

import sqlite3
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, Self

from pypika_tortoise.queries import Query, QueryBuilder, Table
from pypika_tortoise.terms import Parameter, Parameterizer

from ..errors import ConfigError
from .migrations import MIGRATIONS
from .url import DatabaseUrl

LOCK_WAIT_SECONDS = 8
_WRITER_LOCK = int.from_bytes(b"watchwrd")
_VERSIONS = Table("watchword_schema")


class DatabaseUnavailable(ConfigError):
    """The database cannot be opened, read or written just now."""


class Database:
    """Connects and migrates on first use, and again after a failure."""

    def __init__(self, url: DatabaseUrl) -> None:
        self.url = url
        self._connection: Any = None
        self._inode = 0
        self._in_transaction = False
        self._mark = "?" if url.path else "%s"
        self._errors: tuple[type[Exception], ...] = (sqlite3.Error, OSError, UnicodeError)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        connection, self._connection = self._connection, None
        if connection is not None:
            with suppress(*self._errors):
                connection.close()

    def run(self, query: QueryBuilder) -> list[tuple[Any, ...]]:
        """Run a query with its values bound. One that changes rows belongs in `writing()`."""
        binder = Parameterizer(placeholder_factory=lambda _: self._mark)
        context = Query.SQL_CONTEXT.copy(parameterizer=binder)
        return self._execute(*query.get_parameterized_sql(context))

    def insert(self, table: Table, columns: Sequence[str], rows: Sequence[Sequence[Any]]) -> None:
        marks = [Parameter(self._mark)] * len(columns)
        statement = Query.into(table).columns(*columns).insert(*marks).get_sql()
        with self._translating():
            self._connection.cursor().executemany(statement, rows)

    @contextmanager
    def writing(self) -> Iterator[None]:
        """A durable transaction that excludes every other writer, in any process."""
        with self._transaction("BEGIN IMMEDIATE" if self.url.path else "BEGIN"):
            if not self.url.path:
                self._execute("SELECT pg_advisory_xact_lock(%s)", [_WRITER_LOCK])
            yield

    @contextmanager
    def snapshot(self) -> Iterator[None]:
        """Reads that see one moment, whatever others write meanwhile."""
        begin = "BEGIN" if self.url.path else "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY"
        with self._transaction(begin):
            yield

    @contextmanager
    def _transaction(self, begin: str) -> Iterator[None]:
        self._execute(begin)
        self._in_transaction = True
        try:
            yield
            self._execute("COMMIT")
        except BaseException:
            self.close()  # Rolls back, even where the connection is too broken to be asked.
            raise
        finally:
            self._in_transaction = False

    def _execute(self, statement: str, values: Sequence[Any] = ()) -> list[tuple[Any, ...]]:
        with self._translating():
            if not self._in_transaction and not self._is_connected():
                self._connect()
            try:
                cursor = self._connection.execute(statement, values or ())
            except self._errors:
                if self._in_transaction or not getattr(self._connection, "broken", False):
                    raise
                # The server restarted while we were idle. Nothing had begun, so ask again.
                self._connect()
                cursor = self._connection.execute(statement, values or ())
            return list(cursor.fetchall()) if cursor.description else []

    @contextmanager
    def _translating(self) -> Iterator[None]:
        try:
            yield
        except Exception as error:
            if not isinstance(error, self._errors):
                raise
            self.close()
            reason = self.url.explain(error)
            raise DatabaseUnavailable(f"WATCHWORD_DATABASE_URL: {reason}") from None

    def _is_connected(self) -> bool:
        if self._connection is None or self.url.path is None:
            return self._connection is not None
        # SQLite would go on writing to a file that has been deleted or moved away.
        return self.url.path.exists() and self.url.path.stat().st_ino == self._inode

    def _connect(self) -> None:
        self.close()
        if self.url.path:
            self._connect_sqlite(self.url.path)
        else:
            self._connect_postgres()
        try:
            self._migrate()
        except DatabaseUnavailable:
            self.close()
            raise

    def _connect_sqlite(self, path: Path) -> None:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with suppress(FileExistsError):
            path.touch(mode=0o600, exist_ok=False)
        self._inode = path.stat().st_ino
        self._connection = sqlite3.connect(
            path, timeout=LOCK_WAIT_SECONDS, isolation_level=None, check_same_thread=False
        )
        deadline = time.monotonic() + LOCK_WAIT_SECONDS
        while True:
            try:
                self._connection.execute("PRAGMA journal_mode=WAL")
                break
            except sqlite3.OperationalError as error:
                # This one statement does not wait its turn when servers start together.
                if error.sqlite_errorname != "SQLITE_BUSY" or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)
        self._connection.execute("PRAGMA synchronous=FULL")

    def _connect_postgres(self) -> None:
        try:
            import psycopg
        except ImportError:
            raise DatabaseUnavailable(
                "WATCHWORD_DATABASE_URL: PostgreSQL needs Watchword's `postgres` extra"
            ) from None
        self._errors = (psycopg.Error, OSError, UnicodeError)
        defaults = {"connect_timeout": 3, "tcp_user_timeout": 10_000, "client_encoding": "utf8"}
        options: dict[str, Any] = defaults | psycopg.conninfo.conninfo_to_dict(self.url.dsn)
        self._connection = psycopg.connect(autocommit=True, **options)
        # A frozen replica must not hold the writers' lock for ever.
        self._connection.execute(
            f"SET lock_timeout = '{LOCK_WAIT_SECONDS}s';SET idle_in_transaction_session_timeout = '60s'"
        )

    def _migrate(self) -> None:
        if self._version() == len(MIGRATIONS):
            return
        with self.writing():
            self._execute("CREATE TABLE IF NOT EXISTS watchword_schema (version INTEGER NOT NULL)")
            for done in range(self._version(), len(MIGRATIONS)):
                for statement in MIGRATIONS[done]:
                    self._execute(statement)
                self.insert(_VERSIONS, ["version"], [[done + 1]])

    def _version(self) -> int:
        exists = (
            "SELECT count(*) FROM sqlite_master WHERE name = 'watchword_schema'"
            if self.url.path
            else "SELECT count(to_regclass('watchword_schema'))"
        )
        if not self._connection.execute(exists).fetchall()[0][0]:
            return 0
        latest = self._connection.execute("SELECT max(version) FROM watchword_schema")
        version: int = latest.fetchall()[0][0] or 0
        if version > len(MIGRATIONS):
            raise DatabaseUnavailable(
                f"WATCHWORD_DATABASE_URL: the database has schema version {version}, and this "
                f"Watchword knows up to {len(MIGRATIONS)}: upgrade Watchword"
            )
        return version
