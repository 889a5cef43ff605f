"""Makes JSON that every client reads the same: no integer that JavaScript would round, and no great depth."""

import re

from ...fairness.workers import pause, pausing
from ...values import Json, compact

MAX_SAFE_INTEGER = 2**53 - 1
MAX_DEPTH = 100
_STEP_BYTES = 2_000_000

# Digits become 0, and whatever else can precede a number's first digit becomes a space.
_NUMBER_SHAPES = bytes(
    48 if 48 <= byte <= 57 else 32 if byte in b":,[- \t\r\n" else 120 for byte in range(256)
)
_LONG_NUMBER = b"0" * len(str(MAX_SAFE_INTEGER))
_ALL_BUT_STRUCTURE = bytes(set(range(256)) - set(b'[]{}"'))
_AS_LISTS = bytes.maketrans(b"{}", b"[]")


def is_portable(text: bytes) -> bool:
    """Judges valid JSON by its bytes. Walking the values would add a fifth to a call of 5,000 rows."""
    for start in pausing(range(0, len(text), _STEP_BYTES)):
        # The steps overlap by the length of a long number.
        shapes = text[start : start + _STEP_BYTES + len(_LONG_NUMBER)].translate(_NUMBER_SHAPES)
        if b" " + _LONG_NUMBER in shapes or (not start and shapes.startswith(_LONG_NUMBER)):
            return False
    return not _is_deep(text)


def _is_deep(text: bytes) -> bool:
    pause()
    if b"\\" in text:
        text = text.replace(b"\\\\", b"").replace(b'\\"', b"")
        pause()
    steps = (text[start : start + _STEP_BYTES] for start in pausing(range(0, len(text), _STEP_BYTES)))
    structure = b"".join(step.translate(_AS_LISTS, _ALL_BUT_STRUCTURE).replace(b'""', b"") for step in steps)
    brackets = re.sub(b'"[^"]*"', b"", structure)
    pause()
    for levels_left in range(MAX_DEPTH, 0, -1):
        if len(brackets) <= 2 * levels_left:
            return False
        brackets = brackets.replace(b"[]", b"")  # Each round takes the innermost level off.
    return bool(brackets)


def make_portable(data: Json) -> Json:
    """In place, large integers and values that lie too deep become their JSON text."""
    holder = [data]
    level: list[Json] = [holder]
    for depth in range(1, MAX_DEPTH + 1):
        below = []
        for node in pausing(level):
            for key, item in node.items() if isinstance(node, dict) else enumerate(node):
                if type(item) is str:
                    continue
                if type(item) is int:
                    if abs(item) > MAX_SAFE_INTEGER:
                        node[key] = str(item)
                elif isinstance(item, (dict, list)):
                    if depth < MAX_DEPTH:
                        below.append(item)
                    else:
                        node[key] = compact(item).decode()
        level = below
    return holder[0]
