"""Tools as MCP describes them, with the arguments that the framework adds."""

from collections.abc import Sequence

from ...tiers import Tier
from ...values import Json
from ..arguments.added import ADDED
from .tools import Tool

MAX_DESCRIPTION_BYTES = 2000
_MAX_NAMES_LENGTH = 1800


def annotations(highest: Tier) -> Json:
    return {
        "readOnlyHint": highest == "read",
        "destructiveHint": highest == "destructive",
        "idempotentHint": highest == "read",
        "openWorldHint": True,
    }


def listing(tool: Tool, tenants: Sequence[str] = (), write_marker: str = "") -> Json:
    """`tenants` are those to choose from, on a server that has several."""
    schema = dict(tool.listed_schema)
    schema["properties"] = schema.get("properties", {}) | {name: ADDED[name] for name in tool.added_arguments}
    if tenants:
        schema["properties"]["tenant"] = {"type": "string", "description": _tenant_description(tool, tenants)}
        schema["required"] = [*schema.get("required", ()), "tenant"]
    meta: dict[str, str] = {"vendor": tool.vendor_name, "tier": tool.tier}
    if operation := tool.entry.get("operation"):
        meta |= {"method": operation["method"], "path": operation["path"]}
    marker = write_marker.strip() if tool.vendor and tool.tier != "read" else ""
    description = f"{marker} {tool.entry['description']}".strip()
    return {
        "name": tool.name,
        "description": description.encode()[:MAX_DESCRIPTION_BYTES].decode(errors="ignore"),
        "inputSchema": schema,
        "annotations": annotations(tool.max_tier),
        "_meta": {"watchword": meta},
    }


def spell_names(names: Sequence[str]) -> str:
    text = ", ".join(names)
    if len(text) <= _MAX_NAMES_LENGTH:
        return text
    shown = text[:_MAX_NAMES_LENGTH].rpartition(", ")[0]
    return f"{shown} and {len(names) - shown.count(',') - 1} more, which whoami lists"


def _tenant_description(tool: Tool, names: Sequence[str]) -> str:
    several = " To read several at once, give a comma list, or * for all." if tool.tier == "read" else ""
    return f"Which tenant: {spell_names(names)}.{several}"
