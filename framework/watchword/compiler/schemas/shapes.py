"""A document's schemas as a graph of shapes, with `$ref`, `allOf` and discriminators worked out.

A shape is everything that applies to one value of a request. It is known by the set of schemas it
was made from, so a recursive schema is a cycle in the graph. Neighbours are made on first use.
"""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any

from ..openapi.document import Document, Node, UnservableError, is_reference, is_true, mapping, sequence, text
from .keywords import fold, is_pattern, types_of

# Before 3.1 a reference's siblings mean nothing. Authors put these there all the same.
_BESIDE_REFERENCE = ("description", "nullable", "x-nullable", "readOnly", "deprecated", "default")


class Shapes:
    def __init__(self, document: Document) -> None:
        self.document = document
        self._known: dict[tuple[int, ...], Shape] = {}
        self._made: dict[tuple[int, str], Node] = {}

    def of(self, *schemas: Any) -> "Shape":
        """The shape of a value that must fit all of these schemas."""
        parts: dict[int, Node] = {}
        name = ""
        pending = list(reversed(schemas))
        while pending:
            self.document.spend(1, "schema parts")
            schema = pending.pop()
            if not isinstance(schema, dict) or id(schema) in parts:
                continue
            parts[id(schema)] = schema
            reference = schema.get("$ref")
            if not isinstance(reference, str) or self.document.version == "3.1":
                pending += reversed(sequence(schema.get("allOf")))
            if isinstance(reference, str):
                name = name or last_word(reference)
                pending.append(self.document.target(reference))
        meaningful = [part for part in map(self._without_reference, parts.values()) if part]
        key = tuple(map(id, meaningful))
        if key not in self._known:
            self._known[key] = Shape(self, meaningful, name)
        return self._known[key]

    def made(self, owner: Node, purpose: str, schema: Node) -> Node:
        """A schema of our own making. It is made once, since shapes go by identity."""
        # The entry holds the owner too, so that its id cannot pass to another object.
        entry = self._made.setdefault((id(owner), purpose), {"owner": owner, "schema": schema})
        return mapping(entry["schema"])

    def heirs(self, parent: Node) -> list[str]:
        """References to the named schemas that extend `parent` through `allOf`."""
        found: dict[str, None] = {}
        pending = [parent]
        while pending:
            for reference, heir in self._direct_heirs.get(id(pending.pop()), ()):
                if reference not in found:
                    found[reference] = None
                    pending.append(heir)
        return list(found)

    def mapped(self, owner: Node) -> dict[str, str]:
        """The reference for each value in a discriminator's `mapping`."""
        targets = mapping(mapping(owner.get("discriminator")).get("mapping"))
        references = {}
        for value, target in zip(targets, map(text, targets.values()), strict=True):
            reference = target if is_reference(target) else f"#/components/schemas/{target}"
            self.document.spend(1, "schema parts")
            # An entry that was left behind when its schema went takes no operation with it.
            with suppress(UnservableError):
                self.document.target(reference)
                references[value] = reference
        return references

    @cached_property
    def _direct_heirs(self) -> dict[int, list[tuple[str, Node]]]:
        named = self.document.named_schemas
        heirs: dict[int, list[tuple[str, Node]]] = {}
        for reference, schema in named.items():
            for base in sequence(mapping(schema).get("allOf")):
                if parent := named.get(text(mapping(base).get("$ref"))):
                    heirs.setdefault(id(parent), []).append((reference, schema))
        return heirs

    def _without_reference(self, schema: Node) -> Node:
        if not isinstance(schema.get("$ref"), str):
            return schema
        kept = schema.keys() - {"$ref"} if self.document.version == "3.1" else _BESIDE_REFERENCE
        beside = {keyword: value for keyword, value in schema.items() if keyword in kept}
        return self.made(schema, "beside", beside) if beside else {}


class Shape:
    def __init__(self, shapes: Shapes, parts: list[Node], name: str) -> None:
        self._shapes = shapes
        self.parts = parts
        self.name = name

    @cached_property
    def keywords(self) -> Node:
        """The keywords that hold no schema."""
        return fold(self.parts)

    def count_use(self) -> None:
        """Charges the document for writing this shape out once more."""
        self._shapes.document.spend(self._size, "bytes of tools")

    @cached_property
    def _size(self) -> int:
        return len(repr((self.keywords, self._stated("required"), list(self.all_properties))))

    @cached_property
    def types(self) -> list[str]:
        return types_of(self.keywords)

    @cached_property
    def read_only(self) -> bool:
        return any(map(is_true, self._stated("readOnly")))

    @cached_property
    def all_properties(self) -> dict[str, "Shape"]:
        schemas: dict[str, list[Any]] = {}
        for properties in self._stated("properties"):
            for name, schema in mapping(properties).items():
                schemas.setdefault(name, []).append(schema)
        return {name: self._shapes.of(*stated) for name, stated in schemas.items() if False not in stated}

    @cached_property
    def properties(self) -> dict[str, "Shape"]:
        """The properties that a request may hold."""
        return {name: shape for name, shape in self.all_properties.items() if not shape.read_only}

    @cached_property
    def required(self) -> list[str]:
        names = [name for names in self._stated("required") for name in sequence(names)]
        unsent = self.all_properties.keys() - self.properties.keys()
        return [name for name in dict.fromkeys(map(str, names)) if name not in unsent]

    @cached_property
    def pattern_properties(self) -> dict[str, "Shape"]:
        return {
            pattern: self._shapes.of(schema)
            for patterns in self._stated("patternProperties")
            for pattern, schema in mapping(patterns).items()
            if is_pattern(pattern)
        }

    @cached_property
    def other_properties(self) -> "Shape | bool":
        """What unlisted properties must be. A closed part of an `allOf` admits its siblings'."""
        stated = self._stated("additionalProperties")
        # These evaluate more properties than the shape lists.
        if not stated and not any(map(self._stated, ("anyOf", "if", "dependentSchemas"))):
            stated = self._stated("unevaluatedProperties")
        patterns = [key for keys in self._stated("patternProperties") for key in mapping(keys)]
        if not all(map(is_pattern, patterns)):
            return True
        if any(value is False for value in stated):
            return False
        schemas = [value for value in stated if isinstance(value, dict) and value]
        return self._shapes.of(*schemas) if schemas else True

    @cached_property
    def items(self) -> "Shape | None":
        return self._shapes.of(*self._stated("items")) if "array" in self.types else None

    @cached_property
    def first_items(self) -> list["Shape"]:
        tuples = filter(sequence, self._stated("prefixItems") + self._stated("items"))
        return [self._shapes.of(schema) for schema in next(tuples, [])]

    @cached_property
    def conditions(self) -> list[dict[str, "Shape"]]:
        """Each `not` and `if`. Reading one loosely would refuse good values, so few are kept."""
        found = []
        for part in self.parts:
            for test, outcomes in (("not", ()), ("if", ("then", "else"))):
                if test in part and _is_plain(part[test]):
                    keywords = [key for key in (test, *outcomes) if _is_plain(part.get(key))]
                    found.append({key: self._shapes.of(part[key]) for key in keywords})
        return found

    @cached_property
    def required_choices(self) -> list[list[list[str]]]:
        """Each choice that says only which properties must be there, as lists of their names."""
        return [
            [[str(name) for name in sequence(branch["required"])] for branch in branches]
            for branches in self._stated("oneOf") + self._stated("anyOf")
            if _only_requires(branches)
        ]

    @cached_property
    def alternatives(self) -> list["Shape"]:
        """One whole shape for each branch of the first choice that is still open.

        `oneOf` is read as `anyOf`: branches overlap in most documents, and no API means by that
        to refuse what fits two.
        """
        for part in self.parts:
            for keyword in filter(part.__contains__, ("oneOf", "anyOf")):
                branches = [each for each in sequence(part.get(keyword)) if isinstance(each, dict)]
                if any(each is True for each in sequence(part.get(keyword))):
                    continue  # Anything fits.
                if branches and not _only_requires(branches) and not self._has_any(branches):
                    return self._choose(part, branches)
            # A subtype is not widened again to its siblings by the discriminator it inherits.
            if "discriminator" in part and not {"oneOf", "anyOf"} & part.keys():
                references = [*self._shapes.mapped(part).values(), *self._shapes.heirs(part)]
                heirs = [
                    self._shapes.made(part, reference, {"$ref": reference})
                    for reference in dict.fromkeys(references)
                    if self._shapes.document.target(reference) is not part
                ]
                if heirs and not self._has_any([*heirs, self._no_heir(part, heirs)]):
                    return self._choose(part, [*heirs, self._no_heir(part, heirs)])
        return []

    def forms(self, depth: int = 3) -> list["Shape"]:
        """The whole shapes that a value may take."""
        if not depth or not self.alternatives:
            return [self]
        return [form for each in self.alternatives for form in each.forms(depth - 1)]

    def _has_any(self, branches: Iterable[Node]) -> bool:
        own = set(map(id, self.parts))
        return any(own.issuperset(map(id, self._shapes.of(each).parts)) for each in branches)

    def _choose(self, owner: Node, branches: Sequence[Node]) -> list["Shape"]:
        shapes = []
        for branch in branches:
            pins = []
            if values := self._discriminating_values(owner, branch):
                pin = {"properties": {_discriminating_property(owner): {"enum": values}}}
                pins.append(self._shapes.made(branch, f"pin {id(owner)}", pin))
            shapes.append(self._shapes.of(branch, *self.parts, *pins))
        return list(dict.fromkeys(shapes))

    def _no_heir(self, parent: Node, heirs: Sequence[Node]) -> Node:
        """The parent on its own, for any value of the discriminator that names no subtype."""
        taken = [value for heir in heirs for value in self._discriminating_values(parent, heir)]
        rest = {"properties": {_discriminating_property(parent): {"not": {"enum": taken}}}}
        return self._shapes.made(parent, "no heir", rest)

    def _discriminating_values(self, owner: Node, branch: Node) -> list[str]:
        reference = text(branch.get("$ref"))
        if not reference or not _discriminating_property(owner):
            return []
        target = self._shapes.document.target
        mapped = self._shapes.mapped(owner).items()
        values = [value for value, other in mapped if target(other) is target(reference)]
        alias = text(mapping(target(reference)).get("x-discriminator-value"))
        return values or [alias or last_word(reference)]

    def _stated(self, keyword: str) -> list[Any]:
        return [part[keyword] for part in self.parts if keyword in part]


def _discriminating_property(owner: Node) -> str:
    stated = owner.get("discriminator")
    return text(mapping(stated).get("propertyName", stated))


def last_word(reference: str) -> str:
    file, _, pointer = reference.partition("#")
    return pointer.rpartition("/")[2] or file.rpartition("/")[2].partition(".")[0]


def _only_requires(branches: Any) -> bool:
    keys = [mapping(branch).keys() - {"title", "description"} for branch in sequence(branches)]
    return bool(keys) and all(each == {"required"} for each in keys)


def _is_plain(schema: Any) -> bool:
    """Whether a schema says something, all of it in keywords that are carried over exactly."""
    if not isinstance(schema, dict) or not schema:
        return False
    exact = {"type", "enum", "const", "required", "properties", "description"}
    return (
        schema.keys() <= exact
        and bool(fold([schema]).keys() - {"description"} or sequence(schema.get("required")))
        and all(map(_is_plain, mapping(schema.get("properties")).values()))
    )
