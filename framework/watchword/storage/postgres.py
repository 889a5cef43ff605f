"""What is particular to PostgreSQL: its locks, and a server that can stop answering."""

import socket
import threading
import time
from collections.abc import Generator, Iterator, Sequence
from contextlib import contextmanager, suppress
from typing import Any

import psycopg

from .sql import PostgresqlDatabase

_WRITER_LOCK = int.from_bytes(b"watchwrd")
_DEFAULTS = {"connect_timeout": 3, "tcp_user_timeout": 10_000, "client_encoding": "utf8"}
_ROWS_AT_ONCE = 500


class Postgres(PostgresqlDatabase):
    errors = (psycopg.Error,)

    def __init__(self, dsn: str, lock_wait: float, silence_limit: float | None) -> None:
        super().__init__(dsn, thread_safe=False, autoconnect=False)
        self._lock_wait, self._silence_limit = lock_wait, silence_limit
        self._asked_at: float | None = None
        self._closed = threading.Event()

    @property
    def silent_for(self) -> float:
        """Seconds that the statement under way has gone unanswered. Any thread may ask."""
        asked_at = self._asked_at
        return 0.0 if asked_at is None else time.monotonic() - asked_at

    @contextmanager
    def _asking(self) -> Iterator[None]:
        self._asked_at = time.monotonic()
        try:
            yield
        finally:
            self._asked_at = None

    def _connect(self) -> Any:
        options: dict[str, Any] = _DEFAULTS | psycopg.conninfo.conninfo_to_dict(self.database)
        with self._asking():
            # A prepared `SELECT *` would fail once another replica has added a column.
            return psycopg.connect(autocommit=True, prepare_threshold=None, **options)

    def _set_server_version(self, conn: Any) -> None:
        self.server_version = conn.info.server_version

    def open(self) -> None:
        self.connect()
        if self._silence_limit:
            self._closed = threading.Event()
            line = socket.socket(fileno=socket.dup(self.connection().fileno()))
            arguments = (line, self._silence_limit, self._closed)
            threading.Thread(target=self._cut_when_silent, args=arguments, daemon=True).start()
        # Locks are asked for a second at a time, so that a busy server is not taken for a silent one.
        # A frozen replica must not hold the writers' lock for ever.
        self.execute_sql(
            f"SET lock_timeout = {min(self._lock_wait, 1) * 1000:.0f};"
            "SET idle_in_transaction_session_timeout = '20s'"
        )

    def _cut_when_silent(self, line: socket.socket, limit: float, closed: threading.Event) -> None:
        """psycopg has no time limit of its own, and TCP's does not notice a proxy that only listens."""
        with line, suppress(OSError):
            while not closed.wait(limit / 10):
                if self.silent_for > limit:
                    line.shutdown(socket.SHUT_RDWR)

    def is_open(self) -> bool:
        return not self.is_closed()

    def shut(self) -> None:
        self._closed.set()
        self.close()

    def tidy(self) -> None:
        """The server looks after its own files."""

    def execute_sql(self, sql: str, params: Any = None) -> Any:
        with self._asking():
            return self.cursor().execute(sql, params or ())

    def begin_writing(self) -> None:
        deadline = time.monotonic() + self._lock_wait
        while True:
            try:
                # At a stricter level, we would not see what the lock's last holder wrote.
                self.execute_sql(
                    f"BEGIN ISOLATION LEVEL READ COMMITTED; SELECT pg_advisory_xact_lock({_WRITER_LOCK})"
                )
                return
            except psycopg.errors.LockNotAvailable:
                if time.monotonic() > deadline:
                    raise
                self.execute_sql("ROLLBACK")

    def begin_snapshot(self) -> None:
        # It holds up no writer, so whoever reads an export may take their time.
        self.execute_sql(
            "BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY;"
            "SET LOCAL idle_in_transaction_session_timeout = 0"
        )

    def now(self) -> float:
        return float(self.execute_sql("SELECT extract(epoch FROM clock_timestamp())").fetchone()[0])

    def insert_many(self, statement: str, rows: Sequence[Sequence[Any]]) -> None:
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            with self._asking():
                self.cursor().executemany(statement, rows[start : start + _ROWS_AT_ONCE])

    def stream(self, statement: str, values: Sequence[Any]) -> Generator[tuple[Any, ...], None, None]:
        yield from self.cursor().stream(statement, values)

    def has_table(self, name: str) -> bool:
        return bool(self.execute_sql("SELECT to_regclass(%s)", [name]).fetchone()[0])
