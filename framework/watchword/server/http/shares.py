"""Each caller's share of the server: requests in progress, their memory, and turns on the event loop.

Requests that have shown no token count as one caller, whose name is None.
"""

import asyncio
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager

from ...fairness.turns import Turns
from .connections import requests_per_caller
from .exchange import REFUSED, RefusalError

MAX_MEMORY_BYTES = 32_000_000
BYTES_PER_VALUE = 100
"""About what a JSON value takes once it is parsed."""

SMALL_BYTES = 65_536

_BYTES_A_SECOND = 50_000_000


class Share:
    def __init__(self) -> None:
        self.memory = 0
        self._requests = 0
        self.turns = Turns()
        self._parsing = asyncio.Lock()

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
        if self.memory > MAX_MEMORY_BYTES and request_bytes > SMALL_BYTES:
            raise _over_share(
                f"Your requests in progress are over the limit of {MAX_MEMORY_BYTES:,} bytes for one caller."
            )

    async def wait_to_parse(self, request_bytes: int) -> None:
        """Parsing holds up the event loop, so each large request is followed by a pause in proportion."""
        if request_bytes > SMALL_BYTES:
            await self._parsing.acquire()
            asyncio.get_running_loop().call_later(request_bytes / _BYTES_A_SECOND, self._parsing.release)
        await self.turns.wait()


Shares = defaultdict[str | None, Share]


def _over_share(reason: str) -> RefusalError:
    message = f"{reason} This one was not run. Send it again when one has finished."
    return RefusalError(429, REFUSED, "over-share", message, {"Retry-After": "1"})
