"""What is particular to SQLite: its locks, and files that can be moved while they are open."""

import logging
import sqlite3
import time
from collections.abc import Generator, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any

from .errors import DatabaseUnavailable
from .sql import SqliteDatabase

log = logging.getLogger(__name__)

_ROWS_AT_ONCE = 8


class Sqlite(SqliteDatabase):
    errors = (sqlite3.Error,)
    silent_for = 0.0
    """A local file always answers."""

    def __init__(self, path: Path, lock_wait: float, create: bool) -> None:
        super().__init__(
            str(path), timeout=lock_wait, thread_safe=False, autoconnect=False, check_same_thread=False
        )
        self._path, self._lock_wait, self._create = path, lock_wait, create
        self._inodes: dict[Path, int | None] = {}

    def open(self) -> None:
        path = self._path.resolve()
        wal, shm = Path(f"{path}-wal"), Path(f"{path}-shm")
        # In this order, since another process that is creating the database makes the log second.
        has_log = wal.exists()
        if not path.exists():
            self._create_file(path, has_log)
        self._inodes = {self._path: _inode(self._path)}
        self.connect()
        # A record that was edited into text that is not UTF-8 must still be read, to be reported.
        self.connection().text_factory = partial(str, encoding="utf-8", errors="surrogateescape")
        self._use_write_ahead_log()
        self._inodes |= {wal: _inode(wal), shm: _inode(shm)}
        # Starting afresh after the file was taken away would forget the trail, and all that was spent.
        self._create = False

    def _create_file(self, path: Path, has_log: bool) -> None:
        if has_log:
            raise DatabaseUnavailable(
                f"{path} was moved or deleted while in use, and {path.name}-wal may hold its newest records."
                f" Put it back. To start a new one, stop every server and delete {path.name}-wal"
            )
        if not self._create:
            raise DatabaseUnavailable(f"{path} is missing. Put it back, or start a server to make a new one")
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        with suppress(FileExistsError):
            path.touch(mode=0o600, exist_ok=False)

    def _use_write_ahead_log(self) -> None:
        connection, deadline = self.connection(), time.monotonic() + self._lock_wait
        while True:
            try:
                connection.execute("PRAGMA journal_mode=WAL")
                break
            except sqlite3.OperationalError as error:
                # This one statement does not wait its turn when servers start together.
                if error.sqlite_errorname != "SQLITE_BUSY" or time.monotonic() > deadline:
                    raise
                time.sleep(0.02)
        connection.execute("PRAGMA synchronous=FULL")
        connection.execute("PRAGMA schema_version").fetchall()  # The first read creates the log's files.

    def is_open(self) -> bool:
        """SQLite itself would go on writing to files that have been moved or deleted."""
        return not self.is_closed() and not self._moved()

    def _moved(self) -> list[Path]:
        return [path for path, inode in self._inodes.items() if _inode(path) != inode]

    def shut(self) -> None:
        try:
            # Closing is not enough: while an exception refers to a cursor, SQLite keeps the lock.
            self.connection().rollback()
            if moved := self._moved():
                log.error("%s was moved, replaced or deleted while in use", moved[0])
                self._empty_log(moved)
        finally:
            self.close()

    def _empty_log(self, moved: list[Path]) -> None:
        """The newest records are in a log that did not move. Copy them to the file, wherever it is now."""
        busy, *_ = self.connection().execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
        if self._path in moved and not busy:
            for leftover in self._inodes.keys() - moved:
                leftover.unlink()

    def tidy(self) -> None:
        """Copies the log into the file, so that the file alone is complete if it is moved or copied."""
        self.execute_sql("PRAGMA wal_checkpoint(PASSIVE)").fetchall()

    def begin_writing(self) -> None:
        self.execute_sql("BEGIN IMMEDIATE")

    def begin_snapshot(self) -> None:
        self.execute_sql("BEGIN")

    def now(self) -> float:
        return time.time()

    def insert_many(self, statement: str, rows: Sequence[Sequence[Any]]) -> None:
        """Several to a statement, since the thread waits after each to get the interpreter back."""
        opening, _, marks = statement.partition(" VALUES ")
        # Only two statements are made, since SQLite keeps each one in memory.
        together = len(rows) - len(rows) % _ROWS_AT_ONCE
        cursor, several = self.cursor(), f"{opening} VALUES {', '.join([marks] * _ROWS_AT_ONCE)}"
        for start in range(0, together, _ROWS_AT_ONCE):
            cursor.execute(several, [value for row in rows[start : start + _ROWS_AT_ONCE] for value in row])
        cursor.executemany(statement, rows[together:])

    def stream(self, statement: str, values: Sequence[Any]) -> Generator[tuple[Any, ...], None, None]:
        yield from self.execute_sql(statement, values)

    def has_table(self, name: str) -> bool:
        return bool(self.execute_sql("SELECT 1 FROM sqlite_master WHERE name = ?", [name]).fetchall())


def _inode(path: Path) -> int | None:
    try:
        return path.stat().st_ino
    except (FileNotFoundError, NotADirectoryError):
        return None
