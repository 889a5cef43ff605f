"""The arguments that the framework adds to tools."""

from collections.abc import Mapping

from ...errors import ToolError
from ...values import Json
from .coercion import convert
from .schema import Expected

MAX_JUSTIFICATION_LENGTH = 2000

ADDED: dict[str, Json] = {
    "page_url": {
        "type": "string",
        "description": "A result's pagination.next_page_url. Other arguments are ignored.",
    },
    "select": {
        "type": "string",
        "description": "JMESPath that starts inside the result's `data`, to return less.",
    },
    "dry_run": {"type": "boolean", "description": "Show the request and change nothing."},
    "justification": {"type": "string", "description": "Why, for approvers and the audit trail."},
}


def added_argument(given: Mapping[str, Json], name: str) -> Json:
    """Its value, or None if it is absent. Blank text is absent too, but never means "not a dry run"."""
    if name not in given:
        return None
    schema = ADDED[name]
    value = convert(given[name], Expected(schema, [schema]), name)
    if value is None:
        return None
    if schema["type"] == "boolean":
        if not isinstance(value, bool):
            raise ToolError(f"{name} must be true or false.")
        return value
    if not isinstance(value, str):
        raise ToolError(f"{name} must be a string.")
    if name == "justification" and len(value) > MAX_JUSTIFICATION_LENGTH:
        raise ToolError(f"justification is longer than the limit of {MAX_JUSTIFICATION_LENGTH:,} characters.")
    return value.strip() or None
