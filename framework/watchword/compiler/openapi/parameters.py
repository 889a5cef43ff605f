"""An operation's parameters, in one form whichever version they are written in."""

import re
from dataclasses import dataclass, replace
from typing import Any, Literal

from .document import MAX_NAME, Document, Node, UnservableError, is_true, mapping, sequence, text

PATH_PARAMETER = re.compile(r"\{([^{}/]*)\}")
_STYLES = {
    "path": ("simple", "label", "matrix"),
    "query": ("form", "spaceDelimited", "pipeDelimited", "deepObject"),
    "header": ("simple",),
    "cookie": ("form",),
}
_LOCATIONS = {location.lower(): location for location in (*_STYLES, "body", "formData")}
_COLLECTION_STYLES = {"ssv": "spaceDelimited", "pipes": "pipeDelimited", "tsv": "tabDelimited"}
HEADER_NAME = re.compile(r"[A-Za-z0-9!#$%&'*+.^_`|~-]+")


@dataclass(frozen=True)
class SpecParameter:
    name: str
    location: Literal["path", "query", "header", "cookie"]
    required: bool
    schema: Any
    """As the document has it: read it through `Shapes.of`."""
    description: str
    style: str
    explode: bool
    media_type: str | None = None
    item_style: str = ""
    """In Swagger 2.0, how each inner list of a list of lists is joined."""
    same_as_path: bool = False
    """`x-same-as-path`: it repeats the path parameter of its name, and is no argument of its own."""


def read_parameters(document: Document, path: str, declared: list[Node]) -> tuple[SpecParameter, ...]:
    return _matching_path(path, [_parameter(document, each) for each in declared if each["in"] in _STYLES])


def declared_parameters(document: Document, item: Node, node: Node) -> list[Node]:
    """The path's parameters and the operation's own, which replace those of the same name."""
    declared: dict[tuple[str, str], Node] = {}
    for stated in (*sequence(item.get("parameters")), *sequence(node.get("parameters"))):
        document.spend(1, "parameters")
        parameter = mapping(document.resolve(stated))
        stated_in, name = text(parameter.get("in")), parameter.get("name")
        location = _LOCATIONS.get(stated_in.lower())
        name = "body" if location == "body" else str(name) if type(name) is int else text(name)
        if not 0 < len(name) <= MAX_NAME:
            raise UnservableError(f"a parameter's name is missing, or longer than {MAX_NAME} characters")
        if location is None:
            raise UnservableError(f"parameter {name!r} has an unknown location, {stated_in!r}")
        key = name.lower() if location == "header" else name
        declared[location, key] = parameter | {"name": name, "in": location}
    return list(declared.values())


def _parameter(document: Document, node: Node) -> SpecParameter:
    name, location = node["name"], node["in"]
    if location in ("header", "cookie") and not HEADER_NAME.fullmatch(name):
        raise UnservableError(f"{name!r} cannot be the name of a {location}")
    media_type, schema = None, node.get("schema", inline_schema(node))
    if content := mapping(node.get("content")):
        media_type = next(iter(content))
        schema = mapping(content[media_type]).get("schema", {})
    if document.version == "2.0":
        style, explode = collection_style(node, default=_STYLES[location][0])
    else:
        style = text(node.get("style")) or _STYLES[location][0]
        # Tools often write "simple" or "form" for whichever is the location's own.
        style = _STYLES[location][0] if style in ("simple", "form") else style
        if style not in _STYLES[location]:
            raise UnservableError(f"{location} parameter {name!r} cannot have the style {style!r}")
        explode = is_true(node.get("explode", style == "form"))
    return SpecParameter(
        name=name,
        location=location,
        required=location == "path" or is_true(node.get("required")),
        schema=schema,
        description=text(node.get("description")),
        style=style,
        explode=explode,
        media_type=media_type,
        item_style=item_style(node),
        same_as_path=location != "path" and node.get("x-same-as-path") is True,
    )


def inline_schema(parameter: Node) -> Node:
    """Swagger 2.0 writes a parameter's schema into the parameter itself."""
    return {key: value for key, value in parameter.items() if key not in ("required", "name", "in")}


def collection_style(node: Node, default: str) -> tuple[str, bool]:
    collection = text(node.get("collectionFormat"))
    return _COLLECTION_STYLES.get(collection, default), collection == "multi"


def item_style(node: Node) -> str:
    items = mapping(node.get("items"))
    return collection_style(items, "form")[0] if items.get("type") == "array" else ""


def _matching_path(path: str, parameters: list[SpecParameter]) -> tuple[SpecParameter, ...]:
    """Exactly one path parameter for each placeholder, in their order, and then the others."""
    in_path = {each.name: each for each in parameters if each.location == "path"}
    undeclared = SpecParameter("", "path", True, {"type": "string"}, "", "simple", False)
    names = dict.fromkeys(PATH_PARAMETER.findall(path))
    if any(each.same_as_path and each.name not in names for each in parameters):
        raise UnservableError("a parameter with x-same-as-path has no path parameter of its name")
    if "" in names:
        raise UnservableError("its path has a placeholder with no name")
    return (
        *(in_path.get(name) or replace(undeclared, name=name) for name in names),
        *(each for each in parameters if each.location != "path"),
    )
