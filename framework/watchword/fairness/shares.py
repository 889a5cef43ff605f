"""Each caller's share of what calls use: connections to vendors, worker threads and memory.

The share travels with the running call, so the code below it takes turns without knowing of callers.
Background work has no share.
"""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterator
from contextlib import AbstractAsyncContextManager, asynccontextmanager, contextmanager, nullcontext
from contextvars import ContextVar
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from ..errors import ToolError
from .turns import Turns

MAX_INNER_CALLS = 128
MAX_WORKERS = 2
MAX_MEMORY_PER_CALLER = 1_000_000_000
MAX_MEMORY = 4_000_000_000
SMALL_REPLY_BYTES = 256_000
"""A reply up to this size is always taken."""

# About what a reply takes while it is parsed, masked and cut.
_MEMORY_PER_BYTE, _MEMORY_PER_VALUE = 4, 60


class Share:
    def __init__(self) -> None:
        self.memory = self.calls = 0
        self.turns = Turns()
        self.workers = asyncio.Semaphore(MAX_WORKERS)
        self.places: WeakKeyDictionary[object, asyncio.Semaphore] = WeakKeyDictionary()
        self._inner_calls = asyncio.Semaphore(MAX_INNER_CALLS)

    @asynccontextmanager
    async def inner_call(self) -> AsyncIterator[None]:
        """Waits until the caller has room for one more of the calls that their calls make."""
        async with self._inner_calls:
            await self.turns.wait()
            yield


class Shares:
    def __init__(self) -> None:
        self._by_caller: defaultdict[str, Share] = defaultdict(Share)
        self.memory = 0

    def __getitem__(self, caller: str) -> Share:
        return self._by_caller[caller.casefold()]

    @contextmanager
    def running(self, caller: str) -> Iterator["Usage"]:
        """Counts the work within the block against this caller."""
        token = current_usage.set(usage := Usage(self, self[caller]))
        usage.share.calls += 1
        try:
            yield usage
        finally:
            usage.share.calls -= 1
            current_usage.reset(token)
            usage.hold(-usage.memory)
            usage.has_ended = True


@dataclass
class Usage:
    """What one running call uses."""

    shares: Shares
    share: Share
    memory: int = 0
    largest_reply: int = 0
    """In bytes."""
    reply_memory: int = 0
    """That of the largest reply, which is counted until the call ends."""
    has_ended: bool = False

    def hold(self, memory: int) -> None:
        if not self.has_ended:
            self.memory += memory
            self.share.memory += memory
            self.shares.memory += memory


current_usage: ContextVar[Usage | None] = ContextVar("current_usage", default=None)


def place_in(queue: object, places: int) -> AbstractAsyncContextManager[object]:
    """Lets only so many of the caller's requests into a queue that all share. The rest wait outside."""
    if (usage := current_usage.get()) is None:
        return nullcontext()
    if queue not in usage.share.places:
        usage.share.places[queue] = asyncio.Semaphore(places)
    return usage.share.places[queue]


@contextmanager
def receiving(*, may_refuse: bool) -> Iterator[Callable[[bytes], None]]:
    """Gives a function that counts each chunk of one reply against the caller's memory."""
    usage, size, memory = current_usage.get(), 0, 0

    def count(chunk: bytes) -> None:
        nonlocal size, memory
        if usage is None:
            return
        size += len(chunk)
        memory += (more := len(chunk) * _MEMORY_PER_BYTE + chunk.count(b",") * _MEMORY_PER_VALUE)
        usage.hold(more)
        if may_refuse and size > SMALL_REPLY_BYTES:
            _refuse_if_over(usage, memory)

    try:
        yield count
    except BaseException:
        if usage:
            usage.hold(-memory)
        raise
    if usage:
        # A tool that reads page after page lets go of each, so only the largest stays counted.
        usage.hold(-min(memory, usage.reply_memory))
        usage.reply_memory = max(memory, usage.reply_memory)
        usage.largest_reply = max(size, usage.largest_reply)


def _refuse_if_over(usage: Usage, own: int) -> None:
    """A reply on its own is bounded by its size instead."""
    if usage.share.memory > max(MAX_MEMORY_PER_CALLER, own + usage.reply_memory):
        over = f"Your replies in progress are over the limit of {MAX_MEMORY_PER_CALLER:,} bytes of memory."
    elif usage.shares.memory > MAX_MEMORY:
        over = f"The server's replies in progress are over the limit of {MAX_MEMORY:,} bytes of memory."
    else:
        return
    raise OverShare(f"{over} Ask for fewer rows, or call again when others have finished.")


class OverShare(ToolError):
    def __init__(self, message: str) -> None:
        super().__init__(message, "rate_limited", retryable=True)
