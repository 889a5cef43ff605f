"""The resources and prompts that manifests declare. Reading one is a read of its vendor and tenant."""

from dataclasses import dataclass
from typing import Literal

from ..errors import ConfigError, ToolError
from ..gate.identity.principal import Principal
from ..gate.policy.decision import Decision, decide, member_of
from ..gate.policy.model import Policy
from ..gate.policy.selectors import ToolFacts
from ..manifest.types import PromptSpec, ResourceSpec
from ..tiers import TIERS
from .call import Call
from .registry.tenants import Tenant
from .state import ServerState

Kind = Literal["resource", "prompt"]


@dataclass(frozen=True)
class Resource:
    key: str
    """A resource's URI, or a prompt's name."""
    entry: ResourceSpec | PromptSpec
    tenant: Tenant
    mime_type: str | None = None

    def decide(self, policy: Policy | None, principal: Principal) -> Decision:
        facts = ToolFacts(self.key, self.tenant.vendor.name, self.tenant.name, "read", ())
        return decide(policy, member_of(policy, principal), facts, frozenset(TIERS))


async def list_resources(server: ServerState, principal: Principal, kind: Kind) -> list[Resource]:
    policy = await server.policies.current()
    allowed = [each for each in _declared(server, kind) if each.decide(policy, principal).allowed]
    # Tenants share a prompt's name, and the caller's first serves it.
    return list({each.key: each for each in reversed(allowed)}.values())[::-1]


async def read_resource(
    server: ServerState, principal: Principal, kind: Kind, key: str
) -> tuple[Resource, str]:
    """Raises `ToolError`. What the policy denies is answered like what does not exist."""
    call = Call(server, principal, await server.policies.current(), key)
    call.record.entity = f"Mcp{kind.title()}"
    named = [
        (each, each.decide(call.policy, principal)) for each in _declared(server, kind) if each.key == key
    ]
    missing = ToolError(f"{kind.title()} not found: {key[:200]}")
    if not named:
        await call.finish("error", missing.message)
        raise missing
    resource, decision = max(named, key=lambda pair: pair[1].allowed)
    call.use_tenant(resource.tenant)
    call.record.tier, call.record.rule = "read", decision.rule
    if not decision.allowed:
        await call.finish("denied", decision.reason)
        raise missing
    try:
        text = resource.tenant.vendor.load(resource.entry["run"])(resource.tenant.settings)
    except ConfigError as error:
        await call.finish("error", str(error))
        raise ToolError(str(error), "configuration_error") from None
    await call.finish("ok")
    return resource, server.scrubber.text(text)


def _declared(server: ServerState, kind: Kind) -> list[Resource]:
    found = []
    for vendor, tenants in server.tenants.items():
        for tenant in tenants:
            if kind == "prompt":
                found += [Resource(each["name"], each, tenant) for each in vendor.manifest.get("prompts", ())]
                continue
            suffix = "" if tenant is tenants[0] else f"?tenant={tenant.name}"
            resources = vendor.manifest.get("resources", ())
            found += [
                Resource(each["uri"] + suffix, each, tenant, each.get("mime_type")) for each in resources
            ]
    return found
