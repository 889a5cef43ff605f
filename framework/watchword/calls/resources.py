"""The resources and prompts that manifests declare. Reading one is a read of its vendor and tenant."""

from dataclasses import dataclass
from typing import Literal

from ..errors import ConfigError, ToolError
from ..gate.identity.principal import Principal
from ..gate.policy.decision import Decision, decide
from ..gate.policy.membership import member_of
from ..gate.policy.model import Policy
from ..gate.policy.selectors import ToolFacts
from ..manifest.types import PromptSpec, ResourceSpec
from ..tiers import TIERS
from .call import Call
from .registry.tenants import Tenant
from .registry.visibility import VisibleTools
from .state import ServerState

Kind = Literal["resource", "prompt"]

_NOT_REACHED = Decision(False, "tenant", "None of the tenant's tools is allowed")


@dataclass(frozen=True)
class Resource:
    shared_key: str
    """A resource's URI, or a prompt's name. It stands for the first tenant that the caller reaches."""
    entry: ResourceSpec | PromptSpec
    tenant: Tenant
    mime_type: str | None = None
    suffix: str = ""

    @property
    def key(self) -> str:
        return self.shared_key + self.suffix

    def decide(self, policy: Policy | None, principal: Principal) -> Decision:
        facts = ToolFacts(self.shared_key, self.tenant.vendor.name, self.tenant.name, "read", ())
        return decide(policy, member_of(policy, principal), facts, frozenset(TIERS))


async def list_resources(server: ServerState, principal: Principal, kind: Kind) -> list[Resource]:
    policy = await server.policies.current()
    hidden = _hidden(server, policy, principal)
    declared = (each for each in _declared(server, kind) if each.tenant not in hidden)
    allowed = [each for each in declared if each.decide(policy, principal).allowed]
    # Tenants share a prompt's name, and the caller's first serves it.
    return list({each.key: each for each in reversed(allowed)}.values())[::-1]


async def read_resource(
    server: ServerState, principal: Principal, kind: Kind, key: str
) -> tuple[Resource, str]:
    """Raises `ToolError`. What the policy denies is answered like what does not exist."""
    call = Call(server, principal, await server.policies.current(), key)
    call.record.entity = f"Mcp{kind.title()}"
    hidden = _hidden(server, call.policy, principal)
    named = [
        (each, _NOT_REACHED if decision.allowed and each.tenant in hidden else decision)
        for each in _declared(server, kind)
        if key in (each.key, each.shared_key)
        for decision in [each.decide(call.policy, principal)]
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


def _hidden(server: ServerState, policy: Policy | None, principal: Principal) -> set[Tenant]:
    reached = VisibleTools(server, policy, member_of(policy, principal)).reached
    return {tenant for tenant in server.all_tenants if tenant.name}.difference(reached)


def _declared(server: ServerState, kind: Kind) -> list[Resource]:
    found = []
    for vendor, tenants in server.tenants.items():
        for tenant in tenants:
            if kind == "prompt":
                found += [Resource(each["name"], each, tenant) for each in vendor.manifest.get("prompts", ())]
                continue
            suffix = f"?tenant={tenant.name}" if tenant.name and len(server.tenant_names) > 1 else ""
            resources = vendor.manifest.get("resources", ())
            found += [
                Resource(each["uri"], each, tenant, each.get("mime_type"), suffix) for each in resources
            ]
    return found
