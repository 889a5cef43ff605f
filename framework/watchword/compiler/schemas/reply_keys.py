"""The keys that a document gives its replies, at any depth, and which of them look secret.

This reads schemas as they are written, each once, which is cheap enough to do as a server starts.
"""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any, NamedTuple

from ..names import snake_case
from ..openapi.document import Document, Node, UnservableError, mapping, sequence
from ..openapi.operations import SpecOperation
from .shapes import Shapes, last_word

CREDENTIAL = re.compile(
    r"(^|_)(tokens?|api_?keys?|auth_?keys?|access_keys?|setup_keys?|secrets?|credentials?)$"
)
_SECRET_FIELD = re.compile(
    r"(^|_)(password|passwd|pwd|passphrase|secret(_text|_value)?|token|credential|authorization(_header)?"
    r"|(api|auth|private|secret|access|integration|routing|license|encryption|recovery)_?key)s?$"
)
_WORTH_A_LOOK = re.compile("pass|pwd|secret|token|credential|authorization|key|sha1|plain")
_PAGE_TOKEN = re.compile("(^|_)(next|page|continuation|pagination|sync|skip)_(.*_)?token$")
_BRANCHES = ("allOf", "oneOf", "anyOf", "prefixItems")
_SINGLES = ("items", "additionalProperties", "unevaluatedProperties", "then", "else")
_LEADS_ON = frozenset(("$ref", "discriminator", "patternProperties", *_BRANCHES, *_SINGLES))


class Key(NamedTuple):
    name: str
    schema: Any
    owner: str
    """The name of the schema that holds it, if that has one."""


class ReplyKeys:
    def __init__(self, document: Document) -> None:
        self._document, self._shapes = document, Shapes(document)

    def of(self, operations: Iterable[SpecOperation]) -> Iterator[Key]:
        seen: set[int] = set()
        for operation in operations:
            pending = [(schema, "") for schema in operation.responses.schemas]
            while pending:
                node, owner = pending.pop()
                if not isinstance(node, dict) or id(node) in seen:
                    continue
                seen.add(id(node))
                for name, schema in mapping(node["properties"]).items() if "properties" in node else ():
                    yield Key(name, schema, owner)
                    pending.append((schema, ""))
                if not _LEADS_ON.isdisjoint(node):
                    pending += self._inner(node, owner)

    def secret_looking(self, operations: Iterable[SpecOperation]) -> Iterator[str]:
        """Each name once, and without reading further than is asked for."""
        found = set()
        for key in self.of(operations):
            marked = isinstance(key.schema, dict) and key.schema.get("format") == "password"
            named = _named_as_secret(key.name, key.owner)
            if key.name not in found and (marked or (named and self._may_be_text(key))):
                found.add(key.name)
                yield key.name

    def _inner(self, node: Node, owner: str) -> Iterator[tuple[Any, str]]:
        references = [node["$ref"]] if isinstance(node.get("$ref"), str) else []
        if "discriminator" in node:
            references += [*self._shapes.mapped(node).values(), *self._shapes.heirs(node)]
        for reference in references:
            # Replies are never enforced, so a broken one only leaves less to go by.
            with suppress(UnservableError):
                yield self._document.target(reference), last_word(reference)
        if node.keys() != {"$ref"}:
            branches = filter(node.__contains__, _BRANCHES)
            yield from ((each, owner) for keyword in branches for each in sequence(node[keyword]))
            yield from ((node[keyword], "") for keyword in _SINGLES if keyword in node)
            yield from ((each, "") for each in mapping(node.get("patternProperties")).values())

    def _may_be_text(self, key: Key) -> bool:
        try:
            shape = self._shapes.of(key.schema)
            return "string" in (shape.types or ["string"]) or bool(
                shape.items and "string" in shape.items.types
            )
        except UnservableError:
            return True


def _named_as_secret(name_as_written: str, owner: str) -> bool:
    if not _WORTH_A_LOOK.search(name := name_as_written.lower()):
        return False
    if name in ("key", "sha1", "plain"):
        return CREDENTIAL.search(snake_case(owner)) is not None
    word = snake_case(name_as_written)
    return bool(_SECRET_FIELD.search(word)) and not _PAGE_TOKEN.search(word)
