"""What a change of policy does to tools and people, so that a wide one is asked about first."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from functools import cache

from ...gate.policy.inventory import KnownTool, tenant_terms
from ...gate.policy.membership import UNNAMED_TENANT, member_of, reaches
from ...gate.policy.model import Member, Policy
from .switches import Switches
from .view import Draft

MANY_TOOLS = 10
MANY_PEOPLE = 10


@dataclass
class Impact:
    on: set[str] = field(default_factory=set)
    """The tools that somebody gains."""
    off: set[str] = field(default_factory=set)
    tenants_on: set[str] = field(default_factory=set)
    tenants_off: set[str] = field(default_factory=set)
    people: list[str] = field(default_factory=list)
    unlisted: bool = False
    """It also changes what a token holder who is not a member gets."""

    dependents: set[str] = field(default_factory=set)
    """Those of the tools that change only because they build on one that was meant."""

    @property
    def is_wide(self) -> bool:
        return (
            len(self.on | self.off) >= MANY_TOOLS
            or len(self.people) >= MANY_PEOPLE
            or bool(self.dependents or self.tenants_on or self.tenants_off)
        )


def impact_of(draft: Draft, after: Policy) -> Impact:
    view, impact = draft.view, Impact()
    before = view.policy
    tools = _one_tenant_of_each_kind(view.tools, tenant_terms(before) | tenant_terms(after))
    tenants = {facts.tenant for tool in view.tools for facts in tool.by_tenant}

    @cache
    def tools_of(policy: Policy, role: str, groups: frozenset[str]) -> set[tuple[str, str | None]]:
        anywhere, member = replace(policy, grants_tenants=False), Member("", role, tuple(groups))
        return {(facts.name, facts.tenant) for tool in tools for facts in tool.open_to(anywhere, member)}

    @cache
    def tenants_of(policy: Policy, member: Member) -> set[str]:
        return {tenant or UNNAMED_TENANT for tenant in tenants if reaches(policy, member, tenant)}

    @cache
    def compare(old: Member, new: Member) -> bool:
        had = tools_of(before, old.role, frozenset(old.groups))
        has = tools_of(after, new.role, frozenset(new.groups))
        impact.on.update(name for name, _ in has - had)
        impact.off.update(name for name, _ in had - has)
        if not (before.grants_tenants or after.grants_tenants):
            return had != has
        reached, reaches_now = tenants_of(before, old), tenants_of(after, new)
        impact.tenants_on |= reaches_now - reached
        impact.tenants_off |= reached - reaches_now
        return had != has or reached != reaches_now

    only_members = {**before.document, "members": None} == {**after.document, "members": None}

    def is_affected(name: str) -> bool:
        # Without their names, so that people who are alike are compared once.
        old, new = (replace(member_of(policy, name), name="", subject=None) for policy in (before, after))
        return not (only_members and old == new) and compare(old, new)

    names = {name.casefold(): name for name in (*view.people, *after.members)}
    impact.people = sorted(filter(is_affected, names.values()), key=str.casefold)
    impact.unlisted = is_affected("")
    # A role or group may have nobody in it yet, or only people whom the identity provider knows.
    if draft.layer:
        was, now = (Switches(policy, draft.layer).names_on(tools) for policy in (before, after))
        impact.on |= now - was
        impact.off |= was - now
    impact.dependents = (impact.on | impact.off) - draft.meant if draft.meant else set()
    return impact


def _one_tenant_of_each_kind(tools: Sequence[KnownTool], terms: set[str]) -> list[KnownTool]:
    """Tenants that no selector or ceiling tells apart get the same decisions, so one stands for them all."""

    @cache
    def fitting(tenant: str | None) -> frozenset[str]:
        return frozenset(term for term in terms if tenant and fnmatchcase(tenant.lower(), term))

    def thinned(tool: KnownTool) -> KnownTool:
        kinds = {(fitting(facts.tenant), tool.ceilings[facts.tenant]): facts for facts in tool.by_tenant}
        return replace(tool, by_tenant=tuple(kinds.values()))

    return list(map(thinned, tools))
