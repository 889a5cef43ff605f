"""Keeps each caller's sources for a few minutes, so that a corrected query asks the vendor nothing."""

import asyncio
import time
from collections import Counter

from ...calls.call import Call
from ...calls.state import ServerState
from ...gate.audit import Record
from .sources import Source
from .table import Table

LIFE_SECONDS = 300
MAX_TABLES_EACH = 20
MAX_TABLES = 200
MAX_BYTES = 4_000_000_000


class SourceCache:
    def __init__(self, server: ServerState) -> None:
        self._tables: dict[tuple[str, bytes], Table] = {}
        self._changed_at: dict[str | None, float] = {}
        server.observers.append(self._note_change)

    def _note_change(self, record: Record) -> None:
        if record.tier != "read" and record.outcome not in ("dry-run", "waiting"):
            self._changed_at[record.tenant] = time.monotonic()

    def get(self, call: Call, source: Source) -> Table | None:
        """None also if a change has gone to one of its tenants since the reading began."""
        table = self._tables.get((call.principal.key, source.key))
        changed_at = max(self._changed_at.get(str(tenant), float("-inf")) for tenant in source.tenants)
        return table if table and table.read_at > changed_at else None

    def put(self, call: Call, source: Source, table: Table) -> None:
        caller, tables = call.principal.key, self._tables
        tables.pop(key := (caller, source.key), None)
        tables[key] = table
        asyncio.get_running_loop().call_later(LIFE_SECONDS, self._expire, key, table.read_at)
        if len(own := [each for each in tables if each[0] == caller]) > MAX_TABLES_EACH:
            del tables[own[0]]
        while len(tables) > MAX_TABLES or sum(each.size for each in tables.values()) > MAX_BYTES:
            sizes = Counter[str]()
            for (owner, _), each in tables.items():
                sizes[owner] += each.size
            [(largest, _)] = sizes.most_common(1)
            del tables[next(each for each in tables if each[0] == largest)]

    def _expire(self, key: tuple[str, bytes], read_at: float) -> None:
        if (table := self._tables.get(key)) and table.read_at == read_at:
            del self._tables[key]
