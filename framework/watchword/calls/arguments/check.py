"""Checks a call's arguments against the tool's schema, forgiving only what loses no meaning."""

import json
import math
import re
from collections.abc import Iterable, Iterator, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, Any
from urllib.parse import unquote

from ...errors import ToolError, did_you_mean
from ...values import Json, compact

if TYPE_CHECKING:
    from jsonschema import ValidationError

    from .validation import Validation

MAX_BYTES = 16_000_000
MAX_DEPTH = 40
MAX_VALUES = 100_000
MAX_DESCRIBED = 6
_TYPE_NAMES = {dict: "object", list: "array", str: "string", int: "integer", float: "number", bool: "boolean"}


class ArgumentCheck:
    def __init__(self, schema: Json) -> None:
        self._schema = schema
        self._properties: Mapping[str, Json] = schema.get("properties", {})
        self._required: list[str] = schema.get("required", [])

    def check(self, arguments: Mapping[str, Json], also_known: Iterable[str] = ()) -> dict[str, Json]:
        """The arguments as the tool should get them. `also_known` only improves a suggestion."""
        for name in arguments:
            if name not in self._properties:
                known = [*self._properties, *also_known]
                advice = self._where_it_belongs(name) or did_you_mean(name, known)
                advice = advice or f" The arguments are: {', '.join(known[:40])}."
                raise ToolError(f"Unknown argument {name[:80]!r}.{advice}")
        if len(compact(dict(arguments))) > MAX_BYTES:
            raise ToolError(f"The arguments are over the limit of {MAX_BYTES:,} bytes.")
        budget = iter(range(MAX_VALUES))
        coerced = {
            name: self._coerce(value, [self._properties[name]], name, 1, budget)
            for name, value in arguments.items()
            if value is not None or name in self._required or self._takes_null(name)
        }
        if (coerced or self._required) and (faults := self._validation.faults(coerced)):
            raise ToolError(" ".join(dict.fromkeys(map(self._explain, faults))))
        return coerced

    @cached_property
    def _validation(self) -> "Validation":
        from .validation import Validation

        return Validation(self._schema)

    def _explain(self, error: "ValidationError") -> str:
        while error.context:
            error = _closest_fault(error.context)
        if error.validator != "required":
            return _explain_value(error)
        wanted: Any = error.validator_value
        value: Any = error.instance
        missing = [name for name in wanted if name not in value]
        place, names = _place(error), ", ".join(missing)
        opening = f"{place} needs {names}." if place else f"Missing required argument: {names}."
        holders = self._branches([error.schema])
        meanings = (self._meaning(name, _member_schemas(holders, name)) for name in missing[:MAX_DESCRIBED])
        return " ".join([opening, *filter(None, meanings)])

    def _meaning(self, name: str, schemas: list[Json]) -> str:
        """What a missing value has to be, so that the next try needs no look at the schema."""
        branches = self._branches(schemas)
        said = [next((branch["description"][:300] for branch in branches if "description" in branch), "")]
        if choices := dict.fromkeys(str(choice) for branch in branches for choice in branch.get("enum", ())):
            said.append(f"One of: {', '.join(list(choices)[:40])}.")
        elif keys := next((branch["required"] for branch in branches if branch.get("required")), None):
            said.append(f"An object with {', '.join(keys[:40])}.")
        return f"{name}: {' '.join(filter(None, said))}" if any(said) else ""

    def _where_it_belongs(self, name: str) -> str:
        """For a member of a structured argument that was given beside it."""
        for argument, schema in self._properties.items():
            if any(name in branch.get("properties", ()) for branch in self._branches([schema])):
                return f" It belongs inside {argument}."
        return ""

    def _takes_null(self, name: str) -> bool:
        return "null" in _types(self._branches([self._properties[name]]))

    def _coerce(
        self, value: Json, schemas: list[Json], place: str, depth: int, budget: Iterator[int]
    ) -> Json:
        if depth > MAX_DEPTH:
            raise ToolError(f"{place[:80]} is nested deeper than the limit of {MAX_DEPTH}.")
        if next(budget, None) is None:
            raise ToolError(f"The arguments hold more than the limit of {MAX_VALUES:,} values.")
        branches = self._branches(schemas)
        if isinstance(value, bool) and _is_spelt_out(value, branches):
            return str(value).lower()
        value = _converted(value, _types(branches), place)
        if isinstance(value, list):
            return [
                self._coerce(item, _item_schemas(branches, n), f"{place}[{n}]", depth + 1, budget)
                for n, item in enumerate(value)
            ]
        if isinstance(value, dict):
            return {
                key: self._coerce(
                    item, _member_schemas(branches, key), f"{place}.{key[:80]}", depth + 1, budget
                )
                for key, item in value.items()
            }
        return value

    def _branches(self, schemas: list[Json]) -> list[Json]:
        """The schemas, and all that they refer to or combine, each once."""
        found: dict[int, Json] = {}
        pending = list(schemas)
        while pending:
            if isinstance(schema := pending.pop(), dict) and id(schema) not in found:
                found[id(schema)] = schema
                pending += [self._referent(schema["$ref"])] if "$ref" in schema else []
                pending += [part for key in ("allOf", "anyOf", "oneOf") for part in schema.get(key, ())]
        return list(found.values())

    def _referent(self, reference: str) -> Json:
        node = self._schema
        for step in reference.split("/")[1:]:
            node = node[unquote(step).replace("~1", "/").replace("~0", "~")]
        return node


def _types(branches: list[Json]) -> set[str]:
    types: set[str] = set()
    for branch in branches:
        declared = branch.get("type", ["object"] if "properties" in branch else [])
        types.update([declared] if isinstance(declared, str) else declared)
        types.update(_TYPE_NAMES.get(type(choice), "null") for choice in branch.get("enum", ()))
    return types


def _is_spelt_out(value: bool, branches: list[Json]) -> bool:
    spelt = any(str(value).lower() in branch.get("enum", ()) for branch in branches)
    return spelt and "boolean" not in _types(branches)


def _item_schemas(branches: list[Json], index: int) -> list[Json]:
    return [
        branch["prefixItems"][index] if index < len(branch.get("prefixItems", ())) else branch["items"]
        for branch in branches
        if "items" in branch
    ]


def _member_schemas(branches: list[Json], key: str) -> list[Json]:
    named = [branch["properties"][key] for branch in branches if key in branch.get("properties", ())]
    patterns = (pair for branch in branches for pair in branch.get("patternProperties", {}).items())
    named += [schema for pattern, schema in patterns if re.search(pattern, key)]
    return named or [
        branch["additionalProperties"] for branch in branches if "additionalProperties" in branch
    ]


def _converted(value: Json, types: set[str], place: str) -> Json:
    if isinstance(value, float):
        if not math.isfinite(value):
            raise ToolError(f"{place} must be a finite number.")
        if not value.is_integer() or not types:
            return value
        if abs(value) >= 2**53:
            if "number" in types:
                return value
            raise ToolError(
                f"{place} has lost digits as a floating-point number. Send it as a string of digits."
            )
        value = int(value)
    if type(value) is int and "string" in types and not types & {"integer", "number"}:
        return str(value)
    if not isinstance(value, str) or "string" in types:
        return value
    if types & {"integer", "number"} and re.fullmatch(r"-?[0-9]{1,40}", value):
        return int(value)
    if types & {"object", "array"} and value.lstrip().startswith(("{", "[")):
        try:
            return json.loads(value)
        except (ValueError, RecursionError) as error:
            raise ToolError(f"{place} looks like JSON text but cannot be read as such: {error}.") from None
    return value


def _place(error: "ValidationError") -> str:
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in error.absolute_path)[1:]


def _explain_value(error: "ValidationError") -> str:
    """Values are never quoted back, since one may be a secret."""
    place = _place(error)
    schema: Any = error.schema
    wanted: Any = error.validator_value
    value: Any = error.instance
    match error.validator:
        case "additionalProperties":
            known = schema.get("properties", {})
            key = next(key for key in value if key not in known)
            advice = did_you_mean(key, known) or f" Its keys are: {', '.join(list(known)[:40])}."
            return f"{place} has the unknown key {key[:80]!r}.{advice}"
        case "enum":
            choices = [str(choice) for choice in wanted]
            return f"{place} must be one of: {', '.join(choices[:40])}.{did_you_mean(str(value), choices)}"
        case "type":
            types = " or ".join([wanted] if isinstance(wanted, str) else wanted)
            return f"{place} must be of type {types}, not {_TYPE_NAMES.get(type(value), 'null')}."
    rule = f"{error.validator}: {compact(wanted).decode()[:200]}"
    meaning = schema.get("description", "") if isinstance(schema, dict) else ""
    return f"{place or 'The arguments'} must satisfy {rule}. {meaning}".strip()


def _closest_fault(faults: list["ValidationError"]) -> "ValidationError":
    """From the alternative that the caller most likely meant: the right type and kind, then fewest faults."""
    by_alternative: dict[object, list[ValidationError]] = {}
    for fault in faults:
        by_alternative.setdefault(fault.relative_schema_path[0], []).append(fault)

    def distance(own: list["ValidationError"]) -> tuple[bool, bool, int]:
        wrong_type = any(fault.validator == "type" and not fault.relative_path for fault in own)
        return wrong_type, any(fault.validator in ("enum", "const") for fault in own), len(own)

    return min(by_alternative.values(), key=distance)[0]
