"""Each tenant's current snapshot of the directory: when it is scanned, and who waits for it."""

import asyncio
import gc
import logging
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import timedelta
from typing import TYPE_CHECKING, Any, TypeVar

from watchword import Api, Json, ToolError

from ..workers import run_shared
from .disk import DiskCopy
from .scan import Scan

if TYPE_CHECKING:
    from ..directory.model import Directory

T = TypeVar("T")

SCAN_ROUTE = "GET /api/ad-objects"

# A refresh shares a scan that is this young. An older one may have read past the change that the caller made.
_SHARE_SECONDS = 5

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Snapshot:
    directory: "Directory"
    built_at: int  # epoch milliseconds
    ttl_ms: int
    warning: str | None = None
    _jobs: dict[object, "asyncio.Task[Any]"] = field(default_factory=dict)

    @property
    def age_ms(self) -> int:
        return _now() - self.built_at

    @property
    def age(self) -> timedelta:
        return timedelta(seconds=self.age_ms // 1000)

    @property
    def fresh(self) -> bool:
        return 0 <= self.age_ms < self.ttl_ms

    def with_warning(self, reason: str) -> "Snapshot":
        return replace(self, warning=f"{reason} This answer is from a snapshot {self.age} old.")

    def describe(self) -> Json:
        return {
            "count": len(self.directory),
            "rawCount": self.directory.raw_count,
            "builtAt": self.built_at,
            "ageMs": self.age_ms,
            "ttlMs": self.ttl_ms,
            "fresh": self.fresh,
            **({"warning": self.warning} if self.warning else {}),
        }

    async def derive(self, api: Api, factory: Callable[["Directory"], T]) -> T:
        """`directory.derived(factory)`, off the event loop. It goes on if the caller gives up."""
        if (ready := self.directory.peek(factory)) is not None:
            return ready
        job = self._jobs.get(factory)
        if job is None:
            job = self._jobs[factory] = api.spawn(run_shared(self.directory.derived, factory))
            job.add_done_callback(lambda _: self._jobs.pop(factory))
        await asyncio.wait([job], timeout=_wait_limit(api))
        if not job.done():
            message = "The directory is loaded and is still being analysed. Ask again in a moment."
            raise ToolError(message, "timeout", retryable=True)
        result: T = job.result()
        return result


async def current_snapshot(api: Api, *, refresh: bool = False) -> Snapshot:
    snapshot = await api.state(_Snapshots).get(api, refresh)
    if snapshot.warning:
        api.note(snapshot.warning)
    return snapshot


def loaded_snapshot(api: Api) -> Snapshot | None:
    """Whatever its age. It starts no scan."""
    return api.state(_Snapshots).current


def drop_snapshot(api: Api) -> None:
    api.state(_Snapshots).drop()
    if api.settings["disk_cache"]:
        DiskCopy(api.settings).remove()


class _Load:
    """One scan, shared by all who need it and cancelled by none of them."""

    def __init__(self, api: Api) -> None:
        self._listeners: set[asyncio.Queue[tuple[int, int] | None]] = set()
        self.scan = Scan(api.background(), lambda: self._notify((self.scan.rows, self.scan.pages)))
        self.failure: ToolError | None = None
        self.started = time.monotonic()
        self.outdated = False
        """The monitored domains changed while it ran."""

    def finish(self) -> None:
        self._notify(None)

    def _notify(self, news: tuple[int, int] | None) -> None:
        for listener in self._listeners:
            listener.put_nowait(news)

    async def wait(self, api: Api) -> None:
        """Returns when the load is over, reporting each page to the caller until then."""
        news: asyncio.Queue[tuple[int, int] | None] = asyncio.Queue()
        self._listeners.add(news)
        reported = -1
        try:
            async with asyncio.timeout(_wait_limit(api)):
                while page := await news.get():
                    rows, pages = page
                    if rows > reported:
                        message = f"Scanning AD objects: {rows} loaded ({pages} pages)"
                        await api.progress(rows, None, message)
                        reported = rows
        except TimeoutError:
            raise ToolError(
                f"The directory is still being scanned: {self.scan.rows} objects have loaded so far. "
                "The scan goes on. Ask again in a moment, without refresh.",
                "timeout",
                retryable=True,
                data={"scanning": True, "loaded": self.scan.rows, "pages": self.scan.pages},
            ) from None
        finally:
            self._listeners.discard(news)


class _Snapshots:
    def __init__(self) -> None:
        self.current: Snapshot | None = None
        self._load: _Load | None = None
        self._refreshing = False

    def drop(self) -> None:
        self.current = None
        if self._load:
            self._load.outdated = True

    async def get(self, api: Api, refresh: bool) -> Snapshot:
        if (current := self.current) and current.fresh and not refresh:
            return current.with_warning("A newer scan is under way.") if self._refreshing else current
        if refresh and self._load and time.monotonic() - self._load.started > _SHARE_SECONDS:
            await self._load.wait(api)
        while True:
            self._refreshing |= refresh
            if (load := self._load) is None:
                load = self._load = _Load(api)
                api.spawn(self._run(load, api.background()))
            await load.wait(api)
            if load.failure:
                return self._after_failure(load, load.failure, refresh)
            if self.current and not load.outdated:
                return self.current

    def _after_failure(self, load: _Load, cause: ToolError, refresh: bool) -> Snapshot:
        message = f"The directory scan failed after {load.scan.rows} objects. {cause.message}"
        if self.current:
            if not refresh:
                return self.current.with_warning(message)
            message += (
                f" The last good snapshot, {self.current.age} old, still answers calls without refresh."
            )
        data = {"snapshot": self.current.describe()} if self.current else None
        raise ToolError(
            message, cause.category, retryable=cause.retryable, status_code=cause.status_code, data=data
        )

    async def _run(self, load: _Load, api: Api) -> None:
        try:
            await self._renew(load, api)
        except asyncio.CancelledError:
            load.failure = ToolError("The server is stopping.", "internal_error")
            raise
        except ToolError as error:
            logger.warning("The directory scan failed: %s", error.message)
            load.failure = error
        except Exception as error:
            logger.exception("The directory scan failed")
            load.failure = ToolError(f"{type(error).__name__}: see the server's log.", "internal_error")
        finally:
            self._load, self._refreshing = None, False
            load.finish()

    async def _renew(self, load: _Load, api: Api) -> None:
        ttl_ms = api.settings["cache_ttl_ms"]
        copy = DiskCopy(api.settings) if api.settings["disk_cache"] else None
        if copy and self.current is None and (stored := await run_shared(copy.read)):
            if load.outdated:
                return
            self.current = Snapshot(*stored, ttl_ms)
            if self.current.fresh and not self._refreshing:
                return
        directory, built_at = await load.scan.run(), _now()
        if copy:
            await run_shared(copy.write, directory, built_at)
        if load.outdated:
            if copy:
                copy.remove()
            return
        had_one = self.current is not None
        self.current = Snapshot(directory, built_at, ttl_ms)
        if had_one:
            gc.collect()  # a directory and its graph refer to each other, and are too large to linger


def _now() -> int:
    return time.time_ns() // 1_000_000


def _wait_limit(api: Api) -> float | None:
    """How long a call can wait and still answer before its deadline."""
    left = api.seconds_left
    return None if left == float("inf") else max(left * 0.8, left - 5)
