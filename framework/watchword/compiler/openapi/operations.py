"""A document's operations, in one form whichever version it is written in."""

import re
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import quote

from ...manifest.rules import with_braces
from .bodies import SpecBody, read_body
from .document import (
    MAX_NAME,
    Document,
    Node,
    UnservableError,
    is_true,
    mapping,
    server_addresses,
    text,
    words,
)
from .parameters import PATH_PARAMETER, SpecParameter, declared_parameters, read_parameters
from .responses import SpecResponses, read_responses

METHODS = ("get", "head", "options", "post", "put", "patch", "delete", "trace")


@dataclass(frozen=True)
class SpecOperation:
    method: str
    path: str
    """As the document has it, without the base path."""
    base_path: str
    operation_id: str
    summary: str
    description: str
    shares_text: bool
    """Its summary and description are the path's, which speak of other methods too."""
    tags: tuple[str, ...]
    keywords: tuple[str, ...]
    deprecated: bool
    parameters: tuple[SpecParameter, ...]
    body: SpecBody | None
    responses: SpecResponses
    node: Node
    """The operation object itself, for its security and extensions."""

    @property
    def route(self) -> str:
        return f"{self.method} {self.path}"

    @cached_property
    def wire_path(self) -> str:
        """What follows the API's URL, and what rules match. It is percent-encoded, but for placeholders."""
        pieces = PATH_PARAMETER.split(re.sub("//+", "/", self.base_path + _without_query(self.path)))
        return "".join(
            f"{{{piece}}}" if index % 2 else quote(piece, safe="/%:@!$&'()*+,;=")
            for index, piece in enumerate(pieces)
        )


@dataclass(frozen=True)
class Skipped:
    """An operation that cannot be served."""

    method: str
    path: str
    reason: str

    def __str__(self) -> str:
        return f"{self.method} {self.path!r} is not served: {self.reason}"


def read_operations(document: Document) -> tuple[list[SpecOperation], list[Skipped]]:
    operations, skipped = [], []
    for path, stated in document.data["paths"].items():
        if path.startswith("x-"):
            continue
        try:
            item = mapping(document.resolve(stated))
        except UnservableError as error:
            skipped.append(Skipped("*", path, str(error)))
            continue
        for method in (key for key in item if key.lower() in METHODS):
            try:
                operations.append(_operation(document, method, path, item))
            except UnservableError as error:
                skipped.append(Skipped(method.upper(), path, str(error)))
    return operations, skipped


def _operation(document: Document, method: str, path: str, item: Node) -> SpecOperation:
    node = document.resolve(item[method])
    if not isinstance(node, dict):
        raise UnservableError("it is not an object")
    base_path = _base_path(document, item, node)
    if "{" in base_path:
        raise UnservableError(f"the base path {base_path!r} has a variable with no default")
    _check_path(path)
    _check_path(base_path + path)
    declared = declared_parameters(document, item, node)
    document.spend(1, "operations")
    summary, description = text(node.get("summary")), text(node.get("description"))
    return SpecOperation(
        method=method.upper(),
        path=path,
        base_path=base_path,
        operation_id=text(node.get("operationId"))[:MAX_NAME],
        summary=summary or text(item.get("summary")),
        description=description or text(item.get("description")),
        shares_text=not (summary or description) and sum(key.lower() in METHODS for key in item) > 1,
        tags=words(node.get("tags")),
        keywords=words(node.get("x-keywords")),
        deprecated=is_true(node.get("deprecated")),
        parameters=read_parameters(document, _without_query(path), declared),
        body=read_body(document, node, declared),
        responses=read_responses(document, node),
        node=node,
    )


def _without_query(path: str) -> str:
    return with_braces(re.split("[?#]", path)[0])


def _check_path(path: str) -> None:
    if PATH_PARAMETER.search(path.partition("?")[2]):
        raise UnservableError("its path has a placeholder after a question mark")
    fixed = PATH_PARAMETER.sub("x", re.split("[?#]", path)[0])
    if not path.startswith("/") or path.startswith("//"):
        raise UnservableError("a path must start with one slash")
    if {".", ".."} & set(fixed.lower().replace("%2e", ".").split("/")):
        raise UnservableError("its path has a segment of dots")
    if re.search(r"[{}\\]", fixed) or not path.isprintable():
        raise UnservableError("its path has a stray brace, a backslash or a control character")


def _base_path(document: Document, item: Node, node: Node) -> str:
    own = server_addresses(node) or server_addresses(item)
    if not own:
        return document.base_path
    hosts = {host for host, _ in server_addresses(document.data)}
    for host, base_path in own:
        if not host or not any(hosts) or host in hosts:
            return base_path
    raise UnservableError(f"it is served by another host, {own[0][0]!r}")
