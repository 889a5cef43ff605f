"""One tenant's APIs. It knows nothing of callers: `calls/enforcement` decides what may be sent."""

import re
from dataclasses import replace
from functools import partial

from ..config.settings import MissingSetting
from ..errors import ToolError
from ..manifest.types import Manifest
from .delivery import BeforeAttempt, ChangeFailed, OnDelivery
from .endpoint import Endpoint, TenantContext
from .messages import Reply, Request
from .rotation import Rotation
from .wire import Classified, Classifier


class Upstream:
    def __init__(self, manifest: Manifest, tenant: TenantContext) -> None:
        self._classifier = Classifier(manifest, tenant.load)
        self._rotation, self._secrets_in_use = Rotation(tenant.settings, tenant.scrubber), 0
        self._endpoints: dict[str, Endpoint | MissingSetting] = {}
        for name, api in manifest["apis"].items():
            try:
                self._endpoints[name] = Endpoint(api, tenant)
            except MissingSetting as missing:
                if not api.get("optional"):
                    raise
                self._endpoints[name] = missing

    def classify(self, request: Request, *, is_next_page: bool) -> Classified:
        classified = self._classifier.classify(request)
        if is_next_page and re.sub("(?<=[^/])/+", "/", request.path) == classified.request.path:
            # Doubled slashes may be part of the vendor's own token.
            return replace(classified, request=replace(classified.request, path=request.path))
        return classified

    async def send(
        self,
        classified: Classified,
        previous_page: Reply | None,
        parse: bool,
        *,
        before_attempt: BeforeAttempt | None,
        on_delivery: OnDelivery | None,
    ) -> Reply:
        masks = classified.route.masks
        if previous_page:
            # A next link can have any path, so the first request's masks go along.
            origin = previous_page.origin or previous_page.request
            first = self._classifier.route(origin.api, origin.method, origin.path).masks
            masks = self._classifier.masks(
                (*masks.rules, *first.rules), reveals=masks.reveals and first.reveals
            )
        if not parse:
            masks = self._classifier.masks(
                (rule for rule in masks.rules if not rule.get("parsed_only")), reveals=masks.reveals
            )
        endpoint = self.endpoint(classified.request.api)
        send = partial(endpoint.send, classified, masks, previous_page, parse, before_attempt, on_delivery)
        signed_with = self._use_latest_secrets()
        try:
            return await send()
        except ToolError as error:
            if not (_refuses_the_secret(error) and await self._rotation.has_rotated_since(signed_with)):
                raise
        self._use_latest_secrets()
        return await send()

    def _use_latest_secrets(self) -> int:
        if self._secrets_in_use != self._rotation.count:
            for endpoint in self._endpoints.values():
                if isinstance(endpoint, Endpoint):
                    endpoint.use_secrets()
            self._secrets_in_use = self._rotation.count
        return self._secrets_in_use

    def endpoint(self, api: str) -> Endpoint:
        endpoint = self._endpoints[api]
        if isinstance(endpoint, MissingSetting):
            raise ToolError(str(endpoint).strip(), "configuration_error")
        return endpoint

    async def close(self) -> None:
        for endpoint in self._endpoints.values():
            if isinstance(endpoint, Endpoint):
                await endpoint.close()


def _refuses_the_secret(error: ToolError) -> bool:
    """Then nothing was done, so even a change may go again. A sign-in can be refused with a 400 too."""
    if isinstance(error, ChangeFailed) and error.delivery == "in doubt":
        return False
    return error.status_code == 401 or (error.status_code == 400 and error.category == "auth_error")
