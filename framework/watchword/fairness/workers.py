"""Runs work that can take long off the event loop, and ends it with its call.

A thread alone is not enough: each time the loop lets go of the interpreter, a worker takes it for a whole
step, such as parsing a megabyte, and a quick call needs it back dozens of times. So long work calls `pause`
between its steps, and waits there while the loop makes those passes.
"""

import asyncio
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from contextvars import ContextVar, copy_context
from functools import partial
from typing import TypeVar

from ..values import Json
from .shares import current_usage
from .turns import PASSES_IN_A_PAUSE, after_passes

T = TypeVar("T")

LARGE_BYTES = 128_000
"""Work on less than this is tried on the loop first."""
ARGUMENT_COST = 8
"""Checking or classifying a byte that a caller sent takes as long as reading this many of a reply."""

_TINY_BYTES, _PIECE_BYTES = 16_000, 1_000_000
_FEW_CALLS = 8
"""Tiny work takes no turn, unless its caller has more calls than this, which can add up."""
_BYTES_PER_VALUE = 64
_SLICE_SECONDS = 0.004

# Not the loop's own threads, which also look up host names.
_THREADS = ThreadPoolExecutor(64, "worker")


class _Stop(BaseException):
    """It is no `Exception`, so that the work cannot take it for a failure of its own."""


class _Slice:
    """The time that work may run before it lets the loop in. With no `loop`, it is running on the loop."""

    def __init__(self, loop: asyncio.AbstractEventLoop | None = None) -> None:
        self.loop, self.is_abandoned = loop, False
        self.ends = time.perf_counter() + _SLICE_SECONDS

    def renew(self) -> None:
        if self.loop is None or self.is_abandoned:
            raise _Stop
        passed = threading.Event()
        self.loop.call_soon_threadsafe(after_passes, PASSES_IN_A_PAUSE, passed.set)
        passed.wait(1)
        self.ends = time.perf_counter() + _SLICE_SECONDS


_slice: ContextVar[_Slice | None] = ContextVar("slice", default=None)


def pause() -> None:
    """Long work calls this between its steps. It costs next to nothing until the work's time is up.

    Hold no lock over it that the loop may want. Under Python 3.11, a `cached_property` holds one.
    """
    if (current := _slice.get()) and time.perf_counter() > current.ends:
        current.renew()


def pausing(items: Iterable[T]) -> Iterator[T]:
    """The items, with a `pause` before each."""
    for item in items:
        pause()
        yield item


async def run_work(work: Callable[[], T], size: int = LARGE_BYTES) -> T:
    """Runs `work` on input of `size` bytes, in a thread unless it is quick.

    Small work that proves slow is stopped at a `pause` and started again, so it must be safe to repeat.
    """
    usage = current_usage.get()
    if size < LARGE_BYTES:
        if usage and (size > _TINY_BYTES or usage.share.calls > _FEW_CALLS):
            await usage.share.turns.wait()
        token = _slice.set(_Slice())
        try:
            return work()
        except _Stop:
            pass
        finally:
            _slice.reset(token)
    if usage:
        await usage.share.workers.acquire()
    loop, context = asyncio.get_running_loop(), copy_context()
    context.run(_slice.set, own := _Slice(loop))
    running = _THREADS.submit(context.run, work)
    if usage:
        # The caller's place is free when the thread is, which may be after their call has ended.
        running.add_done_callback(partial(_call_on, loop, usage.share.workers.release))
    try:
        return await asyncio.wrap_future(running)
    finally:
        own.is_abandoned = True


def _call_on(loop: asyncio.AbstractEventLoop, act: Callable[[], None], _: object) -> None:
    with suppress(RuntimeError):  # The loop has closed.
        loop.call_soon_threadsafe(act)


def in_pieces(value: Json, encode: Callable[[Json], bytes], levels: int = 4) -> Iterator[bytes]:
    """The value's JSON text. In a worker it comes about a megabyte at a time, with pauses between."""
    pause()
    if not (levels and value and (current := _slice.get()) and current.loop):
        yield encode(value)
    elif isinstance(value, list):
        start, count = 0, 1
        while start < len(value):
            pause()
            text = encode(value[start : start + count])
            yield (b"," if start else b"[") + text[1:-1]
            start, count = start + count, min(8 * count, count * _PIECE_BYTES // len(text) + 1)
        yield b"]"
    elif isinstance(value, dict) and len(value) < 50 and all(type(key) is str for key in value):
        for index, (key, member) in enumerate(value.items()):
            yield (b"," if index else b"{") + encode(key) + b":"
            yield from in_pieces(member, encode, levels - 1)
        yield b"}"
    else:
        yield encode(value)


def size_of(value: Json) -> int:
    """Roughly its bytes as JSON, for `run_work`. It stops counting once the value is large."""
    size, waiting = 0, [value]
    while waiting and size < LARGE_BYTES:
        item = waiting.pop()
        if isinstance(item, str | bytes):
            size += len(item)
        elif isinstance(item, dict | list | tuple):
            size += len(item) * _BYTES_PER_VALUE
            if size < LARGE_BYTES:
                waiting += (*item, *item.values()) if isinstance(item, dict) else item
    return size
