"""Reading the trail."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import datetime

from pypika_tortoise.enums import Order
from pypika_tortoise.functions import Count
from pypika_tortoise.queries import Query, QueryBuilder
from pypika_tortoise.terms import Criterion, Function

from ...storage.database import Database
from ...times import parse_time
from .chain import RECORDS, Entry, storable, timestamp

FIELDS = ("caller", "tool", "tenant", "tier", "rule", "outcome", "action", "entity", "call_id")
_LOWER_CASE = ("tenant", "tier", "rule", "outcome", "action")
_PAGE = 2_000


@dataclass(frozen=True)
class Filter:
    equal: Mapping[str, str | None] = field(default_factory=dict)
    """Values by the names in `FIELDS`. An empty one asks nothing."""
    since: datetime | None = None
    until: datetime | None = None

    def query(self) -> QueryBuilder:
        query = Query.from_(RECORDS)
        for name in FIELDS:
            if value := storable(self.equal.get(name) or "").strip():
                query = query.where(_is(name, value.lower() if name in _LOWER_CASE else value))
        if self.since:
            query = query.where(RECORDS.time >= timestamp(self.since))
        if self.until:
            query = query.where(RECORDS.time < timestamp(self.until))
        return query


def _is(name: str, value: str) -> Criterion:
    if name != "tenant":
        return RECORDS[name] == value
    # A named tenant is recorded as `vendor:name`, and is asked for either way.
    ending = Function("SUBSTR", RECORDS.tenant, Function("LENGTH", RECORDS.tenant) - len(value))
    return (RECORDS.tenant == value) | (ending == f":{value}")


def parse_moment(text: str) -> datetime:
    """An age such as `90d`, or an ISO date or time, which is UTC unless it says otherwise."""
    try:
        return parse_time(text, ages=True)
    except ValueError:
        raise ValueError(
            f"{text!r} is neither an age (30m, 12h, 90d, 2w) nor a time (2026-01-31T08:00Z)"
        ) from None


def newest(database: Database, wanted: Filter, limit: int, before: int | None = None) -> list[Entry]:
    """Newest first. `before` is the number of the last entry of the previous page."""
    query = wanted.query().select(*Entry._fields).orderby("seq", order=Order.desc).limit(limit)
    if before is not None:
        query = query.where(RECORDS.seq < before)
    return [Entry(*row) for row in database.run(query)]


def in_order(database: Database, wanted: Filter, after: int | None = None) -> Iterator[Entry]:
    """Oldest first, a page in memory at a time."""
    query = wanted.query().select(*Entry._fields).orderby("seq").limit(_PAGE)
    while rows := database.run(query if after is None else query.where(RECORDS.seq > after)):
        yield from (Entry(*row) for row in rows)
        after = rows[-1][0]


def calls_by_hour(database: Database, wanted: Filter) -> Counter[tuple[str, bool]]:
    """Finished calls, counted by hour (`2026-01-31T08`) and by whether they were denied."""
    hour = Function("SUBSTR", RECORDS.time, 1, len("2026-01-31T08")).as_("bucket")
    query = (
        wanted.query()
        .select(hour, RECORDS.outcome, Count("*"))
        .where((RECORDS.action == "call") & (RECORDS.outcome != "sending"))
        .groupby(hour, RECORDS.outcome)
    )
    counts: Counter[tuple[str, bool]] = Counter()
    for bucket, outcome, count in database.run(query):
        counts[bucket, outcome == "denied"] += count
    return counts
