"""Sets one member of a JSON settings file, and leaves every other character, comments too, as it was."""

import json
import re

from ..errors import ConfigError
from ..values import Json

# A string or comment that is never closed runs to the end, so that no search starts again within it.
_STRING = r'("(?:[^"\\]|\\[\s\S])*+"?)'
_COMMENT = re.compile(rf"{_STRING}|//[^\n]*|/\*[\s\S]*?\*/|(/\*[\s\S]*)")
_TRAILING_COMMA = re.compile(rf"{_STRING}|,(?=\s*[}}\]])")
_KEY = re.compile(rf"[\s,]*{_STRING}\s*:\s*")


def with_member(text: str, section: str, name: str, value: Json, *, source: str) -> str:
    if not _blanked(text).strip():
        text = f"{text.strip()}\n{{}}\n".lstrip()
    plain = _blanked(text)
    top = plain.find("{")
    if isinstance(_settings(plain, section, source).get(section), dict):
        return _put(text, plain, _members(plain, top)[section].start, name, value, indent="    ")
    return _put(text, plain, top, section, {name: value}, indent="  ")


def member(text: str, section: str, name: str, *, source: str) -> Json:
    """None when the file has no such member."""
    plain = _blanked(text) if _blanked(text).strip() else "{}"
    return (_settings(plain, section, source).get(section) or {}).get(name)


def with_fields(text: str, section: str, name: str, fields: dict[str, Json]) -> str:
    """Sets some fields of a member that `member` has shown to be an object."""
    for key, value in fields.items():
        plain = _blanked(text)
        brace = _members(plain, _members(plain, plain.index("{"))[section].start)[name].start
        text = _put(text, plain, brace, key, value, indent="      ")
    return text


def _settings(plain: str, section: str, source: str) -> dict[str, Json]:
    try:
        settings = json.loads(plain)
    except json.JSONDecodeError as error:
        raise ConfigError(
            f"{source}:{error.lineno}: not JSON ({error.msg}), so it is left as it is"
        ) from None
    except (ValueError, RecursionError):
        raise ConfigError(
            f"{source} is left as it is: it nests too deeply or has too long a number"
        ) from None
    if not isinstance(settings, dict) or not isinstance(settings.get(section) or {}, dict):
        raise ConfigError(f"{source} is left as it is: the file and its {section!r} must be JSON objects")
    return settings


def _blanked(text: str) -> str:
    """Strict JSON with everything in the same place: comments and trailing commas become spaces."""
    for extra in (_COMMENT, _TRAILING_COMMA):
        text = extra.sub(lambda match: match[0] if match.lastindex else re.sub(".", " ", match[0]), text)
    return text


def _members(plain: str, brace: int) -> dict[str, slice]:
    """The position of each value in the object that opens at `brace`."""
    places, position = {}, brace + 1
    while key := _KEY.match(plain, position):
        _, position = json.JSONDecoder().raw_decode(plain, key.end())
        places[json.loads(key[1])] = slice(key.end(), position)
    return places


def _put(text: str, plain: str, brace: int, key: str, value: Json, indent: str) -> str:
    written, members = json.dumps(value, indent=2).replace("\n", f"\n{indent}"), _members(plain, brace)
    if place := members.get(key):
        return text[: place.start] + written + text[place.stop :]
    ending = "," if members else f"\n{indent[2:]}"
    return f"{text[: brace + 1]}\n{indent}{json.dumps(key)}: {written}{ending}{text[brace + 1 :]}"
