"""Spreads work that arrives all at once over several passes of the event loop."""

import asyncio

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
        self._release_after(_PASSES_APART)

    def _release_after(self, passes: int) -> None:
        if passes:
            asyncio.get_running_loop().call_soon(self._release_after, passes - 1)
        else:
            self._lock.release()
