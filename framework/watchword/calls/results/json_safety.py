"""Makes a result's data such that every client reads it the same."""

import json

import orjson

from ...upstream.decoding import MAX_SAFE_INTEGER
from ...values import Json

MAX_DEPTH = 100
_HEADROOM = 255 - MAX_DEPTH - 10


def strict_json(value: Json) -> bytes | None:
    """Compact JSON, or None if the value needs `portable` first. This costs no walk in Python."""
    # orjson refuses 255 levels, and wrapping the value brings that down to about our own limit.
    for _ in range(_HEADROOM):
        value = [value]
    try:
        return orjson.dumps(value, option=orjson.OPT_STRICT_INTEGER)[_HEADROOM:-_HEADROOM]
    except orjson.JSONEncodeError:
        return None


def portable(value: Json, depth: int = 0) -> Json:
    """Large integers become strings, broken characters `?`, and what lies too deep becomes JSON text."""
    if isinstance(value, str):
        return value.encode(errors="replace").decode()
    if isinstance(value, int):
        return value if abs(value) <= MAX_SAFE_INTEGER else str(value)
    if not isinstance(value, dict | list | tuple):
        return value
    if depth >= MAX_DEPTH:
        return json.dumps(value, separators=(",", ":"))
    if isinstance(value, dict):
        return {portable(str(key)): portable(item, depth + 1) for key, item in value.items()}
    return [portable(item, depth + 1) for item in value]
