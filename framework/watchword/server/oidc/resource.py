"""Tells a client where to sign in: the protected resource's metadata (RFC 9728), and a 401's challenge."""

import re
from contextlib import suppress
from typing import Any

from mcp.server.auth.routes import build_resource_metadata_url, create_protected_resource_routes
from starlette.routing import Route

from .errors import ProviderError
from .settings import OidcSettings
from .verifier import Verifier


def challenge(settings: OidcSettings, reason: str | None) -> dict[str, str]:
    """The header of a 401. `reason` is None if the request had no token."""
    resource: Any = settings.resource
    parameters = f'resource_metadata="{build_resource_metadata_url(resource)}"'
    if reason:
        description = re.sub(r'[^ -~]|["\\]', "?", reason)
        parameters = f'error="invalid_token", error_description="{description}", {parameters}'
    return {"WWW-Authenticate": f"Bearer {parameters}"}


async def metadata_route(verifier: Verifier) -> Route:
    # Clients compare issuers letter by letter, so the provider's own spelling is best.
    with suppress(ProviderError):
        await verifier.provider.ready()
    # As text, since pydantic's URL type would add a slash to an issuer with no path.
    resource: Any = verifier.settings.resource
    issuer: Any = verifier.provider.issuer
    return create_protected_resource_routes(resource, [issuer], verifier.settings.scopes, "Watchword")[0]
