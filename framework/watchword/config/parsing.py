"""Turns a setting's text into its value, or says what is wrong with it."""

import math
import re
import unicodedata
from collections.abc import Callable
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

from ..errors import ConfigError, did_you_mean
from ..files.small_files import read_text
from ..files.syntax_hints import CURLY_QUOTES
from ..manifest.types import SettingSpec

_BOOLEANS = dict.fromkeys(("true", "yes", "on", "1"), True) | dict.fromkeys(
    ("false", "no", "off", "0"), False
)


def parse_setting(text: str, declared: SettingSpec, label: str) -> Any:
    _refuse_wrapping(text, label)
    if declared.get("type") == "pem":
        return _pem(text, label)
    parse, wanted = _TYPES[declared.get("type", "text")]
    # A URL can carry a password too.
    shown = "its value" if declared.get("secret") or "@" in text else repr(text[:80])
    try:
        value = parse(text)
    except (ValueError, KeyError):
        raise ConfigError(f"{label} must be {wanted}; {shown} is not") from None
    if declared.get("secret") and (not text.isprintable() or set(CURLY_QUOTES) & set(text)):
        raise ConfigError(f"{label} holds a line break, a curly quote or an invisible character")
    if "pattern" in declared and not re.fullmatch(declared["pattern"], text):
        form = declared.get("help") or f"It must match {declared['pattern']}"
        raise ConfigError(f"{label} is not of the right form: {shown}. {form}")
    if "minimum" in declared and value < declared["minimum"]:
        raise ConfigError(f"{label} must be at least {declared['minimum']}; it is {value}")
    if "maximum" in declared and value > declared["maximum"]:
        raise ConfigError(f"{label} must be at most {declared['maximum']}; it is {value}")
    if choices := declared.get("choices"):
        if isinstance(value, list):
            return [choose(item, choices, label) for item in value]
        return choose(value, choices, label)
    return value


def _refuse_wrapping(text: str, label: str) -> None:
    """`set` in cmd.exe and Docker's env files keep quotes; text copied on Windows can carry hidden marks."""
    if len(text) > 1 and text[0] == text[-1] in "\"'":
        raise ConfigError(f"{label} has quotes as part of its value; remove them")
    if len(text) > 1 and text[0] in CURLY_QUOTES and text[-1] in CURLY_QUOTES:
        raise ConfigError(f"{label} is wrapped in curly quotes; remove them")
    # Within a value, some scripts need such marks.
    if hidden := next((end for end in text[:1] + text[-1:] if unicodedata.category(end) == "Cf"), None):
        raise ConfigError(f"{label} holds an invisible character (U+{ord(hidden):04X}); type it again")


def choose(text: str, choices: list[str], label: str) -> str:
    """The choice that `text` spells, in any letter case."""
    for choice in choices:
        if choice.casefold() == text.casefold():
            return choice
    advice = did_you_mean(text, choices) or f" The choices are: {', '.join(choices)}."
    raise ConfigError(f"{label} has the unknown value {text[:80]!r}.{advice}")


def _url(text: str) -> str:
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError
    if "@" in parts.netloc or re.search(r"[\s?#\\]", text):
        raise ValueError
    return parts.geturl().rstrip("/")


def is_pem(text: str) -> bool:
    return "-----BEGIN " in text


def _pem(text: str, label: str) -> str:
    """The PEM text, given as itself or by its file. No error quotes it, since it may be a damaged key."""
    if not is_pem(text):
        try:
            text = read_text(Path(text).expanduser())
        except (ConfigError, ValueError, RuntimeError):
            raise ConfigError(f"{label} is neither PEM text nor the path of a readable PEM file") from None
    if not (is_pem(text) and "-----END " in text):
        raise ConfigError(f"{label} must be in PEM format, from a -----BEGIN line to an -----END line")
    return "".join(f"{line.strip()}\n" for line in text.replace("\\n", "\n").strip().splitlines())


def _number(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise ValueError
    return number


_TYPES: dict[str, tuple[Callable[[str], Any], str]] = {
    "text": (str, "text"),
    "url": (_url, "a URL such as https://host, with no user or query"),
    "integer": (int, "a whole number"),
    "number": (_number, "a number"),
    "boolean": (lambda text: _BOOLEANS[text.lower()], "true or false"),
    "list": (lambda text: [item.strip() for item in text.split(",") if item.strip()], "a comma list"),
}
