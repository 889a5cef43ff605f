"""The server's routes. The MCP endpoint is matched first, and skips Starlette's routing to save time."""

from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, nullcontext, suppress
from functools import cached_property

import anyio
from starlette.applications import Starlette
from starlette.datastructures import Headers
from starlette.requests import ClientDisconnect, Request
from starlette.responses import PlainTextResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from ...calls.runtime import Runtime
from ...gate.policy.membership import member_of
from ...gate.policy.model import NO_ACCESS
from ..mcp import build_server
from .authentication import Authenticator
from .body import Body, replay
from .connections import assign_connection, connection_in_use
from .endpoint import McpEndpoint
from .exchange import UNAUTHORIZED, RefusalError, caller_of
from .metrics import Metrics
from .options import HttpOptions
from .rate import RateLimit
from .shares import Share, Shares

_READY_SECONDS = 3
_METADATA = "/.well-known/oauth-protected-resource"


class App:
    def __init__(self, runtime: Runtime, options: HttpOptions) -> None:
        self._runtime, self._options = runtime, options
        self._authenticator = Authenticator(runtime, options)
        self._shares: Shares = defaultdict(Share)
        self._metrics = Metrics(runtime)
        server, rate = build_server(runtime, caller_of), RateLimit(options.requests_per_minute)
        self._mcp = McpEndpoint(server, self._authenticator, self._shares, rate, self._metrics)
        runtime.observers.append(self._metrics.count_call)

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        with closing(self._options.tokens):
            async with self._runtime.running(), self._mcp.running():
                if self._options.verifier:
                    self._options.verifier.provider.keep_fresh()
                with closing(self._authenticator.sign_ins):
                    yield

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        # With or without its slash, since a redirect loses the body or the token in many clients.
        path = scope["path"].removesuffix("/")
        with connection_in_use(scope), suppress(ClientDisconnect):
            await self._options.tokens.refresh()
            if path == self._options.path.removesuffix("/"):
                await self._mcp(scope, receive, send)
            else:
                await self._serve_other(path, Request(scope, receive), send)

    async def _serve_other(self, path: str, request: Request, send: Send) -> None:
        body, share = Body(request), self._shares[None]
        if token := self._options.tokens.from_header(request.headers.get("authorization")):
            assign_connection(request.scope, token.name)
            share = self._shares[token.name]
        try:
            # Those with no token are limited by their connections: a refusal could shut out a health check.
            with share.running() if token else nullcontext():
                async with body.read(share) as content:
                    route = await self._route(path, request.headers)
                    await route(request.scope, replay(content), send)
        except RefusalError as refusal:
            await body.refuse(refusal.response(), share, send)

    async def _route(self, path: str, headers: Headers) -> ASGIApp:
        if path == "/healthz":
            return PlainTextResponse("ok")
        if path == "/readyz":
            return await self._readiness()
        if path == "/metrics":
            return await self._metrics_for(headers)
        if path.startswith("/exports/"):
            return await self._export_for(headers, path.removeprefix("/exports/"))
        # Some clients look only at the address without the endpoint's path.
        if self._options.verifier and path in (_METADATA, _METADATA + self._options.path.removesuffix("/")):
            from ..oidc.resource import metadata_route

            return (await metadata_route(self._options.verifier)).app
        self._authenticator.check_source(headers, has_own_page=True)
        return self._admin

    async def _metrics_for(self, headers: Headers) -> Response:
        self._authenticator.check_source(headers)
        reader, token = await self._authenticator.authenticate(headers)
        await self._authenticator.refuse_if_blocked(reader)
        if reader.subject and member_of(await self._runtime.policies.current(), reader).role == NO_ACCESS:
            raise RefusalError(403, UNAUTHORIZED, "forbidden", "The policy gives you no access.")
        return await self._metrics.response(None if token and token.kind == "metrics" else reader)

    async def _export_for(self, headers: Headers, name: str) -> Response:
        from .exports import export_response

        self._authenticator.check_source(headers)
        caller, token = await self._authenticator.authenticate(headers)
        self._authenticator.require_agent(token)
        await self._authenticator.refuse_if_blocked(caller)
        return await export_response(self._runtime, caller, name)

    async def _readiness(self) -> Response:
        if not self._options.tokens.available():
            return PlainTextResponse("the token file cannot be read", 503)
        with anyio.move_on_after(_READY_SECONDS):
            if await self._runtime.trail.healthy():
                return PlainTextResponse("ok")
        return PlainTextResponse("the audit trail cannot be written", 503)

    @cached_property
    def _admin(self) -> ASGIApp:
        from ..admin import routes

        options, sign_ins = self._options, self._authenticator.sign_ins
        return Starlette(routes=routes(self._runtime, options.tokens, sign_ins, options.verifier))
