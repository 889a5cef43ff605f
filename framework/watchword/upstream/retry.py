"""When to send: the one retry layer, the waits that a vendor asks for, and our own pacing."""

import asyncio
import random
import time
from collections import deque
from collections.abc import Awaitable, Callable, Mapping
from contextlib import nullcontext
from typing import TypeVar

from ..errors import ToolError
from ..fairness.shares import OverShare, place_in
from ..manifest.types import RateSpec
from ..values import Json, dig
from .replies.clock import seconds_until

T = TypeVar("T")

MAX_VENDOR_WAIT = 30
MAX_BACKOFF = 8


class Refused(ToolError):
    wait: float | None = None
    """Seconds that the vendor asked us to wait."""


async def with_retries(
    attempt: Callable[[], Awaitable[T]], *, is_safe: Callable[[], bool], retries: int, first_wait: float
) -> T:
    """`is_safe` says whether sending the request again can do no harm."""
    try:
        return await attempt()
    except ToolError as error:
        unjudged = [error]

    # tenacity joins in only now, since setting it up for each request would slow every call that goes well.
    from tenacity import AsyncRetrying, RetryCallState, retry_if_exception, stop_after_attempt

    async def next_outcome() -> T:
        if unjudged:
            raise unjudged.pop()
        return await attempt()

    def worth_repeating(error: BaseException) -> bool:
        if isinstance(error, OverShare) or (
            isinstance(error, Refused) and (error.wait or 0) > MAX_VENDOR_WAIT
        ):
            return False
        return isinstance(error, ToolError) and error.retryable and is_safe()

    def wait(state: RetryCallState) -> float:
        error = state.outcome and state.outcome.exception()
        if isinstance(error, Refused) and error.wait:
            return error.wait
        return float(min(first_wait * 2 ** (state.attempt_number - 1), MAX_BACKOFF) * random.uniform(0.5, 1))

    retrying = AsyncRetrying(
        retry=retry_if_exception(worth_repeating),
        wait=wait,
        stop=stop_after_attempt(retries + 1),
        reraise=True,
    )
    return await retrying(next_outcome)


def asked_wait(rate: RateSpec, headers: Mapping[str, str], body: Json) -> float | None:
    """The seconds that a refusal asks us to wait."""
    in_body = dig(body, rate["reset_field"]) if "reset_field" in rate else None
    for value in (headers.get("retry-after"), headers.get(rate.get("reset_header", "")), in_body):
        if (seconds := seconds_until(value, headers)) is not None:
            return max(0.0, seconds)
    return None


class Pacer:
    """Keeps to `limit` requests in any `per` seconds, for vendors that do not say when to wait."""

    def __init__(self, limit: float, per: float) -> None:
        count = max(1, int(limit))
        # A little slack, since requests do not arrive quite as evenly as they leave.
        self._window = 1.05 * per * count / limit
        self._sent: deque[float] = deque(maxlen=count)
        self._turn, self._reads_turn = asyncio.Lock(), asyncio.Lock()

    async def wait(self, *, is_read: bool) -> None:
        # Reads queue among themselves first, so a change has at most one of them before it.
        # Each caller has one place in each queue, so callers take turns.
        async with (
            place_in(self._reads_turn if is_read else self._turn, 1),
            self._reads_turn if is_read else nullcontext(),
            self._turn,
        ):
            if len(self._sent) == self._sent.maxlen:
                await asyncio.sleep(self._sent[0] + self._window - time.monotonic())
            self._sent.append(time.monotonic())
