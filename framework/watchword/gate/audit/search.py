"""Reading the trail. Records are streamed, since one can hold a request of many megabytes."""

import json
import re
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import reduce
from itertools import islice
from operator import or_
from typing import Any

from ...storage.database import Database
from ...storage.sql import SQL, Select, fn
from ...times import parse_time
from .chain import RECORDS, select_entries
from .record import Entry, storable, timestamp

FIELDS = ("caller", "tool", "tenant", "tier", "rule", "outcome", "action", "entity", "call_id")
PLACES = {
    "caller": ("caller",),
    "tool": ("tool",),
    "target": ("fields",),
    "anywhere": (*FIELDS, "arguments", "detail", "fields"),
}
"""Where words can be looked for, and the columns of each."""
_PLAIN_WORD = re.compile(r"[\w.@:/-]+", re.ASCII)
_JSON_ESCAPES = re.compile(r'(\\u[0-9a-f]{4}|\\[\\"nt])+')
_LOWER_CASE = ("tenant", "tier", "outcome", "action")


@dataclass(frozen=True)
class Filter:
    equal: Mapping[str, str | None] = field(default_factory=dict)
    """Values by the names in `FIELDS`. An empty one asks nothing."""
    since: datetime | None = None
    until: datetime | None = None
    target: str | None = None
    """A name or an id among the record's `targets`."""
    words: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """By the names in `PLACES`: words that must all be somewhere in that place, in any letter case."""
    tools: Collection[str] | None = None
    without_tenants: Collection[str] = ()

    @property
    def needs_reading(self) -> bool:
        """Whether `apply` leaves records that only `matches` can rule out."""
        return bool(self.target or any(self.words.values()))

    def apply(self, database: Database, query: Select) -> Select:
        for name in FIELDS:
            if value := storable(self.equal.get(name) or "").strip():
                query = query.where(_is(database, name, value.lower() if name in _LOWER_CASE else value))
        if self.since:
            query = query.where(RECORDS.time >= timestamp(self.since))
        if self.until:
            query = query.where(RECORDS.time < timestamp(self.until))
        if self.tools is not None:
            query = query.where(RECORDS.tool.in_(list(self.tools)))
        if self.without_tenants:
            query = query.where(RECORDS.tenant.is_null() | RECORDS.tenant.not_in(list(self.without_tenants)))
        for place, words in (*self.words.items(), ("target", [(self.target or "").strip()])):
            # Other words may be stored with JSON's escapes, or in a letter case that SQL does not know.
            for word in filter(_PLAIN_WORD.fullmatch, words):
                columns = (getattr(RECORDS, name).contains(word) for name in PLACES[place])
                query = query.where(reduce(or_, columns))
        return query

    def matches(self, entry: Entry) -> bool:
        wanted = (self.target or "").strip().casefold()
        if wanted and wanted not in map(str.casefold, _target_names(entry)):
            return False
        texts = ((_text_at(entry, place).casefold(), words) for place, words in self.words.items() if words)
        return all(word.casefold() in text for text, words in texts for word in words)


def _target_names(entry: Entry) -> list[str]:
    return [str(target.get(key) or "") for target in entry.targets() for key in ("id", "name")]


def _text_at(entry: Entry, place: str) -> str:
    if place == "target":
        return " ".join(_target_names(entry))
    texts = (getattr(entry, name) or "" for name in PLACES[place])
    return " ".join(_JSON_ESCAPES.sub(lambda found: json.loads(f'"{found[0]}"'), text) for text in texts)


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


def recorded_tenants(database: Database) -> list[str]:
    """As `vendor:name`, or `vendor`. Some may no longer be served."""
    return [str(tenant) for (tenant,) in database.rows(RECORDS.select(RECORDS.tenant).distinct()) if tenant]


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
    entries = _read(database, wanted, query if wanted.needs_reading else query.limit(limit))
    return islice(entries, limit) if wanted.needs_reading else entries


def in_order(database: Database, wanted: Filter, after: int | None = None) -> Iterator[Entry]:
    """Oldest first, as they stood at one moment."""
    query = select_entries().order_by(RECORDS.seq)
    return _read(database, wanted, query if after is None else query.where(RECORDS.seq > after))


def _read(database: Database, wanted: Filter, query: Select) -> Iterator[Entry]:
    entries = (Entry(*row).well_typed() for row in database.stream(wanted.apply(database, query)))
    return filter(wanted.matches, entries) if wanted.needs_reading else entries


def calls_by_hour(database: Database, wanted: Filter) -> Counter[tuple[str, bool]]:
    """Finished calls, counted by hour (`2026-01-31T08`) and by whether they were denied."""
    length = len("2026-01-31T08")
    if wanted.needs_reading:
        calls = (each for each in in_order(database, wanted) if each.action == "call")
        return Counter((e.time[:length], e.outcome == "denied") for e in calls if e.outcome != "sending")
    hour = fn.SUBSTR(RECORDS.time, 1, length).alias("bucket")
    query = (
        RECORDS.select(hour, RECORDS.outcome, fn.COUNT(SQL("*")))
        .where((RECORDS.action == "call") & (RECORDS.outcome != "sending"))
        .group_by(SQL("bucket"), RECORDS.outcome)
    )
    counts: Counter[tuple[str, bool]] = Counter()
    for bucket, outcome, count in database.rows(wanted.apply(database, query)):
        counts[bucket, outcome == "denied"] += count
    return counts
