"""Every reason for which a call or a request is refused, in order.

`authorize_tool` runs once for a call, before its arguments are read. Then every request that anything
makes goes down `CHECKS`. A step refuses by raising; any other error in a step refuses too. A step that
returns a new request starts the list again. Two more stand outside the list: `check_before_attempt`,
just before a change leaves, and `check_cached_answer`, for a read that made no request.
"""

from functools import partial

from ...errors import ToolError
from ...fairness.workers import ARGUMENT_COST, run_work, size_of
from ...gate.audit.trail import Transaction
from ...gate.policy.decision import decide
from ...gate.policy.membership import member_of
from ...gate.policy.model import Policy
from ...gate.rules.evaluation import Action, Coverage, coverage
from ...gate.rules.targets import name_targets
from ...manifest.rules import is_route, route_matches
from ...storage.errors import DatabaseUnavailable
from ...tiers import TIERS, rank
from ...upstream.messages import Request
from ...upstream.wire import holds_mask
from ...values import MASK
from ..call import Call
from . import targets
from .outgoing import Denied, DryRun, Outgoing
from .policy import (
    action_of,
    coverage_of,
    leaves_its_list,
    refusal,
    require_allowed,
    require_policy,
    require_policy_for_request,
)

MAX_REWRITES = 8
MAX_GUARD_DEPTH = 3


def authorize_tool(call: Call) -> None:
    """Refuses a tool that the server's tiers, the policy or the `call_*_tool` wrapper rule out."""
    tool, tenant = call.tool, call.tenant
    facts = tool.facts(call.tenant_name)
    decision = decide(call.policy, call.member, facts, tenant.ceiling if tenant else frozenset(TIERS))
    require_allowed(call, decision)
    call.record.rule = decision.rule
    if rank(tool.tier) > rank(call.wrapper_tier):
        raise Denied(f"{tool.name} is a {tool.tier} tool. Call it through call_{tool.tier}_tool.", "wrapper")
    # A page link of a raw call is judged as the same other tools as that call was.
    if tenant and call.judged_as:
        tools = call.server.registries[tenant.vendor].tools
        others = [tools[name] for name in sorted(call.judged_as) if name in tools]
        require_policy(call, call.policy, "read", others, as_raw_call=True)
    # A later part of a query's answer is judged as its sources are.
    for name, tenant_name in call.sources:
        if source := call.server.tools.get(name):
            facts = source.facts(tenant_name or None)
            require_allowed(call, decide(call.policy, call.member, facts, frozenset(TIERS)))


async def classify(out: Outgoing) -> None:
    """Normalises the request and finds its tier. Refuses a bad path or header, or a missing setting."""
    upstream = out.grant.tenant.upstream
    work = partial(upstream.classify, out.request, is_next_page=out.previous_page is not None)
    out.classified = await run_work(work, size_of([out.request.json, out.request.content]) * ARGUMENT_COST)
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
    work = partial(out.classified.route.masks.refuse_filters, out.request, in_body=is_read)
    await run_work(work, size_of(out.request.json) * ARGUMENT_COST)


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
        if leaves_its_list(out, call, path) and registry.is_unserved(request.method, path):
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
    elif call.is_inner:
        because, rule = "a call for several tenants, or one that another tool makes, only reads", "wire"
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
        require_policy_for_request(out, call, call.policy)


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


async def resolve_targets(out: Outgoing) -> Request | None:
    """Finds what a change acts on, and rewrites a filter to the ids that it matches.

    Refuses an empty filter, more targets than the limit, and a look-up that fails or misses an id. The
    last is let through if the request gives only ids, and no rule or budget covers it.
    """
    if (call := out.grant.call) is None:
        return None
    out.covering, out.targets = coverage_of(out, call, call.policy), []
    if out.classified.tier == "read":
        return None
    return await targets.find_targets(out, call)


async def apply_rules(out: Outgoing) -> None:
    """Refuses a change during a freeze, what a `deny` rule matches, and what is over a budget.

    A budget that has approvers is noted in `out.overspent` instead, for `require_approval`.
    """
    if (call := out.grant.call) is None or call.policy is None:
        return
    _refuse_if_frozen(out, call.policy)
    if not out.covering:
        return
    action = action_of(call, call.policy, out.classified.tier, out.request, out.targets)
    out.matching = _refuse_if_denied(out.covering, action)
    if out.matching.budgets:
        from . import budgets

        out.overspent = await out.transact(
            call, lambda transaction: budgets.overspent(transaction, out, call)
        )


async def stop_if_dry_run(out: Outgoing) -> None:
    """A dry run ends at its first change, having taken every check above. It asks nobody."""
    if out.classified.tier != "read" and (call := out.grant.call) and call.dry_run:
        raise DryRun(out.classified, await targets.dry_run_findings(out, call))


async def require_approval(out: Outgoing) -> None:
    """Stops a request until it has the approval or the confirmation that a rule or budget asks for."""
    call = out.grant.call
    if not (call and call.policy and out.needs):
        return
    # One answer covers all the reads of a call, and their pages.
    if out.classified.tier == "read" and (
        call.has_answer_for_reads or call.follows_link or out.previous_page
    ):
        return
    from . import approval

    if out.needs == "approve":
        out.approval = await approval.approved(out, call, call.policy)
    else:
        out.confirmation = await approval.confirmed(out, call)


async def spend_and_record(out: Outgoing) -> Request | None:
    """Spends the budgets, uses the approval up and records the whole request, in one transaction.

    Refuses the request if any of these fails, as when another call got there first.
    """
    call, is_read = out.grant.call, out.classified.tier == "read"
    if call is None or (is_read and not (out.approval or out.confirmation)):
        return None
    from ...gate.approvals import store
    from . import budgets

    record = call.sending_record(out.classified, out.recorded_request(call), out.targets, out.approval)

    def commit(transaction: Transaction) -> bool:
        if budgets.overspent(transaction, out, call).keys() - out.overspent.keys():
            return False
        if out.approval and not store.use(transaction, out.approval.id):
            raise Denied("This approval has just been used by another call, or has expired.", "approval")
        if out.confirmation and not store.use_confirmation(transaction, out.confirmation):
            raise Denied("This confirmation has been used already. Nothing was sent.", "approval")
        budgets.spend(transaction, out, call)
        transaction.append(record)
        return True

    if not await out.transact(call, commit, undo=lambda transaction, _: budgets.refund(transaction, out)):
        # Another call has spent a budget meanwhile, so this one starts again and asks for approval.
        return out.request
    if is_read:
        call.has_answer_for_reads = True
    else:
        out.change = call.add_change(out.request, record)
    return None


CHECKS = (
    classify,
    protect_secrets,
    require_declared,
    require_tier,
    apply_policy,
    run_guards,
    resolve_targets,
    apply_rules,
    stop_if_dry_run,
    require_approval,
    spend_and_record,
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
    """A change can wait long for pacing or a 429. Refuses it if the token or policy now rules it out."""
    principal = call.principal
    if principal.is_current and not await principal.is_current():
        raise Denied(f"Your token is no longer valid, so {out.request} was not sent.", "token")
    try:
        policy = await call.server.policies.confirmed()
    except DatabaseUnavailable as error:
        raise ToolError(
            f"{out.request} was not sent: {error}.", "configuration_error", retryable=True
        ) from None
    # The same policy can come to say something else, as an `until` passes.
    if policy is None or (policy is call.policy and member_of(policy, principal) == call.member):
        return
    require_policy_for_request(out, call, policy)
    _refuse_if_frozen(out, policy)
    covering = coverage_of(out, call, policy)
    matching = _refuse_if_denied(
        covering, action_of(call, policy, out.classified.tier, out.request, out.targets)
    )
    # Targets are looked up for certain only when something covers the request.
    lacks_facts = bool(covering) and not out.covering
    if (
        lacks_facts
        or not matching.asks_no_more_than(out.matching)
        or (out.approval and out.approval.unmet(policy))
    ):
        raise Denied(
            f"The policy changed while {out.request} waited, so it was not sent. Call again.", "policy"
        )


def check_cached_answer(call: Call) -> None:
    """Refuses a read that a rule matches, but that a cache answered: there is no request to approve."""
    if (
        call.policy
        and call.policy.rules
        and call.tenant
        and call.tool.tier == "read"
        and not call.last_request
    ):
        action = action_of(call, call.policy, "read", None, [])
        for rule in coverage(call.policy, [action.tool], "read").matching(action).rules:
            raise refusal(rule, f"The rule {rule.name} denies this call", [])


def _refuse_if_frozen(out: Outgoing, policy: Policy) -> None:
    if policy.frozen and out.classified.tier != "read":
        reach = f" for {name_targets(out.targets)}" if out.targets else ""
        message = f"The policy is frozen, so nobody can change anything. {out.request} was not sent{reach}."
        raise Denied(f"{message} An administrator can lift this with `watchword policy thaw`.", "frozen")


def _refuse_if_denied(covering: Coverage, action: Action) -> Coverage:
    """The rules and budgets that match, if none of them denies."""
    matching = covering.matching(action)
    for rule in matching.rules_that("deny"):
        raise refusal(rule, f"The rule {rule.name} denies this request", action.targets_behind(rule))
    return matching
