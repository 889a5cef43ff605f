"""Removes known secrets, by value, from anything that leaves the process."""

import html.entities
import json
import re
from collections import deque
from collections.abc import Iterable
from functools import cached_property, lru_cache
from urllib.parse import quote

from .fairness.workers import pausing
from .values import MASK, Json

MIN_LENGTH = 8
"""A shorter value would match ordinary words, and no real credential is so short."""

_LONGEST_PATTERN = 8192
_QUICKLY_SEARCHED = 10_000
_ESCAPE = r"\\{1,8}"
"""Text that is quoted within quoted text doubles its backslashes each time."""
_SHORT_ESCAPES = {"\n": "n", "\r": "r", "\t": "t", "\b": "b", "\f": "f"}


class _Secret:
    def __init__(self, value: str) -> None:
        self.value = value
        # Encoders differ in which characters they escape, but none escapes ASCII letters or digits.
        self.core: str = max(re.findall("[A-Za-z0-9]*", value), key=len)
        self.core_bytes = self.core.encode()

    @cached_property
    def pattern(self) -> re.Pattern[str]:
        """Matches the secret however JSON, a URL, HTML or a log line spells it."""
        if len(self.value) > _LONGEST_PATTERN:
            spellings = (self.value, json.dumps(self.value)[1:-1], quote(self.value, "", errors="replace"))
            return re.compile("|".join(map(re.escape, spellings)))
        pattern = re.sub(r"\\+|[^A-Za-z0-9]", lambda found: _spellings(found[0]), self.value)
        if len(self.value) < MIN_LENGTH:
            # Only as a word of its own, or after an escape such as `%3D` or `\n`.
            pattern = rf"(?:(?<![A-Za-z0-9])|(?<=%..)|(?<=\\[nrt])){pattern}(?![A-Za-z0-9])"
        return re.compile(pattern)


@lru_cache(maxsize=1024)
def _spellings(character: str) -> str:
    if character[0] == "\\":
        return rf"(?:\\u005[cC]|\\|%5[cC]|&#92;){{{len(character)},{8 * len(character)}}}"
    code = ord(character)
    utf8, utf16 = (character.encode(name, "surrogatepass") for name in ("utf-8", "utf-16-be"))
    escapes = [
        "".join(f"{_ESCAPE}u{unit}" for unit in utf16.hex(" ", 2).split()),
        "".join(f"{_ESCAPE}x{byte:02x}" for byte in utf8),
        f"{_ESCAPE}x{code:02x}",
        "".join(f"%(?:25)?{byte:02x}" for byte in utf8),
        f"&#0*{code};",
        f"&#x0*{code:x};",
        *(f"&{name}" for name, text in html.entities.html5.items() if text == character and name[-1] == ";"),
    ]
    # A server that takes UTF-8 for Latin-1 quotes each byte as a character.
    misread = "".join(rf"(?:\x{byte:02x}|{_ESCAPE}u00{byte:02x})" for byte in utf8)
    escapes += [misread, "\ufffd"] if len(utf8) > 1 else []
    escapes += [_ESCAPE + _SHORT_ESCAPES[character]] if character in _SHORT_ESCAPES else []
    escapes += [r"\+"] if character == " " else []
    return rf"(?:(?i:{'|'.join(escapes)})|\\{{0,8}}{re.escape(character)})"


class Scrubber:
    def __init__(self, secrets: Iterable[str] = ()) -> None:
        self._lasting: dict[str, _Secret] = {}
        # Tokens are renewed for as long as the server runs, so only the recent ones are kept.
        self._tokens: deque[_Secret] = deque()
        self.add(*secrets)

    def add(self, *secrets: str) -> None:
        self._lasting |= {secret: _Secret(secret) for secret in secrets if len(secret) >= MIN_LENGTH}
        self._sort()

    def add_token(self, token: str) -> None:
        if len(token) >= MIN_LENGTH:
            self._tokens.append(_Secret(token))
            # Each tenant has a lasting secret, and its tokens must not be pushed out by the others'.
            if len(self._tokens) > 64 + 4 * len(self._lasting):
                self._tokens.popleft()
            self._sort()

    def also_hiding(self, *secrets: str) -> "Scrubber":
        """A copy for one call. It hides short secrets too, since people choose short passwords."""
        copy = Scrubber()
        copy._tokens = self._tokens.copy()
        copy._lasting = {secret: _Secret(secret) for secret in secrets if len(secret.strip()) > 2}
        copy._lasting |= self._lasting
        copy._sort()
        return copy

    def _sort(self) -> None:
        """The longest first, since one secret may hold another."""
        self._secrets = sorted((*self._lasting.values(), *self._tokens), key=lambda each: -len(each.value))

    def may_occur_in(self, content: bytes) -> bool:
        secrets = pausing(self._secrets) if len(content) > _QUICKLY_SEARCHED else self._secrets
        return any(secret.core_bytes in content for secret in secrets)

    def occurs_in(self, content: bytes) -> bool:
        return self.may_occur_in(content) and self.text(text := content.decode("latin-1")) != text

    def text(self, text: str) -> str:
        for secret in self._secrets:
            if secret.core in text:
                text = secret.pattern.sub(MASK, text)
        return text

    def value(self, value: Json) -> Json:
        if isinstance(value, str):
            return self.text(value)
        if isinstance(value, list):
            return [self.value(item) for item in pausing(value)]
        if isinstance(value, dict):
            return {self.value(key): self.value(item) for key, item in value.items()}
        return value
