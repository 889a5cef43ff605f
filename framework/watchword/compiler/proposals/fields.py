"""The fields that a document gives an operation's reply and body. They are read on first use."""

import re
from collections import deque
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from ..openapi.document import Node, UnservableError
from ..openapi.operations import SpecOperation
from ..schemas.shapes import Shape, Shapes

ROW = "[]"
NOT_ROWS = re.compile(r"(^|\.)_?(errors?|warnings?|links|included|messages|failed_?items)$", re.IGNORECASE)
"""The paths of lists that stand beside a reply's rows."""

_MAX_DEPTH = 5
_MAX_FIELDS = 500


@dataclass(frozen=True)
class Field:
    steps: tuple[str, ...]
    """The keys that lead to it, with `ROW` for a list's items. The reply itself has none."""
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
            waiting: deque[tuple[tuple[str, ...], Shape, str]] = deque([((), root, "")])
            opened = set()
            while waiting and len(fields) < _MAX_FIELDS:
                steps, shape, owner = waiting.popleft()
                forms = (shape, *shape.alternatives)
                children = [
                    pair
                    for form in forms
                    for pair in (form.properties if sent else form.all_properties).items()
                ] + [(ROW, form.items) for form in forms if form.items]
                types = tuple(dict.fromkeys(kind for form in forms for kind in form.types))
                fields.append(Field(steps, types, shape.keywords, not children, owner))
                if shape not in opened and len(steps) < _MAX_DEPTH:
                    opened.add(shape)
                    waiting += (((*steps, key), child, shape.name) for key, child in dict.fromkeys(children))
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


class Described:
    def __init__(self, operation: SpecOperation, reader: FieldReader) -> None:
        self.operation, self.reader = operation, reader
        self.method, self.path = operation.method, operation.wire_path

    @cached_property
    def fields(self) -> list[Field]:
        """Those of its reply."""
        return self.reader.fields(next(iter(self.operation.responses.schemas), None))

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
