"""Threads for directory work."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar, TypeVarTuple

from watchword import run_work

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")

# The event loop's own threads also resolve host names, so a busy directory must not fill them.
_FOR_LOADING = ThreadPoolExecutor(8, "tie-load")


async def run_for_call(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Runs one caller's work, within their share. If the call ends first, it stops at its next `pause`."""
    return await run_work(lambda: work(*arguments))


async def run_shared(work: Callable[[*Arguments], T], *arguments: *Arguments) -> T:
    """Runs work that callers share, such as building the graph. It never waits behind a query."""
    return await asyncio.wrap_future(_FOR_LOADING.submit(work, *arguments))
