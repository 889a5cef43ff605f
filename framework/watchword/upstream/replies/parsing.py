"""From a reply's bytes to UTF-8, and from that to JSON values."""

import codecs
import re
from contextlib import suppress

import msgspec

from ...errors import ToolError
from ...fairness.workers import pause, pausing
from ...files.small_files import without_bom
from ...values import Json, from_json

MAX_REPLY_VALUES = 10_000_000
TEXT_TYPES = re.compile(r"text/|.*json|.*[/+](xml|yaml|csv|javascript)$|$")

_STEP_BYTES, _STEP_LEVELS = 4_000_000, 4
_MEMBERS: msgspec.json.Decoder[Json] = msgspec.json.Decoder(dict[str, msgspec.Raw] | list[msgspec.Raw] | str)

# Python has these codecs, but no text on the web is written in them.
_NOT_CHARSETS = ("idna", "punycode", "unicode-escape", "raw-unicode-escape")
# Servers name the smaller set, and send characters of the larger.
_SUPERSETS = {"gb2312": "gb18030", "gbk": "gb18030", "shift_jis": "cp932", "euc_kr": "cp949"}
# Servers name these by default, whatever they send, and text in them is hardly ever valid UTF-8.
_DEFAULT_LABELS = ("ascii", "iso8859-1", "cp1252")


def as_utf8(content: bytes, charset: str | None) -> bytes:
    """Masks and the scrubber search UTF-8. Bytes that do not fit their charset are left as they are."""
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)) and "32" not in (charset or ""):
        charset = "utf-16"
    if content.startswith(codecs.BOM_UTF8):
        return without_bom(content)
    with suppress(LookupError, ValueError):
        name = codecs.lookup(charset or "utf-8").name
        if name not in ("utf-8", *_NOT_CHARSETS) and not (name in _DEFAULT_LABELS and is_utf8(content)):
            return content.decode(_SUPERSETS.get(name, name)).encode()
    return content


def is_utf8(content: bytes) -> bool:
    if content.isascii():
        return True
    try:
        content.decode()
    except UnicodeDecodeError:
        return False
    return True


def lines_as_list(content: bytes) -> bytes:
    """JSON Lines, rewritten as one JSON list."""
    _refuse_too_many_values(content, (b",", b"[", b"{", b"\n"))
    return b"[%b]" % b",".join(line for line in content.split(b"\n") if line.strip())


def parse_json(content: bytes) -> Json:
    """Raises `ValueError`, or `RecursionError` for absurd nesting."""
    _refuse_too_many_values(content, (b",", b"[", b"{"))
    if len(content) > _STEP_BYTES:
        with suppress(msgspec.DecodeError):
            return _parse_in_steps(content, _STEP_LEVELS)
    return from_json(content)


def _parse_in_steps(text: bytes | msgspec.Raw, levels: int) -> Json:
    """One step of the parser holds up every thread, so a large reply is parsed a member at a time."""
    pause()
    if len(text) <= _STEP_BYTES or not levels:
        return msgspec.json.decode(text)
    members = _MEMBERS.decode(text)
    if isinstance(members, dict):
        return {key: _parse_in_steps(member, levels - 1) for key, member in members.items()}
    if isinstance(members, list):
        for index, member in enumerate(members):
            members[index] = _parse_in_steps(member, levels - 1)
    return members


def _refuse_too_many_values(content: bytes, marks: tuple[bytes, ...]) -> None:
    """A tiny value takes far more memory than bytes, so the limit on size is not enough."""
    if len(content) > MAX_REPLY_VALUES and sum(map(content.count, pausing(marks))) > MAX_REPLY_VALUES:
        raise ToolError(
            f"The reply holds more than the limit of {MAX_REPLY_VALUES:,} values. Ask for fewer rows or a"
            " shorter period.",
            "response_too_large",
        )
