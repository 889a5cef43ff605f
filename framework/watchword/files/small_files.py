"""Reads the small text and JSON files that people save."""

import json
from pathlib import Path

from ..errors import ConfigError
from ..values import Json
from .syntax_hints import NO_BREAK_SPACE, json_slip

MAX_BYTES = 1_000_000


def read_text(path: Path, max_bytes: int = MAX_BYTES, *, errors: str = "strict") -> str:
    """A small UTF-8 file that a person saved."""
    try:
        if path.stat().st_size > max_bytes:
            raise ConfigError(f"{path}: larger than the limit of {max_bytes:,} bytes")
        return path.read_text(encoding="utf-8-sig", errors=errors)
    except OSError as error:
        raise ConfigError(f"{path}: {error.strerror}") from None
    except UnicodeDecodeError:
        raise ConfigError(f"{path}: not UTF-8 text; save it as UTF-8") from None


def read_json(path: Path) -> Json:
    """A small JSON file that a person typed, or pasted from a web page."""
    text = read_text(path).replace(NO_BREAK_SPACE, " ")
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        advice = json_slip(text, error.pos)
        raise ConfigError(f"{path}:{error.lineno}: not JSON: {error.msg}{advice}") from None
    except (ValueError, RecursionError):
        raise ConfigError(f"{path}: nested too deeply, or holds a number that is too long") from None
