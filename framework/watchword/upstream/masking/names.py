"""Compares the names of fields, whatever their case or separators, and knows which sound like a secret."""

import re
import string
from functools import lru_cache

from ...values import Json

_SEPARATORS = "_-. "
_WITHOUT_SEPARATORS = str.maketrans("", "", _SEPARATORS)
_LOWER_CASE = bytes.maketrans(string.ascii_uppercase.encode(), string.ascii_lowercase.encode())

_PAGE_TOKEN = re.compile(
    "(next|prev|previous|page|paging|pagination|continuation|cursor|skip|sync|delta)token$"
)
_SECRET_WORD = re.compile(
    "pass(word|phrase|wd|code)|pwd|pw$|^pass$|^pin$|^t?otp$|psk$|secret|token|credential|authorization|cookie"
    "|(api|private|access|license|signing|encryption|shared)key"
)
_ONLY_DESCRIBES = re.compile(
    "(ids?|names?|alias|types?|kind|url|uri|path|policy|length|count|status|mode|method|scopes?|ttl|date|time"
    "|(creat|updat|chang|us)edat|expir[a-z]*|description|enabled|required)$"
)


@lru_cache(maxsize=8192)
def plain(name: str) -> str:
    """`client_secret`, `clientSecret` and `Client-Secret` are all `clientsecret`."""
    # A custom tool's body can have numbers as keys.
    return str(name).lower().translate(_WITHOUT_SEPARATORS)


def plain_bytes(content: bytes) -> bytes:
    return content.translate(_LOWER_CASE, _SEPARATORS.encode())


def is_page_token(name: str) -> bool:
    return bool(_PAGE_TOKEN.search(plain(name)))


def sounds_secret(name: str) -> bool:
    """True of `newPassword` and `X-Auth-Token`, but not of `tokenName` or `nextPageToken`."""
    word = plain(name)
    return bool(_SECRET_WORD.search(word)) and not (_ONLY_DESCRIBES.search(word) or is_page_token(name))


def keys_that_sound_secret(node: dict[str, Json]) -> list[str]:
    """An object such as `credentials` holds a user's name too, so its own keys decide, but for `value`."""
    keys = [
        key
        for key, item in node.items()
        if sounds_secret(key) and (not isinstance(item, dict) or "value" in item)
    ]
    label = node.get("name", node.get("key"))
    is_pair = "value" in node and isinstance(label, str) and " " not in label and sounds_secret(label[:100])
    return [*keys, "value"] if is_pair else keys
