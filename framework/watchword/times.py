"""Times as people and vendors write them."""

import re
from datetime import UTC, datetime, timedelta

_UNITS = {"s": "seconds", "m": "minutes", "h": "hours", "d": "days", "w": "weeks"}
# No capital M, which may mean months.
_AGE = re.compile(r"([0-9]+) ?([smhdwSHDW])")


def parse_age(text: str) -> timedelta | None:
    age = _AGE.fullmatch(text.strip())
    return timedelta(**{_UNITS[age[2].lower()]: int(age[1])}) if age else None


def parse_time(text: object, *, ages: bool = False) -> datetime:
    """An ISO date or time, in UTC unless it has an offset. With `ages`, `48h` is that long ago.

    Anything else raises ValueError.
    """
    if not isinstance(text, str):
        raise ValueError("not a time")
    try:
        if ages and (age := parse_age(text)) is not None:
            return datetime.now(UTC) - age
        moment = datetime.fromisoformat(text.strip().upper())
        return moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)
    except OverflowError:
        raise ValueError("the time is out of range") from None
