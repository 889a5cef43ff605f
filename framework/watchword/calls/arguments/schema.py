"""What a tool's schema says about one place in its arguments."""

from collections.abc import Iterable
from functools import cached_property
from urllib.parse import unquote

from ...values import Json
from .patterns import fits_pattern

TYPE_NAMES = {dict: "object", list: "array", str: "string", int: "integer", float: "number", bool: "boolean"}


class Expected:
    """The schemas that may apply to a value, with all that they refer to or combine."""

    def __init__(self, root: Json, schemas: Iterable[Json]) -> None:
        self._root = root
        found: dict[int, Json] = {}
        pending = list(schemas)
        while pending:
            if isinstance(schema := pending.pop(), dict) and id(schema) not in found:
                found[id(schema)] = schema
                pending += [self._referent(schema["$ref"])] if "$ref" in schema else []
                pending += [part for key in ("allOf", "anyOf", "oneOf") for part in schema.get(key, ())]
        self.branches = list(found.values())

    @cached_property
    def types(self) -> set[str]:
        """Empty when any type will do."""
        types: set[str] = set()
        for branch in self.branches:
            declared = branch.get("type", ["object"] if "properties" in branch else [])
            types.update([declared] if isinstance(declared, str) else declared)
            types.update(TYPE_NAMES.get(type(choice), "null") for choice in branch.get("enum", ()))
        return types

    @cached_property
    def choices(self) -> list[Json]:
        return [choice for branch in self.branches for choice in branch.get("enum", ())]

    @cached_property
    def keys(self) -> list[str]:
        return [key for branch in self.branches for key in branch.get("properties", ())]

    def is_optional(self, key: str) -> bool:
        return key in self.keys and not any(key in branch.get("required", ()) for branch in self.branches)

    def item(self, index: int) -> "Expected":
        schemas = (
            branch["prefixItems"][index] if index < len(branch.get("prefixItems", ())) else branch["items"]
            for branch in self.branches
            if "items" in branch
        )
        return Expected(self._root, schemas)

    def member(self, key: str) -> "Expected":
        branches = self.branches
        named = [branch["properties"][key] for branch in branches if key in branch.get("properties", ())]
        patterns = (pair for branch in branches for pair in branch.get("patternProperties", {}).items())
        named += [schema for pattern, schema in patterns if fits_pattern(pattern, key)]
        return Expected(self._root, named or (branch.get("additionalProperties") for branch in branches))

    def _referent(self, reference: str) -> Json:
        node = self._root
        for step in reference.split("/")[1:]:
            node = node[unquote(step).replace("~1", "/").replace("~0", "~")]
        return node
