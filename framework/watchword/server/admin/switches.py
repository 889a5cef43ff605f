"""A layer of the policy (global, a role or a group) as a list of switches."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ...gate.policy.inventory import KnownTool
from ...gate.policy.model import NO_ACCESS, NO_RULES, SUPERADMIN, Member, Policy, Rules
from ...gate.policy.selectors import FRAMEWORK, Selection, ToolFacts


@dataclass(frozen=True)
class Switch:
    tool: KnownTool
    on: bool
    """The effective state."""
    note: str = ""
    """What decides it, if that is not the tool's own entry in this layer."""
    locked: bool = False
    """An entry for the tool in this layer could not flip it."""


@dataclass(frozen=True)
class Layer:
    section: str = ""
    """`roles` or `groups`, or empty for the global layer."""
    name: str = ""

    @property
    def title(self) -> str:
        return f"{self.section[:-1]} {self.name}" if self.section else "everyone"


def ruled_roles(policy: Policy) -> list[str]:
    """The roles that can have rules."""
    return [role for role in policy.role_names if role not in (NO_ACCESS, SUPERADMIN)]


class Switches:
    """The switches of one layer. The gate itself says whether each is on."""

    def __init__(self, policy: Policy, layer: Layer) -> None:
        self.layer, self._whole = layer, policy
        policy = replace(policy, grants_tenants=False)
        if layer.section == "roles":
            self._policy, self._member = policy, Member("", layer.name)
        else:
            # Seen by a member whose role takes nothing away.
            self._policy = replace(policy, roles={}, reserved=policy.reserved if layer.section else ())
            self._member = Member("", "OrgAdmin", (layer.name,) if layer.section else ())

    @cached_property
    def rules(self) -> Rules:
        policy = self._whole
        if self.layer.section:
            entries = policy.roles if self.layer.section == "roles" else policy.groups
            return entries.get(self.layer.name, NO_RULES)
        return Rules(allowed=policy.globally_enabled) if policy.strict else Rules(policy.globally_disabled)

    @cached_property
    def _other_layers(self) -> Policy:
        if self.layer.section == "roles":
            return replace(self._policy, roles={self.layer.name: Rules(max_tier=self.rules.max_tier)})
        if self.layer.section == "groups":
            return replace(self._policy, groups={})
        return replace(self._policy, strict=False, globally_disabled=Selection())

    def names_on(self, tools: Iterable[KnownTool]) -> set[str]:
        return {tool.facts.name for tool in tools if any(tool.open_to(self._policy, self._member))}

    def switch(self, tool: KnownTool) -> Switch:
        open_to = list(tool.open_to(self._policy, self._member))
        return self._on(tool, open_to) if open_to else self._off(tool)

    def _on(self, tool: KnownTool, open_to: Sequence[ToolFacts]) -> Switch:
        selector = self.rules.allowed.pattern_for(open_to[0]) if self.rules.allowed else None
        notes = [f"On by the selector {selector.text}"] if selector else []
        if self.rules.allowed is not None and tool.facts.vendor == FRAMEWORK:
            notes = ["It needs no place on an allowlist, and reads only through tools that are on"]
        is_kept_on = bool(notes)
        tenants = {facts.tenant for facts in open_to}
        if closed := [str(facts.tenant) for facts in tool.by_tenant if facts.tenant not in tenants]:
            notes.append(f"Off for tenant {', '.join(closed)}")
        notes += [
            f"Reserved for {' or '.join(reservation.groups) or 'nobody'}, and denied to all others"
            for reservation in self._whole.reserved
            if any(each in reservation.tools for facts in open_to for each in (facts, *facts.relies_on))
        ]
        # A role or group can deny what its allowlist holds. The global allowlist has no exceptions.
        return Switch(tool, True, ". ".join(notes), locked=is_kept_on and not self.layer.section)

    def _off(self, tool: KnownTool) -> Switch:
        elsewhere = tool.decide(self._other_layers, self._member)
        if not elsewhere.allowed:
            return Switch(tool, False, elsewhere.reason, locked=True)
        selectors = [self.rules.disabled.pattern_for(facts) for facts in tool.by_tenant]
        if selectors[0] and all(selectors):
            return Switch(tool, False, f"Off by the selector {selectors[0].text}", locked=True)
        for used in tool.facts.relies_on:
            if used in self.rules.disabled and not selectors[0]:
                return Switch(tool, False, f"Tool uses {used.name}, which is off here", locked=True)
        return Switch(tool, False)
