"""JSON values: reading them by dotted path, writing them compactly, and marking an absent one."""

import enum
import json
import re
from collections.abc import Iterator
from typing import Any, Final, TypeAlias

import msgspec

Json: TypeAlias = Any

MASK: Final = "[masked]"
MAX_SAFE_INTEGER: Final = 2**53 - 1
"""JavaScript clients round larger integers."""
MAX_DEPTH: Final = 100
"""Clients' parsers fail on much deeper data."""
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


def unsafe_places(value: Json, depth: int = 0) -> Iterator[tuple[Json, str | int]]:
    """Where an object or list holds too large an integer or too deep a value, as holder and key."""
    level = [value]
    while level:
        below, depth = [], depth + 1
        for node in level:
            for key, item in node.items() if isinstance(node, dict) else enumerate(node):
                if type(item) is str:
                    continue
                if isinstance(item, int):
                    if abs(item) > MAX_SAFE_INTEGER:
                        yield node, key
                elif isinstance(item, (dict, list, tuple)):
                    if depth < MAX_DEPTH:
                        below.append(item)
                    else:
                        yield node, key
        level = below
