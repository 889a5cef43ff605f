"""Write shapes out as one tool's self-contained JSON Schema.

Clients read inline schemas best, so only a shape that is large and used twice goes under `$defs`.
That covers every recursive shape, and keeps the output linear in the size of the graph.
"""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping

from ..names import legal_key, unused
from ..openapi.document import Node
from .shapes import Shape

# Past these, nested values keep their type and description, and the API checks the rest.
MAX_NESTED_SCHEMAS = 1500
MAX_SCHEMA_DEPTH = 16

_SMALL_ENUM = 12
_UPLOAD = {
    "anyOf": [
        {"type": "string", "description": "The content, as text."},
        {
            "type": "object",
            "properties": {
                "text": {"type": "string", "description": "The content, as text."},
                "base64": {"type": "string", "description": "The content, as base64 bytes."},
                "filename": {"type": "string"},
                "content_type": {"type": "string"},
            },
            "additionalProperties": False,
        },
    ]
}


def write_schemas(
    arguments: Mapping[str, Shape], uploads: Collection[Shape] = ()
) -> tuple[dict[str, Node], dict[str, Node]]:
    """Each argument's schema, and the `$defs` they share. `uploads` stand for files."""
    writer = _Writer(list(arguments.values()), uploads)
    return {name: writer.inline(shape) for name, shape in arguments.items()}, writer.definitions()


def _neighbours(shape: Shape) -> Iterator[Shape]:
    if shape.alternatives:
        yield from shape.alternatives
        return
    if _may_be_object(shape):
        yield from shape.properties.values()
        yield from shape.pattern_properties.values()
        if isinstance(shape.other_properties, Shape):
            yield shape.other_properties
    if shape.items:
        yield from (shape.items, *shape.first_items)


def _may_be_object(shape: Shape) -> bool:
    return not shape.types or "object" in shape.types


class _Writer:
    def __init__(self, roots: list[Shape], uploads: Collection[Shape]) -> None:
        self._uploads = uploads
        self._uses = Counter(roots)
        self._expanded: set[Shape] = set()
        self._names: dict[Shape, str] = {}
        self._unwritten: list[Shape] = []
        self._survey(roots)

    def _survey(self, level: list[Shape]) -> None:
        """Breadth first, so that what the limits leave open is what lies deepest."""
        room = MAX_NESTED_SCHEMAS
        for depth in range(MAX_SCHEMA_DEPTH):
            following: list[Shape] = []
            for shape in level:
                if shape not in self._expanded and (depth == 0 or len(following) < room):
                    self._expanded.add(shape)
                    following += _neighbours(shape)
            self._uses.update(following)
            room -= len(following)
            level = following

    def definitions(self) -> dict[str, Node]:
        written = {}
        while self._unwritten:
            shape = self._unwritten.pop()
            written[self._names[shape]] = self.inline(shape)
        return dict(sorted(written.items()))

    def inline(self, shape: Shape) -> Node:
        shape.count_use()
        said = {key: shape.keywords[key] for key in ("description",) if key in shape.keywords}
        if shape in self._uploads:
            return said | _UPLOAD
        if shape not in self._expanded:
            return said if shape.alternatives else _open(shape)
        if shape.alternatives:
            return said | self._choice(shape, said.get("description"))
        return self._whole(shape)

    def _nested(self, shape: Shape) -> Node:
        if self._uses[shape] < 2 or not self._is_large(shape):
            return self.inline(shape)
        if shape not in self._names:
            stem = legal_key(shape.name) or "Value"
            self._names[shape] = unused(stem, set(self._names.values()), limit=64)
            self._unwritten.append(shape)
        return {"$ref": f"#/$defs/{self._names[shape]}"}

    def _is_large(self, shape: Shape) -> bool:
        if len(shape.keywords.get("enum", ())) > _SMALL_ENUM:
            return True
        if shape not in self._expanded:
            return False
        inner = list(_neighbours(shape))
        return len(inner) > 1 or any(any(_neighbours(each)) for each in inner)

    def _choice(self, shape: Shape, description: str | None) -> Node:
        branches: list[Node] = []
        for branch in map(self._nested, shape.alternatives):
            if branch.get("description") == description:
                branch.pop("description", None)
            branches += branch["anyOf"] if branch.keys() == {"anyOf"} else [branch]
        if len(branches) == 1 and "$ref" not in branches[0]:
            return branches[0]
        # Some clients drop a schema that states no type.
        objects = all(each.types == ["object"] for each in shape.alternatives)
        return ({"type": "object"} if objects else {}) | {"anyOf": branches}

    def _whole(self, shape: Shape) -> Node:
        schema = dict(shape.keywords)
        rules: list[Node] = [
            {keyword: _exact(rule) for keyword, rule in condition.items()} for condition in shape.conditions
        ]
        if _may_be_object(shape):
            schema |= self._members(shape)
            rules += [
                {"anyOf": [{"required": names} for names in choice]} for choice in shape.required_choices
            ]
        if shape.items:
            schema["items"] = self._nested(shape.items)
            if shape.first_items:
                schema["prefixItems"] = list(map(self._nested, shape.first_items))
        return schema | (rules[0] if len(rules) == 1 else {"allOf": rules} if rules else {})

    def _members(self, shape: Shape) -> Node:
        others = shape.other_properties
        members = {
            "properties": self._each(shape.properties),
            "required": shape.required,
            "patternProperties": self._each(shape.pattern_properties),
            "additionalProperties": self._nested(others) if isinstance(others, Shape) else {},
        }
        members = {keyword: value for keyword, value in members.items() if value}
        return members | ({"additionalProperties": False} if others is False else {})

    def _each(self, shapes: Mapping[str, Shape]) -> dict[str, Node]:
        return {name: self._nested(shape) for name, shape in shapes.items()}


def _open(shape: Shape) -> Node:
    kept = ("type", "description") if any(_neighbours(shape)) else shape.keywords
    schema = {keyword: value for keyword, value in shape.keywords.items() if keyword in kept}
    return schema | ({"items": {}} if shape.items else {})


def _exact(shape: Shape) -> Node:
    """The inside of a condition, which holds no reference and must not be loosened."""
    shape.count_use()
    members = {
        "properties": {name: _exact(inner) for name, inner in shape.all_properties.items()},
        "required": shape.required,
    }
    schema = shape.keywords | {keyword: value for keyword, value in members.items() if value}
    return schema | ({"items": {}} if shape.items else {})
