"""An OpenAPI document: its version, its base path, and what its references point at."""

import posixpath
import re
from functools import cached_property
from pathlib import Path
from typing import Any, Literal
from urllib.parse import unquote

from ...errors import ConfigError
from .identifiers import anchored_schemas, descend, follow_identifiers
from .overlay import apply_overlay
from .reading import parse_values, read_text

Node = dict[str, Any]
Version = Literal["2.0", "3.0", "3.1"]

MAX_FILES = 2000
MAX_NAME = 256
MAX_SERVER_URL = 2000
_MAX_WORDS = 64
# References can make a small file stand for any amount. A real document of 14 MB uses a tenth of these.
_BUDGETS = {
    "operations": 20_000,
    "parameters": 400_000,
    "schema parts": 1_500_000,
    "bytes of tools": 128 * 2**20,
    "bytes of other files": 64 * 2**20,
}
_MAX_VARIABLE_DEPTH = 8
_VARIABLE = re.compile(r"\{([^{}]*)\}")
_SUFFIXES = (".json", ".yaml", ".yml")


class UnservableError(Exception):
    """One operation cannot become a tool. The others still can."""


def mapping(value: Any) -> Node:
    """An optional object of the document; empty when it is missing or something else."""
    return value if isinstance(value, dict) else {}


def sequence(value: Any) -> list[Any]:
    """An optional list of the document; empty when it is missing or something else."""
    return value if isinstance(value, list) else []


def text(value: Any) -> str:
    """Optional text of the document; empty when it is missing or something else."""
    return value.strip() if isinstance(value, str) else ""


def is_true(value: Any) -> bool:
    """A flag of the document, which authors also write as "true" or, as in YAML 1.1, as `yes`."""
    return value is True or text(value).lower() in ("true", "yes")


def words(value: Any) -> tuple[str, ...]:
    """A list of short texts of the document, such as tags. A lone text counts as a list of one."""
    return tuple(word[:MAX_NAME] for word in map(text, (sequence(value) or [value])[:_MAX_WORDS]) if word)


class Document:
    def __init__(self, path: Path, data: Any) -> None:
        self.path = path
        self.version = _version(path, data)
        self.data: Node = data
        if not isinstance(data.get("paths"), dict):
            raise ConfigError(f"{path}: has no `paths` object, so there is nothing to serve")
        self._files: dict[str, Any] = {"": data, path.name: data}
        self._targets: dict[str, Any] = {}
        self._anchors: dict[int, dict[str, Node]] = {}
        self._left = dict(_BUDGETS)

    @property
    def title(self) -> str:
        return text(mapping(self.data.get("info")).get("title"))

    @property
    def other_files(self) -> list[str]:
        """The files that references have led to so far, relative to the document's folder."""
        return sorted(self._files.keys() - {"", self.path.name})

    @property
    def named_schemas(self) -> dict[str, Any]:
        """Each reusable schema, by the reference that reaches it."""
        if self.version == "2.0":
            prefix, schemas = "#/definitions/", self.data.get("definitions")
        else:
            prefix = "#/components/schemas/"
            schemas = mapping(self.data.get("components")).get("schemas")
        return {prefix + name: schema for name, schema in mapping(schemas).items()}

    @cached_property
    def base_path(self) -> str:
        """What stands between the origin and an operation's path: "" or like "/api/v2"."""
        if self.version == "2.0":
            return _tidy(text(self.data.get("basePath")))
        try:
            return next((path for _, path in server_addresses(self.data)), "")
        except UnservableError as error:
            raise ConfigError(f"{self.path}: {error}") from None

    def spend(self, amount: int, unit: str) -> None:
        """Counts work against the limits on what one document may expand to."""
        self._left[unit] -= amount
        if self._left[unit] < 0:
            raise ConfigError(f"{self.path}: expands beyond the limit of {_BUDGETS[unit]:,} {unit}")

    def resolve(self, node: Any) -> Any:
        """Follow `$ref` until the thing itself. Keys beside a reference win over its target's."""
        seen: set[str] = set()
        while isinstance(node, dict) and isinstance(reference := node.get("$ref"), str):
            if reference in seen:
                raise UnservableError(f"$ref {reference!r} leads back to itself")
            seen.add(reference)
            self.spend(1, "schema parts")
            beside = {key: value for key, value in node.items() if key != "$ref"}
            node = self.target(reference)
            if beside and isinstance(node, dict):
                node = node | beside
        return node

    def target(self, reference: str) -> Any:
        """What one reference points at."""
        if reference not in self._targets:
            file, _, pointer = reference.partition("#")
            try:
                self._targets[reference] = self._point(self._file(file), unquote(pointer))
            except (LookupError, TypeError, ValueError):
                raise UnservableError(f"$ref {reference!r} points at nothing") from None
        return self._targets[reference]

    def _point(self, root: Any, pointer: str) -> Any:
        if not pointer or pointer.startswith("/"):
            return descend(root, pointer)
        if id(root) not in self._anchors:
            self._anchors[id(root)] = anchored_schemas(root)
        return self._anchors[id(root)][pointer]

    def _file(self, reference: str) -> Any:
        if _is_remote(reference):
            raise UnservableError(f"$ref to {reference!r}: only local files are read")
        name = posixpath.normpath(unquote(reference)) if reference else ""
        if name not in self._files:
            folder = self.path.parent.resolve()
            path = (folder / name).resolve()
            if not path.is_relative_to(folder) or path.suffix.lower() not in _SUFFIXES:
                raise UnservableError(
                    f"$ref to {name!r}: only JSON and YAML files within the document's folder are read"
                )
            if len(self._files) > MAX_FILES:
                raise ConfigError(f"{self.path}: refers to more than the limit of {MAX_FILES} files")
            source = ""
            try:
                source = read_text(path)
                self._files[name] = _rebased(parse_values(source, path), name, {})
            except ConfigError as error:
                self._files[name] = error
            self.spend(max(len(source), _written_size(self._files[name], {})), "bytes of other files")
        if isinstance(self._files[name], ConfigError):
            raise UnservableError(str(self._files[name]))
        return self._files[name]


def load_spec(path: Path, overlay: Path | None = None) -> Document:
    source = read_text(path)
    data = parse_values(source, path)
    document = Document(path, apply_overlay(overlay, data) if overlay else data)
    # Few documents have one, and searching the text costs far less than walking the values.
    if document.version == "3.1" and "$id" in source:
        follow_identifiers(document.data)
    return document


def server_addresses(node: Node) -> list[tuple[str, str]]:
    """The host and base path of each of a node's `servers`, with variables at their defaults."""
    addresses = []
    for server in map(mapping, sequence(node.get("servers"))):
        variables = mapping(server.get("variables"))
        url = _with_defaults(text(server.get("url")), variables)
        # A URL that starts with a bare host, or with a variable that stands for one. `v1.2` is no host.
        host = re.match(r"(?:[^/]*:)?//([^/]*)|(\{[^/]*|(?!v?\d+\.\d+(?:/|$))[^/.]+[.:][^/]+)", url)
        path = url[host.end() :] if host else url
        for name in _VARIABLE.findall(path):
            path = (
                path.replace(f"{{{name}}}", "") if mapping(variables.get(name)).get("default") == "" else path
            )
        addresses.append(((host[1] or host[2] or "") if host else "", _tidy(path)))
    return addresses


def _with_defaults(url: str, variables: Node) -> str:
    """A default may name another variable. An empty one is left for the caller, since it may be the host."""

    def default(found: re.Match[str]) -> str:
        value = mapping(variables.get(found[1])).get("default")
        return (
            str(value)[: MAX_SERVER_URL + 1]
            if isinstance(value, str | int | float) and value != ""
            else found[0]
        )

    for _ in range(_MAX_VARIABLE_DEPTH):
        if len(url) > MAX_SERVER_URL:
            break
        if (filled := _VARIABLE.sub(default, url)) == url:
            return url
        url = filled
    raise UnservableError(
        f"a server's variables name each other, or its URL is over {MAX_SERVER_URL:,} characters"
    )


def _tidy(base_path: str) -> str:
    segments = re.split("[?#]", base_path)[0].split("/")
    return "".join(f"/{segment}" for segment in segments if segment not in ("", ".", ".."))


def _version(path: Path, data: Any) -> Version:
    stated = str(mapping(data).get("openapi") or mapping(data).get("swagger") or "").strip()
    release = ".".join([*stated.split("."), "0"][:2])
    known: tuple[Version, ...] = ("2.0", "3.0", "3.1")
    for version in known:
        if release == version:
            return version
    found = f"states version {stated[:20]!r}" if stated else "has no `openapi` or `swagger` key"
    raise ConfigError(f"{path}: {found}; Swagger 2.0, OpenAPI 3.0 and 3.1 are understood")


def _is_remote(file: str) -> bool:
    return bool(re.match(r"//|[A-Za-z][\w+.-]*:", file))


def _rebased(node: Any, file: str, copies: dict[int, Any]) -> Any:
    """A copy of another file's content whose references read as if the main file made them.

    `copies` keeps a YAML alias one value, however often it is used.
    """
    if not isinstance(node, dict | list):
        return node
    if id(node) in copies:
        return copies[id(node)]
    if isinstance(node, list):
        return copies.setdefault(id(node), [_rebased(item, file, copies) for item in node])
    copy = copies[id(node)] = {key: _rebased(value, file, copies) for key, value in node.items()}
    if isinstance(copy.get("$ref"), str):
        copy["$ref"] = _rebase(copy["$ref"], file)
    if targets := mapping(mapping(copy.get("discriminator")).get("mapping")):
        rebased = {key: _rebase(to, file) if is_reference(text(to)) else to for key, to in targets.items()}
        copy["discriminator"] = copy["discriminator"] | {"mapping": rebased}
    return copy


def _written_size(node: Any, sizes: dict[int, int]) -> int:
    """About how many bytes it would take with each alias written out."""
    if not isinstance(node, dict | list):
        return len(node) + 4 if isinstance(node, str) else 4
    if id(node) not in sizes:
        children = (*node, *node.values()) if isinstance(node, dict) else node
        sizes[id(node)] = 4 + sum(_written_size(child, sizes) for child in children)
    return sizes[id(node)]


def is_reference(target: str) -> bool:
    """Whether a discriminator's target is a reference, and not the bare name of a schema."""
    return "#" in target or "/" in target or target.endswith(_SUFFIXES)


def _rebase(reference: str, file: str) -> str:
    other, _, pointer = reference.partition("#")
    if _is_remote(other):
        return reference
    return f"{posixpath.join(posixpath.dirname(file), other) if other else file}#{pointer}"
