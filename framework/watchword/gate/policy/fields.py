"""Reads the names, choices and dates that people type, in a policy, a form or a command."""

import re
from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from functools import lru_cache
from typing import TypeVar

from ...errors import did_you_mean
from ...times import parse_time
from .model import NO_ACCESS, ROLES
from .selectors import slug

MAX_NAME_LENGTH = 128
MAX_SUBJECT_LENGTH = 255
BUILT_IN_ROLES = (NO_ACCESS, *ROLES)
Choice = TypeVar("Choice", bound=str)


def one_of(text: str, choices: Sequence[Choice]) -> Choice:
    """The choice that the text spells, whatever its letter case and spacing."""
    if text in choices:
        return choices[choices.index(text)]
    for choice in choices:
        if comparable(choice) == comparable(text):
            return choice
    advice = did_you_mean(text, choices)
    raise ValueError(f"{text[:100]!r} is not one of {', '.join(choices)}.{advice}")


def comparable(text: str) -> str:
    return re.sub(r"[\s_-]", "", text.lower())


def checked_name(text: str, longest: int = MAX_NAME_LENGTH) -> str:
    name = str(text).strip()
    if not 0 < len(name) <= longest or not name.isprintable():
        raise ValueError(f"a name needs 1 to {longest} printable characters")
    return name


@lru_cache(maxsize=1024, typed=True)
def group_name(text: str) -> str:
    name = checked_name(slug(str(text)))
    if "," in name:
        raise ValueError(f"{text!r} holds a comma: give each group its own list item")
    return name


def split_groups(text: str) -> list[str]:
    """Groups as they are typed in a form or on a command line."""
    return list(dict.fromkeys(group_name(part) for part in text.split(",") if part.strip()))


def role_name(text: str) -> str:
    """A built-in role in its one spelling, or a role of the policy's own as it is written."""
    name = checked_name(text)
    return next((role for role in BUILT_IN_ROLES if comparable(role) == comparable(name)), name)


def end_of(until: str) -> float:
    """When an `until` is past, in seconds since the epoch. A bare date ends with that day, in UTC."""
    try:
        moment = parse_time(until).timestamp()
    except ValueError:
        raise ValueError(
            f"{until[:100]!r} is no date or time. Write it like 2027-03-31 or 2027-03-31T18:00:00Z"
        ) from None
    with suppress(ValueError):
        date.fromisoformat(until.strip())
        return moment + 24 * 3600
    return moment
