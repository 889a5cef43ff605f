"""Names for tools, arguments, functions and modules. Each is built from an allowlist."""

import hashlib
import keyword
import re
import unicodedata
from collections.abc import Container

MAX_TOOL_NAME = 48
MAX_CHOSEN_TOOL_NAME = 56
"""For an id that is written as a whole tool name, prefix included: its users may depend on it."""
MAX_ARGUMENT_NAME = 64

_WORD_BREAK = re.compile(r"(?<=[a-z0-9])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")


def legal_key(name: str) -> str:
    """A name that clients accept as a property key, whatever its length."""
    return re.sub(r"[^A-Za-z0-9_.-]", "_", name)


def snake_case(name: str) -> str:
    plain = unicodedata.normalize("NFKD", name).encode("ascii", "ignore").decode()
    return "_".join(re.findall("[a-z0-9]+", _WORD_BREAK.sub("_", plain).lower()))


def name_words(name: str) -> list[str]:
    """A name's words, with their letter case kept."""
    return re.findall("[A-Za-z0-9]+", _WORD_BREAK.sub("_", name))


def without_words(name: str, unwanted: Container[str]) -> str:
    """`unwanted` is in lower case. A name that has none of them, or no others, stays as it is."""
    kept = [word for word in name_words(name) if word.lower() not in unwanted]
    return "_".join(kept) if 0 < len(kept) < len(name_words(name)) else name


def route_name(method: str, path: str) -> str:
    """A name for an operation that has none: `get_groups_by_id_members`."""
    return snake_case(f"{method} {path.replace('{', ' by ')}")


def fitted(name: str, limit: int) -> str:
    """At most `limit` characters. Both ends stay, with a digest of the whole between them."""
    if len(name) <= limit:
        return name
    digest = hashlib.sha256(name.encode()).hexdigest()[:4]
    room = limit - len(digest) - 2
    head = room // 3
    return f"{name[:head].rstrip('_')}_{digest}_{name[head - room :].lstrip('_')}"


def unused(name: str, taken: Container[str], limit: int) -> str:
    """`name` within `limit`, numbered from 2 if it is taken."""
    candidate, number = fitted(name, limit), 1
    while candidate in taken:
        number += 1
        candidate = fitted(f"{name}_{number}", limit)
    return candidate


def identifier(name: str, taken: Container[str], limit: int, fallback: str) -> str:
    """A lower-case Python name that is no keyword and is not taken."""
    word = snake_case(name) or fallback
    if word[0].isdigit():
        word = f"{fallback}_{word}"
    # A lone "l" is refused by linters, for looking like a digit.
    if keyword.iskeyword(word) or word in ("api", "l"):
        word += "_"
    return unused(word, taken, limit)
