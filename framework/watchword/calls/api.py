"""`Api`: all that a tool can do. Every request made through it goes down `enforcement/checks.py`."""

import asyncio
import math
from collections.abc import AsyncIterator, Callable, Coroutine, Mapping
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import quote

from ..config.settings import Settings
from ..errors import ToolError
from ..upstream.messages import Reply, Request
from ..values import UNSET, Json, compact

# Every pytest run imports this module through our plugin, and should not load the whole server with it.
if TYPE_CHECKING:
    from .enforcement.grant import Grant, Send

T = TypeVar("T")

MAX_PAGES = 100_000


class Api:
    def __init__(self, grant: "Grant", send: "Send") -> None:
        self._grant, self._send = grant, send
        self._tenant, self._call = grant.tenant, grant.serves

    @property
    def settings(self) -> Settings:
        return self._tenant.settings

    @property
    def seconds_left(self) -> float:
        """Until the call is cancelled for taking too long."""
        return self._call.seconds_left if self._call else math.inf

    @property
    def dry_run(self) -> bool:
        """The call will end, unsent, at its first request above read."""
        return bool(self._call and self._call.dry_run)

    def now(self) -> datetime:
        """The time to put into a change. It stands still while the call waits for a person to approve it."""
        return self._call.now() if self._call else datetime.now(UTC)

    async def call(self, operation: str, arguments: Mapping[str, Json]) -> Reply:
        """Sends the operation of the generated tool of that name. `UNSET` arguments are left out."""
        from ..upstream.encoding import build_request

        given = {name: value for name, value in arguments.items() if value is not UNSET}
        request = build_request(self._tenant.vendor.operation(operation), given)
        return await self._send(self._grant, request, None, True)

    async def request(
        self,
        method: str,
        path: str,
        *,
        api: str | None = None,
        query: Mapping[str, Json] | None = None,
        json: Json = UNSET,
        content: bytes | None = None,
        headers: Mapping[str, str] | None = None,
        parse: bool = True,
        on_late_reply: Callable[[Reply], object] | None = None,
    ) -> Reply:
        """Sends any request among the tool's `uses`. Put callers' values into `path` with `segment`.

        In `query`, None is left out and a list repeats its key. With `parse=False`, the reply has
        `content`, still masked, in place of `data` and `page`. If the call is cancelled with the request
        under way, `on_late_reply` still gets the reply, so that it can undo what the request started.
        """
        pairs = tuple(
            (name, str(item).lower() if isinstance(item, bool) else str(item))
            for name, value in (query or {}).items()
            for item in (value if isinstance(value, list | tuple) else [value])
            if item not in (None, UNSET)
        )
        api = api or self._tenant.vendor.default_api
        request = Request(
            api, method.upper(), path, pairs, headers or {}, json, content, on_late_reply=on_late_reply
        )
        return await self._send(self._grant, request, None, parse)

    async def pages(self, first: Reply) -> AsyncIterator[Reply]:
        """`first` and every page after it. Raises `ToolError` if rows may still be missing at the end."""
        if first.page is None and first.status_code != 204:
            message = "The vendor's reply holds no list, so its rows cannot be read."
            raise ToolError(message, "api_error", status_code=first.status_code, data=first.data)
        reply = first
        followed: set[int] = set()
        while True:
            yield reply
            if not (reply.page and (following := reply.page.next)):
                break
            # The rows count too: a vendor that ignores a page number repeats them under new requests.
            fingerprint = hash(compact(reply.rows) if reply.rows else repr(following))
            if fingerprint in followed or len(followed) >= MAX_PAGES:
                raise ToolError(
                    "The vendor's pages never end, so the list cannot be read whole.", "api_error"
                )
            followed.add(fingerprint)
            reply = await self._send(self._grant, following, reply, True)
        if reply.page and reply.page.shortfall:
            raise ToolError(f"The list cannot be read whole. {reply.page.shortfall}", "api_error")

    async def progress(self, done: float, total: float | None = None, message: str | None = None) -> None:
        if self._call:
            await self._call.progress(done, total, message)

    def note(self, text: str) -> None:
        """Adds a sentence to the envelope's `notes`, for what the caller must not overlook."""
        if self._call:
            self._call.note(text)

    def add_field(self, name: str, value: Json) -> None:
        """Adds a field to the envelope beside `data`, such as the period that a search covered."""
        if self._call:
            self._call.fields[name] = value

    def state(self, factory: Callable[[], T]) -> T:
        """This tenant's one instance of something, such as a cache, made on first use."""
        if factory not in self._tenant.state:
            self._tenant.state[factory] = factory()
        instance: T = self._tenant.state[factory]
        return instance

    def background(self) -> "Api":
        """For work that callers share: it has this tool's `uses`, only reads, and has no deadline."""
        return Api(self._grant.for_background(), self._send)

    def spawn(self, work: Coroutine[Any, Any, T]) -> "asyncio.Task[T]":
        """Runs work that outlives this call, until the server stops."""
        return self._tenant.spawn(work)


def segment(value: object) -> str:
    """A value as one segment of a path."""
    text = str(value)
    if text in ("", ".", ".."):
        raise ToolError(f"{text!r} cannot be part of a path. Give the item's own id or name.")
    return quote(text, safe="")
