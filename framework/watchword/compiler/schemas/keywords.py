"""Fold the plain keywords of schemas that all apply to one value into valid JSON Schema 2020-12.

Documents are often a little wrong. A keyword that makes no sense is left out: the API still checks
the value, whereas one bad schema makes a client fail every request.
"""

import json
import math
import re
import warnings
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, TypeGuard

from ..openapi.document import Node, is_true, sequence, text

MAX_DESCRIPTION = 1000
_MAX_SAMPLE = 200

_TYPES = {name: name for name in ("string", "integer", "number", "boolean", "array", "object")}
_TYPES |= {"null": "null", "file": "string", "int": "integer", "bool": "boolean"}
_TYPE_OF = {str: "string", int: "integer", float: "number", bool: "boolean", type(None): "null"}
_TYPE_OF |= {list: "array", dict: "object"}
_COUNTS = {"minLength": max, "minItems": max, "minProperties": max}
_COUNTS |= {"maxLength": min, "maxItems": min, "maxProperties": min}
_BOUNDS = (("minimum", "exclusiveMinimum", max), ("maximum", "exclusiveMaximum", min))


def fold(parts: Sequence[Node]) -> Node:
    """Every keyword but those that hold schemas. Where parts cannot agree, the first wins."""
    stated: dict[str, list[Any]] = {}
    for part in parts:
        for keyword, value in part.items():
            stated.setdefault(keyword, []).append(value)

    types = _types(stated)
    schema: Node = {"type": types[0] if len(types) == 1 else types} if types else {}
    if description := next(filter(None, map(text, stated.get("description", ()))), ""):
        schema["description"] = shorten(description, MAX_DESCRIPTION)
    allowed = _enum(stated, types) if "enum" in stated or "const" in stated else []
    if allowed:
        schema["enum"] = allowed
    if form := next(filter(None, map(text, stated.get("format", ()))), ""):
        schema["format"] = form
    if "file" in stated.get("type", ()):
        schema["format"] = "binary"
    if patterns := [value for value in stated.get("pattern", ()) if is_pattern(value)]:
        schema["pattern"] = patterns[0]
    schema |= _limits(parts, stated)
    for flag in ("uniqueItems", "deprecated"):
        if any(map(is_true, stated.get(flag, ()))):
            schema[flag] = True

    def shown(samples: Sequence[Any]) -> list[Any]:
        return [sample for sample in samples if _worth_showing(sample, types, allowed)][:1]

    if default := shown(stated.get("default", ())):
        schema["default"] = default[0]
    listed = [sample for samples in stated.get("examples", ()) for sample in sequence(samples)]
    if not allowed and (examples := shown([*stated.get("example", ()), *listed])):
        schema["examples"] = examples
    return schema


def shorten(words: str, limit: int) -> str:
    """At most `limit` bytes, with an ellipsis where something was left out."""
    encoded = words[: limit + 1].encode(errors="replace")
    if len(encoded) <= limit:
        return words
    return encoded[: limit - len("…".encode())].decode(errors="ignore").rstrip() + "…"


def types_of(schema: Node) -> list[str]:
    """A folded schema's `type`, as a list."""
    stated = schema.get("type", [])
    return [stated] if isinstance(stated, str) else list(stated)


def is_pattern(value: Any) -> bool:
    return isinstance(value, str) and bool(value) and _compiles(value)


@lru_cache(maxsize=4096)
def _compiles(pattern: str) -> bool:
    # A /literal/ from JavaScript or Ruby would match nothing.
    if re.fullmatch(r"/\^.*/[a-z]*", pattern, re.DOTALL):
        return False
    try:
        # Python warns of what it would read otherwise than the author meant, such as [[:alpha:]].
        with warnings.catch_warnings(action="error"):
            re.compile(pattern)
    except (re.error, Warning, OverflowError, RecursionError):
        return False
    return True


def _types(stated: dict[str, list[Any]]) -> list[str]:
    types: list[str] = []
    for value in stated.get("type", ()):
        # In YAML, `type: [string, null]` holds a null and not the word.
        names = ["null" if name is None else name for name in sequence(value)] or [value]
        own = [_TYPES[word] for name in names if (word := text(name).lower()) in _TYPES]
        common = [name for name in (*types, *own) if _covers(types, name) and _covers(own, name)]
        types = list(dict.fromkeys(common or types or own))
    if not types and "properties" in stated:
        types = ["object"]
    elif not types and "items" in stated:
        types = ["array"]
    if types and "null" not in types and _is_nullable(stated):
        types.append("null")
    return types


def _covers(types: list[str], name: str) -> bool:
    return name in types or (name == "integer" and "number" in types)


def _is_nullable(stated: dict[str, list[Any]]) -> bool:
    return any(map(is_true, (*stated.get("nullable", ()), *stated.get("x-nullable", ()))))


def _enum(stated: dict[str, list[Any]], types: list[str]) -> list[Any]:
    allowed: dict[str, Any] = {}
    for values in [*([value] for value in stated.get("const", ())), *stated.get("enum", ())]:
        if "string" in types and {*map(type, sequence(values))} == {str}:
            own = {f'"{value}': value for value in values}  # As below, for the usual and longest case.
        else:
            typed = [_as_declared(value, types) for value in sequence(values)]
            own = {_identity(value): value for value in typed if _fits(value, types)}
        allowed = {key: value for key, value in allowed.items() if key in own} or allowed or own
    if allowed and _is_nullable(stated):
        allowed["null"] = None
    return [] if list(allowed) == ["null"] and types not in ([], ["null"]) else [*allowed.values()]


def _identity(value: Any) -> str:
    """Equal for equal JSON values, which Python's are not: to it, 1 is True."""
    return f'"{value}' if isinstance(value, str) else json.dumps(value, sort_keys=True)


def _as_declared(value: Any, types: list[str]) -> Any:
    """`enum: [1, true]` on a string, and `enum: ["1"]` on an integer, mean the declared type."""
    if _fits(value, types):
        return value
    if "string" in types and isinstance(value, int | float):
        return json.dumps(value)
    if "boolean" in types and value in ("true", "false"):
        return value == "true"
    if {"integer", "number"} & {*types} and re.fullmatch(r"-?[0-9]{1,30}(\.0)?", str(value)):
        return int(str(value).removesuffix(".0"))
    return value


def _fits(value: Any, types: list[str]) -> bool:
    kind = _TYPE_OF[type(value)]
    if kind == "number" and not math.isfinite(value):
        return False
    return not types or _covers(types, kind)


def _worth_showing(sample: Any, types: list[str], allowed: list[Any]) -> bool:
    if sample is None or not _fits(sample, types) or (allowed and sample not in allowed):
        return False
    shown = json.dumps(sample)
    return len(shown) <= _MAX_SAMPLE and "Infinity" not in shown and '"$ref"' not in shown


def _is_number(value: Any) -> TypeGuard[int | float]:
    return type(value) is int or (type(value) is float and math.isfinite(value))


def _limits(parts: Sequence[Node], stated: dict[str, list[Any]]) -> Node:
    limits: Node = {}
    for keyword in filter(stated.__contains__, _COUNTS):
        if counts := [int(value) for value in stated[keyword] if _is_number(value) and value >= 0]:
            limits[keyword] = _COUNTS[keyword](counts)
    for inclusive, exclusive, tightest in _BOUNDS:
        for part in parts if inclusive in stated or exclusive in stated else ():
            bounds = {inclusive: part.get(inclusive), exclusive: part.get(exclusive)}
            if bounds[exclusive] is True:
                bounds = {exclusive: bounds[inclusive]}
            for keyword, bound in bounds.items():
                if _is_number(bound):
                    limits[keyword] = tightest(bound, limits.get(keyword, bound))
    # A fractional step is left to the API: in binary floating point, 0.07 is no multiple of 0.01.
    if steps := [step for step in stated.get("multipleOf", ()) if type(step) is int and step > 0]:
        limits["multipleOf"] = math.lcm(*steps)
    return limits
