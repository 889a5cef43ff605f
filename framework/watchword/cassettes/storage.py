"""Reads and writes a cassette's file."""

import io
from pathlib import Path

from jsonschema import Draft202012Validator
from ruamel.yaml import YAML
from ruamel.yaml.error import YAMLError

from ..errors import ConfigError
from ..files.atomic import replace_file
from ..files.small_files import read_text
from ..values import Json

FORMAT = 1
MAX_BYTES = 100_000_000


def _object(optional: Json = None, **required: Json) -> Json:
    return {"type": "object", "properties": required | (optional or {}), "required": list(required)}


_TEXT = {"type": "string"}
_HEADERS = {
    "type": "object",
    "propertyNames": _TEXT,
    "additionalProperties": {"type": "array", "items": _TEXT, "minItems": 1},
}
# Text, nothing, or bytes, for which JSON Schema has no type.
_BODY = {"not": {"type": ["object", "array", "number", "boolean"]}}
_REQUEST = _object(method=_TEXT, uri=_TEXT, body=_BODY, headers=_HEADERS) | {"additionalProperties": False}
_RESPONSE = _object(
    status=_object(code={"type": "integer"}, message={"type": ["string", "null"], "pattern": "^[ -~]*$"}),
    headers=_HEADERS,
    body=_object(string={"allOf": [_BODY, {"not": {"type": "null"}}]}),
)
_CALL = _object(tool=_TEXT, arguments={"type": "object"}, pages={"type": "integer"}, rows={"type": "array"})
_CASSETTE = _object(
    {"calls": {"type": "array", "items": _CALL}},
    vendor=_TEXT,
    recorded_from=_TEXT,
    variables={"type": "object", "propertyNames": _TEXT, "additionalProperties": _TEXT},
    interactions={"type": "array", "items": _object(request=_REQUEST, response=_RESPONSE)},
)


def read_cassette(path: Path) -> Json:
    if not path.exists():
        raise ConfigError(f"{path}: there is no such cassette. Record it with `pytest --record-cassettes`.")
    text = read_text(path, MAX_BYTES)
    try:
        document = _yaml().load(text)
        if not isinstance(document, dict) or document.get("version") != FORMAT:
            raise ConfigError(f"{path} is not a cassette of this version of Watchword. Record it again.")
        fault = next(Draft202012Validator(_CASSETTE).iter_errors(document), None)
    except RecursionError:
        raise damaged(path, "it is nested too deeply") from None
    except (YAMLError, ValueError, TypeError, KeyError) as error:
        raise damaged(path, " ".join(str(error).split())[:300]) from None
    if fault:
        place = ".".join(map(str, fault.absolute_path)) or "the file"
        problem = fault.message if fault.validator == "required" else "the value is of the wrong kind"
        raise damaged(path, f"in {place}, {problem}")
    return document


def damaged(path: Path, reason: str) -> ConfigError:
    return ConfigError(f"{path} is damaged: {reason}. Restore it, or record it again.")


def write_cassette(path: Path, document: Json) -> None:
    """If this fails, an earlier cassette at the path stays as it was."""
    _yaml().dump({"version": FORMAT, **document}, content := io.BytesIO())
    if content.tell() > MAX_BYTES:
        raise ConfigError(f"{path} would be over the limit of {MAX_BYTES:,} bytes. Record fewer rows.")
    path.parent.mkdir(parents=True, exist_ok=True)
    replace_file(path, content.getvalue(), private=False)


def _yaml() -> YAML:
    # The framework's own YAML reader gives JSON values only, and a binary reply is `!!binary`.
    yaml = YAML(typ="safe", pure=True)
    yaml.default_flow_style, yaml.width, yaml.sort_base_mapping_type_on_output = False, 110, False  # type: ignore[assignment]
    return yaml
