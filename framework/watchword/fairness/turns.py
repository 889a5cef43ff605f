"""Spreads work that arrives all at once over several passes of the event loop."""

import asyncio
from collections.abc import Callable

_PASSES_APART = 4


class Turns:
    """Lets waiters through one at a time, a few passes of the event loop apart.

    A call needs dozens of passes. If each pass ran a step of every request that one caller had sent at once,
    another's call would wait for them all. An idle pass takes microseconds, so a lone caller loses little.
    """

    def __init__(self) -> None:
        self._lock = asyncio.Lock()

    async def wait(self) -> None:
        await self._lock.acquire()
        after_passes(_PASSES_APART, self._lock.release)


def after_passes(passes: int, act: Callable[[], None]) -> None:
    if passes:
        asyncio.get_running_loop().call_soon(after_passes, passes - 1, act)
    else:
        act()
