"""Reads a period's events. TIE cuts a long list without saying so, so such a period is read in halves."""

from dataclasses import dataclass, field
from datetime import datetime, timedelta

from watchword import Api, Json

from ..generated.event import search_events
from ..replies.look_ups import records_in
from ..replies.whole_lists import is_whole

MAX_SEARCHES = 60
_SHORTEST = timedelta(milliseconds=2)


@dataclass
class Events:
    reached: datetime
    """The period was read from its end back to here."""
    rows: dict[str, Json] = field(default_factory=dict)
    has_gap: bool = False
    """One moment has more events than TIE returns."""


async def read_events(api: Api, search: Json, since: datetime, until: datetime) -> Events:
    """Newest first, and no further than `MAX_SEARCHES` and half of the call's time allow."""
    events, periods, reserve = Events(until), [(since, until)], api.seconds_left / 2
    cap = None
    for searches in range(MAX_SEARCHES):
        if not periods or (searches and api.seconds_left < reserve):
            break
        start, end = periods.pop()
        body = {"dateStart": as_text(start), "dateEnd": as_text(end)}
        body |= {"order": {"column": "id", "direction": "desc"}} | search
        reply = await search_events(api, body=body)
        is_cut = len(reply.rows) >= cap if cap else not await is_whole(api, reply)
        if is_cut:
            cap = len(reply.rows)
            if end - start > _SHORTEST:
                middle = start + (end - start) / 2
                periods += [(start, middle), (middle, end)]
                continue
            events.has_gap = True
        events.rows |= {str(row.get("id")): row for row in records_in(reply.rows)}
        events.reached = start
    return events


def as_text(moment: datetime) -> str:
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")
