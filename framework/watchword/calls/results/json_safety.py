"""Makes a result's data such that every client reads it the same."""

import msgspec

from ...fairness.workers import in_pieces
from ...upstream.replies.portable import MAX_DEPTH, MAX_SAFE_INTEGER, is_portable
from ...values import Json, compact


def strict_json(fields: dict[str, Json], *, data_is_portable: bool) -> bytes | None:
    """Compact JSON, or None if the fields need `portable` first, which copies them and so costs more."""
    try:
        text = b"".join(in_pieces(fields, msgspec.json.encode))
    except (UnicodeEncodeError, TypeError, RecursionError):
        return None
    unchecked = compact(fields | {"data": None}) if data_is_portable else text
    return text if is_portable(unchecked) else None


def portable(value: Json, depth: int = 0) -> Json:
    """Large integers become strings, broken characters `?`, and what lies too deep becomes JSON text."""
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    if isinstance(value, int):
        return value if abs(value) <= MAX_SAFE_INTEGER else str(value)
    if not isinstance(value, dict | list | tuple):
        return value
    if depth >= MAX_DEPTH:
        return compact(value).decode()
    if isinstance(value, dict):
        return {portable(str(key)): portable(item, depth + 1) for key, item in value.items()}
    return [portable(item, depth + 1) for item in value]
