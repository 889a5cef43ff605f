"""JSON Schema validation whose cost stays in proportion to the value."""

import json
from collections.abc import Iterator
from itertools import islice
from typing import Any

from jsonschema import Draft202012Validator, ValidationError, validators

from ...values import Json

MAX_FAULTS = 5
_FOLLOW_REFERENCE = Draft202012Validator.VALIDATORS["$ref"]


class Validation:
    def __init__(self, schema: Json) -> None:
        self._judged: dict[tuple[str, int], list[ValidationError]] = {}
        keywords = {"$ref": self._reference, "uniqueItems": _unique_items}
        self._validator = validators.extend(Draft202012Validator, keywords)(schema)  # type: ignore[no-untyped-call]

    def faults(self, value: Json) -> list[ValidationError]:
        try:
            return list(islice(self._validator.iter_errors(value), MAX_FAULTS))
        finally:
            self._judged.clear()

    def _reference(self, validator: Any, target: str, value: Json, schema: Json) -> Iterator[ValidationError]:
        """Two alternatives that recurse into one member would double the work at each level."""
        faults: Iterator[ValidationError] = _FOLLOW_REFERENCE(validator, target, value, schema)
        if not isinstance(value, dict | list):
            return faults
        if (target, id(value)) not in self._judged:
            self._judged[target, id(value)] = list(islice(faults, MAX_FAULTS))
        # Copies, since the callers above extend each fault's path.
        return map(ValidationError.create_from, self._judged[target, id(value)])


def _unique_items(_validator: Any, wanted: bool, value: Json, _schema: Json) -> Iterator[ValidationError]:
    """The library compares every object with every other."""
    items = value if wanted and isinstance(value, list) else []
    if len({json.dumps(item, sort_keys=True) for item in items}) < len(items):
        yield ValidationError("an item is repeated")
