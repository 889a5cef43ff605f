"""What a document says that an operation's reply holds."""

from collections import deque
from dataclasses import dataclass
from typing import Any

from ..openapi.bodies import is_json
from ..openapi.document import Document, Node, UnservableError
from ..openapi.operations import SpecOperation
from ..schemas.shapes import Shape, Shapes

_MAX_DEPTH = 3
_MAX_FIELDS = 2000
ROW = "[]"


@dataclass(frozen=True)
class Field:
    steps: tuple[str, ...]
    """The keys that lead to it, with `ROW` for a list's items. The reply itself has none."""
    types: tuple[str, ...]
    keywords: Node

    @property
    def name(self) -> str:
        return self.steps[-1] if self.steps else ""

    @property
    def path(self) -> str:
        return ".".join(self.steps) or "."


@dataclass(frozen=True)
class Described:
    """An operation, with its reply's fields from the outermost inwards."""

    operation: SpecOperation
    fields: list[Field]
    headers: list[str]
    body: list[Field]
    """The fields of its request, if that is JSON."""

    @property
    def method(self) -> str:
        return self.operation.method

    @property
    def path(self) -> str:
        """As rules match it."""
        return self.operation.wire_path.partition("?")[0]


def describe_replies(document: Document, operations: list[SpecOperation]) -> list[Described]:
    shapes = Shapes(document)
    return [
        Described(
            each,
            _fields(shapes, next(iter(each.responses.schemas), None)),
            list(each.responses.headers),
            _fields(shapes, each.body.schema) if each.body and is_json(each.body.media_type) else [],
        )
        for each in operations
    ]


def _fields(shapes: Shapes, schema: Any) -> list[Field]:
    fields: list[Field] = []
    try:
        waiting: deque[tuple[tuple[str, ...], Shape]] = deque([((), shapes.of(schema))])
        opened = set()
        while waiting and len(fields) < _MAX_FIELDS:
            steps, shape = waiting.popleft()
            forms = (shape, *shape.alternatives)
            types = dict.fromkeys(kind for form in forms for kind in form.types)
            fields.append(Field(steps, tuple(types), shape.keywords))
            if shape in opened or len(steps) >= _MAX_DEPTH:
                continue
            opened.add(shape)
            for form in forms:
                children = form.all_properties | ({ROW: form.items} if form.items else {})
                waiting += (((*steps, key), child) for key, child in children.items())
    except UnservableError:
        pass  # Replies are never enforced, so a broken one only leaves less to guess from.
    return fields
