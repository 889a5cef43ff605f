"""The files of a generated folder. Of a document's text, only allowlisted names reach a module."""

import json
import re
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import jinja2

from .. import folders
from ..manifest.catalog import Catalog, ToolEntry
from .openapi.document import Node
from .schemas.keywords import types_of

MARK = '"""Written by `watchword generate`.'
"""How a generated module starts, so that only those are ever replaced or removed."""

_PYTHON_TYPES = {"string": "str", "integer": "int", "number": "float", "boolean": "bool"}
_PYTHON_TYPES |= {"object": "dict[str, Json]", "null": "None"}


class _Keyword(NamedTuple):
    """Not a dict, whose keys Jinja tries only after failing to find an attribute."""

    argument: str
    name: str
    annotation: str


def render_modules(tools: Sequence[ToolEntry]) -> dict[str, bytes]:
    """By file name: a module for each tag, and the package's `__init__.py`."""
    modules: dict[str, list[Node]] = {}
    for tool in sorted(tools, key=lambda tool: tool["function"]):
        module, _, function = tool["function"].partition(":")
        modules.setdefault(module, []).append(
            {"name": function, "tool": tool["name"], "keywords": _keywords(tool)}
        )
    files = {"__init__.py": _templates().get_template("package.py.jinja").render()}
    for module, functions in modules.items():
        signatures = " ".join(each.annotation for function in functions for each in function["keywords"])
        needed = {"UNSET": "UNSET", "Api": "", "Json": "Json", "Reply": "", "Unset": "Unset"}
        imports = [name for name, sign in needed.items() if sign in signatures]
        files[f"{module}.py"] = (
            _templates().get_template("module.py.jinja").render(imports=imports, functions=functions)
        )
    return {name: source.encode() for name, source in files.items()}


def render_catalog(catalog: Catalog, *, for_review: bool) -> bytes:
    """Indented when it will be committed, so that a change shows as a few lines."""
    indent, separators = (1, (",", ": ")) if for_review else (None, (",", ":"))
    written = json.dumps(catalog, ensure_ascii=False, indent=indent, separators=separators)
    return f"{written}\n".encode(errors="replace")


@cache
def _templates() -> jinja2.Environment:
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(folders.TEMPLATES / "tools"),
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters["repr"] = _literal
    return environment


def _literal(name: str) -> str:
    if not re.fullmatch(r"[A-Za-z0-9_.-]+", name):
        raise ValueError(f"{name!r} is not an allowlisted name")
    return f'"{name}"'


def _keywords(tool: ToolEntry) -> list[_Keyword]:
    schema = tool["input_schema"]
    required = schema.get("required", ())
    return [
        _Keyword(argument, keyword, _annotation(schema["properties"][argument], argument not in required))
        for argument, keyword in sorted(tool["parameters"].items(), key=lambda pair: pair[0] not in required)
    ]


def _annotation(schema: Node, optional: bool) -> str:
    choices = _choices(schema, nested=False)
    if optional and choices != ["Json"]:
        choices.insert(len(choices) - choices.count("None"), "Unset")
    return " | ".join(choices) + (" = UNSET" if optional else "")


def _choices(schema: Node, nested: bool) -> list[str]:
    branches = [schema] if "type" in schema else schema.get("anyOf", [schema])
    choices = []
    for branch in branches:
        for kind in types_of(branch) or ["any"]:
            if kind == "array" and not nested:
                items = _choices(branch["items"], nested=True)
                choices.append(f"list[{items[0] if len(items) == 1 else 'Json'}]")
            else:
                choices.append(_PYTHON_TYPES.get(kind, "Json"))
    choices = sorted(dict.fromkeys(choices), key=lambda choice: choice == "None")
    return ["Json"] if "Json" in choices or len(" | ".join(choices)) > 36 else choices
