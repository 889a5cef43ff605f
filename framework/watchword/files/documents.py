"""Checks a typed YAML file against a JSON Schema, and reports a mistake by file and line."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar

from ..errors import ConfigError, did_you_mean
from ..values import Json
from .small_files import MAX_BYTES, read_text
from .syntax_hints import NO_BREAK_SPACE

if TYPE_CHECKING:
    from jsonschema import ValidationError

    from .yaml_values import Lines

MAX_DEPTH = 40
MAX_ALIASED_VALUES = 200_000
MAX_ALIASED_BYTES = 10_000_000
_MAX_ERRORS_COMPARED = 200

Where = Sequence[str | int]


@dataclass(frozen=True)
class Document:
    source: str
    data: Json
    lines: "Lines"
    whole: ClassVar[str] = "the file"
    """What a message calls the top level."""

    def error(self, where: Where, message: str) -> ConfigError:
        return ConfigError(f"{self.source}:{self.line(where)}: {message}")

    def line(self, where: Where) -> int:
        node, line = self.data, 1
        for step in where:
            # Keys merged in with `<<` have no position of their own.
            if (id(node), step) not in self.lines:
                break
            line, node = self.lines[id(node), step], node[step]
        return line

    def validate(self, schema: Mapping[str, Any]) -> None:
        from jsonschema import Draft202012Validator

        errors = islice(Draft202012Validator(schema).iter_errors(self.data), _MAX_ERRORS_COMPARED)
        faults = [
            (error.validator != "additionalProperties", *_explain(error, self.whole)) for error in errors
        ]
        if faults:
            # A misspelt key also causes "missing" errors, so it is reported first.
            _, where, message = min(faults, key=lambda fault: (fault[0], self.line(fault[1])))
            raise self.error(where, message)


def load_document(path: Path) -> Document:
    return parse_document(read_text(path), str(path))


def parse_document(text: str, source: str) -> Document:
    from .yaml_values import Limits, parse_yaml

    if len(text) > MAX_BYTES:
        raise ConfigError(f"{source}: larger than the limit of {MAX_BYTES:,} bytes")
    lines: Lines = {}
    limits = Limits(MAX_DEPTH, MAX_ALIASED_VALUES, MAX_ALIASED_BYTES)
    return Document(source, parse_yaml(text.replace(NO_BREAK_SPACE, " "), source, limits, lines), lines)


def _explain(error: "ValidationError", whole: str) -> tuple[Where, str]:
    where = list(error.absolute_path)
    place = ".".join(map(str, where)) or whole
    schema: Any = error.schema
    value: Any = error.instance
    if error.validator == "additionalProperties":
        known = schema.get("properties", {})
        key = next(key for key in value if key not in known)
        advice = did_you_mean(key, known) or f" The keys here are: {', '.join(known)}."
        return [*where, key], f"unknown key {key!r} in {place}.{advice}"
    if error.validator == "enum":
        choices = [str(choice) for choice in schema["enum"]]
        advice = did_you_mean(str(value), choices)
        return where, f"{place} is {value!r}, not one of {', '.join(choices)}.{advice}"
    if error.validator == "const":
        return where, f"{place} must be {schema['const']!r}, not {value!r}"
    if error.validator == "anyOf" and all("required" in branch for branch in schema["anyOf"]):
        keys = " or ".join(repr(branch["required"][0]) for branch in schema["anyOf"])
        return where, f"{place} needs {keys}"
    if error.validator == "type" and value is None:
        return where, f"{place} is empty"
    if error.validator_value == "string" and isinstance(value, dict) and len(value) == 1:
        return where, f"{place} must be text. Put it in quotes, since it has a space after a colon"
    return where, f"{place}: {error.message[:300]}"
