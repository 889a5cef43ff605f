"""The keys that a document gives its replies, at any depth. Each schema is read once, as it is written."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any

from ..openapi.document import Document, Node, UnservableError, mapping, sequence
from ..openapi.operations import SpecOperation
from .shapes import Shapes

_BRANCHES = ("allOf", "oneOf", "anyOf", "prefixItems")
_SINGLES = ("items", "additionalProperties", "unevaluatedProperties", "then", "else")
_MAPS = ("properties", "patternProperties")


class ReplyKeys:
    def __init__(self, document: Document) -> None:
        self._document, self._shapes = document, Shapes(document)

    def of(self, operations: Iterable[SpecOperation]) -> set[str]:
        names: set[str] = set()
        seen: set[int] = set()
        pending = [schema for operation in operations for schema in operation.responses.schemas]
        while pending:
            if isinstance(node := pending.pop(), dict) and id(node) not in seen:
                seen.add(id(node))
                names.update(mapping(node.get("properties")))
                pending += self._inner(node)
        return names

    def _inner(self, node: Node) -> Iterator[Any]:
        references = [node["$ref"]] if isinstance(node.get("$ref"), str) else []
        if "discriminator" in node:
            references += [*self._shapes.mapped(node).values(), *self._shapes.heirs(node)]
        for reference in references:
            # Replies are never enforced, so a broken one only leaves less to go by.
            with suppress(UnservableError):
                yield self._document.target(reference)
        yield from (each for keyword in _BRANCHES for each in sequence(node.get(keyword)))
        yield from map(node.get, _SINGLES)
        yield from (each for keyword in _MAPS for each in mapping(node.get(keyword)).values())
