"""One of a tenant's APIs: sends a request to it, with pacing and retries, and reads the reply."""

import asyncio
import copy
import logging
from collections.abc import Callable, Coroutine
from dataclasses import KW_ONLY, dataclass, replace
from functools import partial
from typing import Any
from urllib.parse import quote, urlencode

import httpx

from ..config.settings import Settings
from ..errors import ConfigError, ToolError
from ..fairness.workers import run_work
from ..manifest.rules import matches
from ..manifest.types import ApiSpec
from ..scrubbing import MIN_LENGTH, Scrubber
from ..values import UNSET, compact, dig
from .auth.private_keys import client_certificate
from .auth.schemes import build_auth, chosen_scheme
from .auth.sign_in import AuthContext
from .auth.tracker import Stopped, Tracker
from .delivery import BeforeAttempt, ChangeFailed, OnDelivery
from .masking import Masks
from .masking.sent import secrets_sent
from .messages import Reply, Request
from .paging import paging_rule, read_page
from .replies.decoder import Decoder, Withheld, is_empty
from .replies.expected import Expected
from .replies.failures import Failures
from .replies.statuses import refuse_failed_parts, status_notice
from .retry import Pacer, with_retries
from .transport import Queue, Received, Transport
from .wire import Classified

log = logging.getLogger(__name__)

_DEFAULT_HEADERS = {
    "Accept": "application/json, */*;q=0.8",
    "Accept-Encoding": "gzip",
    "User-Agent": "watchword",
}


@dataclass(frozen=True)
class TenantContext:
    """What all of a tenant's APIs share."""

    settings: Settings
    scrubber: Scrubber
    load: Callable[[str], Any]
    _: KW_ONLY
    first_wait: float
    replicas: int


class Endpoint:
    def __init__(self, api: ApiSpec, tenant: TenantContext) -> None:
        """Raises `MissingSetting` when the API cannot be used."""
        settings = tenant.settings
        self._api, self._tenant = api, tenant
        self.url: str = settings.require(api["url"])
        milliseconds = settings.resolve(api.get("timeout_ms", 0))
        self._timeout = float(milliseconds / 1000 or settings.resolve(api.get("timeout", 30)))
        self._retries = int(settings.resolve(api.get("retries", 3)))
        rate = api.get("rate", {})
        self._pacer = Pacer(rate["limit"] / tenant.replicas, rate.get("per", 1)) if "limit" in rate else None
        self._failures = Failures(api, tenant.load)
        scheme = chosen_scheme(api.get("auth"), settings)
        self._transport = Transport(client_certificate(scheme, settings))
        self.use_secrets()

    def use_secrets(self) -> None:
        """Signs requests with the tenant's secrets as they are now."""
        api, tenant, settings = self._api, self._tenant, self._tenant.settings
        context = AuthContext(
            settings, tenant.scrubber, tenant.load, api["url"], self._transport, self._timeout, self._failures
        )
        self._headers = _configured_headers(api, settings)
        self._auth = build_auth(chosen_scheme(api.get("auth"), settings), context)

    async def send(
        self,
        classified: Classified,
        masks: Masks,
        after: Reply | None,
        parse: bool,
        before_attempt: BeforeAttempt | None = None,
        on_delivery: OnDelivery | None = None,
    ) -> Reply:
        """Sends a request, with retries. A change that fails raises `ChangeFailed`.

        `after` is the page before, when the request is for the next one.
        `before_attempt` is awaited before each attempt, after every wait; what it raises goes up unchanged.
        `on_delivery` is told each time the request is written or refused, for a call that is then cancelled.
        """
        request, is_read = classified.request, classified.tier == "read"
        origin = (after.origin or after.request) if after else None
        tracker = Tracker(self._auth, before_attempt, on_delivery)

        async def exchange() -> Reply:
            queue: Queue = "read" if is_read else "change"
            try:
                received = await self._transport.exchange(self._build(request), tracker, self._timeout, queue)
            except ToolError as error:
                if is_read or tracker.delivery != "refused" or tracker.status in (None, 401, 429):
                    raise
                # Only the reason was lost. The refusal stands, so the change is not sent again.
                message = f"The vendor refused this with status {tracker.status}. {error.message}"
                raise ToolError(message, "api_error", status_code=tracker.status) from None
            log.debug("request", extra={"request": masks.for_log(request), "status": received.status_code})
            decode = partial(self._decode, classified, origin or request, received, masks, parse)
            return await run_work(decode, len(received.content))

        async def attempt() -> Reply:
            if self._pacer:
                await self._pacer.wait(is_read=is_read)
            if request.on_late_reply:
                return await self._outliving_its_call(exchange(), tracker, request.on_late_reply)
            return await exchange()

        try:
            reply = await with_retries(
                attempt,
                is_safe=lambda: is_read or tracker.delivery != "in doubt",
                retries=self._retries,
                first_wait=self._tenant.first_wait,
            )
        except Stopped as stopped:
            raise stopped.reason from stopped.reason.__cause__
        except Exception as error:
            if is_read:
                raise
            raise ChangeFailed(_as_tool_error(error), tracker.delivery) from None
        return (
            self._with_page(replace(reply, origin=origin) if after else reply, after)
            if parse and is_read
            else reply
        )

    def notices(self, reply: Reply) -> list[str]:
        """Sentences on a successful reply that the caller must not overlook."""
        request = reply.request
        said = [
            rule["say"]
            for rule in self._api.get("notices", ())
            if dig(reply.data, rule["field"]) == rule["equals"]
            and matches(rule, request.api, request.method, request.path)
        ]
        return list(filter(None, [status_notice(reply), reply.notice, *said]))

    async def close(self) -> None:
        await self._transport.close()

    def _build(self, request: Request) -> httpx.Request:
        content, label = request.content, {}
        if request.json is not UNSET:
            content, label = compact(request.json), {"Content-Type": "application/json"}
        # Headers that choose an account are the operator's, whatever the call says.
        layers = (_DEFAULT_HEADERS, label, request.headers, self._headers)
        headers = list({header[0].lower(): header for layer in layers for header in layer.items()}.values())
        query = f"?{urlencode(request.query, quote_via=quote, safe=',:')}" if request.query else ""
        try:
            return httpx.Request(
                request.method, self.url + request.path + query, headers=headers, content=content
            )
        except httpx.InvalidURL as error:
            raise ToolError(f"The request cannot be sent: {error}.") from None

    def _decode(
        self, classified: Classified, origin: Request, received: Received, masks: Masks, parse: bool
    ) -> Reply:
        request, is_read = classified.request, classified.tier == "read"
        expected = Expected(request, self._api)
        if (
            is_read
            and received.status_code == 200
            and is_empty(received)
            and self._needs_body(origin, expected)
        ):
            message = "The vendor answered 200 with no body, where data is due. That is not an empty result."
            raise ToolError(message, "api_error", retryable=True, status_code=200)

        def decoder(*secrets: str) -> Decoder:
            scrubber = self._tenant.scrubber
            return Decoder(self._failures, masks, scrubber.also_hiding(*secrets) if secrets else scrubber)

        # A read's rows stay as they are, and a short secret may be an ordinary word of a change's reply.
        sent = [] if is_read else secrets_sent(request, classified.route.request_masks)
        try:
            long_enough = (secret for secret in sent if len(secret) >= MIN_LENGTH)
            reply = decoder(*long_enough).decode(request, origin, received, expected, parse=parse)
        except Withheld as withheld:
            if is_read or received.status_code == 207:
                raise
            return replace(
                withheld.reply, data=f"{'' if received.status_code == 202 else 'Done. '}{withheld}"
            )
        except ToolError:
            # An error may quote any secret of the request, so it is worded again without them.
            if secrets := sent or secrets_sent(request, classified.route.request_masks):
                try:
                    decoder(*secrets).decode(request, origin, received, expected, parse=parse)
                except ToolError as scrubbed:
                    raise scrubbed from None
            raise
        if not is_read:
            refuse_failed_parts(reply)
            self._failures.raise_failed_parts(reply)
        return reply

    def _needs_body(self, request: Request, expected: Expected) -> bool:
        rule = paging_rule(self._api.get("paging"), request)
        may_be_list = rule is not None and not expected.allows_document
        return request.method not in ("HEAD", "OPTIONS") and (may_be_list or expected.promises_json)

    def _with_page(self, reply: Reply, after: Reply | None) -> Reply:
        if reply.status_code >= 300 and not after:
            return reply
        shown = reply
        if reply.status_code == 204:
            shown = replace(reply, data=copy.deepcopy(self._api.get("no_content")))
        before = after.page if after else None
        # No content means no rows on a first page only: a later one was promised some.
        return replace(
            shown, page=read_page(self._api.get("paging"), reply if after else shown, before, self.url)
        )

    async def _outliving_its_call(
        self, exchange: Coroutine[Any, Any, Reply], tracker: Tracker, on_late_reply: Callable[[Reply], object]
    ) -> Reply:
        """The reply names something to clean up, so it is awaited even if the call is cancelled."""

        def hand_over(done: "asyncio.Task[Reply]") -> None:
            if not done.cancelled() and done.exception() is None:
                on_late_reply(done.result())

        task = self._transport.detach(exchange)
        try:
            return await asyncio.shield(task)
        except asyncio.CancelledError:
            task.add_done_callback(hand_over)
            if tracker.delivery != "in doubt":
                task.cancel()  # Nothing has started at the vendor, and now nothing should.
            raise


def _configured_headers(api: ApiSpec, settings: Settings) -> dict[str, str]:
    headers = {}
    for name, value in api.get("headers", {}).items():
        if resolved := settings.resolve(value, required=False):
            headers[name] = "true" if resolved is True else str(resolved)
    if not all(value.isascii() and value.isprintable() for value in headers.values()):
        raise ConfigError(f"the settings behind {', '.join(api['headers'])} must be printable ASCII text")
    return headers


def _as_tool_error(error: Exception) -> ToolError:
    if isinstance(error, ToolError):
        return error
    if isinstance(error, ConfigError):
        return ToolError(str(error), "configuration_error")
    log.error("A request failed unexpectedly", exc_info=error)
    message = f"The request failed unexpectedly ({type(error).__name__}). The server's log has the details."
    return ToolError(message, "internal_error")
