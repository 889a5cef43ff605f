"""What calls to any of the console's APIs share."""

import json
from collections.abc import Mapping

from watchword import Json, ToolError

MANAGEMENT = "/web/api/v2.1"


def unexpected(wanted: str) -> ToolError:
    return ToolError(f"The vendor's reply does not hold {wanted}, so the outcome is unknown.", "api_error")


def as_query(params: Mapping[str, Json]) -> dict[str, str]:
    """Query parameters as the vendor reads them, with lists joined by commas."""
    if empty := [name for name, value in params.items() if value == []]:
        raise ToolError(
            f"{empty[0][:80]} is an empty list, which the vendor ignores. Fill it, or leave it out."
        )
    return {
        name: ",".join(map(_text, value)) if isinstance(value, list) else _text(value)
        for name, value in params.items()
        if value is not None
    }


def _text(value: Json) -> str:
    return value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))
