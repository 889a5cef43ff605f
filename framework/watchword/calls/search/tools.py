"""Search mode's tools: find a tool, read its schema, and call it through a wrapper of its tier."""

from functools import partial

from ...errors import ToolError
from ...fairness.workers import run_work
from ...tiers import Tier
from ...values import Json
from ..call import Call
from ..registry.own_tools import own_tool
from ..registry.tools import Tool
from ..registry.visibility import VisibleTools

SUMMARY_LENGTH = 240
_NAME = {"type": "string", "description": "The tool's name, from search_tools."}
_EFFECTS: dict[Tier, str] = {
    "read": "a read tool. Nothing can be changed through this",
    "write": "a write tool, which changes something. Nothing destructive can be done through this",
    "destructive": "a destructive tool, whose effect may be impossible to undo. Try dry_run first",
}


async def search_tools(call: Call, *, query: str, limit: int = 8) -> Json:
    visible = VisibleTools(call.server, call.policy, call.member)
    names = await run_work(partial(call.server.search_index.rank, query))
    ranked = list(filter(None, map(call.server.find_tool, names)))
    best = [tool for tool in ranked if tool in visible][:limit]
    # What the policy denies leaves no trace. What only the server's tiers hide is worth a note.
    for tool in ranked[: ranked.index(best[0])] if best else ranked:
        if variable := visible.held_back_by(tool):
            call.note(
                f"The best match is not shown: it is a {tool.tier} tool, and this server has those"
                f" switched off. An administrator can allow them with {variable}."
            )
            break
    if not (best or call.notes):
        call.note("No tool that you may call matches. Try other words.")
    return {"tools": [_hit(tool, visible.listing(tool)) for tool in best]}


async def describe_tool(call: Call, *, name: str) -> Json:
    visible = VisibleTools(call.server, call.policy, call.member)
    if (tool := call.server.find_tool(name)) is None:
        raise unknown_tool(call, name)
    if tool not in visible:
        raise ToolError(f"{tool.name} is not available to you on this server.", "permission_denied")
    return visible.listing(tool) | {"tier": tool.tier}


def unknown_tool(call: Call, name: str) -> ToolError:
    suggestion = VisibleTools(call.server, call.policy, call.member).suggestion(name)
    return ToolError(f"Unknown tool: {name[:100]}.{suggestion} search_tools finds tools.")


def _hit(tool: Tool, listing: Json) -> Json:
    summary = tool.entry["description"].partition("\n")[0]
    return {
        "name": tool.name,
        "vendor": tool.vendor_name,
        "tier": tool.tier,
        "description": summary if len(summary) <= SUMMARY_LENGTH else f"{summary[:SUMMARY_LENGTH]}...",
        "required": listing["inputSchema"].get("required", []),
        "call_with": f"call_{tool.tier}_tool",
    }


SEARCH_TOOLS = [
    own_tool(
        "search_tools",
        "Finds tools, best first. Only a few of this server's tools are listed; search before concluding that"
        " something cannot be done.",
        search_tools,
        query={"type": "string", "maxLength": 1000, "description": "What you want to do, in plain words."},
        limit={"type": "integer", "minimum": 1, "maximum": 50, "default": 8},
    ),
    own_tool(
        "describe_tool", "Gives a tool's whole description and input schema.", describe_tool, name=_NAME
    ),
]

# A wrapper has no function: the pipeline runs the inner tool in its place.
WRAPPERS = [
    own_tool(
        f"call_{tier}_tool",
        f"Calls {effect}.",
        None,
        tier,
        name=_NAME,
        arguments={"type": "object", "description": "The tool's arguments; see describe_tool."},
    )
    for tier, effect in _EFFECTS.items()
]
