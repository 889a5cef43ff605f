"""The moment that a change's ages count from."""

import threading
from datetime import UTC, datetime

from cachetools import TTLCache

from ...gate.audit import Record
from ...values import compact
from ..state import ServerState

HELD_SECONDS = 2 * 3600


class AgeClock:
    """It stands still for a call that waits for a person, who approves one exact request."""

    def __init__(self, server: ServerState) -> None:
        self._held: TTLCache[int, datetime] = TTLCache(10_000, HELD_SECONDS)
        # Large arguments are checked in worker threads.
        self._lock = threading.Lock()
        server.observers.append(self._release)

    def now(self, record: Record) -> datetime:
        with self._lock:
            return self._held.setdefault(_key(record), datetime.now(UTC))

    def _release(self, record: Record) -> None:
        with self._lock:
            if self._held and record.outcome != "waiting":
                self._held.pop(_key(record), None)


def _key(record: Record) -> int:
    arguments = sorted(pair for pair in record.arguments.items() if pair[0] != "justification")
    return hash((record.caller, record.tool, compact(arguments)))
