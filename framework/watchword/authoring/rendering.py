"""Renders the authoring templates. Text from a document enters YAML and Python through a filter only."""

import json
import textwrap
from collections.abc import Mapping
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from ..values import Json

_WIDTH = 110
_PLAIN_WORDS = frozenset(("true", "false", "null", "yes", "no", "on", "off", "y", "n"))


def render(folder: Path, name: str, values: Mapping[str, object]) -> str:
    environment = Environment(
        loader=FileSystemLoader(folder),
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
    )
    environment.filters |= {
        "yaml": as_yaml,
        "item": as_yaml_item,
        "python": _as_python,
        "comment": _as_comment,
    }
    return environment.get_template(f"{name}.j2").render(values)


def as_yaml(value: Json) -> str:
    """A value on one line, so that it is as safe in a comment as outside one."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{as_yaml(key)}: {as_yaml(item)}" for key, item in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(as_yaml, value)) + "]"
    if not isinstance(value, str):
        return json.dumps(value)
    if value.isascii() and value.isidentifier() and value[0] != "_" and value.lower() not in _PLAIN_WORDS:
        return value
    return json.dumps(value, ensure_ascii=not value.isprintable())


def as_yaml_item(rule: Mapping[str, Json], indent: int) -> str:
    """A rule as an item of a list: on one line if it fits, and else with a line for each key and path."""
    margin = " " * indent
    if len(line := f"{margin}- {as_yaml(rule)}") <= _WIDTH:
        return line
    lines = []
    for key, value in rule.items():
        if isinstance(value, list) and (key == "path" or len(as_yaml(value)) > _WIDTH - 20):
            lines += [f"{key}:", *(f"  - {as_yaml(item)}" for item in value)]
        else:
            lines.append(f"{key}: {as_yaml(value)}")
    return f"{margin}- " + f"\n{margin}  ".join(lines)


def _as_python(text: str) -> str:
    return repr(text) if '"' in text or "'" in text else f'"{repr(text)[1:-1]}"'


def _as_comment(text: str) -> str:
    return textwrap.fill(text, _WIDTH, initial_indent="# ", subsequent_indent="# ", break_on_hyphens=False)
