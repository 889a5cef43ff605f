"""Whether a policy lets a caller use a tool. Pure functions, for listing, calling and previewing alike."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from ...tiers import TIERS, Tier, rank
from .membership import UNNAMED_TENANT, reaches
from .model import NO_ACCESS, NO_RULES, SUPERADMIN, Member, Policy
from .selectors import FRAMEWORK, Selection, ToolFacts


@dataclass(frozen=True)
class Decision:
    allowed: bool
    rule: str
    reason: str

    def refusal(self, tool: str, change_at: str) -> str:
        """What a blocked agent is told. `change_at` is the policy store's, or the ceiling's variable."""
        if self.rule == "ceiling":
            return (
                f'Tool "{tool}" is blocked. Reason: {self.reason}. '
                f"An administrator can change this with {change_at}."
            )
        return (
            f'Tool "{tool}" is blocked by your organization\'s tool policy. '
            f"Reason: {self.reason}. An administrator can change this in {change_at}."
        )


@dataclass(frozen=True)
class _Subject:
    """A tool that a call answers for, and how a denial names it."""

    tool: ToolFacts
    label: str = "Tool"
    needs_allowing: bool = True


_ALLOWED = Decision(True, "default", "No rule denies this tool")
_BYPASSED = Decision(True, "superadmin", "Policy is bypassed for role SuperAdmin")


def decide(policy: Policy | None, member: Member, tool: ToolFacts, ceiling: frozenset[Tier]) -> Decision:
    """May this member see and call this tool?"""
    if refused := _shut_out(policy, member, tool):
        return refused
    if tool.exempt:
        return _ALLOWED
    if tool.tier not in ceiling:
        tiers = ", ".join(tier for tier in TIERS if tier in ceiling) or "none"
        reason = f"Tier {tool.tier} is not among the server's allowed tiers ({tiers})"
        return Decision(False, "ceiling", reason)
    if policy is None:
        return _ALLOWED
    if member.role == SUPERADMIN:
        return _BYPASSED
    return next(_denials(policy, member, _subjects(tool), tool.tier), _ALLOWED)


def decide_request(
    policy: Policy | None,
    member: Member,
    tool: ToolFacts,
    tier: Tier,
    judged_as: Sequence[ToolFacts],
    passthrough: bool,
) -> Decision:
    """May a call of `tool` send this request, whose own tier is `tier`?

    `judged_as` holds the other tools that use the request's operation. Only a pass-through
    answers for them. A request of several operations needs a decision for each.
    """
    if refused := _shut_out(policy, member, tool):
        return refused
    if policy is None:
        return _ALLOWED
    if member.role == SUPERADMIN:
        return _BYPASSED
    others = [
        _Subject(other, f"The call was judged as {other.name}, which")
        for other in (judged_as if passthrough else ())
    ]
    subjects = _subjects(tool) + others
    # `tier:write` must also stop a write that is sent by a tool listed as `read`.
    subjects += [
        _Subject(replace(each, tier=tier), f"A {tier} request by {each.name}")
        for each in (tool, *(other.tool for other in others))
        if rank(each.tier) < rank(tier)
    ]
    unnamed = passthrough and not judged_as and tier != "read"
    return next(_denials(policy, member, subjects, tier, unnamed), _ALLOWED)


def _shut_out(policy: Policy | None, member: Member, tool: ToolFacts) -> Decision | None:
    """The rows that go by the caller and the tenant, whatever the tool."""
    if member.blocked:
        return Decision(False, "blocked", member.blocked)
    if member.role == NO_ACCESS:
        return Decision(False, "no-access", f"Role {NO_ACCESS} has no tools, resources or prompts")
    if tool.vendor != FRAMEWORK and not reaches(policy, member, tool.tenant):
        return Decision(
            False, "tenants", f"Tenant {tool.tenant or UNNAMED_TENANT} is not granted to the caller"
        )
    return None


def _subjects(tool: ToolFacts) -> list[_Subject]:
    # A tool that spans vendors can be disabled, but needs no place on an allowlist: its inner calls do.
    return [_Subject(tool, needs_allowing=tool.vendor != FRAMEWORK)] + [
        _Subject(used, f"Tool uses {used.name}, which", needs_allowing=False) for used in tool.relies_on
    ]


def _denials(
    policy: Policy, member: Member, subjects: list[_Subject], tier: Tier, unnamed: bool = False
) -> Iterator[Decision]:
    """Every row that denies, in the policy's order. No allowlist holds an `unnamed` request."""

    def held(rule: str, selection: Selection, why: str) -> Iterator[Decision]:
        for subject in subjects if selection else ():
            if subject.tool in selection:
                yield Decision(False, rule, f"{subject.label} is {why}")

    def missing(rule: str, allowlists: list[Selection], whose: str) -> Iterator[Decision]:
        for subject in subjects:
            if subject.needs_allowing and not any(subject.tool in each for each in allowlists):
                yield Decision(False, rule, f"{subject.label} is not in {whose}")
        if unnamed:
            yield Decision(False, rule, f"A {tier} request that matches no tool is not in {whose}")

    role = policy.roles.get(member.role, NO_RULES)
    # A person can come with hundreds of groups, of which the policy names a few.
    groups = {name: policy.groups[name] for name in filter(policy.groups.__contains__, member.groups)}
    if policy.strict:
        yield from missing("global-allowlist", [policy.globally_enabled], "the org-wide allowlist")
    else:
        why = "globally disabled by org policy"
        yield from held("global-disabled", policy.globally_disabled, why)
    for name, rules in groups.items():
        yield from held("group-disabled", rules.disabled, f"disabled for group {name}")
    yield from held("role-disabled", role.disabled, f"disabled for role {member.role}")
    allowlists = {name: each.allowed for name, each in groups.items() if each.allowed is not None}
    if allowlists:
        whose = f"the allowlist of group {' or '.join(allowlists)}"
        yield from missing("group-allowlist", list(allowlists.values()), whose)
    if role.allowed is not None:
        yield from missing("role-allowlist", [role.allowed], f"the allowlist of role {member.role}")
    for reservation in policy.reserved:
        if set(reservation.groups).isdisjoint(member.groups):
            owners = f"group {' or '.join(reservation.groups)}" if reservation.groups else "nobody"
            yield from held("reserved", reservation.tools, f"reserved for {owners}")
    highest = policy.max_tier(member.role)
    if rank(tier) > rank(highest):
        reason = f"Tier {tier} is above the highest tier of role {member.role} ({highest})"
        yield Decision(False, "role-tier", reason)
    for limit in member.limits:
        if limit.role != SUPERADMIN:
            yield from _denials(policy, limit, subjects, tier, unnamed)
