"""Reading the trail. Records are streamed, since one can hold a request of many megabytes."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime
from itertools import islice
from typing import Any

from ...storage.database import Database
from ...storage.sql import SQL, Select, fn
from ...times import parse_time
from .chain import RECORDS, select_entries
from .record import Entry, storable, timestamp

FIELDS = ("caller", "tool", "tenant", "tier", "rule", "outcome", "action", "entity", "call_id")
_LOWER_CASE = ("tenant", "tier", "outcome", "action")


@dataclass(frozen=True)
class Filter:
    equal: Mapping[str, str | None] = field(default_factory=dict)
    """Values by the names in `FIELDS`. An empty one asks nothing."""
    since: datetime | None = None
    until: datetime | None = None
    target: str | None = None
    """A name or an id among the record's `targets`."""

    def apply(self, database: Database, query: Select) -> Select:
        """Narrows a query by all but `target`, which only `matches` can tell."""
        for name in FIELDS:
            if value := storable(self.equal.get(name) or "").strip():
                query = query.where(_is(database, name, value.lower() if name in _LOWER_CASE else value))
        if self.since:
            query = query.where(RECORDS.time >= timestamp(self.since))
        if self.until:
            query = query.where(RECORDS.time < timestamp(self.until))
        return query

    def matches(self, entry: Entry) -> bool:
        if not (wanted := (self.target or "").strip().casefold()):
            return True
        targets = entry.further_fields().get("targets")
        return isinstance(targets, list) and any(
            str(target.get(key) or "").casefold() == wanted
            for target in targets
            if isinstance(target, dict)
            for key in ("id", "name")
        )


def _is(database: Database, name: str, value: str) -> Any:
    column = getattr(RECORDS, name)
    if name == "caller":
        # Names that differ only by case are one person. SQL's LOWER knows only ASCII in places.
        callers = database.rows(RECORDS.select(column).distinct())
        return column.in_([caller for (caller,) in callers if caller.casefold() == value.casefold()])
    if name == "rule":
        return (column == value) | (fn.LOWER(column) == value.lower())
    if name == "tenant":
        # A named tenant is recorded as `vendor:name`, and is asked for either way.
        return (column == value) | (fn.SUBSTR(column, fn.LENGTH(column) - len(value)) == f":{value}")
    return column == value


def parse_moment(text: str) -> datetime:
    """An age such as `90d`, or an ISO date or time, which is UTC unless it says otherwise."""
    try:
        return parse_time(text, ages=True)
    except ValueError:
        raise ValueError(
            f"{text!r} is neither an age (30m, 12h, 90d, 2w) nor a time (2026-01-31T08:00Z)"
        ) from None


def newest(database: Database, wanted: Filter, limit: int, before: int | None = None) -> Iterator[Entry]:
    """Newest first. `before` is the number of the last record of the previous page."""
    query = select_entries().order_by(RECORDS.seq.desc())
    if before is not None:
        query = query.where(RECORDS.seq < before)
    entries = _read(database, wanted, query if wanted.target else query.limit(limit))
    return islice(entries, limit) if wanted.target else entries


def in_order(database: Database, wanted: Filter, after: int | None = None) -> Iterator[Entry]:
    """Oldest first, as they stood at one moment."""
    query = select_entries().order_by(RECORDS.seq)
    return _read(database, wanted, query if after is None else query.where(RECORDS.seq > after))


def _read(database: Database, wanted: Filter, query: Select) -> Iterator[Entry]:
    entries = (Entry(*row) for row in database.stream(wanted.apply(database, query)))
    return filter(wanted.matches, entries) if wanted.target else entries


def calls_by_hour(database: Database, wanted: Filter) -> Counter[tuple[str, bool]]:
    """Finished calls, counted by hour (`2026-01-31T08`) and by whether they were denied."""
    hour = fn.SUBSTR(RECORDS.time, 1, len("2026-01-31T08")).alias("bucket")
    query = (
        RECORDS.select(hour, RECORDS.outcome, fn.COUNT(SQL("*")))
        .where((RECORDS.action == "call") & (RECORDS.outcome != "sending"))
        .group_by(SQL("bucket"), RECORDS.outcome)
    )
    counts: Counter[tuple[str, bool]] = Counter()
    for bucket, outcome, count in database.rows(wanted.apply(database, query)):
        counts[bucket, outcome == "denied"] += count
    return counts
