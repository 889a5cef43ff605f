"""Recognises a user, host or IP address in an alert, however each product spells it."""

import ipaddress
import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from watchword import Json, ToolError

Text = tuple[str, str]
"""The dotted path of a text in an alert, and the text."""

MAX_QUOTED = 300

# The account `dana.reyes` looks like the full name of a host `dana`.
_ABOUT_A_USER = re.compile(r"\.(username|arn)$", re.IGNORECASE)
_NOT_AFTER_USER = r"(?<!user `)(?<!user/)"


@dataclass(frozen=True)
class Subject:
    """A user, host or address to look for."""

    kind: str
    pattern: re.Pattern[str]


def user_named(text: str) -> Subject:
    """`DOMAIN\\name`, `name@domain` and an ARN are all searched for as `name`."""
    name = re.split(r"[\\/]", text.strip())[-1].partition("@")[0]
    return _whole_word("user", [name], unless_followed_by=r"[\w-]|\.\w")


def host_named(text: str) -> Subject:
    """A host is searched for by its short name, which finds its fully qualified name too."""
    name = text.strip()
    if re.fullmatch(r"[\d.]+", name) or ":" in name:
        return address_of(name)
    return _whole_word("host", [name.partition(".")[0].removesuffix("$")], unless_followed_by=r"[\w-]")


def address_of(text: str) -> Subject:
    try:
        address = ipaddress.ip_address(text.strip())
    except ValueError:
        raise ToolError(f"{text!r} is not an IP address. Give one address, such as 203.0.113.7.") from None
    # A colon after an IPv4 address starts its port; after an IPv6 one it continues the address.
    continuation = r"\w|\.\d" if address.version == 4 else r"\w|:[\w:]"
    return _whole_word(
        "ip", {text.strip(), address.compressed, address.exploded}, unless_followed_by=continuation
    )


def _whole_word(kind: str, spellings: Iterable[str], *, unless_followed_by: str) -> Subject:
    choices = [re.escape(spelling) for spelling in spellings if spelling]
    if not choices:
        raise ToolError(f"`{kind}` holds no name.")
    start = r"(?<![\w.-])" + (_NOT_AFTER_USER if kind == "host" else "")
    return Subject(kind, re.compile(rf"{start}(?:{'|'.join(choices)})(?!{unless_followed_by})", re.I))


def texts_in(value: Json, where: str) -> Iterator[Text]:
    if isinstance(value, dict):
        for key, member in value.items():
            yield from texts_in(member, f"{where}.{key}")
    elif isinstance(value, list):
        for member in value:
            yield from texts_in(member, where)
    elif isinstance(value, str):
        yield where, value


def mentions(subjects: Iterable[Subject], texts: Iterable[Text]) -> list[Json]:
    """The first place that names each subject."""
    found: dict[str, Json] = {}
    for where, text in texts:
        for subject in subjects:
            if subject.kind == "host" and _ABOUT_A_USER.search(where):
                continue
            if subject.kind not in found and (match := subject.pattern.search(text)):
                start = max(match.start() - MAX_QUOTED // 2, 0)
                found[subject.kind] = {
                    "as": subject.kind,
                    "in": where,
                    "text": text[start : start + MAX_QUOTED],
                }
    return list(found.values())
