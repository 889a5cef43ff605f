"""Watches a request from its signing to its reply, to know whether the vendor can have acted on it."""

from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import Any

import httpx

from ..delivery import BeforeAttempt, Delivery, OnDelivery
from ..transport import next_request


class Stopped(Exception):
    """Carries what `before_attempt` raised past the retries and the handlers of network errors."""

    def __init__(self, reason: Exception) -> None:
        self.reason = reason


class Tracker(httpx.Auth):
    """Wraps an API's auth, and so sees each request after its sign-in, just before it is written."""

    def __init__(
        self,
        auth: httpx.Auth | None,
        before_attempt: BeforeAttempt | None = None,
        on_delivery: OnDelivery | None = None,
    ) -> None:
        self._auth = auth or httpx.Auth()
        self._before_attempt, self._on_delivery = before_attempt, on_delivery
        self.delivery: Delivery = "never left"
        self.status: int | None = None
        """The answer to the latest attempt, which is known before its body is."""

    async def async_auth_flow(self, request: httpx.Request) -> AsyncGenerator[httpx.Request, httpx.Response]:
        self.status = None
        extensions = {**request.extensions, "trace": self._trace}
        async with aclosing(self._auth.async_auth_flow(request)) as flow:
            signed: httpx.Request | None = await anext(flow)
            while signed is not None:
                await self._ask()
                signed.extensions = {**signed.extensions, **extensions}
                response = yield signed
                self.status = response.status_code
                # A gateway can send a 408 while the vendor is still at work.
                refused = response.is_client_error and response.status_code != 408
                self._report("refused" if refused else "in doubt")
                signed = await next_request(flow, response)

    async def _ask(self) -> None:
        try:
            if self._before_attempt:
                await self._before_attempt()
        except Exception as reason:
            raise Stopped(reason) from None

    async def _trace(self, event: str, details: dict[str, Any]) -> None:
        # CONNECT only asks a proxy for a tunnel.
        if event.endswith("send_request_headers.started") and details["request"].method != b"CONNECT":
            self._report("in doubt")

    def _report(self, delivery: Delivery) -> None:
        if delivery != self.delivery:
            self.delivery = delivery
            if self._on_delivery:
                self._on_delivery(delivery)
