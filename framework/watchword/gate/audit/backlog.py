"""Records that wait for the next transaction."""

import sys
import threading
from collections import deque
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING

from .record import Entry, Record, encode

if TYPE_CHECKING:
    from ...storage.database import Database

MAX_RECORDS = 20_000
MAX_BYTES = 32 * 2**20


class Backlog:
    """Bounded in records and in bytes. Those that do not fit are counted in a `gap` record."""

    def __init__(self, append: Callable[["Database", Sequence[Entry]], None]) -> None:
        self._append = append
        self._lock = threading.Lock()
        self._entries: deque[tuple[Entry, int]] = deque()
        self._bytes = self._dropped = 0
        self._being_written = (0, 0)

    def __len__(self) -> int:
        return len(self._entries) + self._dropped

    @property
    def is_filling(self) -> bool:
        return self._bytes > MAX_BYTES / 4 or len(self._entries) > MAX_RECORDS / 4

    def add(self, entry: Entry) -> None:
        size = sum(
            map(sys.getsizeof, (entry.caller, entry.tool, entry.arguments, entry.detail, entry.fields))
        )
        with self._lock:
            if len(self._entries) < MAX_RECORDS and self._bytes + size <= MAX_BYTES:
                self._entries.append((entry, size))
                self._bytes += size
            else:
                self._dropped += 1

    def write(self, database: "Database") -> None:
        with self._lock:
            entries, dropped = [entry for entry, _ in self._entries], self._dropped
        self._being_written = (len(entries), dropped)
        self._append(database, [*entries, _gap(dropped)] if dropped else entries)

    def committed(self) -> None:
        written, dropped = self._being_written
        with self._lock:
            self._dropped -= dropped
            self._bytes -= sum(self._entries.popleft()[1] for _ in range(written))


def _gap(count: int) -> Entry:
    detail = f"{count} records were lost while the database was unavailable"
    record = Record("watchword", outcome="error", detail=detail, action="gap", entity="AuditTrail")
    record.fields = {"lost": count}
    return encode(record)
