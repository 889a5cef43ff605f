"""Splits an env file into variables, and says how to correct each line that is not one."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dotenv.parser import Binding

MAX_SPACES_IN_A_VALUE = 63

_TOO_MANY_SPACES = re.compile(rf"([^\S\n]{{{MAX_SPACES_IN_A_VALUE + 1}}})[^\S\n]*")
_NAME = re.compile(r"[\w.-]+", re.ASCII)
_QUOTED_WINDOWS_PATH = re.compile(r'[^=]*=\s*"[A-Za-z]:\\')


@dataclass(frozen=True)
class EnvLine:
    name: str = ""
    value: str = ""
    fault: str = ""
    words: tuple[str, ...] = ()
    """The variables that a faulty line may be about."""


def bindings(text: str) -> "Iterator[Binding]":
    """python-dotenv takes quadratic time over a run of spaces, so long runs are shortened first."""
    from dotenv.parser import parse_stream

    return parse_stream(io.StringIO(_TOO_MANY_SPACES.sub(r"\1", text)))


def env_lines(text: str, path: Path) -> Iterator[EnvLine]:
    """`${NAME}` is left as it is: expanding it would let a found file read the process's secrets."""
    for binding in bindings(text):
        written = binding.original.string
        if problem := _problem(binding):
            number = binding.original.line + written.removesuffix(written.lstrip()).count("\n")
            words = re.findall(r"\w+", written.replace("\0", "").upper(), re.ASCII)
            yield EnvLine(fault=f"{path}:{number}: {problem}", words=tuple(words))
        elif binding.key:
            yield EnvLine(binding.key.upper(), binding.value or "")


def _problem(binding: "Binding") -> str:
    written, value = binding.original.string, binding.value or ""
    # `>>` in Windows PowerShell appends UTF-16, whose NULs are valid UTF-8.
    if "\0" in written or "\ufffd" in f"{binding.key}{value}":
        return "not UTF-8 text; save it as UTF-8"
    if _QUOTED_WINDOWS_PATH.match(written) and (binding.error or not value.isprintable()):
        return "write a Windows path without double quotes, in which a backslash starts an escape"
    if binding.error or (binding.key and (binding.value is None or not _NAME.fullmatch(binding.key))):
        return "not of the form NAME=value"
    if _TOO_MANY_SPACES.search(value):
        return f"the value has more than {MAX_SPACES_IN_A_VALUE} spaces in a row, which is the limit"
    return ""
