"""JSON Schema validation whose cost stays in proportion to the value."""

import json
from collections.abc import Iterator
from contextvars import ContextVar
from itertools import islice
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators

from ...fairness.workers import pause
from ...values import Json
from .patterns import fits_pattern

MAX_FAULTS = 5
_STANDARD = Draft202012Validator.VALIDATORS
_judged: ContextVar[dict[tuple[str, int], list[ValidationError]]] = ContextVar("judged")


class Validation:
    def __init__(self, schema: Json) -> None:
        keywords = {
            "$ref": _reference,
            "type": _type,
            "uniqueItems": _unique_items,
            "pattern": _pattern,
            "patternProperties": _pattern_properties,
            "additionalProperties": _additional_properties,
        }
        self._validator = validators.extend(Draft202012Validator, keywords)(schema)  # type: ignore[no-untyped-call]

    def faults(self, value: Json) -> list[ValidationError]:
        token = _judged.set({})
        try:
            return list(islice(self._validator.iter_errors(value), MAX_FAULTS))
        finally:
            _judged.reset(token)


def _reference(validator: Any, target: str, value: Json, schema: Json) -> Iterator[ValidationError]:
    """Two alternatives that recurse into one member would double the work at each level."""
    faults: Iterator[ValidationError] = _STANDARD["$ref"](validator, target, value, schema)
    if not isinstance(value, dict | list):
        return faults
    if (target, id(value)) not in (judged := _judged.get()):
        judged[target, id(value)] = list(islice(faults, MAX_FAULTS))
    # Copies, since the callers above extend each fault's path.
    return map(ValidationError.create_from, judged[target, id(value)])


def _type(*arguments: Any) -> Any:
    """Nearly every schema has a type, so this is where a long check pauses."""
    pause()
    return _STANDARD["type"](*arguments)


def _pattern(_validator: Any, pattern: str, value: Json, _schema: Json) -> Iterator[ValidationError]:
    if isinstance(value, str) and not fits_pattern(pattern, value):
        yield ValidationError(f"{value!r} does not match {pattern!r}")


def _pattern_properties(
    validator: Any, patterns: Json, value: Json, _schema: Json
) -> Iterator[ValidationError]:
    for pattern, schema in patterns.items() if isinstance(value, dict) else ():
        for key in (key for key in value if fits_pattern(pattern, key)):
            yield from validator.descend(value[key], schema, path=key, schema_path=pattern)


def _additional_properties(validator: Any, others: Json, value: Json, schema: Json) -> Any:
    """The library would match the patterns itself, so it is given the names that fit them."""
    if isinstance(value, dict) and (patterns := schema.get("patternProperties")):
        fitting = [key for key in value if any(fits_pattern(pattern, key) for pattern in patterns)]
        schema = {"properties": dict.fromkeys([*schema.get("properties", ()), *fitting], True)}
    return _STANDARD["additionalProperties"](validator, others, value, schema)


def _unique_items(_validator: Any, wanted: bool, value: Json, _schema: Json) -> Iterator[ValidationError]:
    """The library compares every object with every other."""
    items = value if wanted and isinstance(value, list) else []
    if len({json.dumps(item, sort_keys=True) for item in items}) < len(items):
        yield ValidationError("an item is repeated")
