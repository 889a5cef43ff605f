"""A token that is fetched once, shared by every call, and renewed when it lapses or is refused."""

import asyncio
import math
import time
from collections.abc import AsyncGenerator

import httpx

from .sign_in import SignIn

RENEW_EARLY_SECONDS = 60


class FetchedToken(httpx.Auth):
    def __init__(self, header: str, prefix: str, sign_in: SignIn) -> None:
        self._header, self._prefix, self._sign_in = header, prefix, sign_in
        self._token, self._renew_at, self._generation = "", -math.inf, 0
        self._renewal: asyncio.Task[None] | None = None

    async def async_auth_flow(self, request: httpx.Request) -> AsyncGenerator[httpx.Request, httpx.Response]:
        generation = await self._sign(request)
        response = yield request
        # A 401 means that nothing was done, so even a change may go again.
        if response.status_code == 401:
            if generation == self._generation:
                self._renew_at = -math.inf
            await self._sign(request)
            yield request

    async def _sign(self, request: httpx.Request) -> int:
        if time.monotonic() >= self._renew_at:
            # Every waiting call gets this one sign-in's outcome, and cancelling one does not end it.
            if self._renewal is None or self._renewal.done():
                self._renewal = self._sign_in.context.transport.detach(self._renew())
            await asyncio.shield(self._renewal)
        request.headers[self._header] = self._prefix + self._token
        return self._generation

    async def _renew(self) -> None:
        self._token, life = await self._sign_in.fetch()
        self._renew_at = time.monotonic() + life - min(RENEW_EARLY_SECONDS, life / 2)
        self._generation += 1
