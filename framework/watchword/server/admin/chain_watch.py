"""The state of the audit chain, as the page last found it."""

import logging
import threading
import time
from dataclasses import dataclass

from ...gate.audit import Trail
from ...gate.audit.verify import Checkpoint, Verdict, verify
from ...storage.database import Database

log = logging.getLogger(__name__)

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
        self.is_checking = self._is_wanted = False
        self._lock = threading.Lock()

    @property
    def problem(self) -> str | None:
        return self.last.verdict.problem if self.last else None

    def check(self, *, now: bool = False) -> None:
        """Starts a check if one is due, and waits a little for it."""
        last = self.last
        is_due = not last or last.seconds < QUICK_SECONDS or time.time() > last.at + last.seconds * _REST
        with self._lock:
            # One that is under way reads the chain as it was, so a person's request needs another.
            self._is_wanted |= now or (is_due and not self.is_checking)
            if self.is_checking or not self._is_wanted:
                return
            self.is_checking = True
        thread = threading.Thread(target=self._run, name="verify", daemon=True)
        thread.start()
        thread.join(WAIT_SECONDS)

    def _run(self) -> None:
        while True:
            with self._lock:
                self.is_checking, self._is_wanted = self._is_wanted, False
                if not self.is_checking:
                    return
            try:
                self.last = self._verify()
            except Exception as error:  # Whatever stopped it, the chain is no longer known to be sound.
                log.warning("The audit chain could not be checked: %s", error)
                self.last = self.last if self.problem else None

    def _verify(self) -> Check:
        began = time.time()
        with Database(self._trail.url) as database:
            # With the last checkpoint, it also finds that the newest records were deleted.
            verdict = verify(database, self._trail.signing_key, self._sound_through, self._signed_from)
        if not verdict.problem:
            self._sound_through = verdict.head
        return Check(verdict, began, time.time() - began)
