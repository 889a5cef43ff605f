"""Arguments and requests as the audit trail keeps them: without their secrets."""

import hashlib
import json
import re
import zlib
from contextlib import suppress
from urllib.parse import parse_qsl

from ...fairness.workers import pause
from ...manifest.rules import listed
from ...scrubbing import Scrubber
from ...upstream.masking import Masks, forms
from ...upstream.masking.names import keys_that_sound_secret
from ...upstream.messages import Request
from ...values import MASK, UNSET, Json, compact
from .coercion import MAX_DEPTH

MAX_RECORDED_TEXT = 64_000
"""Of a body that is a file. Its size and digest are always recorded."""

_FORMAT_HEADERS = ("accept", "content-type", "content-encoding")
_SECRET_WORDS = r"pass(word|phrase|wd)|secret|token|(api|private|access|license)_?-?key|credential"
_SECRET_NAME = re.compile(_SECRET_WORDS, re.IGNORECASE)
# The value is in quotes, or else runs to the end of its line.
_SECRET_IN_TEXT = re.compile(
    rf"""((?:{_SECRET_WORDS})\w{{0,30}}\\?["']?[ \t]*[:=])\s*"""
    r"""(?P<value>"(?:[^"\\\n]|\\.)*"|'[^'\n]*'(?!')|.*)""",
    re.IGNORECASE,
)


class Redaction:
    """Beyond the manifest's fields, whatever is named like a secret is masked: a record is kept for years."""

    def __init__(self, masks: Masks, scrubber: Scrubber) -> None:
        self._masks, self._scrubber = masks, scrubber
        self.secrets: list[str] = []
        """The values that were masked. A vendor may quote them back."""
        self.masked_characters = 0

    def arguments(self, given: Json, schemas: Json) -> Json:
        return self.value({name: _parsed(value, schemas.get(name) or {}) for name, value in given.items()})

    def request(self, request: Request) -> Json:
        """All of it, since any part can decide what a change reaches."""
        recorded: dict[str, Json] = {
            "method": request.method,
            "path": self._scrubber.text(request.path),
            "query": self._pairs(request.query),
        }
        if headers := self._headers(request):
            recorded["headers"] = headers
        if request.json is not UNSET:
            recorded["body"] = self.value(request.json)
        elif request.content is not None:
            recorded["body"] = self._content(request.content, request)
        # So that nothing long can hide from an approver behind the word "password".
        return recorded | ({"masked_characters": self.masked_characters} if self.masked_characters else {})

    def _headers(self, request: Request) -> Json:
        """A header can choose the account or site that a change goes to."""
        return self.value(
            {
                name: MASK if name.lower().endswith(("authorization", "cookie")) else value
                for name, value in request.headers.items()
                if name.lower() not in _FORMAT_HEADERS
            }
        )

    def _pairs(self, pairs: Json) -> Json:
        return [list(*self.value({name: value}).items()) for name, value in pairs]

    def _content(self, content: bytes, request: Request) -> Json:
        headers = {name.lower(): value.lower() for name, value in request.headers.items()}
        if "x-www-form-urlencoded" in headers.get("content-type", ""):
            return self._pairs(parse_qsl(content.decode(errors="replace"), keep_blank_values=True))
        recorded: Json = {"bytes": len(content), "sha256": hashlib.sha256(content).hexdigest()}
        if headers.get("content-encoding") == "gzip":
            content = _unpacked(content)
        if len(content) <= MAX_RECORDED_TEXT:
            with suppress(UnicodeDecodeError):
                recorded["text"] = self.value(content.decode())
        return recorded

    def value(self, value: Json, depth: int = 0) -> Json:
        pause()
        if isinstance(value, str):
            return self._text(value)
        if not isinstance(value, dict | list | tuple):
            return value
        if depth > 2 * MAX_DEPTH:
            return "..."
        if not isinstance(value, dict):
            return [self.value(item, depth + 1) for item in value]
        hidden, redacted = self._masks.secret_keys(value), {}
        likely = set(keys_that_sound_secret(value))
        for key, item in value.items():
            is_likely = key in likely or (_SECRET_NAME.search(str(key)) and not isinstance(item, dict))
            if key in hidden or (is_likely and not isinstance(item, bool | None)):
                self.secrets += [each for each in listed(item) if isinstance(each, str)]
                self.masked_characters += len(str(item))
                redacted[key] = MASK
            else:
                redacted[key] = self.value(item, depth + 1)
        return redacted

    def _text(self, text: str) -> str:
        text = self._scrubber.text(text)
        # Text may hold a structure, such as a file's content.
        if text.lstrip().startswith(("{", "[")) and self._masks.may_occur_in(text.encode(errors="replace")):
            try:
                return json.dumps(self.value(json.loads(text)), ensure_ascii=False)
            except (ValueError, RecursionError):
                self.masked_characters += len(text)
                return MASK
        shown = forms.mask_text(text)
        self.masked_characters += max(len(text) - len(shown), 0)
        return _SECRET_IN_TEXT.sub(self._mask_value, shown)

    def _mask_value(self, found: re.Match[str]) -> str:
        self.masked_characters += len(found["value"])
        return found[1] + MASK


def _unpacked(content: bytes) -> bytes:
    """What a gzip body holds, if all of that is short enough to record. Otherwise the body itself."""
    stream = zlib.decompressobj(wbits=zlib.MAX_WBITS | 16)
    with suppress(zlib.error):
        text = stream.decompress(content, MAX_RECORDED_TEXT)
        if stream.eof and not stream.unused_data:
            return text
    return content


def _parsed(value: Json, schema: Json) -> Json:
    """JSON text given for a structure, as that structure: text could only be masked whole."""
    takes_text = any("string" in listed(branch.get("type")) for branch in (schema, *schema.get("anyOf", ())))
    if isinstance(value, str) and not takes_text and value.lstrip().startswith(("{", "[")):
        with suppress(ValueError, RecursionError):
            return json.loads(value)
    return value


def shortened(arguments: dict[str, Json], max_bytes: int) -> dict[str, Json]:
    """The smallest arguments whole, and of those that do not fit, the start and the size."""
    if len(compact(arguments)) <= max_bytes:
        return arguments
    encoded = sorted(((compact(value), name) for name, value in arguments.items()), key=lambda e: len(e[0]))
    kept: dict[str, Json] = {}
    for index, (text, name) in enumerate(encoded):
        share = max_bytes // min(len(encoded) - index, 10)
        if max_bytes < 200:
            return kept | {"...": f"{len(encoded) - index} more arguments"}
        start = text[: share // 3].decode(errors="ignore")
        kept[name[:40]] = arguments[name] if len(text) <= share else f"{start}... ({len(text):,} bytes)"
        max_bytes -= len(compact({name[:40]: kept[name[:40]]}))
    return kept
