"""Each caller's share of the work that calls cause."""

import asyncio
from collections.abc import Awaitable, Callable
from typing import TypeVar

from anyio.abc import TaskGroup

from .turns import Turns

T = TypeVar("T")

MAX_INNER_CALLS = 128


class Share:
    def __init__(self) -> None:
        self._inner_calls = asyncio.Semaphore(MAX_INNER_CALLS)
        self._turns = Turns()

    async def start_inner_call(self, tasks: TaskGroup, run: Callable[[T], Awaitable[None]], item: T) -> None:
        """Waits until the caller has room for one more of the calls that a call for many tenants makes."""

        async def run_and_release() -> None:
            try:
                await run(item)
            finally:
                self._inner_calls.release()

        await self._turns.wait()
        await self._inner_calls.acquire()
        tasks.start_soon(run_and_release)


class Shares:
    def __init__(self) -> None:
        self._by_caller: dict[str, Share] = {}

    def __getitem__(self, caller: str) -> Share:
        if (key := caller.casefold()) not in self._by_caller:
            self._by_caller[key] = Share()
        return self._by_caller[key]
