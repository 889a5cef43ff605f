"""What a named caller can list and call. Every transport, and `watchword call`, comes in here."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from ..errors import ToolError, did_you_mean
from ..gate.identity.principal import Principal
from ..gate.policy.decision import decide, member_of
from ..tiers import TIERS, Tier, rank
from ..values import Json
from .call import Caller, Progress
from .pipeline import run_tool
from .registry.listing import listing
from .registry.tenants import Tenant
from .registry.tools import Tool
from .results.envelope import Envelope
from .runtime import Runtime
from .search.tools import CHECKS, LISTINGS, WRAPPERS, search_hit

if TYPE_CHECKING:
    from .search.index import Index

SEARCH_ABOVE = 80
"""Clients stop at 80 to 128 tools."""


class UnknownTool(Exception):
    pass


class Dispatcher:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    async def list_tools(self, principal: Principal, *, every: bool = False) -> list[Json]:
        caller = await self._caller(principal)
        visible = self._visible(caller)
        mode = self._runtime.config["WATCHWORD_TOOL_MODE"]
        if every or mode == "all" or (mode == "auto" and len(visible) <= SEARCH_ABOVE):
            return [self._listing(tool, tenants) for tool, tenants in visible.items()]
        reachable = self._reachable_tiers(caller, visible)
        finding = [
            entry for key, entry in LISTINGS.items() if key not in WRAPPERS or WRAPPERS[key] in reachable
        ]
        return finding + [
            self._listing(tool, visible[tool]) for tool in visible if tool.name in self._featured
        ]

    async def call(
        self, principal: Principal, tool: str, arguments: Mapping[str, Json], progress: Progress | None = None
    ) -> Envelope:
        """Raises `UnknownTool`. Every other failure is an envelope."""
        caller = await self._caller(principal, progress)
        if tool not in LISTINGS:
            return await run_tool(self._runtime, caller, self._find(tool, caller), arguments)
        try:
            return await self._call_finding_tool(caller, tool, CHECKS[tool].check(arguments))
        except UnknownTool as unknown:
            return Envelope.failed(tool, ToolError(f"{unknown} search_tools finds tools."))
        except ToolError as error:
            return Envelope.failed(tool, error)

    async def _call_finding_tool(self, caller: Caller, name: str, arguments: Json) -> Envelope:
        if name in WRAPPERS:
            inner = self._find(arguments["name"], caller)
            limited = replace(caller, limit=WRAPPERS[name])
            return await run_tool(self._runtime, limited, inner, arguments.get("arguments", {}))
        visible = self._visible(caller)
        if name == "describe_tool":
            tool = self._find(arguments["name"], caller)
            if tool not in visible:
                raise ToolError(f"{tool.name} is not available to you on this server.", "permission_denied")
            return Envelope(name, self._listing(tool, visible[tool]) | {"tier": tool.tier})
        ranked = [self._runtime.tools[found] for found in self._index.rank(arguments["query"])]
        best = [tool for tool in ranked if tool in visible][: arguments.get("limit", 8)]
        better = ranked[: ranked.index(best[0])] if best else ranked
        notes = [] if best else ["No tool that you may call matches. Try other words."]
        notes = self._switched_off(caller, better) or notes
        hits = [search_hit(tool, self._listing(tool, visible[tool])) for tool in best]
        return Envelope(name, {"tools": hits}, notes=notes)

    def _switched_off(self, caller: Caller, hidden: list[Tool]) -> list[str]:
        """A note on the first that only the server's tiers hide. What the policy denies leaves no trace."""
        for tool in hidden:
            for tenant in self._runtime.tenants_of(tool):
                if decide(caller.policy, caller.member, tool.facts(tenant.name), frozenset(TIERS)).allowed:
                    config = self._runtime.config
                    variable = config.ceiling_variable(tool.vendor.prefix, tenant.settings, tool.tier)
                    return [
                        f"The best match is not shown: it is a {tool.tier} tool, and this server has those"
                        f" switched off. An administrator can allow them with {variable}."
                    ]
        return []

    async def _caller(self, principal: Principal, progress: Progress | None = None) -> Caller:
        policy = await self._runtime.policies.current()
        return Caller(member_of(policy, principal.name), policy, progress)

    def _find(self, name: str, caller: Caller) -> Tool:
        if name not in self._runtime.tools:
            nearest = did_you_mean(name, (tool.name for tool in self._visible(caller)), count=3)
            raise UnknownTool(f"Unknown tool: {name[:100]}.{nearest}")
        return self._runtime.tools[name]

    def _visible(self, caller: Caller) -> dict[Tool, list[Tenant]]:
        """Each tool that the caller may call, with the tenants for which they may."""
        visible = {}
        for tool in self._runtime.tools.values():
            if tenants := [t for t in self._runtime.tenants_of(tool) if _allows(caller, tool, t, tool.tier)]:
                visible[tool] = tenants
        return visible

    def _reachable_tiers(self, caller: Caller, visible: Mapping[Tool, list[Tenant]]) -> set[Tier]:
        return {
            tier
            for tool, tenants in visible.items()
            for tier in TIERS[rank(tool.tier) : rank(tool.max_tier) + 1]
            if tier == tool.tier or any(_allows(caller, tool, tenant, tier) for tenant in tenants)
        }

    def _listing(self, tool: Tool, tenants: list[Tenant]) -> Json:
        several = len(self._runtime.tenants[tool.vendor]) > 1
        names = [str(tenant.name) for tenant in tenants] if several else []
        return listing(tool, names, self._runtime.config.defaults.get("write_marker", ""))

    @cached_property
    def _featured(self) -> set[str]:
        return {name for vendor in self._runtime.tenants for name in vendor.manifest.get("featured", ())}

    @cached_property
    def _index(self) -> "Index":
        from .search.index import Index

        tools = self._runtime.tools.values()
        return Index(
            [(tool.vendor.name, tool.vendor.title, tool.entry) for tool in tools], featured=self._featured
        )


def _allows(caller: Caller, tool: Tool, tenant: Tenant, tier: Tier) -> bool:
    facts = tool.facts(tenant.name)
    facts = facts if tier == tool.tier else replace(facts, tier=tier)
    return decide(caller.policy, caller.member, facts, tenant.ceiling).allowed
