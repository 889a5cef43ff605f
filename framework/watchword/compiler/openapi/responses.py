"""What an operation says of its replies: their media types, headers, redirects and schemas."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ...values import JSON_LINES
from .bodies import JSON, MEDIA_TYPE, essence, is_json
from .document import MAX_NAME, Document, Node, UnservableError, mapping, sequence, text, words
from .parameters import HEADER_NAME, SpecParameter

_REDIRECTS = (300, 301, 302, 303, 304, 307, 308)
_MAX_ACCEPTED = 16


@dataclass(frozen=True)
class SpecResponses:
    media_types: tuple[str, ...]
    headers: tuple[str, ...]
    redirects: tuple[int, ...]
    schemas: tuple[Any, ...]
    """The schema of each successful JSON reply, as the document has it."""


def read_responses(document: Document, node: Node) -> SpecResponses:
    stated = mapping(node.get("responses"))
    statuses = [status for status in stated if status.startswith("2")] or stated.keys() & {"default"}
    successes = list(_resolved(document, [stated[status] for status in statuses]))
    redirects = {
        code: reply
        for status, reply in stated.items()
        for code in (_REDIRECTS if status.startswith("3") else ())
        if status.upper() in (str(code), "3XX")
    }
    contents = [content for reply in successes or [{}] for content in _contents(document, node, reply)]
    kinds = [kind for kind, _ in contents]
    answers = (*successes, *_resolved(document, list(redirects.values())))
    headers = [name for reply in answers for name in mapping(reply.get("headers")) if len(name) <= MAX_NAME]
    document.spend(len(kinds) + len(headers), "parameters")
    return SpecResponses(
        media_types=tuple(dict.fromkeys(filter(MEDIA_TYPE.fullmatch, kinds))),
        headers=tuple(dict.fromkeys(filter(HEADER_NAME.fullmatch, headers))),
        redirects=tuple(sorted(redirects)),
        schemas=tuple({id(each): each for kind, each in contents if each and _holds_json(kind)}.values()),
    )


def accept_header(responses: SpecResponses, parameters: tuple[SpecParameter, ...]) -> str:
    """Empty where plain JSON will do. JSON is preferred, since only there can secret fields be masked."""
    for parameter in parameters:
        if (parameter.location, parameter.name.lower(), parameter.required) == ("header", "accept", True):
            # Some APIs choose their version by this header, and state it only here.
            schema = mapping(parameter.schema)
            wanted = text(schema.get("default") or next(iter(sequence(schema.get("enum"))), ""))
            if MEDIA_TYPE.fullmatch(wanted) and wanted != JSON:
                return wanted
    kinds = sorted(responses.media_types, key=lambda kind: (essence(kind) != JSON, not is_json(kind)))
    if {*kinds} <= {JSON, "*/*"}:
        return ""
    weight = ";q=0.9" if is_json(kinds[0]) else ""
    return ", ".join(kind if is_json(kind) else kind + weight for kind in kinds[:_MAX_ACCEPTED])


def _resolved(document: Document, replies: list[Any]) -> Iterator[Node]:
    for reply in replies:
        # Replies are never enforced, so a broken one costs nothing.
        with suppress(UnservableError):
            yield mapping(document.resolve(reply))


def _contents(document: Document, node: Node, reply: Node) -> Iterator[tuple[str, Any]]:
    """Each media type of a reply, with its schema."""
    stated = {kind: mapping(each).get("schema") for kind, each in mapping(reply.get("content")).items()}
    if document.version == "2.0" or "schema" in reply:
        # Swagger states types for the whole operation or document, so JSON counts only with a schema.
        kinds, schema = words(node.get("produces", document.data.get("produces"))), reply.get("schema")
        if mapping(schema).get("type") == "file":
            kinds = tuple(kind for kind in kinds if kind != JSON) or ("*/*",)
        stated |= {kind: schema for kind in kinds or [JSON] if schema or kind != JSON}
    for kind, schema in stated.items():
        # Generators list these for whatever the server negotiates, which for an object is JSON.
        negotiated = essence(kind) in ("*/*", "text/plain", "text/html") and _is_structure(document, schema)
        yield JSON if negotiated else kind, schema


def _is_structure(document: Document, schema: Any) -> bool:
    with suppress(UnservableError):
        node = mapping(document.resolve(schema))
        return node.get("type") in ("object", "array") or not node.keys().isdisjoint(("properties", "allOf"))
    return False


def _holds_json(media_type: str) -> bool:
    return is_json(media_type) or media_type == "*/*" or JSON_LINES.search(media_type) is not None
