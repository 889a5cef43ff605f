"""A tool's input schema in the subset of JSON Schema that every client and model provider accepts.

One schema that a provider refuses fails every request of the session, whichever tool it is for. The
listed schema is looser than the catalog's, which is the one that arguments are checked against.
docs/vendors.md says who refuses what.
"""

import json
import re

from ..values import Json
from .rules import listed

MAX_DEPTH = 16
MAX_REPEATED_BYTES = 8000
"""How much a tool's schema may grow from writing one definition out in several places."""

_MAX_SAFE_INTEGER = 2**53 - 1
_MAX_LISTED_ITEMS = 100
_LIMITS = {
    "string": ("minLength", "maxLength"),
    "integer": ("minimum", "maximum"),
    "number": ("minimum", "maximum"),
    "array": ("minItems", "maxItems"),
}
_TYPE_OF = {str: "string", int: "integer", float: "number", bool: "boolean", dict: "object", list: "array"}
_SCALAR_OR_OBJECT = [{"type": kind} for kind in ("string", "number", "boolean", "object", "null")]
_ANY_VALUE = [*_SCALAR_OR_OBJECT, {"type": "array", "items": {"anyOf": _SCALAR_OR_OBJECT}}]
_SAME_AS_TYPE = ("int32", "int64", "float", "double")

# What JavaScript (with its `u` flag), RE2, Rust and Python all read, and read alike.
_ESCAPE = r"\\[\^$\\.*+?()\[\]{}|/tnr]"
_CLASS_CHARACTER = rf"(?:[^\\\[\]-]|{_ESCAPE}|\\-)"
_CLASS = rf"\[\^?+(?!\])-?(?:\\[dDwWsS]|{_CLASS_CHARACTER}(?:-{_CLASS_CHARACTER})?)*+-?\]"
_REPEAT = r"(?:(?:[*+?]|\{\d{1,3}(?:,\d{0,3})?\})\??)?"
_PORTABLE_PATTERN = (
    rf"(?!.*(?:&&|--|~~))"
    rf"(?:[\^$|]|\((?:\?:)?|(?:[^\\\[\](){{}}*+?^$|]|{_ESCAPE}|\\[dDwWsS]|{_CLASS}|\)){_REPEAT})*+"
)


def listed_schema(schema: Json) -> Json:
    """A new schema with `type` and `properties` at the top, and no references."""
    return {"type": "object", "properties": {}} | _Rewriter(schema).members(schema, "", 0)


class _Rewriter:
    def __init__(self, root: Json) -> None:
        self._definitions: dict[str, Json] = root.get("$defs", {})
        self._first_written: dict[str, str] = {}
        self._open: set[str] = set()
        self._room = MAX_REPEATED_BYTES

    def members(self, schema: Json, place: str, depth: int) -> dict[str, Json]:
        required = schema.get("required", [])
        stated = schema.get("properties", {})
        stated = stated | {name: {} for name in required if name not in stated}
        properties = {name: self._value(each, f"{place}.{name}", depth + 1) for name, each in stated.items()}
        members = {key: each for key, each in (("properties", properties), ("required", required)) if each}
        others = None if "patternProperties" in schema else schema.get("additionalProperties")
        if others is False:
            members["additionalProperties"] = False
        elif others and others is not True:
            members["additionalProperties"] = self._value(others, f"{place}.*", depth + 1)
        return members

    def _value(self, schema: Json, place: str, depth: int) -> dict[str, Json]:
        schema = schema if isinstance(schema, dict) else {}
        if "$ref" in schema:
            return self._definition(schema, place, depth)
        alternatives = schema.get("anyOf") or schema.get("oneOf") or ()
        choices = [schema["const"]] if "const" in schema else schema.get("enum", [])
        notes = _notes(schema, choices, alternatives)
        if alternatives and "properties" not in schema and not _needed_names(alternatives):
            inner = [self._value(each, place, depth + 1) for each in alternatives]
            branches = [branch for each in inner for branch in _branches(each)]
        else:
            kinds = _types(schema, choices)
            branches = [self._of_type(kind, schema, choices, place, depth) for kind in kinds] or _ANY_VALUE
        written = dict(branches[0]) if len(branches) == 1 else {"anyOf": branches}
        if description := " ".join(filter(None, [schema.get("description"), *notes])):
            written["description"] = description
        if schema.get("default") is not None and _is_safe(schema["default"]):
            written["default"] = schema["default"]
        return written

    def _definition(self, reference: Json, place: str, depth: int) -> dict[str, Json]:
        name = reference["$ref"].rpartition("/")[2]
        schema = self._definitions.get(name, {}) | {k: v for k, v in reference.items() if k != "$ref"}
        if name in self._first_written:
            if self._room > 0 and name not in self._open:
                self._room -= len(json.dumps(schema))
            if self._room <= 0 or name in self._open:
                same = f"Has the same form as {self._first_written[name][1:]}."
                return self._value({"type": schema.get("type"), "description": same}, place, depth)
        self._first_written.setdefault(name, place)
        self._open.add(name)
        written = self._value(schema if depth < MAX_DEPTH else {"type": schema.get("type")}, place, depth)
        self._open.remove(name)
        return written

    def _of_type(self, kind: str, schema: Json, choices: list[Json], place: str, depth: int) -> Json:
        written: dict[str, Json] = {"type": kind}
        for keyword in _LIMITS.get(kind, ()):
            if (limit := _limit(schema, keyword, kind)) is not None:
                written[keyword] = limit
        if kind == "string":
            if choices and _are_words(choices):
                written["enum"] = list(dict.fromkeys(filter(None, choices)))
            if "pattern" in schema and re.fullmatch(_PORTABLE_PATTERN, schema["pattern"]):
                written["pattern"] = schema["pattern"]
            if schema.get("format") == "date-time":
                written["format"] = "date-time"
        elif kind == "array":
            items = schema.get("items")
            if "prefixItems" in schema:
                items = {"anyOf": [*schema["prefixItems"], items]}
            written["items"] = self._value(items if depth < MAX_DEPTH else {}, f"{place}[]", depth + 1)
        elif kind == "object" and depth < MAX_DEPTH:
            written |= self.members(schema, place, depth)
        return written


def _branches(written: Json) -> list[Json]:
    """One level of `anyOf` says as much as two."""
    said = {key: written[key] for key in ("description",) if key in written}
    first, *others = written.get("anyOf", [written])
    return [first | said, *others]


def _types(schema: Json, choices: list[Json]) -> list[str]:
    if kinds := listed(schema.get("type")):
        return [kind for kind in kinds if kind != "null" or not choices or None in choices]
    if choices:
        return list(dict.fromkeys(_TYPE_OF.get(type(choice), "null") for choice in choices))
    return ["object"] if "properties" in schema else ["array"] if "items" in schema else []


def _limit(schema: Json, keyword: str, kind: str) -> Json:
    limit = schema.get(keyword)
    if (exclusive := schema.get(f"exclusive{keyword.capitalize()}")) is not None and limit is None:
        step = int(kind == "integer" and isinstance(exclusive, int))
        limit = exclusive + step if keyword == "minimum" else exclusive - step
    too_many = keyword == "maxItems" and (limit or 0) > _MAX_LISTED_ITEMS
    return limit if _is_safe(limit) and not too_many else None


def _notes(schema: Json, choices: list[Json], alternatives: Json) -> list[str]:
    """What a model should still know of the keywords that are left out."""
    notes = ["Deprecated."] if schema.get("deprecated") else []
    if not _are_words(choices):
        notes.append(f"One of: {', '.join(json.dumps(each, ensure_ascii=False) for each in choices)}.")
    if schema.get("format", "date-time") not in ("date-time", *_SAME_AS_TYPE):
        notes.append(f"Format: {schema['format']}.")
    if _MAX_LISTED_ITEMS < schema.get("maxItems", 0) < 2**31 - 1:
        notes.append(f"At most {schema['maxItems']} items.")
    if needed := _needed_names(alternatives):
        notes.append(f"Needs {' or '.join(' and '.join(names) for names in needed)}.")
    if schema.get("examples"):
        notes.append(f"Example: {json.dumps(schema['examples'][0], ensure_ascii=False)}.")
    return notes


def _needed_names(alternatives: Json) -> list[list[str]]:
    """For alternatives that say only which properties must be there."""
    only_that = all(isinstance(each, dict) and each.keys() == {"required"} for each in alternatives)
    return [each["required"] for each in alternatives] if only_that else []


def _are_words(choices: list[Json]) -> bool:
    return all(choice is None or (isinstance(choice, str) and choice) for choice in choices)


def _is_safe(value: Json) -> bool:
    """Whether JavaScript would keep every number in it exact."""
    if isinstance(value, dict | list):
        return all(map(_is_safe, value.values() if isinstance(value, dict) else value))
    return not isinstance(value, int | float) or abs(value) <= _MAX_SAFE_INTEGER
