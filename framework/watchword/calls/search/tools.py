"""Search mode's own tools: find a tool, read its schema, and call it through a wrapper of its tier."""

from ...tiers import Tier
from ...values import Json
from ..arguments.check import ArgumentCheck
from ..registry.listing import annotations
from ..registry.tools import Tool

SUMMARY_LENGTH = 240
_NAME = {"type": "string", "description": "The tool's name, from search_tools."}
_EFFECTS: dict[Tier, str] = {
    "read": "a read tool. Nothing can be changed through this",
    "write": "a write tool, which changes something. Nothing destructive can be done through this",
    "destructive": "a destructive tool, whose effect may be impossible to undo. Try dry_run first",
}
WRAPPERS: dict[str, Tier] = {f"call_{tier}_tool": tier for tier in _EFFECTS}


def _listing(name: str, description: str, tier: Tier, /, **properties: Json) -> Json:
    return {
        "name": name,
        "description": description,
        "inputSchema": {"type": "object", "properties": properties, "required": [next(iter(properties))]},
        "annotations": annotations(tier),
        "_meta": {"watchword": {"vendor": "watchword", "tier": tier}},
    }


LISTINGS: dict[str, Json] = {
    "search_tools": _listing(
        "search_tools",
        "Finds tools, best first. Only a few of this server's tools are listed; search before concluding that"
        " something cannot be done.",
        "read",
        query={"type": "string", "maxLength": 1000, "description": "What you want to do, in plain words."},
        limit={"type": "integer", "minimum": 1, "maximum": 50, "default": 8},
    ),
    "describe_tool": _listing(
        "describe_tool", "Gives a tool's whole description and input schema.", "read", name=_NAME
    ),
} | {
    name: _listing(
        name,
        f"Calls {_EFFECTS[tier]}.",
        tier,
        name=_NAME,
        arguments={"type": "object", "description": "The tool's arguments; see describe_tool."},
    )
    for name, tier in WRAPPERS.items()
}
CHECKS = {name: ArgumentCheck(listing["inputSchema"]) for name, listing in LISTINGS.items()}


def search_hit(tool: Tool, listing: Json) -> Json:
    summary = tool.entry["description"].partition("\n")[0]
    return {
        "name": tool.name,
        "vendor": tool.vendor.name,
        "tier": tool.tier,
        "description": summary if len(summary) <= SUMMARY_LENGTH else f"{summary[:SUMMARY_LENGTH]}...",
        "required": listing["inputSchema"].get("required", []),
        "call_with": f"call_{tool.tier}_tool",
    }
