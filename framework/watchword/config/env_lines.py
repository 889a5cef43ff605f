"""The lines of an env file: each a variable, or a fault that says how to mend it."""

import io
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dotenv.parser import Binding

_NAME = re.compile(r"[\w.-]+", re.ASCII)
_QUOTED_WINDOWS_PATH = re.compile(r'[^=]*=\s*"[A-Za-z]:\\')


@dataclass(frozen=True)
class EnvLine:
    name: str = ""
    value: str = ""
    fault: str = ""
    words: tuple[str, ...] = ()
    """The variables that a faulty line may be about."""


def env_lines(text: str, path: Path) -> Iterator[EnvLine]:
    """`${NAME}` is left as it is: expanding it would let a found file read the process's secrets."""
    from dotenv.parser import parse_stream

    # Files that were joined into one each bring their own byte-order mark.
    for binding in parse_stream(io.StringIO(text.replace("\n\ufeff", "\n"))):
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
    return ""
