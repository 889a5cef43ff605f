"""The only way to a vendor: check the request, ask the caller's `authorize`, then send."""

import re
from collections.abc import Awaitable, Callable
from dataclasses import replace

from ..config.settings import MissingSetting
from ..errors import ToolError
from ..values import Json
from .endpoint import Endpoint, TenantContext
from .masking import Masks
from .messages import Reply, Request
from .wire import Checked, WireCheck

Authorize = Callable[[Checked], Awaitable[Checked]]
"""Raises to refuse. It returns what to send, since a guard may have changed the request."""


class Upstream:
    def __init__(self, manifest: Json, around: TenantContext) -> None:
        self.wire = WireCheck(manifest, around.load)
        self._transport = around.transport
        self._endpoints: dict[str, Endpoint | MissingSetting] = {}
        for name, api in manifest["apis"].items():
            try:
                self._endpoints[name] = Endpoint(api, around)
            except MissingSetting as missing:
                if not api.get("optional"):
                    raise
                self._endpoints[name] = missing

    async def send(
        self, request: Request, authorize: Authorize, *, after: Reply | None = None, parse: bool = True
    ) -> Reply:
        """`after` is the previous page, when the request is for the next."""
        checked = self.wire.check(request)
        endpoint = self.endpoint(request.api)
        checked = await authorize(checked)
        masks = checked.route.masks
        if after:
            if re.sub("(?<=[^/])/+", "/", request.path) == checked.request.path:
                # Doubled slashes may be part of the vendor's own token.
                checked = replace(checked, request=replace(checked.request, path=request.path))
            # A page link can have any path, so the first request's masks go along.
            origin = after.origin or after.request
            first = self.wire.route(origin.api, origin.method, origin.path).masks
            masks = Masks((*masks.rules, *first.rules))
        if not parse:
            masks = Masks(rule for rule in masks.rules if not rule.get("parsed_only"))
        return await endpoint.send(checked, masks, after, parse)

    def endpoint(self, api: str) -> Endpoint:
        endpoint = self._endpoints[api]
        if isinstance(endpoint, MissingSetting):
            raise ToolError(str(endpoint).strip(), "configuration_error")
        return endpoint

    async def close(self) -> None:
        for endpoint in self._endpoints.values():
            if isinstance(endpoint, Endpoint):
                await endpoint.late_replies.close()
        await self._transport.close()
