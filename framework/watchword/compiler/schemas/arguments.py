"""An operation's parameters and body as a tool's arguments: their names, schemas and places on the wire."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field

from ...manifest.catalog import FRAMEWORK_ARGUMENTS, Body, FormField, Parameter
from ..names import MAX_ARGUMENT_NAME, legal_key, unused
from ..openapi.bodies import FORM, JSON, MULTIPART, SpecBody, essence, is_json
from ..openapi.document import Node, is_true, text
from ..openapi.operations import SpecOperation
from ..openapi.parameters import SpecParameter
from .keywords import MAX_DESCRIPTION, shorten
from .shapes import Shape, Shapes
from .writing import write_schemas

Place = tuple[str, str]
"""A location and a name on the wire. The whole body is `("body", "")`."""

_WHOLE_BODY: Place = ("body", "")
_CLAIM_ORDER = ("path", "body", "query", "header", "cookie")
_TEXT_ENDINGS = ("xml", "yaml", "ndjson", "jsonl", "graphql", "sql", "javascript", "urlencoded")
_SCALARS = {"string", "integer", "number", "boolean"}


@dataclass(frozen=True)
class Arguments:
    input_schema: Node
    names: dict[Place, str]
    parameters: list[Parameter]
    body: Body | None


@dataclass(frozen=True)
class _Value:
    shape: Shape
    required: bool
    description: str = ""


@dataclass
class _Payload:
    body: Body
    values: dict[Place, _Value]
    uploads: set[Shape] = field(default_factory=set)


def plan_arguments(
    operation: SpecOperation, shapes: Shapes, *, flatten: str, kept_names: Mapping[Place, str]
) -> Arguments:
    """`flatten` is "never", "plain" for bodies with one set of properties, or "always"."""
    values: dict[Place, _Value] = {
        (each.location, each.name): _Value(shapes.of(each.schema), each.required, each.description)
        for each in operation.parameters
        if not each.same_as_path
    }
    payload = _payload(operation.body, shapes) if operation.body else None
    if payload:
        if flatten != "never" and payload.body["kind"] != "raw":
            _flatten(payload, shapes, choices=flatten == "always", clearable=operation.method == "PATCH")
        values |= payload.values
    names = _claim_names(values, kept_names)
    if payload and _WHOLE_BODY not in values:
        payload.body["flattened"] = {names[place]: place[1] for place in payload.values}

    shaped = {names[place]: value.shape for place, value in values.items()}
    properties, definitions = write_schemas(shaped, payload.uploads if payload else ())
    for place, value in values.items():
        if value.description:
            properties[names[place]]["description"] = shorten(value.description, MAX_DESCRIPTION)
    extras = {"required": [names[place] for place in values if values[place].required], "$defs": definitions}
    return Arguments(
        {"type": "object", "properties": properties} | {key: each for key, each in extras.items() if each},
        names,
        [_parameter(each, names) for each in operation.parameters],
        payload.body if payload else None,
    )


def _claim_names(places: Iterable[Place], kept: Mapping[Place, str]) -> dict[Place, str]:
    """A name that is legal as it stands is never lost to one that had to be cleaned up."""
    names = {place: kept[place] for place in places if place in kept}
    if _WHOLE_BODY in places:
        names = {place: name for place, name in names.items() if name != "body"} | {_WHOLE_BODY: "body"}
    taken = {*FRAMEWORK_ARGUMENTS, *names.values()}
    waiting = sorted(
        (place for place in places if place not in names), key=lambda p: _CLAIM_ORDER.index(p[0])
    )
    for place in waiting:
        if legal_key(place[1]) == place[1] not in taken and 0 < len(place[1]) <= MAX_ARGUMENT_NAME:
            names[place] = place[1]
            taken.add(place[1])
    for place in (place for place in waiting if place not in names):
        location, name = place[0], legal_key(place[1]) or "_"
        names[place] = unused(f"{name}_{location}" if name in taken else name, taken, MAX_ARGUMENT_NAME)
        taken.add(names[place])
    return names


def _parameter(stated: SpecParameter, names: Mapping[Place, str]) -> Parameter:
    argument = names["path" if stated.same_as_path else stated.location, stated.name]
    parameter: Parameter = {"argument": argument, "name": stated.name, "location": stated.location}
    if stated.style not in ("form", "simple"):
        parameter["style"] = stated.style
    if stated.explode:
        parameter["explode"] = True
    if stated.item_style:
        parameter["item_style"] = stated.item_style
    if stated.media_type:
        parameter["media_type"] = essence(stated.media_type)
    return parameter


def _payload(stated: SpecBody, shapes: Shapes) -> _Payload:
    shape, kind = shapes.of(stated.schema), essence(stated.media_type)
    body: Body = {"kind": "raw", "media_type": stated.media_type}
    description = stated.description
    uploads: set[Shape] = set()
    if is_json(kind) or (kind in ("*/*", "application/*") and not _is_file(shape)):
        body = {"kind": "json", "media_type": JSON if "*" in kind else stated.media_type}
    elif (kind == FORM and shape.types != ["string"]) or kind.startswith("multipart/"):
        body["kind"] = "form" if kind == FORM else "multipart"
        body["media_type"] = MULTIPART if "*" in kind else stated.media_type
        shape = shape if shape.types or shape.alternatives else shapes.of(stated.schema, {"type": "object"})
        fields, uploads = _form_fields(stated, shape, shapes.document.version)
        if fields:
            body["fields"] = fields
    else:
        if kind == "text/*" and not _is_file(shape):
            kind = body["media_type"] = "text/plain"
        description = f"{description or shape.keywords.get('description', '')} Sent as {kind}.".strip()
        if _is_file(shape) or not (kind.startswith("text/") or kind.endswith(_TEXT_ENDINGS)):
            shape = shapes.of({"format": "binary"})
            uploads = {shape}
        elif not _SCALARS.intersection(shape.types):
            shape = shapes.of({"type": "string"})
    return _Payload(body, {_WHOLE_BODY: _Value(shape, stated.required, description)}, uploads)


def _is_file(shape: Shape) -> bool:
    if shape.types == ["null"]:
        return False
    if shape.keywords.get("format") == "binary":
        return True
    return any("contentMediaType" in part and "contentEncoding" not in part for part in shape.parts)


def _form_fields(stated: SpecBody, shape: Shape, version: str) -> tuple[dict[str, FormField], set[Shape]]:
    fields: dict[str, FormField] = {}
    for name, how in stated.encoding.items():
        if how.keys() & {"style", "explode", "allowReserved"}:
            style = text(how.get("style")) or "form"
            fields[name] = {"style": style, "explode": is_true(how.get("explode", style == "form"))}
            if inner := text(how.get("item_style")):
                fields[name]["item_style"] = inner
        elif media_type := _one_media_type(how.get("contentType")):
            fields[name] = {"media_type": media_type}
    uploads: set[Shape] = set()
    members: dict[str, list[Shape]] = {}
    for form in shape.forms():
        for name, member in form.properties.items():
            members.setdefault(name, []).extend(member.forms())
    for name, forms in members.items():
        if essence(stated.media_type) == FORM:
            # Spread out, an object's keys would be taken for fields of the form.
            if {kind for each in forms for kind in each.types} - {"null"} == {"object"}:
                fields.setdefault(name, {"media_type": JSON})
            continue
        stated_type = text(stated.encoding.get(name, {}).get("contentType"))
        values = list(dict.fromkeys(each.items or each for each in forms))
        files = list(filter(_is_file, values))
        # From 3.1 on, a part that has no type is bytes.
        if (version == "3.1" or stated_type) and not is_json(stated_type) and len(values) == 1:
            files = files or list(filter(_is_untyped, values))
        if files:
            own = (part.get("contentMediaType") for file in files for part in file.parts)
            media_type = _one_media_type(stated_type or next(filter(None, own), ""))
            fields[name] = {"upload": True, "media_type": media_type} if media_type else {"upload": True}
            # Every empty schema of the tool is one and the same shape.
            uploads.update(file for file in files if file.parts)
    return fields, uploads


def _one_media_type(stated: object) -> str:
    """The first of a list, unless it is a range or unfit for a header."""
    kind = essence(text(stated).partition(",")[0])
    return kind if kind.isascii() and kind.isprintable() and "/" in kind and "*" not in kind else ""


def _is_untyped(shape: Shape) -> bool:
    return all(part.keys() <= {"title", "description"} for part in shape.parts)


def _flatten(payload: _Payload, shapes: Shapes, *, choices: bool, clearable: bool) -> None:
    whole = payload.values[_WHOLE_BODY].shape
    forms = whole.forms()
    members: dict[str, dict[Shape, None]] = {}
    for form in forms:
        for name, member in form.properties.items():
            members.setdefault(name, {})[member] = None
    if not members or (whole.alternatives and not choices):
        return
    payload.values = {}
    for name, variants in members.items():
        required = all(name in form.required for form in forms)
        shape = next(iter(variants))
        if len(variants) > 1:
            shape = shapes.of({"anyOf": [{"allOf": variant.parts} for variant in variants]})
        # Null is how a partial update clears a field, and an argument that cannot be null loses it.
        if clearable and not required and shape not in payload.uploads:
            shape = shapes.of(*shape.parts, {"nullable": True})
        payload.values["body", name] = _Value(shape, required)
