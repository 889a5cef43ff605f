"""Explains a schema's complaint so that the next try can succeed."""

from typing import Any

from jsonschema import ValidationError

from ...errors import did_you_mean
from ...values import Json, compact
from .schema import TYPE_NAMES, Expected

MAX_DESCRIBED = 6


def explain(error: ValidationError, root: Json) -> str:
    while error.context:
        error = _closest_fault(error.context)
    if error.validator != "required":
        return _explain_value(error)
    wanted: Any = error.validator_value
    value: Any = error.instance
    missing = [name for name in wanted if name not in value]
    place, names = _place(error), ", ".join(missing)
    opening = f"{place} needs {names}." if place else f"Missing required argument: {names}."
    holder = Expected(root, [error.schema])
    meanings = (_meaning(name, holder.member(name)) for name in missing[:MAX_DESCRIBED])
    return " ".join([opening, *filter(None, meanings)])


def _meaning(name: str, expected: Expected) -> str:
    """What a missing value has to be, so that the next try needs no look at the schema."""
    branches = expected.branches
    said = [next((branch["description"][:300] for branch in branches if "description" in branch), "")]
    if choices := dict.fromkeys(map(str, expected.choices)):
        said.append(f"One of: {', '.join(list(choices)[:40])}.")
    elif keys := next((branch["required"] for branch in branches if branch.get("required")), None):
        said.append(f"An object with {', '.join(keys[:40])}.")
    return f"{name}: {' '.join(filter(None, said))}" if any(said) else ""


def _place(error: ValidationError) -> str:
    return "".join(f"[{step}]" if isinstance(step, int) else f".{step}" for step in error.absolute_path)[1:]


def _explain_value(error: ValidationError) -> str:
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
            return f"{place} must be of type {types}, not {TYPE_NAMES.get(type(value), 'null')}."
    rule = f"{error.validator}: {compact(wanted).decode()[:200]}"
    meaning = schema.get("description", "") if isinstance(schema, dict) else ""
    return f"{place or 'The arguments'} must satisfy {rule}. {meaning}".strip()


def _closest_fault(faults: list[ValidationError]) -> ValidationError:
    """From the alternative that the caller most likely meant: the right type and kind, then fewest faults."""
    by_alternative: dict[object, list[ValidationError]] = {}
    for fault in faults:
        by_alternative.setdefault(fault.relative_schema_path[0], []).append(fault)

    def distance(own: list[ValidationError]) -> tuple[bool, bool, int]:
        wrong_type = any(fault.validator == "type" and not fault.relative_path for fault in own)
        return wrong_type, any(fault.validator in ("enum", "const") for fault in own), len(own)

    return min(by_alternative.values(), key=distance)[0]
