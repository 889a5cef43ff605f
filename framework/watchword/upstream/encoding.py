"""Turns a generated tool's arguments into its request: OpenAPI's parameter styles, and each kind of body."""

import base64
import hashlib
import re
from collections.abc import Iterator, Mapping
from decimal import Decimal
from fnmatch import fnmatch
from urllib.parse import parse_qsl, quote, urlencode

from ..errors import ToolError, did_you_mean
from ..manifest.catalog import Body, FormField, Operation, Parameter
from ..values import UNSET, Json, compact
from .messages import Request

Pairs = list[tuple[str, str]]

_DELIMITERS = {"spaceDelimited": " ", "pipeDelimited": "|", "tabDelimited": "\t"}
_PLACEHOLDER = re.compile(r"\{([^{}/]*)\}")
_MEDIA_TYPE = re.compile(r"[\w.+-]+/[\w.+-]+( *;[ -~]*)?", re.ASCII)
_CHARSET = re.compile(r'; *charset="?([\w.:-]+)', re.IGNORECASE)
_BYTES = "application/octet-stream"


def build_request(operation: Operation, arguments: Mapping[str, Json]) -> Request:
    _refuse_unknown(operation, arguments)
    try:
        return _build(operation, arguments)
    except UnicodeEncodeError:
        raise ToolError("An argument holds half of a surrogate pair, which is not text.") from None


def _refuse_unknown(operation: Operation, arguments: Mapping[str, Json]) -> None:
    """A custom tool may have been written for another document. Dropping its filter would widen it."""
    known = [parameter["argument"] for parameter in operation["parameters"]]
    if body := operation.get("body"):
        known += body.get("flattened", ["body"])
    for name in arguments.keys() - known:
        route = f"{operation['method']} {operation['path']}"
        raise ToolError(f"{route} has no argument {name!r} in the spec in use.{did_you_mean(name, known)}")


def _build(operation: Operation, arguments: Mapping[str, Json]) -> Request:
    in_path: dict[str, str] = {}
    query = parse_qsl(operation.get("fixed_query", ""), keep_blank_values=True)
    headers = {"Accept": operation["accept"]} if "accept" in operation else {}
    cookies: Pairs = []
    for parameter in operation["parameters"]:
        argument, name, location = parameter["argument"], parameter["name"], parameter["location"]
        value = arguments.get(argument)
        if value is not None and "json" in parameter.get("media_type", ""):
            value = compact(value).decode()
        elif "item_style" in parameter and isinstance(value, list):
            value = [_joined(argument, item, parameter["item_style"], explode=False) for item in value]
        style, explode = parameter.get("style", ""), parameter.get("explode", False)
        if location == "path":
            in_path[name] = _path_value(parameter, value)
        elif value is None:
            continue
        elif value in ([], {}) and operation["method"] not in ("GET", "HEAD"):
            raise ToolError(
                f"{argument} is empty, which the API would take as no limit at all."
                " Give it a value, or leave it out."
            )
        elif location == "header":
            headers[name] = _header_value(argument, _joined(argument, value, style, explode))
        else:
            (query if location == "query" else cookies).extend(_pairs(name, value, style, explode))
    if cookies:
        headers["Cookie"] = "; ".join(f"{quote(key, '$')}={quote(text, '/:=+,')}" for key, text in cookies)
    json, content = UNSET, None
    if (body := operation.get("body")) and (value := _body_value(body, arguments)) is not UNSET:
        if body["kind"] == "json":
            json, headers["Content-Type"] = value, body["media_type"]
        else:
            content, headers["Content-Type"] = _content(body, value)
    path = _PLACEHOLDER.sub(lambda placeholder: in_path[placeholder[1]], operation["wire_path"])
    return Request(
        operation["api"], operation["method"], path, tuple(query), headers, json, content, operation
    )


def _text(value: Json) -> str:
    if isinstance(value, str):
        return value
    if isinstance(value, float):
        return format(Decimal(repr(value)), "f").removesuffix(".0")
    return "" if value is None else compact(value).decode()


def _items(value: Json, explode: bool) -> list[tuple[str, ...]]:
    """What a style joins: a list's items, or an object's names and values, which stay paired if exploded."""
    if isinstance(value, dict):
        pairs = [(key, _text(item)) for key, item in value.items() if item is not None]
        return [*pairs] if explode else [(word,) for pair in pairs for word in pair]
    return [(_text(item),) for item in (value if isinstance(value, list | tuple) else [value])]


def _joined(name: str, value: Json, style: str, explode: bool) -> str:
    delimiter = _DELIMITERS.get(style, ",")
    items = ["=".join(item) for item in _items(value, explode)]
    if isinstance(value, list | tuple | dict) and any(delimiter in item for item in items):
        raise ToolError(
            f"An item of {name} holds {delimiter!r}, which separates this parameter's items,"
            " so the API would read it as two. Give each value as an item of its own."
        )
    return delimiter.join(items)


def _pairs(name: str, value: Json, style: str, explode: bool) -> Pairs:
    if value is None or value in ([], {}):
        return []
    if style == "deepObject":
        return list(_bracketed(name, value))
    if not explode:
        return [(name, _joined(name, value, style, explode))]
    if isinstance(value, dict):
        return [pair for key, item in value.items() for pair in _repeated(key, item)]
    return _repeated(name, value)


def _repeated(name: str, value: Json) -> Pairs:
    items = value if isinstance(value, list | tuple) else [value]
    return [(name, _text(item)) for item in items if item is not None]


def _bracketed(name: str, value: Json) -> Iterator[tuple[str, str]]:
    if isinstance(value, dict):
        for key, item in value.items():
            yield from _bracketed(f"{name}[{key}]", item)
    elif isinstance(value, list) and any(isinstance(item, dict | list) for item in value):
        yield from _bracketed(name, dict(enumerate(value)))
    else:
        yield from _repeated(name, value)


def _header_value(argument: str, text: str) -> str:
    if not (text.isascii() and text.isprintable()):
        raise ToolError(f"{argument} is sent as a header, so it can hold only printable ASCII on one line.")
    return text.strip()


def _path_value(parameter: Parameter, value: Json) -> str:
    style, explode = parameter.get("style", ""), parameter.get("explode", False)
    items = _items(value, explode)
    words = [word for item in items for word in item]
    # Some servers decode an escaped slash before they resolve dots.
    steps = {step.strip() for word in words for step in re.split(r"[/\\]", word)}
    if not words or not all(word.strip("/\\ \t\r\n") for word in words) or steps & {".", ".."}:
        raise ToolError(
            f"{parameter['argument']} is part of the path, so it cannot be missing, empty, '.' or '..'."
            " Give the item's own id or name."
        )
    escaped = ["=".join(quote(word, safe="") for word in item) for item in items]
    if style == "label":
        return "." + ("." if explode else ",").join(escaped)
    if style != "matrix":
        return quote(_DELIMITERS.get(style, ","), safe=",").join(escaped)
    lead = ";" if explode and isinstance(value, dict) else f";{quote(parameter['name'], safe='')}="
    return lead + (lead if explode else ",").join(escaped)


def _body_value(body: Body, arguments: Mapping[str, Json]) -> Json:
    if "flattened" in body:
        return {key: arguments[name] for name, key in body["flattened"].items() if name in arguments}
    return arguments.get("body", UNSET)


def _content(body: Body, value: Json) -> tuple[bytes, str]:
    if body["kind"] == "raw":
        return _raw(body["media_type"], value)
    if not isinstance(value, dict):
        raise ToolError("body is sent as a form, so it must be an object of the form's fields.")
    fields = [(name, item, body.get("fields", {}).get(name, {})) for name, item in value.items()]
    if body["kind"] == "multipart":
        return _multipart(body["media_type"], [part for field in fields for part in _parts(*field)])
    return urlencode([pair for field in fields for pair in _form_pairs(*field)]).encode(), body["media_type"]


def _raw(declared: str, value: Json) -> tuple[bytes, str]:
    _, content, own = _upload("body", value)
    media_type = (own or _BYTES) if "*" in declared else declared
    if not fnmatch(media_type.partition(";")[0].lower(), declared.partition(";")[0].lower()):
        raise ToolError(f"Give body as an object with a content_type that fits {declared}.")
    is_text = "text" in value if isinstance(value, dict) else not isinstance(value, bytes)
    if not (is_text and (charset := _CHARSET.search(media_type))):
        return content, media_type
    try:
        return content.decode().encode(charset[1]), media_type
    except (UnicodeError, LookupError):
        raise ToolError(f"body holds text that cannot be sent as {charset[1]}.") from None


def _form_pairs(name: str, value: Json, field: FormField) -> Pairs:
    if "item_style" in field and isinstance(value, list):
        value = [_joined(name, item, field["item_style"], explode=False) for item in value]
    if "json" in field.get("media_type", "") and "style" not in field and value is not None:
        return [(name, compact(value).decode())]
    return _pairs(name, value, field.get("style", "form"), field.get("explode", True))


_Part = tuple[str, tuple[str | None, bytes, str | None]]


def _parts(name: str, value: Json, field: FormField) -> Iterator[_Part]:
    declared = field.get("media_type")
    if field.get("upload"):
        for item in value if isinstance(value, list) else [] if value is None else [value]:
            filename, content, media_type = _upload(name, item)
            yield name, (filename or name, content, media_type or declared or _BYTES)
    elif "style" in field or "json" in (declared or ""):
        yield from ((key, (None, text.encode(), declared)) for key, text in _form_pairs(name, value, field))
    else:
        for item in value if isinstance(value, list) else [] if value is None else [value]:
            media_type = declared or ("application/json" if isinstance(item, dict | list) else None)
            yield name, (None, _text(item).encode(), media_type)


def _multipart(media_type: str, parts: list[_Part]) -> tuple[bytes, str]:
    import httpx

    # No content can hold its own digest, and equal calls make equal requests, which cassettes need.
    boundary = hashlib.sha256(repr(parts).encode()).hexdigest()[:40]
    headers = {"Content-Type": f"multipart/form-data; boundary={boundary}"}
    content = (
        httpx.Request("POST", "/", files=parts, headers=headers).read() or f"--{boundary}--\r\n".encode()
    )
    return content, f"{media_type.partition(';')[0]}; boundary={boundary}"


def _upload(name: str, value: Json) -> tuple[str | None, bytes, str | None]:
    """The file name, content and media type of a file that is given as text, bytes or an object."""
    if not isinstance(value, dict):
        return None, value if isinstance(value, bytes) else _text(value).encode(), None
    if ("text" in value) == ("base64" in value):
        raise ToolError(f"Give the content of {name} as either `text` or `base64`.")
    media_type = value.get("content_type")
    if media_type is not None and not _MEDIA_TYPE.fullmatch(media_type):
        raise ToolError(f"The content_type of {name} must be a media type, such as text/csv.")
    if "text" in value:
        return value.get("filename"), _text(value["text"]).encode(), media_type
    try:
        content = base64.b64decode("".join(value["base64"].split()), validate=True)
    except ValueError:
        raise ToolError(f"The base64 of {name} is not valid base64.") from None
    return value.get("filename"), content, media_type
