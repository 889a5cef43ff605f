"""Read a JSON or YAML 1.2 file as JSON values, within limits."""

import gzip
import json
import re
import zlib
from pathlib import Path
from typing import Any

from ...errors import ConfigError
from ...files.small_files import decode_text
from ...files.syntax_hints import json_hint
from ...files.yaml_values import Limits, parse_yaml

MAX_BYTES = 64 * 2**20
MAX_DEPTH = 128
MAX_ALIASED_VALUES = 1_000_000

_LIMITS = Limits(MAX_DEPTH, MAX_ALIASED_VALUES, aliased_bytes=MAX_BYTES)
_JSON_START = re.compile(r'\s*\{\s*["}]')


def read_values(path: Path) -> Any:
    """The file's content. It may be gzipped."""
    return parse_values(read_text(path), path)


def parse_values(text: str, path: Path) -> Any:
    if ".json" in map(str.lower, path.suffixes[-2:]) or _JSON_START.match(text):
        return _parse_json(text, path)
    return parse_yaml(text, str(path), _LIMITS)


def read_text(path: Path) -> str:
    try:
        with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as file:
            content = bytearray()
            while len(content) <= MAX_BYTES and (piece := file.read(2**16)):
                content += piece
        if len(content) > MAX_BYTES:
            raise ConfigError(f"{path}: larger than the limit of {MAX_BYTES // 2**20} MB")
        return decode_text(bytes(content), str(path))
    except (OSError, EOFError, zlib.error) as error:
        reason = getattr(error, "strerror", None) or error
        raise ConfigError(f"{path}: cannot be read: {reason}") from None


def _parse_json(text: str, path: Path) -> Any:
    try:
        values = json.loads(text, parse_constant=str)
    except json.JSONDecodeError as error:
        advice = json_hint(text, error.pos)
        raise ConfigError(f"{path}:{error.lineno}:{error.colno}: not JSON: {error.msg}{advice}") from None
    except ValueError:
        raise ConfigError(f"{path}: holds a number that is too long to read") from None
    except RecursionError:
        raise ConfigError(f"{path}: {_LIMITS.too_deep}") from None
    if depth_of(values) > MAX_DEPTH:
        raise ConfigError(f"{path}: {_LIMITS.too_deep}")
    return values


def depth_of(values: Any) -> int:
    depth, level = 0, [values] if isinstance(values, dict | list) else []
    while level:
        depth += 1
        level = [
            child
            for parent in level
            for child in (parent.values() if type(parent) is dict else parent)
            if type(child) is dict or type(child) is list
        ]
    return depth
