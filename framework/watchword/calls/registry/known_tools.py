"""Describes a tool for previewing, checking and editing a policy."""

from collections.abc import Mapping

from ...gate.policy.inventory import KnownTool
from ...tiers import Tier
from .tools import Tool


def known_tool(tool: Tool, ceilings: Mapping[str | None, frozenset[Tier]]) -> KnownTool:
    """`ceilings` has the allowed tiers of each tenant that has the tool."""
    return KnownTool(tool.entry["description"], tuple(map(tool.facts, ceilings)), ceilings, tool.max_tier)
