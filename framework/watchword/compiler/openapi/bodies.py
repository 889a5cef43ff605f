"""An operation's request body, in one form whichever version it is written in."""

import re
from dataclasses import dataclass, field
from typing import Any

from .document import Document, Node, UnservableError, is_true, mapping, text, words
from .parameters import collection_style, inline_schema, item_style

JSON = "application/json"
FORM = "application/x-www-form-urlencoded"
MULTIPART = "multipart/form-data"
MEDIA_TYPE = re.compile(r"[\w.+*-]+/[\w.+*-]+( *;[ -~]*)?", re.ASCII)


@dataclass(frozen=True)
class SpecBody:
    media_type: str
    required: bool
    schema: Any
    description: str
    encoding: dict[str, Node] = field(default_factory=dict)
    """For a form, by field: `style`, `explode`, `contentType`, and our own `item_style`."""


def read_body(document: Document, node: Node, declared: list[Node]) -> SpecBody | None:
    if document.version != "2.0" and "requestBody" in node:
        return _body(document, node)
    return _swagger_body(document, node, declared)


def essence(media_type: str) -> str:
    return media_type.partition(";")[0].strip().lower()


def is_json(media_type: str) -> bool:
    return essence(media_type).endswith(("/json", "+json"))


def _body(document: Document, node: Node) -> SpecBody | None:
    body = mapping(document.resolve(node["requestBody"]))
    content = mapping(body.get("content"))
    if not content:
        return None
    media_type = _preferred(list(content))
    chosen = mapping(content[media_type])
    encoding = {name: mapping(how) for name, how in mapping(chosen.get("encoding")).items()}
    if document.version == "3.0" and essence(media_type) != FORM:
        # Styles apply to multipart only from 3.1 on.
        encoding = {name: {"contentType": how.get("contentType")} for name, how in encoding.items()}
    return SpecBody(
        media_type=media_type,
        required=is_true(body.get("required")),
        schema=chosen.get("schema", {}),
        description=text(body.get("description")),
        encoding=encoding,
    )


def _swagger_body(document: Document, node: Node, declared: list[Node]) -> SpecBody | None:
    consumes = words(node.get("consumes", document.data.get("consumes")))
    if fields := [each for each in declared if each["in"] == "formData"]:
        return _swagger_form(fields, consumes)
    for body in (each for each in declared if each["in"] == "body"):
        usable = [kind for kind in consumes if essence(kind) not in (FORM, MULTIPART)]
        if mapping(body.get("schema")).get("format") == "binary":
            usable = [kind for kind in usable if not is_json(kind)] or usable
        return SpecBody(
            media_type=_preferred(usable or list(consumes) or [JSON]),
            required=is_true(body.get("required")),
            schema=body.get("schema", {}),
            description=text(body.get("description")),
        )
    return None


def _swagger_form(fields: list[Node], consumes: tuple[str, ...]) -> SpecBody:
    kinds = set(map(essence, consumes))
    has_file = any("file" in (each.get("type"), mapping(each.get("items")).get("type")) for each in fields)
    required = [each["name"] for each in fields if is_true(each.get("required"))]
    properties = {each["name"]: each.get("schema", inline_schema(each)) for each in fields}
    return SpecBody(
        media_type=MULTIPART if has_file or (MULTIPART in kinds and FORM not in kinds) else FORM,
        required=bool(required),
        schema={"type": "object", "properties": properties, "required": required},
        description="",
        encoding={each["name"]: _list_encoding(each) for each in fields if each.get("type") == "array"},
    )


def _list_encoding(field: Node) -> Node:
    style, explode = collection_style(field, "form")
    return {"style": style, "explode": explode, "item_style": item_style(field)}


def _preferred(media_types: list[str]) -> str:
    """The type that a JSON argument fits best."""

    def rank(media_type: str) -> int:
        kind = essence(media_type)
        order = (kind == JSON, is_json(kind) and "*" not in kind, kind == FORM, kind == MULTIPART)
        return [*order, "*" not in kind, True].index(True)

    chosen = min(media_types, key=rank)
    if not MEDIA_TYPE.fullmatch(chosen):
        raise UnservableError(f"{chosen!r} is not a media type")
    return chosen
