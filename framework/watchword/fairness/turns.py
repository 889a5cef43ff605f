"""Spreads work that arrives all at once over several passes of the event loop."""

import asyncio
import time
from collections.abc import Callable
from functools import partial

_PASSES_APART = 4
_SLOW_SECONDS = 0.01
PASSES_IN_A_PAUSE = 30
"""Enough for about half of a quick call."""


class Turns:
    """Lets waiters through one at a time, a few passes of the event loop apart.

    A call needs dozens of passes. If each pass ran a step of every request that one caller had sent at once,
    another's call would wait for them all. An idle pass takes microseconds, so a lone caller loses little.
    """

    def __init__(self) -> None:
        self._lock, self._waiters = asyncio.Lock(), 0

    async def wait(self) -> None:
        self._waiters += 1
        try:
            await self._lock.acquire()
        finally:
            self._waiters -= 1
        after_passes(_PASSES_APART, partial(self._release, time.perf_counter()))

    def _release(self, began: float) -> None:
        """Slow passes mean that these waiters bring much work, so the next one waits longer."""
        is_slow = time.perf_counter() - began > _SLOW_SECONDS
        after_passes(PASSES_IN_A_PAUSE if is_slow and self._waiters else 0, self._lock.release)


def after_passes(passes: int, act: Callable[[], None]) -> None:
    if passes:
        asyncio.get_running_loop().call_soon(after_passes, passes - 1, act)
    else:
        act()


async def let_others_in() -> None:
    """Follows a step that held up the loop for some milliseconds."""
    for _ in range(PASSES_IN_A_PAUSE):
        await asyncio.sleep(0)
