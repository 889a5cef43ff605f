"""Every reason for which a call or a request is refused, in order.

`authorize_tool` runs once for a call, before its arguments are read. Then every request that anything
makes goes down `CHECKS`. A step refuses by raising; any other error in a step refuses too. A step that
returns a new request starts the list again.
"""

import time
from collections.abc import Sequence
from dataclasses import replace

from ...errors import ToolError
from ...gate.audit import AuditUnavailable
from ...gate.policy.decision import Decision, decide, decide_request, member_of
from ...gate.policy.model import Policy
from ...manifest.rules import is_route, route_matches
from ...tiers import TIERS, Tier, rank
from ...upstream.messages import Request
from ...upstream.wire import holds_mask
from ...values import MASK
from ..arguments.redaction import Redaction, shortened
from ..call import MAX_RECORDED_ARGUMENTS, Call, Change
from ..registry.tools import Tool
from .outgoing import Denied, DryRun, Outgoing

MAX_REWRITES = 8
MAX_GUARD_DEPTH = 3


def authorize_tool(call: Call) -> None:
    """Refuses a tool that the server's tiers, the policy or the `call_*_tool` wrapper rule out."""
    tool, tenant = call.tool, call.tenant
    facts = tool.facts(call.tenant_name)
    decision = decide(call.policy, call.member, facts, tenant.ceiling if tenant else frozenset(TIERS))
    _require_allowed(call, decision)
    call.record.rule = decision.rule
    if rank(tool.tier) > rank(call.wrapper_tier):
        raise Denied(f"{tool.name} is a {tool.tier} tool. Call it through call_{tool.tier}_tool.", "wrapper")
    # A page link of a raw call is judged as the same other tools as that call was.
    if tenant and call.judged_as:
        tools = call.server.registries[tenant.vendor].tools
        others = [tools[name] for name in sorted(call.judged_as) if name in tools]
        _require_policy(call, call.policy, "read", others, as_raw_call=True)


async def classify(out: Outgoing) -> None:
    """Normalises the request and finds its tier. Refuses a bad path or header, or a missing setting."""
    upstream = out.grant.tenant.upstream
    out.classified = upstream.classify(out.request, is_next_page=out.previous_page is not None)
    out.request = out.classified.request
    upstream.endpoint(out.request.api)
    if call := out.grant.call:
        call.last_request = out.request
        call.raise_tier(out.classified.tier)


async def protect_secrets(out: Outgoing) -> None:
    """Refuses a change that sends a mask back, and a filter or sort on a secret field."""
    is_read = out.classified.tier == "read"
    if not is_read and holds_mask(out.request):
        raise ToolError(
            f"The request holds {MASK}, which stands for a secret in an earlier result. Sending it would"
            " overwrite the real value. Leave that field out, or give its new value."
        )
    out.classified.route.masks.refuse_filters(out.request, in_body=is_read)


async def require_declared(out: Outgoing) -> None:
    """Refuses an operation that is not among the tool's `uses`, or a path that spells another operation."""
    grant, call, request = out.grant, out.grant.call, out.request
    fields = out.classified.verdict.fields
    if grant.uses is None:
        return
    if fields and not (call and call.tool.passthrough):
        undeclared = ", ".join(sorted(fields.difference(grant.uses)))
    else:
        # The vendor chooses the path of a next link, so it is the first page that must be declared.
        first, routes = out.first_request, filter(is_route, grant.uses)
        is_declared = any(route_matches(route, first.method, first.path) for route in routes)
        undeclared = "" if is_declared else str(first)
    if undeclared:
        message = f"{undeclared} is not among the operations that {grant.name} uses. It was not sent."
        raise Denied(message, "uses")
    if call is None:
        return
    registry = call.server.registries[grant.tenant.vendor]
    for path in out.classified.route.readings:
        if _leaves_its_list(out, call, path) and registry.is_unserved(request.method, path):
            raise Denied(
                f"The vendor's next link leads to {request}, which this server does not offer.", "uses"
            )
        if call.tool.has_path_values and out.previous_page is None:  # noqa: SIM102
            if other := registry.meant_instead(call.tool, request.method, path):
                raise Denied(f"That path value makes {request} {other}", "uses")


async def require_tier(out: Outgoing) -> None:
    """Refuses a change that is above the tier of its page link, its tool, the server or its wrapper."""
    call, tenant, tier = out.grant.call, out.grant.tenant, out.classified.tier
    if tier == "read":
        return
    if call is None:
        because, rule = "background work and look-ups only read", "wire"
    elif call.follows_link or out.previous_page:
        because, rule = "a page link only ever reads", "wire"
    elif rank(tier) > rank(call.tool.max_tier):
        because, rule = f"{call.name} may go no higher than {call.tool.max_tier}", "wire"
    elif tier not in tenant.ceiling:
        allowed = ", ".join(each for each in TIERS if each in tenant.ceiling)
        because, rule = f"this server allows only {allowed} ({tenant.ceiling_variable(tier)})", "ceiling"
    elif rank(tier) > rank(call.wrapper_tier):
        because, rule = f"call_{call.wrapper_tier}_tool goes no higher; use call_{tier}_tool", "wrapper"
    else:
        return
    why = f" ({reason})" if (reason := out.classified.verdict.why) else ""
    raise Denied(f"{out.request} is a {tier} request{why}, and {because}. It was not sent.", rule)


async def apply_policy(out: Outgoing) -> None:
    """Refuses what the policy denies this caller: by the request's tier, and by the tools of its route."""
    # With no policy, a raw call still notes its tools: a policy may come before its next page does.
    if (call := out.grant.call) and (call.policy or call.tool.passthrough):
        _apply_policy(out, call, call.policy)


async def run_guards(out: Outgoing) -> Request | None:
    """Runs the vendor's own checks. Each may refuse the request, describe it for a dry run, or rewrite it."""
    tier = out.classified.tier
    for guard in out.classified.route.guards:
        if tier == "read" and not guard.get("reads"):
            continue
        if out.grant.depth >= MAX_GUARD_DEPTH:
            message = f"Guards keep making requests that need guarding, so {out.request} was not sent."
            raise Denied(message, "guard")
        run = out.grant.tenant.vendor.load(guard["run"])
        outcome = await run(out.look_up_api(guard["run"]), out.request, tier)
        if not isinstance(outcome, Request):
            out.findings |= outcome or {}
        elif outcome != out.request:
            return outcome
    return None


async def stop_if_dry_run(out: Outgoing) -> None:
    """A dry run ends at its first change, having taken every check above."""
    if out.classified.tier != "read" and out.grant.call and out.grant.call.dry_run:
        raise DryRun(out)


async def record_sending(out: Outgoing) -> None:
    """Refuses a change that the audit trail cannot record first, whole."""
    if out.classified.tier == "read" or (call := out.grant.call) is None:
        return
    record = replace(call.record, tier=out.classified.tier, outcome="sending", at=time.time())
    record.detail = call.scrubber.text(out.classified.summary)
    record.arguments = shortened(dict(record.arguments), MAX_RECORDED_ARGUMENTS)
    sent = Redaction(out.grant.tenant.vendor.masks, call.scrubber).request(out.request)
    record.fields = {**record.fields, "request": sent}
    try:
        await call.server.trail.write(record)
    except AuditUnavailable as error:
        message = f"{out.request} was not sent, because the audit trail cannot record it: {error}"
        raise ToolError(message, "configuration_error", retryable=True) from None
    out.change = Change(out.request)
    call.changes.append(out.change)


CHECKS = (
    classify,
    protect_secrets,
    require_declared,
    require_tier,
    apply_policy,
    run_guards,
    stop_if_dry_run,
    record_sending,
)


async def run_checks(out: Outgoing) -> None:
    """Returns only if the request may be sent."""
    for _ in range(MAX_REWRITES + 1):
        for check in CHECKS:
            if rewritten := await check(out):
                out.request, out.findings = rewritten, {}
                break
        else:
            return
    raise Denied(f"Guards keep rewriting {out.request}, so it was not sent.", "guard")


async def check_before_attempt(out: Outgoing, call: Call) -> None:
    """Refuses a change that the token or the policy no longer allows, after a wait for pacing or a 429."""
    principal = call.principal
    if principal.is_current and not await principal.is_current():
        raise Denied(f"Your token is no longer valid, so {out.request} was not sent.", "token")
    if (policy := await call.server.policies.current()) and policy is not call.policy:
        _apply_policy(out, call, policy)


def _apply_policy(out: Outgoing, call: Call, policy: Policy | None) -> None:
    registry, tier = call.server.registries[out.grant.tenant.vendor], out.classified.tier
    is_raw = call.tool.passthrough
    operations = [(registry.users_of_field(field), is_raw) for field in sorted(out.classified.verdict.fields)]
    for path in () if operations else out.classified.route.readings:
        # A next link to another operation is judged like a raw call to it.
        if out.previous_page is None or _leaves_its_list(out, call, path):
            operations += [
                (registry.users_of_route(out.request.method, path), is_raw or bool(out.previous_page))
            ]
    for users, as_raw_call in operations or [([], False)]:
        _require_policy(call, policy, tier, users, as_raw_call=as_raw_call)
        call.judged_as.update(user.name for user in users if as_raw_call)


def _require_policy(
    call: Call, policy: Policy | None, tier: Tier, users: Sequence[Tool], *, as_raw_call: bool
) -> None:
    """`users` are the tools that use one operation of the request."""
    tenant = call.tenant_name
    facts = call.tool.facts(tenant)
    if not (as_raw_call or call.tool.generated):
        # A route among a custom tool's `uses` may cover generated tools that it does not spell out.
        covered = tuple(user.facts(tenant) for user in users if user.generated)
        facts = replace(facts, relies_on=facts.relies_on + covered)
    member, others = member_of(policy, call.principal.name), [user.facts(tenant) for user in users]
    _require_allowed(call, decide_request(policy, member, facts, tier, others, as_raw_call))


def _require_allowed(call: Call, decision: Decision) -> None:
    if not decision.allowed:
        place = call.server.policies.change_at
        if decision.rule == "ceiling" and call.tenant:
            place = call.tenant.ceiling_variable(call.tool.tier)
        raise Denied(decision.refusal(call.name, place), decision.rule)


def _leaves_its_list(out: Outgoing, call: Call, path: str) -> bool:
    """Whether this is a next link that leads to another operation than the first page's."""
    first = out.first_request.path
    registry = call.server.registries[out.grant.tenant.vendor]
    return out.previous_page is not None and path != first and not registry.continues_list(first, path)
