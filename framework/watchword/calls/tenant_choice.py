"""Reads a call's `tenant` argument. One that is not the caller's is answered like one that is not there."""

from dataclasses import replace

from ..errors import ToolError, did_you_mean
from ..gate.policy.decision import Decision
from ..values import Json
from .call import Call
from .registry.listing import spell_names
from .registry.tenants import Tenant, TenantChoice
from .registry.visibility import VisibleTools

EVERY = "*"
MAX_LENGTH = 20_000


def given_names(given: Json) -> list[str]:
    """The names in a `tenant` argument. Models also send a list for a comma list."""
    items = given if isinstance(given, list) else [] if given is None else [given]
    if any(type(item) not in (str, int) for item in items):
        raise ToolError("tenant must be a string.")
    if len(text := ",".join(map(str, items))) > MAX_LENGTH:
        raise ToolError(f"tenant is longer than the limit of {MAX_LENGTH:,} characters. * stands for all.")
    return list(filter(None, (name.strip() for name in text.lower().split(","))))


def choose_tenants(call: Call, names: list[str]) -> TenantChoice:
    server, tool = call.server, call.tool
    visible = VisibleTools(server, call.policy, call.member)
    every = server.tenants.get(tool.vendor) if tool.vendor else server.all_tenants
    if not every:
        raise ToolError(f"{tool.name} is no longer served.")
    is_several = len(names) > 1 or EVERY in names
    if not (names or server.requires_tenant(tool)):
        wanted = every
    else:
        labels = set(names)
        wanted = [tenant for tenant in every if tenant.label in labels]
    if tool.vendor and every[0].name is None:
        if set(names) - {EVERY, every[0].label}:
            raise ToolError("This server has one tenant of this vendor. Leave out the tenant argument.")
        return TenantChoice(every, is_several)
    # The usual call needs no look at any other tool or tenant.
    if tool.vendor and wanted and not is_several and visible.by_policy(tool, wanted[0]).allowed:
        return TenantChoice(wanted)

    known = {tenant.label: None for tenant in visible.reached if tool.vendor in (None, tenant.vendor)}
    # A tool that spans vendors also gets a vendor that is closed to the caller, to say that it is missing.
    theirs = [tenant for tenant in every if tenant.label in known]
    if tool.vendor and not theirs:
        _record_hidden(call, visible, wanted)
        raise _no_tenant(call, visible.by_policy(tool, every[0]))
    if not theirs:
        _record_hidden(call, visible, wanted)
        raise ToolError("You have access to no tenant.", "permission_denied")
    unknown = [name for name in names if name != EVERY and name not in known]
    if unknown or (not names and server.requires_tenant(tool)):
        _record_hidden(call, visible, [tenant for tenant in wanted if tenant.label not in known])
        advice = did_you_mean(unknown[0], known) if unknown else ""
        raise ToolError(f"tenant must be one of: {spell_names(list(known))}.{advice}")
    chosen = theirs if EVERY in names else [tenant for tenant in theirs if tenant in wanted]
    return TenantChoice(chosen, is_several or len({tenant.label for tenant in chosen}) > 1)


def _no_tenant(call: Call, decision: Decision) -> ToolError:
    if decision.rule == "tenants":
        decision = replace(decision, reason=f"No tenant of {call.tool.vendor_name} is granted to the caller")
    message = decision.refusal(call.name, call.server.policies.change_at)
    if call.record.outcome != "denied":
        call.record_denial(decision.rule, message, decision.reason)
    return ToolError(message, "permission_denied")


def _record_hidden(call: Call, visible: VisibleTools, hidden: list[Tenant]) -> None:
    """The trail gets the reason that the caller does not."""
    if hidden:
        tenant, call.record.tenant = hidden[0], str(hidden[0])
        tool = (
            call.tool
            if call.tool.vendor
            else next(iter(call.server.registries[tenant.vendor].tools.values()))
        )
        decision = visible.by_policy(tool, tenant)
        rule = "tags" if decision.allowed else decision.rule
        reason = "None of the tenant's tools is allowed" if decision.allowed else decision.reason
        call.record_denial(rule, f"The caller does not reach {tenant}: {reason}.", reason)
