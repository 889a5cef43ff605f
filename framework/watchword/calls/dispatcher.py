"""What a caller can list and call. Every transport, and `watchword call`, comes in here."""

from collections.abc import Mapping

from ..gate.identity.principal import Principal
from ..gate.policy.membership import member_of
from ..values import Json
from .call import Call, Confirm, Progress
from .own.approvals import GET_APPROVAL
from .own.whoami import WHOAMI
from .pipeline import run_tool
from .registry.visibility import VisibleTools
from .results.envelope import Envelope
from .search.tools import SEARCH_TOOLS, WRAPPERS
from .state import ServerState

SEARCH_ABOVE = 80
"""Clients stop at 80 to 128 tools."""


class UnknownTool(Exception):
    pass


class Dispatcher:
    def __init__(self, server: ServerState) -> None:
        self._server = server
        self._own_tools = {tool.name: tool for tool in (*SEARCH_TOOLS, *WRAPPERS, GET_APPROVAL, WHOAMI)}

    async def list_tools(self, principal: Principal, *, every: bool = False) -> list[Json]:
        server = self._server
        policy = await server.policies.current()
        visible = VisibleTools(server, policy, member_of(policy, principal))
        tools, mode = [*visible.analysis_tools, *visible.tenants], server.config["WATCHWORD_TOOL_MODE"]
        if not every and (mode == "search" or (mode == "auto" and len(tools) > SEARCH_ABOVE)):
            tiers = visible.tiers
            wrappers = [wrapper for wrapper in WRAPPERS if wrapper.tier in tiers]
            featured = (tool for tool in tools if tool.name in server.featured or not tool.vendor)
            tools = [*SEARCH_TOOLS, *wrappers, *featured]
        if policy and policy.has_approvers and tools:
            tools.append(GET_APPROVAL)
        # A drop-in lists the tools of the server that it replaces.
        if policy and tools and not server.config.command.vendor and WHOAMI.name not in server.tools:
            tools.append(WHOAMI)
        return [visible.listing(tool) for tool in tools]

    async def call(
        self,
        principal: Principal,
        name: str,
        arguments: Mapping[str, Json],
        progress: Progress | None = None,
        confirm: Confirm | None = None,
    ) -> Envelope:
        """Raises `UnknownTool` or `Interrupted`. Every other failure is an envelope."""
        server = self._server
        call = Call(server, principal, await server.policies.current(), name, progress, confirm)
        if tool := server.find_tool(name) or self._own_tools.get(name):
            return await run_tool(call, tool, arguments)
        await call.finish("error", "Unknown tool.")
        suggestion = VisibleTools(server, call.policy, call.member).suggestion(name)
        raise UnknownTool(f"Unknown tool: {call.name}.{suggestion}")
