"""Puts a request to the policy: to its table of tools, and to its rules."""

from collections.abc import Sequence
from dataclasses import replace

from ...gate.policy.decision import Decision, decide_request
from ...gate.policy.membership import member_of
from ...gate.policy.model import Policy
from ...gate.rules.evaluation import Action, Coverage, coverage
from ...gate.rules.model import Limit
from ...gate.rules.targets import Target, name_targets
from ...tiers import Tier
from ...upstream.messages import Request
from ...upstream.paths import readings
from ...values import UNSET, Json
from ..call import Call
from ..registry.tools import Tool
from .outgoing import Denied, Outgoing


def require_policy_for_request(out: Outgoing, call: Call, policy: Policy | None) -> None:
    as_raw_call = call.tool.passthrough or out.previous_page is not None
    for users in _users(out, call) or [[]]:
        require_policy(call, policy, out.classified.tier, users, as_raw_call=as_raw_call)
        call.judged_as.update(user.name for user in users if as_raw_call)


def _users(out: Outgoing, call: Call) -> list[list[Tool]]:
    """For each operation that the request may be, the tools that use it."""
    registry = call.server.registries[out.grant.tenant.vendor]
    if fields := out.classified.verdict.fields:
        return [registry.users_of_field(field) for field in sorted(fields)]
    return [
        registry.users_of_route(out.request.method, path)
        for path in out.classified.route.readings
        # A next link to another operation is judged like a raw call to it.
        if out.previous_page is None or leaves_its_list(out, call, path)
    ]


def require_policy(
    call: Call, policy: Policy | None, tier: Tier, users: Sequence[Tool], *, as_raw_call: bool
) -> None:
    """`users` are the tools that use one operation of the request."""
    tenant = call.tenant_name
    facts = call.tool.facts(tenant)
    if not (as_raw_call or call.tool.generated):
        # A route among a custom tool's `uses` may cover generated tools that it does not spell out.
        covered = tuple(user.facts(tenant) for user in users if user.generated)
        facts = replace(facts, relies_on=facts.relies_on + covered)
    member, others = member_of(policy, call.principal), [user.facts(tenant) for user in users]
    require_allowed(call, decide_request(policy, member, facts, tier, others, as_raw_call))


def require_allowed(call: Call, decision: Decision) -> None:
    if not decision.allowed:
        place = call.server.policies.change_at
        if decision.rule == "ceiling" and call.tenant:
            place = call.tenant.ceiling_variable(call.tool.tier)
        raise Denied(decision.refusal(call.name, place), decision.rule, decision.reason)


def leaves_its_list(out: Outgoing, call: Call, path: str) -> bool:
    """Whether this is a next link that leads to another operation than the first page's."""
    first = out.first_request.path
    registry = call.server.registries[out.grant.tenant.vendor]
    return out.previous_page is not None and path != first and not registry.continues_list(first, path)


def coverage_of(out: Outgoing, call: Call, policy: Policy | None) -> Coverage:
    """The rules and budgets whose `tools` hold this request."""
    tool, tier = call.tool, out.classified.tier
    # A tool that changes something is judged at the change, not at the reads that prepare it.
    is_preparation = tier == "read" and tool.tier != "read" and not tool.passthrough
    if policy is None or not (policy.rules or policy.budgets) or is_preparation:
        return Coverage()
    users = (user for users in _users(out, call) for user in users if tier != "read" or user.tier == "read")
    return coverage(policy, [each.facts(call.tenant_name) for each in (tool, *users)], tier)


def action_of(
    call: Call, policy: Policy | None, tier: Tier, request: Request | None, targets: Sequence[Target] | None
) -> Action:
    caller, tool = member_of(policy, call.principal), call.tool.facts(call.tenant_name)
    if request is None:
        return Action(caller, tool, tier, None, targets, call.justification)
    return Action(
        caller, tool, tier, _as_json(request), targets, call.justification, readings(request.path)[1:]
    )


def _as_json(request: Request) -> dict[str, Json]:
    query: dict[str, list[str]] = {}
    for name, value in request.query:
        query.setdefault(name, []).append(value)
    shown = {"method": request.method, "path": request.path}
    shown_query = {name: ",".join(values) for name, values in query.items()}
    # A body that is not JSON is left out, so that a rule that reads it fails.
    body = {} if request.content is not None else {"body": None if request.json is UNSET else request.json}
    return {**shown, "query": shown_query, **body}


def refusal(limit: Limit, because: str, targets: Sequence[Target] | None) -> Denied:
    """Names the rule or budget and the targets, and adds its `say`."""
    reach = "" if targets == [] else f" for {name_targets(targets)}"
    unknown = "".join(
        f" `{fact}` is unknown for {name_targets(hosts)}, which counts as a match."
        for fact in sorted(limit.when.facts if limit.when else ())
        if (hosts := [each for each in targets or () if getattr(each, fact) is None])
    )
    error = Denied(f"{because}{reach}.{unknown} Nothing was sent. {limit.say}".strip(), limit.name)
    error.data = {"rule": limit.name, "targets": [target.as_json() for target in targets or ()]}
    return error
