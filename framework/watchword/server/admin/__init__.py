"""The admin page and its API."""

from starlette.routing import BaseRoute

from ...calls.runtime import Runtime
from ...gate.identity.tokens import TokenStore
from ...gate.policy.inventory import KnownTool
from .api import api_routes
from .context import AdminContext
from .page import Page
from .sessions import Sessions


def routes(runtime: Runtime, tokens: TokenStore) -> list[BaseRoute]:
    tools = []
    for tool in runtime.tools.values():
        ceilings = {tenant.name: tenant.ceiling for tenant in runtime.tenants_of(tool)}
        tools.append(KnownTool(tool.entry["description"], tuple(map(tool.facts, ceilings)), ceilings))
    office = AdminContext(runtime.policies, runtime.trail, tokens, tools, runtime.config["AUDIT_SIGNED_FROM"])
    return [*api_routes(office), *Page(office, Sessions(runtime.config.secret_key)).routes()]
