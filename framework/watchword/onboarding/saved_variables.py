"""Writes variables into an env file that only its owner can read."""

import os
import re
import sys
from collections.abc import Collection, Mapping
from pathlib import Path

from ..config.env_lines import bindings
from ..config.environment import read_env_file
from ..errors import ConfigError
from ..files.small_files import read_text
from .files import one_setup_at_a_time, write_text

OWNER_ONLY = 0o600
OWNER_AND_GROUP = 0o640


def saved_variables(path: Path) -> dict[str, str]:
    return read_env_file(path) if path.exists() else {}


def save_variables(
    path: Path,
    variables: Mapping[str, str],
    before: Mapping[str, str],
    renamed: Mapping[str, str] | None = None,
    removed: Collection[str] = (),
) -> None:
    """Sets `variables`, drops those `removed`, and keeps every other line.

    `before` is what the file held when the questions began. `renamed` maps old names to ones in `variables`.
    """
    with one_setup_at_a_time():
        if saved_variables(path) != before:
            raise ConfigError(f"Nothing was saved: {path} changed while you were answering. Run this again.")
        text = _edited(read_text(path) if path.exists() else "", variables, renamed or {}, removed)
        write_text(path, text, None if is_a_services(path) else OWNER_ONLY)


def is_a_services(path: Path) -> bool:
    """The installer lets the service's group read its file, and the service must still be able to."""
    if sys.platform == "win32" or not path.exists():
        return False
    status = path.stat()
    return status.st_mode & 0o777 == OWNER_AND_GROUP and status.st_gid != os.getegid()


def _edited(
    content: str, variables: Mapping[str, str], renamed: Mapping[str, str], removed: Collection[str]
) -> str:
    pieces, unwritten = [], dict(variables)
    for binding in bindings(content):
        name, text = (binding.key or "").upper(), binding.original.string
        if name in removed:
            continue
        if (new_name := renamed.get(name, name)) in variables:
            lead = text[: text.lower().index(name.lower())]
            text = lead + _line(new_name, variables[new_name], _comment(text, binding.value))
            unwritten.pop(new_name, None)
        pieces.append(text if text.endswith("\n") else f"{text}\n")
    return "".join(pieces + [_line(name, value) for name, value in unwritten.items()])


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
