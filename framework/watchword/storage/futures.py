"""Waiting on the event loop for a thread that may be stuck."""

import asyncio
from collections.abc import Callable
from concurrent.futures import Future
from typing import Any

_CHECK_SECONDS = 0.05


def shared_future() -> Future[Any]:
    """A future that no waiter can cancel."""
    future: Future[Any] = Future()
    future.set_running_or_notify_cancel()
    return future


async def wait_for(future: Future[Any], unless: Callable[[], bool]) -> bool:
    """True once the future is done, or False as soon as `unless` says to give up."""
    if not future.done() and not unless():
        waiting = asyncio.wrap_future(future)
        try:
            while not future.done() and not unless():
                await asyncio.wait([waiting], timeout=_CHECK_SECONDS)
        finally:
            waiting.cancel()
    return future.done()
