"""The tools and tenants that one caller may see and call."""

from collections import defaultdict
from collections.abc import Hashable
from dataclasses import replace
from functools import cached_property

from ...errors import did_you_mean
from ...gate.policy.decision import Decision, decide
from ...gate.policy.model import Member, Policy
from ...gate.policy.reach import TenantRules
from ...tiers import TIERS, Tier, rank
from ...values import Json
from ..state import ServerState
from .listing import listing
from .tenants import Tenant
from .tools import Tool
from .vendors import Vendor

_EVERY_TIER = frozenset(TIERS)


class VisibleTools:
    def __init__(self, server: ServerState, policy: Policy | None, member: Member) -> None:
        self._server, self._policy, self._member = server, policy, member

    @cached_property
    def _alike(self) -> dict[Vendor | None, list[list[Tenant]]]:
        """Each vendor's tenants, in groups that get the same decisions. A hundred then cost what one does."""
        rules = TenantRules(self._policy, self._member)
        alike: dict[Vendor | None, list[list[Tenant]]] = {None: []}
        for vendor, tenants in self._server.tenants.items():
            groups: dict[Hashable, list[Tenant]] = {}
            for tenant in tenants:
                key = rules.signature(tenant.name), tenant.ceiling, frozenset(tenant.tags)
                groups.setdefault(key, []).append(tenant)
            alike[vendor] = list(groups.values())
        return alike

    def _groups_of(self, tool: Tool) -> list[list[Tenant]]:
        return [group for group in self._alike[tool.vendor] if tool.has_any(group[0].tags)]

    @cached_property
    def _allowed(self) -> dict[Tool, list[list[Tenant]]]:
        return {
            tool: groups
            for tool in self._server.tools.values()
            if (groups := [each for each in self._groups_of(tool) if self._allows(tool, each[0], tool.tier)])
        }

    @cached_property
    def tenants(self) -> dict[Tool, list[Tenant]]:
        """Each tool that the caller may call, with the tenants for which they may."""
        return {
            tool: groups[0] if len(groups) == 1 else [tenant for group in groups for tenant in group]
            for tool, groups in self._allowed.items()
        }

    @cached_property
    def analysis_tools(self) -> list[Tool]:
        """None for a caller who can read nothing through them."""
        can_read = any(tool.tier == "read" for tool in self._allowed)
        return [
            tool
            for tool in (self._server.analysis_tools.values() if can_read else ())
            if decide(self._policy, self._member, tool.facts(None), _EVERY_TIER).allowed
        ]

    def __contains__(self, tool: Tool) -> bool:
        return tool in self._allowed or tool in self.analysis_tools

    @cached_property
    def reached(self) -> list[Tenant]:
        """The tenants for which the policy allows the caller some tool. They must learn of no other."""
        reached = {
            tenant
            for vendor in self._server.tenants
            for group in self._alike[vendor]
            if any(
                tool.has_any(group[0].tags) and self.by_policy(tool, group[0]).allowed
                for tool in self._server.registries[vendor].tools.values()
            )
            for tenant in group
        }
        return [tenant for tenant in self._server.all_tenants if tenant in reached]

    @property
    def tiers(self) -> set[Tier]:
        """Those that a call of the caller's can reach."""
        return {
            tier
            for tool, groups in self._allowed.items()
            for tier in TIERS[rank(tool.tier) : rank(tool.max_tier) + 1]
            if tier == tool.tier or any(self._allows(tool, group[0], tier) for group in groups)
        }

    def tiers_at(self, tenant: Tenant) -> set[Tier]:
        """Those that a call of the caller's can reach on one tenant."""
        return next(tiers for group, tiers in self._tiers_by_group if tenant in group)

    @cached_property
    def _tiers_by_group(self) -> list[tuple[list[Tenant], set[Tier]]]:
        found: dict[Tenant, set[Tier]] = defaultdict(set)
        for tool, groups in self._allowed.items():
            tiers = TIERS[rank(tool.tier) : rank(tool.max_tier) + 1]
            for first, *_ in groups:
                found[first].update(tier for tier in tiers if self._allows(tool, first, tier))
        return [(group, found[group[0]]) for groups in self._alike.values() for group in groups]

    def listing(self, tool: Tool) -> Json:
        names = []
        if self._server.requires_tenant(tool):
            names = sorted({each.label for each in (self.tenants[tool] if tool.vendor else self.reached)})
        return listing(tool, names, self._server.config.command.write_marker)

    def suggestion(self, name: str) -> str:
        return did_you_mean(name, (tool.name for tool in (*self._allowed, *self.analysis_tools)), count=3)

    def held_back_by(self, tool: Tool) -> str | None:
        """The variable to set, if only the server's tiers hide the tool from this caller."""
        for tenant, *_ in self._groups_of(tool):
            if self.by_policy(tool, tenant).allowed:
                return tenant.ceiling_variable(tool.tier)
        return None

    def by_policy(self, tool: Tool, tenant: Tenant) -> Decision:
        """Whatever tiers the server allows."""
        return decide(self._policy, self._member, tool.facts(tenant.name), _EVERY_TIER)

    def _allows(self, tool: Tool, tenant: Tenant, tier: Tier) -> bool:
        facts = tool.facts(tenant.name)
        facts = facts if tier == tool.tier else replace(facts, tier=tier)
        return decide(self._policy, self._member, facts, tenant.ceiling).allowed
