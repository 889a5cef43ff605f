"""Writes variables into an env file that only its owner can read."""

import re
from collections.abc import Mapping
from pathlib import Path

from ..config.env_lines import bindings
from ..files.small_files import read_text
from .files import write_text

OWNER_ONLY = 0o600


def save_variables(
    path: Path, variables: Mapping[str, str], renamed: Mapping[str, str] | None = None
) -> None:
    """`renamed` maps old names to new ones among `variables`. Every other line stays as it is."""
    pieces, unwritten = [], dict(variables)
    for binding in bindings(read_text(path) if path.exists() else ""):
        name, text = (binding.key or "").upper(), binding.original.string
        if (new_name := (renamed or {}).get(name, name)) in variables:
            lead = text[: text.lower().index(name.lower())]
            text = lead + _line(new_name, variables[new_name], _comment(text, binding.value))
            unwritten.pop(new_name, None)
        pieces.append(text if text.endswith("\n") else f"{text}\n")
    pieces += [_line(name, value) for name, value in unwritten.items()]
    write_text(path, "".join(pieces), mode=OWNER_ONLY)


def _comment(line: str, value: str | None) -> str:
    """It starts at the first `#` that is no part of the value."""
    for mark in re.finditer(r"[ \t]+#", line):
        if [binding.value for binding in bindings(line[: mark.start()])] == [value]:
            return line[mark.start() :].rstrip()
    return ""


def _line(name: str, value: str, comment: str = "") -> str:
    # Docker reads such files too, and would take quotes as part of the value.
    if not re.fullmatch(r"[\w@%+=:,./-]*", value):
        value = "'" + re.sub(r"(['\\])", r"\\\1", value) + "'"
    return f"{name}={value}{comment}\n"
