"""An OpenAPI document: its version, its base path, and what its references point at."""

import posixpath
import re
from pathlib import Path
from typing import Any, Literal
from urllib.parse import unquote

from ...errors import ConfigError
from .identifiers import anchors, descend, follow_identifiers
from .overlay import apply_overlay
from .reading import parse_values, read_text, read_values

Node = dict[str, Any]
Version = Literal["2.0", "3.0", "3.1"]

MAX_FILES = 2000
MAX_NAME = 256
_MAX_WORDS = 64
# References can make a small file stand for any amount. A real document of 14 MB uses a tenth of these.
_BUDGETS = {
    "operations": 20_000,
    "parameters": 400_000,
    "schema parts": 1_500_000,
    "bytes of tools": 128 * 2**20,
}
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

    @property
    def base_path(self) -> str:
        """What stands between the origin and an operation's path: "" or like "/api/v2"."""
        if self.version == "2.0":
            return _tidy(text(self.data.get("basePath")))
        return next((path for _, path in server_addresses(self.data)), "")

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
                self._targets[reference] = _point(self._file(file), unquote(pointer))
            except (LookupError, TypeError, ValueError):
                raise UnservableError(f"$ref {reference!r} points at nothing") from None
        return self._targets[reference]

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
            try:
                self._files[name] = _rebased(read_values(path), name)
            except ConfigError as error:
                self._files[name] = error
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
        url = text(server.get("url"))
        defaults = {
            f"{{{name}}}": mapping(v).get("default") for name, v in mapping(server.get("variables")).items()
        }
        for placeholder, default in defaults.items():
            if default not in (None, ""):
                url = url.replace(placeholder, str(default))
        # A URL that starts with a bare host, or with a variable that stands for one. `v1.2` is no host.
        host = re.match(r"(?:[^/]*:)?//([^/]*)|(\{[^/]*|(?!v?\d+\.\d+(?:/|$))[^/.]+[.:][^/]+)", url)
        path = url[host.end() :] if host else url
        for placeholder in (each for each in defaults if defaults[each] == ""):
            path = path.replace(placeholder, "")
        addresses.append(((host[1] or host[2] or "") if host else "", _tidy(path)))
    return addresses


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


def _point(root: Any, pointer: str) -> Any:
    return _anchored(root, pointer) if pointer and not pointer.startswith("/") else descend(root, pointer)


def _anchored(root: Any, anchor: str) -> Node:
    pending = [root]
    while pending:
        node = pending.pop()
        if anchor in anchors(mapping(node)):
            return mapping(node)
        pending += mapping(node).values() or sequence(node)
    raise LookupError(anchor)


def _rebased(node: Any, file: str) -> Any:
    """A copy of another file's content whose references read as if the main file made them."""
    if isinstance(node, list):
        return [_rebased(item, file) for item in node]
    if not isinstance(node, dict):
        return node
    copy = {key: _rebased(value, file) for key, value in node.items()}
    if isinstance(copy.get("$ref"), str):
        copy["$ref"] = _rebase(copy["$ref"], file)
    targets = mapping(mapping(copy.get("discriminator")).get("mapping"))
    for value, target in targets.items():
        if is_reference(text(target)):
            targets[value] = _rebase(target, file)
    return copy


def is_reference(target: str) -> bool:
    """Whether a discriminator's target is a reference, and not the bare name of a schema."""
    return "#" in target or "/" in target or target.endswith(_SUFFIXES)


def _rebase(reference: str, file: str) -> str:
    other, _, pointer = reference.partition("#")
    if _is_remote(other):
        return reference
    return f"{posixpath.join(posixpath.dirname(file), other) if other else file}#{pointer}"
