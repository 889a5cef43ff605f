"""Each caller's share of the server: requests in progress, their memory, and turns on the event loop.

Requests that have shown no token count as one caller, whose name is None.
"""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from .connections import requests_per_caller
from .exchange import REFUSED, RefusalError

MAX_MEMORY_BYTES = 32_000_000
BYTES_PER_VALUE = 100
"""About what a JSON value takes once it is parsed."""

_SMALL_BYTES = 65_536
_MIN_PASSES, _MAX_PASSES, _BYTES_PER_PASS = 4, 200, 20_000


class Share:
    def __init__(self) -> None:
        self.memory = 0
        self._requests = 0
        self._turn = asyncio.Lock()

    @contextmanager
    def running(self) -> Iterator[None]:
        """Counts a request as in progress, or refuses it."""
        if self._requests >= (limit := requests_per_caller()):
            raise _over_share(f"You have {limit} requests in progress, which is the limit for one caller.")
        self._requests += 1
        try:
            yield
        finally:
            self._requests -= 1

    def check_memory(self, request_bytes: int) -> None:
        """A small request is always let in, so that a caller can still cancel or make a change."""
        if self.memory > MAX_MEMORY_BYTES and request_bytes > _SMALL_BYTES:
            raise _over_share(
                f"Your requests in progress are over the limit of {MAX_MEMORY_BYTES:,} bytes for one caller."
            )

    async def wait_for_turn(self, request_bytes: int) -> None:
        """Starts a caller's requests a few passes of the event loop apart, and more after a large one.

        A call needs dozens of passes. Without this, each pass would run a step of every request that one
        caller has sent at once, and another's call would wait for them all. An idle pass costs microseconds.
        """
        await self._turn.acquire()
        self._release_after(min(_MIN_PASSES + request_bytes // _BYTES_PER_PASS, _MAX_PASSES))

    def _release_after(self, passes: int) -> None:
        if passes:
            asyncio.get_running_loop().call_soon(self._release_after, passes - 1)
        else:
            self._turn.release()


Shares = defaultdict[str | None, Share]


def _over_share(reason: str) -> RefusalError:
    message = f"{reason} This one was not run. Send it again when one has finished."
    return RefusalError(429, REFUSED, "over-share", message, {"Retry-After": "1"})
