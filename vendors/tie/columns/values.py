"""Typed values from the JSON-inside-a-string in which TIE sends every attribute."""

import math
import re
from datetime import UTC, datetime, timedelta
from typing import Any

import msgspec

Scalar = str | int | float | bool
Value = Scalar | list[Scalar]

_NUMBER = re.compile(r"-?[0-9]{1,400}(\.[0-9]+)?")
_DATE = re.compile(r"([0-9]{4})(?:-([0-9]{2})(?:-([0-9]{2})([T ].+)?)?)?")
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_parse = msgspec.json.Decoder().decode


def to_json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def from_json(text: str) -> Any:
    """None for text that is not JSON."""
    try:
        return _parse(text)
    except (ValueError, RecursionError):
        return None


def decode(text: str, value_type: str) -> Value:
    """The value of one attribute. Text that is not JSON stands for itself."""
    is_list = value_type.startswith("array/")
    kind = value_type.removeprefix("array/")
    try:
        parsed = _parse(text)
    except (ValueError, RecursionError):
        parsed = text[1:-1] if len(text) > 1 and text[0] == text[-1] == '"' else text
    if not is_list:
        return [] if parsed is None else _as_kind(parsed, kind)
    items = parsed if isinstance(parsed, list) else []
    return [_as_kind(item, kind) for item in items if item is not None]


def _as_kind(parsed: object, kind: str) -> Scalar:
    if isinstance(parsed, str):
        if kind == "integer":
            number = as_number(parsed)
            return parsed if number is None else number
        if kind == "boolean":
            return {"true": True, "false": False}.get(parsed.lower(), parsed)
        return parsed
    if kind in ("integer", "boolean") and isinstance(parsed, int | float):
        return parsed
    return to_json(parsed)


def as_text(value: Scalar) -> str:
    return str(value).lower() if isinstance(value, bool) else str(value)


def as_number(text: str) -> int | float | None:
    match = _NUMBER.fullmatch(text)
    if not match:
        return None
    number = float(text) if match[1] else int(text)
    return None if number in (math.inf, -math.inf) else number


def as_instant(text: str) -> int | None:
    """Microseconds since 1970 for an ISO date or its start ("2026-06"). No zone means UTC."""
    match = _DATE.fullmatch(text.upper())
    if not match:
        return None
    year, month, day, time = match.groups()
    try:
        moment = datetime.fromisoformat(f"{year}-{month or '01'}-{day or '01'}{time or ''}")
    except ValueError:
        return None
    return (moment.replace(tzinfo=moment.tzinfo or UTC) - _EPOCH) // timedelta(microseconds=1)
