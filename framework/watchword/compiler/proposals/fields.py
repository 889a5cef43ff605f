"""The fields that a document gives an operation's reply and body. They are read on first use."""

import re
from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..openapi.document import Node, UnservableError
from ..openapi.operations import SpecOperation
from ..schemas.shapes import Shape, Shapes

ROW = "[]"
ANY_KEY = "*"
NOT_ROWS = re.compile(r"(^|\.)_?(errors?|warnings?|links|included|messages|failed_?items)$", re.IGNORECASE)
"""The paths of lists that stand beside a reply's rows."""

_MAX_DEPTH = 8
_MAX_FIELDS = 1000


@dataclass(frozen=True)
class Field:
    steps: tuple[str, ...]
    """The keys that lead to it, with `ROW` for a list's items and `ANY_KEY` for a map's."""
    types: tuple[str, ...]
    keywords: Node
    is_leaf: bool
    """It has no fields or items of its own."""
    owner: str
    """The name of the schema that holds it, if that has one."""

    @property
    def name(self) -> str:
        return self.steps[-1] if self.steps else ""

    @property
    def path(self) -> str:
        return ".".join(self.steps) or "."

    @cached_property
    def keys(self) -> tuple[str, ...]:
        return tuple(step for step in self.steps if step != ROW)

    @property
    def position(self) -> str:
        """As a mask names it: `data.items[].key`, or `.key` at the top."""
        written = self.path.replace(f".{ROW}", ROW).removesuffix(ROW)
        return written if "." in written else f".{written}"

    @property
    def may_be_text(self) -> bool:
        return self.is_leaf and "string" in (self.types or ["string"])


class FieldReader:
    """Reads each schema once, however many operations share it."""

    def __init__(self, shapes: Shapes) -> None:
        self._shapes = shapes
        self._known: dict[tuple[Shape, bool], list[Field]] = {}

    def fields(self, schema: Any, *, sent: bool = False) -> list[Field]:
        """From the outermost inwards. `sent` leaves out those that a request cannot hold."""
        fields: list[Field] = []
        try:
            root = self._shapes.of(schema)
            if (root, sent) in self._known:
                return self._known[root, sent]
            self._known[root, sent] = fields
            # Each entry has the shapes from the root to the field, so that a recursive one is opened once.
            waiting: deque[tuple[tuple[str, ...], tuple[Shape, ...]]] = deque([((), (root,))])
            while waiting:
                steps, (*outer, shape) = waiting.popleft()
                forms = (shape, *shape.alternatives)
                children = dict.fromkeys(child for form in forms for child in _children(form, sent))
                types = tuple(dict.fromkeys(kind for form in forms for kind in form.types))
                fields.append(
                    Field(steps, types, shape.keywords, not children, outer[-1].name if outer else "")
                )
                if (
                    shape not in outer
                    and len(steps) < _MAX_DEPTH
                    and len(fields) + len(waiting) < _MAX_FIELDS
                ):
                    waiting += (((*steps, key), (*outer, shape, child)) for key, child in children)
        except UnservableError:
            pass  # Replies are never enforced, so a broken one only leaves less to guess from.
        return fields

    def keywords(self, schema: Any) -> tuple[list[str], Node]:
        """A parameter's types and plain keywords."""
        try:
            shape = self._shapes.of(schema)
            return [kind for form in shape.forms() for kind in form.types], shape.keywords
        except UnservableError:
            return [], {}


def _children(form: Shape, sent: bool) -> Iterator[tuple[str, Shape]]:
    yield from (form.properties if sent else form.all_properties).items()
    if form.items:
        yield ROW, form.items
    if isinstance(other := form.other_properties, Shape) and other.all_properties:
        yield ANY_KEY, other


class Described:
    def __init__(self, operation: SpecOperation, reader: FieldReader) -> None:
        self.operation, self.reader = operation, reader
        self.method, self.path = operation.method, operation.wire_path

    @cached_property
    def fields(self) -> list[Field]:
        """Those of its first reply."""
        return self.reader.fields(next(iter(self.operation.responses.schemas), None))

    @cached_property
    def reply_fields(self) -> list[Field]:
        """Those of every successful reply."""
        return [field for schema in self.operation.responses.schemas for field in self.reader.fields(schema)]

    @cached_property
    def body(self) -> list[Field]:
        return self.reader.fields(self.operation.body.schema, sent=True) if self.operation.body else []

    @property
    def has_described_reply(self) -> bool:
        return any(field.name not in ("", ROW) for field in self.fields)

    @property
    def leaves(self) -> list[Field]:
        """The reply's texts and open objects, where a secret could be."""
        return [f for f in self.fields if f.may_be_text or (f.is_leaf and "object" in f.types)]
