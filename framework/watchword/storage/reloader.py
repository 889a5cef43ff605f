"""Reads and parses the policy or the tokens on a thread, since either step can be slow."""

import threading
import time
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field

from .futures import shared_future, wait_for

READ_WAIT_SECONDS = 0.5
CONFIRM_WAIT_SECONDS = 5.0
"""Before a change is sent, which must not go by an old policy or a revoked token."""
_SLOW_SECONDS = 0.5


@dataclass
class Reloader:
    read: Callable[[], str]
    load: Callable[[str], None]
    report: Callable[[str], None]
    """Is told why a read failed."""
    release: Callable[[], None]
    """Runs last, on the thread."""
    _changed: threading.Condition = field(default_factory=threading.Condition)
    _next: Future[bool] | None = None
    _unanswered_since: float | None = None
    _thread: threading.Thread | None = None
    _closed: bool = False

    async def reload(self, patience: float | None) -> bool:
        """Whether the source was read, by a read that began after this call. Callers share reads.

        It stops waiting once the source has been silent for `patience` seconds, counted from the start of
        the silence. So only the calls of that first moment are slowed.
        """

        def is_silent() -> bool:
            since = self._unanswered_since
            return bool(patience and since and time.monotonic() - since > patience)

        reading = self._request()
        if await wait_for(reading, unless=is_silent):
            return reading.result()
        self.report("the database does not answer")
        return False

    def close(self) -> None:
        with self._changed:
            self._closed = True
            self._changed.notify()
        if self._thread is None:
            self.release()

    def _request(self) -> Future[bool]:
        with self._changed:
            reading = self._next = self._next or shared_future()
            if self._closed:
                self._next = None
                reading.set_result(False)
            elif self._thread is None:
                # A daemon, so that a silent database cannot hold up the exit.
                self._thread = threading.Thread(target=self._run, name="reloader", daemon=True)
                self._thread.start()
            self._changed.notify()
            return reading

    def _run(self) -> None:
        while True:
            with self._changed:
                # During a silence nobody waits for a read, so keep trying until one is answered.
                self._changed.wait_for(lambda: self._next or self._closed or self._unanswered_since)
                reading, self._next, closed = self._next, None, self._closed
            answered = not closed and self._read_and_load()
            if reading:
                reading.set_result(answered)
            if closed:
                return self.release()

    def _read_and_load(self) -> bool:
        began = time.monotonic()
        self._unanswered_since = self._unanswered_since or began
        try:
            text = self.read()
            self._unanswered_since = None
            self.load(text)
        except Exception as error:  # The thread must outlive anything, or callers would hang.
            if time.monotonic() - began < _SLOW_SECONDS:
                self._unanswered_since = None
            self.report(str(error))
            return False
        return True
