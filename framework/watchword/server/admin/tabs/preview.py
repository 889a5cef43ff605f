"""The Preview tab: what a policy would decide for a person, a tool and a sample target."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from ....errors import did_you_mean
from ....gate.identity.principal import Principal
from ....gate.policy.decision import Decision, decide, decide_request
from ....gate.policy.fields import one_of, split_groups
from ....gate.policy.inventory import KnownTool, find_tool
from ....gate.policy.membership import member_of
from ....gate.policy.model import Member, Policy
from ....gate.policy.selectors import ToolFacts
from ....gate.rules.evaluation import coverage
from ....gate.rules.preview import preview_rules, sample_target, subjects_of
from ....gate.rules.targets import Target
from ....tiers import TIERS, Tier, rank
from ..view import FieldErrors, Values, View, optional, read_fields

MAX_SAMPLE_TARGETS = 1000
SAMPLES = {
    "laptop": ("A laptop", "type=laptop"),
    "server": ("A server", "type=server"),
    "controller": ("A domain controller", "type=server, domain_controller=true, tier0=true"),
    "tier0": ("A Tier 0 server", "type=server, tier0=true"),
    "record": ("A note or a status", "kind=record"),
    "unbounded": ("Targets that cannot be listed", None),
}
SAMPLE_NAMES = {key: name for key, (name, _) in SAMPLES.items()}
ROWS = {
    "blocked": "The person is blocked, or their access has ended",
    "no-access": "Their role is NoAccess",
    "tenants": "The tenant is not granted to them",
    "ceiling": "The server does not allow the tool's tier",
    "superadmin": "The caller is a SuperAdmin",
    "global-disabled": "The tool is off for everyone",
    "global-allowlist": "The tool is not on the global allowlist",
    "group-disabled": "One of the caller's groups turns it off",
    "role-disabled": "The caller's role turns it off",
    "group-allowlist": "It is on none of the groups' allowlists",
    "role-allowlist": "It is not on the role's allowlist",
    "reserved": "It is reserved for other groups",
    "role-tier": "Its tier is above the role's highest",
    "default": "Nothing denies it",
}


@dataclass(frozen=True)
class Outcome:
    """For a request of one tier."""

    tier: Tier
    row: str
    """Of the policy's table, which comes before the rules."""
    decision: Decision
    needs: str | None = None
    limits: tuple[tuple[str, bool], ...] = ()
    """The rules and budgets that cover the request, and whether the sample matches each."""


@dataclass(frozen=True)
class Trial:
    member: Member
    tool: KnownTool
    tenants: dict[tuple[Outcome, ...], list[str]]
    """Those with the same outcomes are shown together."""


def show(view: View) -> Values:
    return {"rows": ROWS} | (try_policy(view, view.policy) if "tool" in view.fields else {})


def try_policy(view: View, policy: Policy, anyone: Member | None = None) -> Values:
    """A `trial`, or `errors`. A mistyped name gives no verdict, which would be for somebody else.

    `anyone` stands in if no person is chosen.
    """
    try:
        given = read_fields(
            view,
            {
                "person": optional(lambda name: _person(view, name)),
                "role": optional(lambda role: one_of(role, policy.role_names)),
                "groups": lambda text: _known_groups(view, text),
                "tool": lambda name: _tool(view, name),
                "count": _count,
                "facts": lambda text: _sample(view["sample"], text),
            },
        )
    except FieldErrors as mistakes:
        return {"errors": mistakes.errors}
    tool, sample = given["tool"], given["facts"]
    on_tenants = [facts for facts in tool.by_tenant if view["tenant"] in ("", facts.tenant)]
    if not on_tenants:
        return {"errors": {"tenant": f"This tenant does not have {tool.facts.name}"}}
    member = member_of(policy, Principal(given["person"], groups=given["groups"]))
    if anyone and not given["person"]:
        member = replace(anyone, groups=member.groups)
    member = replace(member, role=given["role"] or member.role)
    numbers = range(2, given["count"] + 1)
    targets = sample and [sample, *(replace(sample, id=f"{sample.id}-{number}") for number in numbers)]
    tenants: dict[tuple[Outcome, ...], list[str]] = {}
    for facts in on_tenants:
        tiers = TIERS[rank(facts.tier) : rank(tool.max_tier) + 1]
        outcomes = (_outcome(view, policy, member, tool, facts, tier, targets) for tier in tiers)
        tenants.setdefault(tuple(outcomes), []).extend(filter(None, [facts.tenant]))
    return {"trial": Trial(member, tool, tenants)}


def _outcome(
    view: View,
    policy: Policy,
    member: Member,
    tool: KnownTool,
    facts: ToolFacts,
    tier: Tier,
    targets: Sequence[Target] | None,
) -> Outcome:
    ceiling = tool.ceilings[facts.tenant]
    decision = decide(policy, member, facts, ceiling)
    if decision.allowed and tier != facts.tier:
        decision = decide(None, member, replace(facts, tier=tier), ceiling)
        if decision.allowed:
            decision = decide_request(policy, member, facts, tier, (), passthrough=False)
    if not decision.allowed:
        return Outcome(tier, decision.rule, decision)
    covering = coverage(policy, subjects_of(facts, tier), tier)
    tried = preview_rules(policy, member, facts, decision, targets, tier, view["justification"])
    matching = (*tried.matching.rules, *tried.matching.budgets)
    limits = tuple((each.name, each in matching) for each in (*covering.rules, *covering.budgets))
    return Outcome(tier, decision.rule, tried.decision, tried.needs, limits)


def _tool(view: View, name: str) -> KnownTool:
    if not name:
        raise ValueError("Name the tool to try")
    return find_tool(view.tools, name)


def _person(view: View, name: str) -> str:
    if name.casefold() not in map(str.casefold, view.people):
        raise ValueError(
            f"{name!r} is unknown: no member or token has this name.{did_you_mean(name, view.people)}"
        )
    return name


def _known_groups(view: View, text: str) -> tuple[str, ...]:
    groups = split_groups(text)
    if unknown := view.unknown_groups(groups):
        raise ValueError(" ".join(unknown))
    return tuple(groups)


def _count(text: str) -> int:
    if text and not (text.isdecimal() and len(text) < 9 and 1 <= int(text) <= MAX_SAMPLE_TARGETS):
        raise ValueError(f"Give a number from 1 to {MAX_SAMPLE_TARGETS:,}")
    return int(text or 1)


def _sample(kind: str, more_facts: str) -> Target | None:
    _, facts = SAMPLES[one_of(kind or "laptop", list(SAMPLES))]
    return None if facts is None else sample_target(f"{facts}, {more_facts}")
