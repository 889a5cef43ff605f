"""Declares the framework's own tools, which have no vendor."""

from typing import Any

from ...manifest.catalog import ToolEntry
from ...tiers import Tier
from ...values import Json
from .tools import Tool


def own_tool(name: str, description: str, function: Any, tier: Tier = "read", /, **properties: Json) -> Tool:
    """`function` takes the `Call` and the arguments. The first argument, if any, is required."""
    entry: ToolEntry = {
        "name": name,
        "description": description,
        "tier": tier,
        "max_tier": tier,
        "tags": [],
        "keywords": [],
        "input_schema": {"type": "object", "properties": properties, "required": list(properties)[:1]},
        "function": "",
        "parameters": {argument: argument for argument in properties},
        "uses": [],
    }
    return Tool(entry, None, function)


def taking_tenant(tool: Tool) -> Tool:
    """Gives the tool the `tenant` argument. Its function finds every vendor's tenants in `call.choice`."""
    tool.takes_tenant = True
    return tool
