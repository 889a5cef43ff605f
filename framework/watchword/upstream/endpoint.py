"""One of a tenant's APIs: its URL, credentials and habits."""

import copy
import logging
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any
from urllib.parse import quote, urlencode

import httpx

from ..config.settings import Settings
from ..errors import ConfigError, ToolError
from ..manifest.rules import matches
from ..scrubbing import Scrubber
from ..values import UNSET, Json, compact, dig
from .auth import AuthBuilder
from .cleanup import LateReplies
from .decoding import Decoder, Withheld, parse_json
from .delivery import IN_DOUBT as IN_DOUBT
from .delivery import BeforeAttempt, ChangeFailed, OnDelivery, Stopped, Tracker
from .handshake import Handshake
from .masking import Masks
from .messages import Reply, Request
from .paging import read_page
from .retry import Pacer, with_retries
from .transport import NotSent, Transport
from .wire import Checked

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class TenantContext:
    """What all of a tenant's APIs share."""

    settings: Settings
    scrubber: Scrubber
    load: Callable[[str], Any]
    transport: Transport
    first_wait: float
    replicas: int


class Endpoint:
    def __init__(self, api: Json, around: TenantContext) -> None:
        """Raises `MissingSetting` when the API cannot be used."""
        settings = around.settings
        self._api, self._around = api, around
        self.url: str = settings.require(api["url"])
        self._decoder = Decoder(api, around.scrubber)
        self.late_replies = LateReplies()
        self._headers = {
            "Accept": "application/json, */*;q=0.8",
            "Accept-Encoding": "gzip",
            "User-Agent": "watchword",
        }
        for name, value in api.get("headers", {}).items():
            if resolved := settings.resolve(value, required=False):
                self._headers[name] = "true" if resolved is True else str(resolved)
        if not all(value.isascii() and value.isprintable() for value in self._headers.values()):
            raise ConfigError(f"the settings behind {', '.join(api['headers'])} must be printable ASCII text")
        milliseconds = settings.resolve(api.get("timeout_ms", 0))
        self._timeout = float(milliseconds / 1000 or settings.resolve(api.get("timeout", 30)))
        self._retries = int(settings.resolve(api.get("retries", 3)))
        rate = api.get("rate", {})
        self._pacer = Pacer(rate["limit"] / around.replicas, rate.get("per", 1)) if "limit" in rate else None
        builder = AuthBuilder(settings, around.scrubber, around.load, self._handshake)
        self._auth = builder.build(api.get("auth", {"type": "none"}))

    async def send(
        self,
        checked: Checked,
        masks: Masks,
        after: Reply | None,
        parse: bool,
        before_attempt: BeforeAttempt | None = None,
        on_delivery: OnDelivery | None = None,
    ) -> Reply:
        """Sends a request, with retries. A change that fails raises `ChangeFailed`.

        `before_attempt` is awaited before each attempt, after every wait; what it raises goes up unchanged.
        `on_delivery` is told each time the request is written or refused, for a call that is then cancelled.
        """
        request, is_read = checked.request, checked.tier == "read"
        origin = (after.origin or after.request) if after else None
        tracker = Tracker(self._auth, before_attempt, on_delivery)

        async def exchange() -> Reply:
            received = await self._around.transport.exchange(self._build(request), tracker, self._timeout)
            log.debug("request", extra={"request": masks.for_log(request), "status": received.status_code})
            decoder = self._decoder.hiding_secrets_of(request, masks)
            return decoder.decode(request, origin or request, received, masks, parse)

        async def attempt() -> Reply:
            if self._pacer:
                await self._pacer.wait()
            if request.on_late_reply:
                return await self.late_replies.receive(exchange(), tracker, request.on_late_reply)
            return await exchange()

        try:
            reply = await with_retries(
                attempt, is_read=is_read, retries=self._retries, first_wait=self._around.first_wait
            )
        except Stopped as stopped:
            raise stopped.reason from stopped.reason.__cause__
        except Exception as error:
            if is_read:
                raise
            if isinstance(error, Withheld):
                return Reply(request, error.status_code or 200, {}, f"Done. {error.message}")
            raise ChangeFailed(_as_tool_error(error), tracker.delivery) from None
        if not (parse and is_read):
            return reply
        reply = replace(reply, origin=origin)
        shown = reply
        if reply.status_code == 204:
            shown = replace(reply, data=copy.deepcopy(self._api.get("no_content")))
        before = after.page if after else None
        # No content means no rows on a first page only: a later one was promised some.
        page = read_page(self._api.get("paging"), reply if after else shown, before, self.url)
        return replace(shown, page=page)

    def notices(self, reply: Reply) -> list[str]:
        request = reply.request
        return [
            rule["say"]
            for rule in self._api.get("notices", ())
            if dig(reply.data, rule["field"]) == rule["equals"]
            and matches(rule, request.api, request.method, request.path)
        ]

    def _build(self, request: Request) -> httpx.Request:
        headers, content = httpx.Headers(self._headers), request.content
        if request.json is not UNSET:
            headers["Content-Type"], content = "application/json", compact(request.json)
        if request.headers:
            headers.update(request.headers)
        # Headers that choose an account are the operator's, whatever the call says.
        for name in self._api.get("headers", {}).keys() & self._headers.keys():
            headers[name] = self._headers[name]
        query = f"?{urlencode(request.query, quote_via=quote, safe=',:')}" if request.query else ""
        try:
            return httpx.Request(
                request.method, self.url + request.path + query, headers=headers, content=content
            )
        except httpx.InvalidURL as error:
            raise NotSent(f"The request cannot be sent: {error}.") from None

    def _handshake(self, scheme: Json) -> Handshake:
        settings = self._around.settings
        try:
            return Handshake(scheme, settings, self.url, self._sign_in, self._around.scrubber)
        except (UnicodeError, httpx.InvalidURL) as error:
            values = (
                scheme.get("headers", {}).values() if isinstance(error, UnicodeError) else [scheme["path"]]
            )
            names = [settings.variable(value["setting"]) for value in values if isinstance(value, dict)]
            wanted = "ASCII text" if isinstance(error, UnicodeError) else "a path or a valid URL"
            raise ConfigError(f"{' or '.join(names) or 'The token request'} must be {wanted}") from None

    async def _sign_in(self, request: httpx.Request, auth: httpx.Auth | None, masks: Masks) -> Json:
        try:
            received = await self._around.transport.exchange(request, auth, self._timeout, queues=False)
            if received.status_code >= 300:
                raise self._decoder.refusal(received, masks)
            return parse_json(received.content)
        except ValueError:
            raise NotSent("Signing in failed: the reply is not JSON. Check the URL.", "auth_error") from None
        except ToolError as error:
            failure = NotSent(
                f"Signing in failed. {error.message}",
                "network_error" if error.category == "network_error" else "auth_error",
                retryable=error.retryable,
                status_code=error.status_code,
                data=error.data,
            )
            failure.wait = error.wait if isinstance(error, NotSent) else None
            raise failure from None


def _as_tool_error(error: Exception) -> ToolError:
    if isinstance(error, ToolError):
        return error
    if isinstance(error, ConfigError):
        return ToolError(str(error), "configuration_error")
    log.error("A request failed unexpectedly", exc_info=error)
    message = f"The request failed unexpectedly ({type(error).__name__}). The server's log has the details."
    return ToolError(message, "internal_error")
