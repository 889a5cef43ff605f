"""The tools that a policy is previewed, checked and edited against."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from ...errors import did_you_mean
from ...manifest.catalog import SEARCH_MODE_TOOLS
from ...tiers import Tier
from .decision import Decision, decide
from .model import Member, Policy
from .selectors import ToolFacts

_SUMMARY_LENGTH = 160


@dataclass(frozen=True, eq=False)
class KnownTool:
    description: str
    by_tenant: tuple[ToolFacts, ...]
    ceilings: Mapping[str | None, frozenset[Tier]]
    """By tenant."""
    max_tier: Tier
    """The highest tier that one of its requests can have."""

    @property
    def facts(self) -> ToolFacts:
        """For what every tenant shares: name, vendor, tier and tags."""
        return self.by_tenant[0]

    @property
    def summary(self) -> str:
        """The first sentence of its description."""
        sentence = re.split(r"(?<=[a-z)\]]{2}\.)\s|\n", self.description.strip(), maxsplit=1)[0]
        return sentence if len(sentence) <= _SUMMARY_LENGTH else f"{sentence[: _SUMMARY_LENGTH - 1]}…"

    def decide(self, policy: Policy | None, member: Member, tenant: str | None = None) -> Decision:
        """For one tenant. For none, as the tool is listed: allowed if any tenant allows it."""
        wanted = (tenant or "").strip().lower()
        chosen = [facts for facts in self.by_tenant if wanted in ("", (facts.tenant or "").lower())]
        if not chosen:
            names = ", ".join(facts.tenant for facts in self.by_tenant if facts.tenant)
            known = f"Its tenants are {names}" if names else "Its one tenant has no name"
            raise ValueError(f"{self.facts.vendor} has no tenant {tenant!r}. {known} (WATCHWORD_VENDORS).")
        decisions = [decide(policy, member, facts, self.ceilings[facts.tenant]) for facts in chosen]
        return next((decision for decision in decisions if decision.allowed), decisions[0])

    def open_to(self, policy: Policy | None, member: Member) -> Iterator[ToolFacts]:
        """The tool on each tenant where this member may call it."""
        return (
            facts
            for facts in self.by_tenant
            if decide(policy, member, facts, self.ceilings[facts.tenant]).allowed
        )

    def decide_each(self, policy: Policy | None, member: Member) -> dict[str, Decision]:
        """By tenant, where there are several."""
        names = [str(facts.tenant) for facts in self.by_tenant] if len(self.by_tenant) > 1 else []
        return {name: self.decide(policy, member, name) for name in names}


def find_tool(tools: Sequence[KnownTool], name: str) -> KnownTool:
    name = name.strip()
    by_name = {tool.facts.name.lower(): tool for tool in tools} | {tool.facts.name: tool for tool in tools}
    if found := by_name.get(name) or by_name.get(name.lower()):
        return found
    if name in SEARCH_MODE_TOOLS:
        raise ValueError(f"A policy judges the tool that {name} reaches, not {name} itself")
    advice = did_you_mean(name, (tool.facts.name for tool in tools), 3)
    raise ValueError(f"There is no tool {name[:100]!r}.{advice}")


def tenant_terms(policy: Policy) -> set[str]:
    """The names and globs by which the selectors in force tell tenants apart."""
    rules = [*policy.roles.values(), *policy.groups.values()]
    selections = [
        policy.globally_enabled if policy.strict else policy.globally_disabled,
        *(selection for each in rules for selection in (each.disabled, each.allowed or ())),
        *(reservation.tools for reservation in policy.reserved),
    ]
    return {term for selection in selections for selector in selection for term in selector.terms("tenant")}
