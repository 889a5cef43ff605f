"""What MCP clients demand of a tool, and `listed_schema` cannot mend for its author."""

import json
import re
from collections.abc import Iterator
from functools import lru_cache

from jsonschema import Draft202012Validator

from ...manifest.catalog import ToolEntry
from ...values import Json
from ..names import MAX_ARGUMENT_NAME, MAX_CHOSEN_TOOL_NAME, legal_key
from ..openapi.document import Node, mapping, sequence
from ..schemas.keywords import is_pattern

MAX_DESCRIPTION_BYTES = 2048

_HOLD_SCHEMAS_BY_NAME = ("properties", "patternProperties", "$defs")
_HOLD_SCHEMA_LISTS = ("allOf", "anyOf", "oneOf", "prefixItems")
_HOLD_A_SCHEMA = ("items", "additionalProperties", "not", "if", "then", "else")
_META_SCHEMA = Draft202012Validator(Draft202012Validator.META_SCHEMA)


def broken_limits(tool: ToolEntry) -> list[str]:
    return [f"{tool['name']}: {fault}" for fault in dict.fromkeys(_faults(tool))]


def description_faults(tool: ToolEntry) -> list[str]:
    """These stop no client, since a description is cut as it is listed."""
    fits = 0 < len(tool["description"].encode()) <= MAX_DESCRIPTION_BYTES
    return (
        [] if fits else [f"{tool['name']}: it needs a description of at most {MAX_DESCRIPTION_BYTES} bytes"]
    )


def _faults(tool: ToolEntry) -> Iterator[str]:
    root = tool["input_schema"]
    if not re.fullmatch(rf"[A-Za-z0-9_-]{{1,{MAX_CHOSEN_TOOL_NAME}}}", tool["name"]):
        yield f"its name must be at most {MAX_CHOSEN_TOOL_NAME} letters, digits, _ or -"
    for name in root["properties"]:
        if legal_key(name) != name or not 0 < len(name) <= MAX_ARGUMENT_NAME:
            yield f"the argument {name!r} must be at most {MAX_ARGUMENT_NAME} letters, digits, _ . or -"
    for name, schema in (*root["properties"].items(), *root.get("$defs", {}).items()):
        if invalid := _invalidity(json.dumps(schema)):
            yield f"the schema of {name!r} is not valid {invalid}"
            return
    references = {f"#/$defs/{name}" for name in root.get("$defs", ())}
    for schema in _subschemas(root):
        if "pattern" in schema and not is_pattern(schema["pattern"]):
            yield f"{schema['pattern']!r} is not a regular expression that Python reads"
        if "$ref" in schema and schema["$ref"] not in references:
            yield f"{schema['$ref']!r} is not among its input schema's own $defs"


@lru_cache(maxsize=8192)
def _invalidity(schema_text: str) -> str:
    """Cached, since a large API repeats the same parameters in hundreds of operations."""
    error = next(_META_SCHEMA.iter_errors(json.loads(schema_text)), None)
    return f"at {error.json_path}: {error.message[:200]}" if error else ""


def _subschemas(schema: Json) -> Iterator[Node]:
    if isinstance(schema, dict):
        yield schema
        children = [schema.get(keyword) for keyword in _HOLD_A_SCHEMA]
        children += [child for key in _HOLD_SCHEMAS_BY_NAME for child in mapping(schema.get(key)).values()]
        children += [child for key in _HOLD_SCHEMA_LISTS for child in sequence(schema.get(key))]
        for child in children:
            yield from _subschemas(child)
