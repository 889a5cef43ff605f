"""JSON values: parsing and writing them, reading them by dotted path, and marking an absent one.

msgspec handles the data of calls, since parsing with Python's `json` adds a sixth to a call of 5,000 rows.
`json` serves what people type or read, for its line numbers and layout, and the values that msgspec refuses.
"""

import enum
import json
import math
import re
from typing import Any, Final, TypeAlias

import msgspec

Json: TypeAlias = Any

MASK: Final = "[masked]"
JSON_LINES: Final = re.compile(r"[/+-](ndjson|jsonl|jsonlines)$")
"""The media types of one JSON value a line."""


class Unset(enum.Enum):
    """An argument that was left out, as opposed to one given as null."""

    UNSET = enum.auto()

    def __bool__(self) -> bool:
        return False

    def __repr__(self) -> str:
        return "UNSET"


UNSET: Final = Unset.UNSET


def dig(value: Json, path: str) -> Json:
    """The value at a dotted path such as `errors.0.detail`, or None. The path `.` is the value itself."""
    for step in filter(None, path.split(".")):
        if isinstance(value, dict):
            value = value.get(step)
        elif isinstance(value, list) and step.isdecimal() and int(step) < len(value):
            value = value[int(step)]
        else:
            return None
    return value


def planted(value: Json, path: str, leaf: Json) -> Json:
    """A copy of `value` with `leaf` at a dotted path."""
    step, _, rest = path.strip(".").partition(".")
    if not step:
        return leaf
    holder = value if isinstance(value, dict) else {}
    return {**holder, step: planted(holder.get(step), rest, leaf)}


def from_json(text: bytes | str) -> Json:
    """Raises `ValueError`, or `RecursionError` for absurd nesting."""
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, UnicodeEncodeError):
        # Servers do send NaN, and names with half a surrogate pair. One such row must not fail its list.
        text = text if isinstance(text, str) else text.decode()
        return json.loads(text, parse_constant=str, parse_float=_finite_or_text)


def _finite_or_text(digits: str) -> float | str:
    return number if math.isfinite(number := float(digits)) else digits


def _as_builtin(value: object) -> Json:
    """YAML's parser and NumPy give subclasses of these, which msgspec does not take."""
    for kind in (str, int, float):
        if isinstance(value, kind):
            return kind(value)
    raise TypeError(f"{type(value).__name__} is not a JSON value")


_encode = msgspec.json.Encoder(enc_hook=_as_builtin).encode


def compact(value: Json) -> bytes:
    try:
        return _encode(value)
    except UnicodeEncodeError:
        # Windows names can hold half a surrogate pair, which only an escape can spell.
        return json.dumps(value, separators=(",", ":")).encode()
