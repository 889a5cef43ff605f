"""Reads the text and JSON files that people save. All of Watchword turns such bytes into text here."""

import codecs
import json
from pathlib import Path

from ..errors import ConfigError
from ..values import Json
from .syntax_hints import NO_BREAK_SPACE, json_hint

MAX_BYTES = 1_000_000
_PIECE_BYTES = 65_536


def read_bytes(path: Path, max_bytes: int = MAX_BYTES, *, source: str = "") -> bytes:
    """Stops at the limit, since a device or a pipe has no size to check first.

    An error starts with `source`, or else with the path.
    """
    content = bytearray()
    try:
        # In pieces, since one read reserves the whole limit, and some files are read for every call.
        with path.open("rb", buffering=0) as file:
            while len(content) <= max_bytes and (piece := file.read(_PIECE_BYTES)):
                content += piece
    except OSError as error:
        raise ConfigError(f"{source or path}: {error.strerror}") from None
    if len(content) > max_bytes:
        raise ConfigError(f"{source or path}: larger than the limit of {max_bytes:,} bytes")
    return bytes(content)


def without_bom(content: bytes) -> bytes:
    """Windows programs start a file with a byte-order mark, and files that were joined each keep theirs."""
    return content.removeprefix(codecs.BOM_UTF8).replace(b"\n" + codecs.BOM_UTF8, b"\n")


def decode_text(content: bytes, source: str, *, errors: str = "strict") -> str:
    """UTF-8, with every line ending as `\\n`. `source` names the file in an error."""
    try:
        return without_bom(content).decode(errors=errors).replace("\r\n", "\n").replace("\r", "\n")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        raise ConfigError(f"{source}:{line}: not UTF-8 text; save it as UTF-8") from None


def read_text(path: Path, max_bytes: int = MAX_BYTES, *, errors: str = "strict") -> str:
    """A small UTF-8 file that a person saved."""
    return decode_text(read_bytes(path, max_bytes), str(path), errors=errors)


def read_json(path: Path) -> Json:
    """A small JSON file that a person typed, or pasted from a web page."""
    text = read_text(path).replace(NO_BREAK_SPACE, " ")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        advice = json_hint(text, error.pos)
        raise ConfigError(f"{path}:{error.lineno}: not JSON: {error.msg}{advice}") from None
    except (ValueError, RecursionError):
        raise ConfigError(f"{path}: nested too deeply, or holds a number that is too long") from None
