"""Refuses values that a vendor would pass over, and so do more than was meant."""

from collections.abc import Mapping

from ...errors import ToolError
from ...manifest.catalog import ToolEntry
from ...manifest.rules import listed
from ...values import Json
from .coercion import DRY_RUN, misplaced


def refuse_widening(tool: ToolEntry, arguments: Mapping[str, Json]) -> None:
    for parameter in tool["operation"]["parameters"] if "operation" in tool else ():
        name = parameter["argument"]
        is_blank = any(isinstance(item, str) and not item.strip() for item in listed(arguments.get(name)))
        if is_blank and parameter["location"] == "query" and (tool["tier"] != "read" or arguments[name]):
            raise ToolError(
                f"{name} holds a blank value, which the vendor may take for no filter at all."
                " Give it a value, or leave it out."
            )
    for name, value in arguments.items() if tool.get("passthrough") and tool["max_tier"] != "read" else ():
        query = value.partition("?")[2] if isinstance(value, str) and value.startswith("/") else ""
        if any(DRY_RUN.fullmatch(pair.partition("=")[0]) for pair in query.split("&")):
            raise misplaced("dry_run", f"The dry_run in {name}")
