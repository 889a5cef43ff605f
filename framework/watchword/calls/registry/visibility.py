"""The tools that one caller may see and call."""

from dataclasses import replace
from functools import cached_property

from ...errors import did_you_mean
from ...gate.policy.decision import decide
from ...gate.policy.model import Member, Policy
from ...tiers import TIERS, Tier, rank
from ...values import Json
from ..state import ServerState
from .listing import listing
from .tenants import Tenant
from .tools import Tool


class VisibleTools:
    def __init__(self, server: ServerState, policy: Policy | None, member: Member) -> None:
        self._server, self._policy, self._member = server, policy, member

    @cached_property
    def tenants(self) -> dict[Tool, list[Tenant]]:
        """Each tool that the caller may call, with the tenants for which they may."""
        visible = {}
        for tool in self._server.tools.values():
            if tenants := [t for t in self._server.tenants_of(tool) if self._allows(tool, t, tool.tier)]:
                visible[tool] = tenants
        return visible

    @property
    def tiers(self) -> set[Tier]:
        """Those that a call of the caller's can reach."""
        return {
            tier
            for tool, tenants in self.tenants.items()
            for tier in TIERS[rank(tool.tier) : rank(tool.max_tier) + 1]
            if tier == tool.tier or any(self._allows(tool, tenant, tier) for tenant in tenants)
        }

    def listing(self, tool: Tool) -> Json:
        tenants = self.tenants.get(tool, [])
        several = tool.vendor and len(self._server.tenants[tool.vendor]) > 1
        names = [str(tenant.name) for tenant in tenants] if several else []
        return listing(tool, names, self._server.config.command.write_marker)

    def suggestion(self, name: str) -> str:
        return did_you_mean(name, (tool.name for tool in self.tenants), count=3)

    def held_back_by(self, tool: Tool) -> str | None:
        """The variable to set, if only the server's tiers hide the tool from this caller."""
        for tenant in self._server.tenants_of(tool):
            if decide(self._policy, self._member, tool.facts(tenant.name), frozenset(TIERS)).allowed:
                return tenant.ceiling_variable(tool.tier)
        return None

    def _allows(self, tool: Tool, tenant: Tenant, tier: Tier) -> bool:
        facts = tool.facts(tenant.name)
        facts = facts if tier == tool.tier else replace(facts, tier=tier)
        return decide(self._policy, self._member, facts, tenant.ceiling).allowed
