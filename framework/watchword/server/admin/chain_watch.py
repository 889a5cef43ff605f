"""The state of the audit chain, as the page last found it."""

import threading
import time
from dataclasses import dataclass

from ...gate.audit import Trail
from ...gate.audit.verify import Checkpoint, Verdict, verify
from ...storage.database import Database
from ...storage.errors import DatabaseUnavailable

WAIT_SECONDS = 2.0
"""For a check to end, before the page is shown without it."""
QUICK_SECONDS = 0.5
"""A check that took less is repeated each time."""
_REST = 20
"""A slower one is repeated after this many times as long, so that it does not slow the calls."""


@dataclass(frozen=True)
class Check:
    verdict: Verdict
    at: float
    seconds: float


class ChainWatch:
    """Only a check of the whole chain counts, so a broken one stays broken until such a check passes."""

    def __init__(self, trail: Trail, signed_from: int) -> None:
        self.last: Check | None = None
        self._trail, self._signed_from = trail, signed_from
        self._sound_through: Checkpoint | None = None
        self._thread: threading.Thread | None = None
        self._lock = threading.Lock()

    @property
    def problem(self) -> str | None:
        return self.last.verdict.problem if self.last else None

    @property
    def is_checking(self) -> bool:
        return self._thread is not None and self._thread.is_alive()

    def check(self, *, now: bool = False) -> None:
        """Starts a check if one is due, and waits a little for it."""
        with self._lock:
            last = self.last
            is_due = not last or last.seconds < QUICK_SECONDS or time.time() > last.at + last.seconds * _REST
            if self.is_checking or not (now or is_due):
                return
            thread = self._thread = threading.Thread(target=self._check, name="verify", daemon=True)
            thread.start()
        thread.join(WAIT_SECONDS)

    def _check(self) -> None:
        began = time.time()
        try:
            with Database(self._trail.url) as database:
                # With the last checkpoint, it also finds that the newest records were deleted.
                verdict = verify(database, self._trail.signing_key, self._sound_through, self._signed_from)
        except DatabaseUnavailable:
            self.last = self.last if self.problem else None
            return
        if not verdict.problem:
            self._sound_through = verdict.head
        self.last = Check(verdict, began, time.time() - began)
