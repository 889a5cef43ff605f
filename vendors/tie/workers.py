"""Threads for directory work.

The event loop's own threads also resolve host names, so a busy directory must not fill them.
"""

import asyncio
import contextvars
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

_FOR_CALLS = ThreadPoolExecutor(16, "tie-call")
_FOR_LOADING = ThreadPoolExecutor(8, "tie-load")
_call_ended: contextvars.ContextVar[threading.Event] = contextvars.ContextVar("call_ended")


class _CallEnded(Exception):
    pass


async def run_for_call(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Runs one caller's work. If the call ends first, the work stops at its next `stop_if_call_ended`."""
    ended, context = threading.Event(), contextvars.Context()
    context.run(_call_ended.set, ended)
    try:
        return await asyncio.wrap_future(_FOR_CALLS.submit(lambda: context.run(work, *arguments)))
    finally:
        ended.set()


async def run_shared(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Runs work that callers share, such as building the graph. It never waits behind a query."""
    return await asyncio.wrap_future(_FOR_LOADING.submit(work, *arguments))


def stop_if_call_ended() -> None:
    """Long loops call this once a round."""
    if (ended := _call_ended.get(None)) and ended.is_set():
        raise _CallEnded
