"""`manifest/types.py` and `manifest/schema.json` describe the same manifest."""

import json
from types import UnionType
from typing import Any, Literal, Union, get_args, get_origin, get_type_hints, is_typeddict

from watchword.manifest.loading import SCHEMA_FILE
from watchword.manifest.types import Manifest

SCHEMA = json.loads(SCHEMA_FILE.read_bytes())
JSON_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean", type(None): "null"}


def described_by_schema(schema, parents=()):
    """What a schema allows, as `{JSON type: details}`. An empty result allows anything."""
    if "$ref" in schema:
        return described_by_schema(SCHEMA["$defs"][schema["$ref"].rpartition("/")[2]], parents)
    if any(schema is parent for parent in parents):
        return {"object": "itself"}
    if "const" in schema or "enum" in schema:
        return {"enum": set(schema.get("enum") or [schema["const"]])}
    if schema.get("if") == {"type": "array"}:
        return described_by_schema({"type": "array", **schema["then"]}) | described_by_schema(schema["else"])
    kinds = schema.get("type", [])
    found = dict.fromkeys([kinds] if isinstance(kinds, str) else kinds)
    parents = (*parents, schema)
    if "array" in found:
        found["array"] = described_by_schema(schema.get("items", {}), parents)
    if "object" in found and "properties" in schema:
        found["object"] = {
            key + "!" * (key in schema.get("required", ())): described_by_schema(child, parents)
            for key, child in schema["properties"].items()
        }
    elif "object" in found:
        found["object"] = {"*": described_by_schema(schema.get("additionalProperties", {}), parents)}
    return found


def described_by_type(hint, parents=()):
    origin, arguments = get_origin(hint), get_args(hint)
    if hint is Any:
        return {}
    if hint in parents:
        return {"object": "itself"}
    if origin is Literal:
        return {"enum": set(arguments)}
    if origin in (Union, UnionType):
        return {k: v for member in arguments for k, v in described_by_type(member, parents).items()}
    if origin is list:
        return {"array": described_by_type(arguments[0], parents)}
    if origin is dict:
        return {"object": {"*": described_by_type(arguments[1], parents)}}
    if is_typeddict(hint):
        return {
            "object": {
                key + "!" * (key in hint.__required_keys__): described_by_type(child, (*parents, hint))
                for key, child in get_type_hints(hint).items()
            }
        }
    return {JSON_TYPES[hint]: None}


def lines(description, path=""):
    """One line for each leaf, so that a failure names the key. A required key ends in `!`."""
    if not isinstance(description, dict) or not description:
        return {f"{path}: {sorted(description) if isinstance(description, set) else description}"}
    return {line for key, child in description.items() for line in lines(child, f"{path}/{key}")}


def test_the_types_have_the_schemas_keys_required_keys_nesting_and_enums():
    in_schema, in_types = lines(described_by_schema(SCHEMA)), lines(described_by_type(Manifest))
    assert (
        "/object/apis!/object/*/object/paging/array/object/param/object/in/enum: ['body', 'query']"
        in in_schema
    )
    assert in_types == in_schema
