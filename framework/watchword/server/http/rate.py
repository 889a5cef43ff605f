"""The per-caller rate limit."""

import time
from collections.abc import Callable


class RateLimit:
    """A bucket for each caller, which holds a minute's requests and refills evenly. Zero means no limit."""

    def __init__(self, per_minute: int, clock: Callable[[], float] = time.monotonic) -> None:
        self.per_minute = per_minute
        self._clock = clock
        self._buckets: dict[str, tuple[float, float]] = {}

    def take(self, caller: str) -> float:
        """Counts one request and returns 0, or returns the seconds until there is room for it."""
        if not self.per_minute:
            return 0
        now, per_second = self._clock(), self.per_minute / 60
        left, then = self._buckets.get(caller, (self.per_minute, now))
        left = min(self.per_minute, left + (now - then) * per_second)
        if left < 1:
            return (1 - left) / per_second
        self._buckets[caller] = (left - 1, now)
        return 0
