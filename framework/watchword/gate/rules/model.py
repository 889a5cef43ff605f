"""A policy's `rules` and `budgets`."""

import re
from dataclasses import dataclass
from typing import Literal

from ..policy.selectors import Selection
from .conditions import Condition

Effect = Literal["deny", "approve", "confirm"]
EFFECTS: tuple[Effect, ...] = ("deny", "approve", "confirm")
Sharing = Literal["caller", "all", "tenant"]
SHARINGS: tuple[Sharing, ...] = ("caller", "all", "tenant")

MAX_SECONDS = 366 * 86400
_UNITS = {"d": 86400, "h": 3600, "m": 60, "s": 1}


@dataclass(frozen=True, kw_only=True)
class Limit:
    """What a rule and a budget have in common."""

    name: str
    place: str
    """Its file and line, for a mistake that shows only against the vendors that are served."""
    tools: Selection
    when: Condition | None = None
    say: str = ""
    by: tuple[str, ...] = ()
    """The groups that can approve."""
    expires: int = 3600
    """The seconds for which an approval is good."""


@dataclass(frozen=True, kw_only=True)
class Rule(Limit):
    then: Effect


@dataclass(frozen=True, kw_only=True)
class Budget(Limit):
    targets: int
    per: int
    each: Sharing


def parse_duration(text: str) -> int:
    """In seconds. No capital M, which may mean months."""
    parts = re.fullmatch(r"([0-9]{1,9}) ?([smhdSHD])", str(text).strip())
    if not (parts and 0 < (seconds := int(parts[1]) * _UNITS[parts[2].lower()]) <= MAX_SECONDS):
        raise ValueError(f"{str(text)[:40]!r} is not a time span such as 30s, 10m, 1h or 1d, of at most 366d")
    return seconds


def spell_duration(seconds: int) -> str:
    return next(f"{seconds // size}{unit}" for unit, size in _UNITS.items() if seconds % size == 0)
