"""The reference pages and `.env.example`, rendered from the catalogs, the schema and the variables."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from .. import folders
from ..config.variables import BARE_SPEC_VARIABLES, VARIABLES
from ..manifest.catalog import Catalog, ToolEntry, read_current_catalog
from ..manifest.loading import SCHEMA_FILE
from ..manifest.rules import listed, variable_prefix
from ..values import Json
from .rendering import render

_PAGES = {
    "docs/reference/tools.md": "tools.md",
    "docs/reference/settings.md": "settings.md",
    "docs/reference/manifest.md": "manifest.md",
    ".env.example": "env.example",
}


@dataclass(frozen=True)
class Key:
    name: str
    kind: str
    required: bool
    description: str


def reference_files(vendors: Mapping[str, Path]) -> dict[str, str]:
    """Each file's text, by its path from a project's top."""
    values = {
        "vendors": [_vendor(read_current_catalog(folder)) for _, folder in sorted(vendors.items())],
        "variables": [_variable(declared | {"env": [name]}) for name, declared in VARIABLES.items()],
        "bare": [_variable(declared | {"env": [name]}) for name, declared in BARE_SPEC_VARIABLES.items()],
        "sections": _sections(json.loads(SCHEMA_FILE.read_bytes())),
        "cell": _cell,
    }
    return {path: render(folders.TEMPLATES / "docs", name, values) for path, name in _PAGES.items()}


def _cell(text: object) -> str:
    """Text as one table cell, in which only `code` keeps its meaning."""
    parts = re.split("(`[^`]+`)", " ".join(str(text).split()))
    plain = (part if index % 2 else re.sub(r"([\\`<\[*])", r"\\\1", part) for index, part in enumerate(parts))
    return "".join(plain).replace("|", "\\|")


def _vendor(catalog: Catalog) -> Json:
    manifest = catalog["manifest"]
    groups: dict[str, list[Json]] = {}
    for entry in sorted(catalog["tools"], key=lambda entry: entry["name"]):
        groups.setdefault(next(iter(entry["tags"]), "Other"), []).append(_tool(entry))
    return {
        "name": manifest["name"],
        "title": " ".join(manifest.get("title", manifest["name"]).split()),
        "prefix": variable_prefix(manifest),
        "has_spec": "spec" in manifest,
        "count": len(catalog["tools"]),
        "featured": manifest.get("featured", []),
        "groups": sorted(groups.items(), key=lambda group: group[0].casefold()),
        "variables": [_variable(each) for each in manifest.get("settings", {}).values() if "env" in each],
    }


def _tool(entry: ToolEntry) -> Json:
    return {
        "name": entry["name"],
        "tier": entry["tier"] + (f" to {entry['max_tier']}" if entry["max_tier"] != entry["tier"] else ""),
        "summary": re.split(r"(?<=[.!?])\s+(?=[A-Z`])|\n", entry["description"], maxsplit=1)[0],
        "required": entry["input_schema"].get("required", []),
    }


def _variable(declared: Json) -> Json:
    name, *others = declared["env"]
    choices = declared.get("choices")
    sentences = [declared.get("help", "")]
    if choices:
        sentences.append(f"{'Any' if declared.get('type') == 'list' else 'One'} of {_codes(choices)}.")
    if others:
        sentences.append(f"Also read from {_codes(others)}.")
    defaults = (json.dumps(v) if isinstance(v, bool) else str(v) for v in listed(declared.get("default")))
    return {
        "name": name,
        "default": ",".join(defaults),
        "secret": declared.get("secret", False),
        "help": " ".join(" ".join(sentences).split()),
    }


def _codes(values: list[Json]) -> str:
    return ", ".join(f"`{value}`" for value in values)


def _sections(schema: Json) -> list[Json]:
    """The top level, then each kind of object in the order that a reader meets it."""
    sections, waiting = {}, [("manifest", schema)]
    for title, node in waiting:
        if title not in sections:
            keys = list(_keys(schema, node, title, waiting))
            sections[title] = {"title": title, "description": node.get("description", ""), "keys": keys}
            sections[title]["needs"] = list(_needs(node))
    return list(sections.values())


def _keys(root: Json, node: Json, title: str, found: list[tuple[str, Json]]) -> Iterator[Key]:
    for name, child in node["properties"].items():
        description = child.get("description") or _target(root, child).get("description", "")
        kind = _kind(root, child, name if title == "manifest" else f"{title}_{name}", found)
        yield Key(name, kind, name in node.get("required", ()), description)


def _target(root: Json, node: Json) -> Json:
    return root["$defs"][node["$ref"].rpartition("/")[2]] if "$ref" in node else node


def _kind(root: Json, node: Json, title: str, found: list[tuple[str, Json]]) -> str:
    if "$ref" in node:
        title, node = node["$ref"].rpartition("/")[2], _target(root, node)
    if title in ("value", "function"):
        return f"[{title}](#conventions)"
    if "properties" in node:
        found.append((title, node))
        return f"[{title}](#{title})"
    if "enum" in node or "const" in node:
        return _codes(node.get("enum") or [node["const"]])
    if "else" in node:
        return f"{_kind(root, node['else'], title, found)}, or a list"
    if node.get("type") == "array":
        return f"list of {_kind(root, node.get('items', {}), title, found)}"
    if isinstance(node.get("additionalProperties"), dict):
        return f"map of {_kind(root, node['additionalProperties'], title, found)}"
    kinds = {"string": "text", "array": "list"}
    return " or ".join(kinds.get(kind) or kind for kind in listed(node.get("type"))) or "any"


def _needs(node: Json) -> Iterator[str]:
    """The keys that each `type` requires."""
    for condition in node.get("allOf", ()):
        if kind := condition["if"]["properties"].get("type", {}).get("const"):
            yield f"`{kind}` needs {_codes(condition['then']['required'])}."
