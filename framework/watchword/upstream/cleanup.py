"""Exchanges that go on after their call is cancelled, because the reply names something to clean up."""

import asyncio
from collections.abc import Callable, Coroutine
from typing import Any

from .delivery import Tracker
from .messages import Reply


class LateReplies:
    def __init__(self) -> None:
        self._under_way: set[asyncio.Task[Reply]] = set()

    async def receive(
        self, exchange: Coroutine[Any, Any, Reply], tracker: Tracker, if_late: Callable[[Reply], object]
    ) -> Reply:
        def hand_over(done: "asyncio.Task[Reply]") -> None:
            if not done.cancelled() and done.exception() is None:
                if_late(done.result())

        task = asyncio.create_task(exchange)
        self._under_way.add(task)
        task.add_done_callback(self._under_way.discard)
        try:
            return await asyncio.shield(task)
        except asyncio.CancelledError:
            task.add_done_callback(hand_over)
            if tracker.delivery != "in doubt":
                task.cancel()  # Nothing has started at the vendor, and now nothing should.
            raise

    async def close(self) -> None:
        for task in self._under_way:
            task.cancel()
        await asyncio.gather(*self._under_way, return_exceptions=True)
