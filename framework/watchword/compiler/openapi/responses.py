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
    if document.version == "2.0":
        kinds = list(words(node.get("produces", document.data.get("produces"))))
    else:
        kinds = [kind for reply in successes for kind in mapping(reply.get("content"))]
    answers = (*successes, *_resolved(document, list(redirects.values())))
    headers = [name for reply in answers for name in mapping(reply.get("headers")) if len(name) <= MAX_NAME]
    document.spend(len(kinds) + len(headers), "parameters")
    return SpecResponses(
        media_types=tuple(dict.fromkeys(filter(MEDIA_TYPE.fullmatch, kinds))),
        headers=tuple(dict.fromkeys(filter(HEADER_NAME.fullmatch, headers))),
        redirects=tuple(sorted(redirects)),
        schemas=tuple(schema for reply in successes for schema in _json_schemas(reply) if schema),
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


def _json_schemas(reply: Node) -> Iterator[Any]:
    yield reply.get("schema")
    for kind, content in mapping(reply.get("content")).items():
        # Generators write */* for whatever the server negotiates.
        if is_json(kind) or kind == "*/*" or JSON_LINES.search(kind):
            yield mapping(content).get("schema")
