"""The period that a search covers: checks it, and states it in the result."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from email.utils import parsedate_to_datetime

from watchword import Api, Json, Reply, Request, Tier, ToolError, dig, parse_time

from .searches import table_of

DAY = timedelta(days=1)
LONGEST = timedelta(days=7)
HISTORY = timedelta(days=90)
MAX_CLOCK_SKEW = timedelta(minutes=5)

# The vendor documents these as covering the last 24 hours by default, and at most 7 days.
_LIMITED = re.compile(
    r"(Activities|Entities|Vulnerabilities)/\w+|AgentInfo|Alerts|Configs/ComplianceEvaluations|Events"
)
# For these it documents neither a default nor a limit.
_UNLIMITED = ("AuditLogs", "CloudActivities", "Inventory")
_API_TIME = re.compile(r"\d{4}-\d\d-\d\d(T\d\d(:\d\d:\d\d(\.\d{3})?Z)?)?")


@dataclass(frozen=True)
class Period:
    start: datetime
    end: datetime

    @classmethod
    def parse(cls, start: Json, end: Json, *, now: datetime, default_length: timedelta) -> "Period":
        until = _parse_time("endTime", end) if end else now
        since = _parse_time("startTime", start) if start else until - default_length
        if since > until + (timedelta() if end else MAX_CLOCK_SKEW):
            limit = "endTime" if end else "the present"
            raise ToolError(f"startTime ({stamp(since)}) is after {limit} ({stamp(until)}). Times are UTC.")
        return cls(since, max(since, until))

    @property
    def length(self) -> timedelta:
        return self.end - self.start

    def arguments(self) -> dict[str, str]:
        return {"startTime": stamp(self.start), "endTime": stamp(self.end)}

    def previous(self, now: datetime) -> "Period | None":
        """The period before, of the same length within 1 to 7 days. None past the history that is kept."""
        start = max(self.start - min(max(self.length, DAY), LONGEST), now - HISTORY)
        return Period(start, self.start) if start < self.start else None

    def weeks(self) -> Iterator["Period"]:
        """Pieces that the API accepts, newest first."""
        end = self.end
        while end - self.start > LONGEST:
            yield Period(end - LONGEST, end)
            end -= LONGEST
        yield Period(self.start, end)


def stamp(moment: datetime) -> str:
    return moment.isoformat(timespec="milliseconds").replace("+00:00", "Z")


def our_time() -> datetime:
    return datetime.now(UTC).replace(microsecond=0)


def vendors_time(reply: Reply) -> datetime:
    """The time by the vendor's clock, which is the one that a default period counts back from."""
    try:
        return parsedate_to_datetime(reply.headers.get("date", "")).astimezone(UTC)
    except (ValueError, OverflowError):
        return our_time()


def has_period(request: Request) -> bool:
    table = table_of(request)
    is_list = request.method == "GET" or request.path.endswith("/search")
    return is_list and (table in _UNLIMITED or bool(_LIMITED.fullmatch(table)))


def period_of(request: Request, now: datetime) -> Period:
    given = _given_times(request)
    return Period.parse(given.get("startTime"), given.get("endTime"), now=now, default_length=DAY)


def period_field(period: Period, now: datetime, *, in_time_filter: bool = False) -> Json:
    """The envelope's `period`. Its `previous` holds the arguments to change for the period before."""
    before = period.previous(now)
    previous = before and ({"timeFilter": before.arguments()} if in_time_filter else before.arguments())
    return {**period.arguments(), "previous": previous}


async def check_period(_api: Api, request: Request, _tier: Tier) -> Request | None:
    """Refuses a period that the API cannot search, and spells out one that it might read otherwise."""
    table, given = table_of(request), _given_times(request)
    period = period_of(request, our_time())
    if period.length > LONGEST and table not in _UNLIMITED:
        newest = next(period.weeks())
        raise ToolError(
            f"FortiCNAPP searches at most 7 days a call, and this period is longer ({period.length})."
            f" Ask week by week, first with startTime {stamp(newest.start)} and endTime {stamp(newest.end)}."
        )
    if table == "Entities/Containers" and period.length < timedelta(hours=1):
        raise ToolError(
            "FortiCNAPP finds no containers in a period under one hour. Give an earlier startTime."
        )

    exact = period.arguments()
    times = {name: text if _API_TIME.fullmatch(text) else exact[name] for name, text in given.items() if text}
    # The default start is documented only for a request with no times at all, and not for every table.
    if "endTime" in times or table in _UNLIMITED:
        times.setdefault("startTime", exact["startTime"])
    return None if times == given else _with_times(request, times)


async def state_period(api: Api, reply: Reply) -> None:
    """Gives a first page the field `period`. Page links carry it to the later ones."""
    if reply.origin is None:
        # `Date` is cut to whole seconds. Rounding it up keeps a gap from opening before the period.
        now = vendors_time(reply) + timedelta(seconds=1)
        in_time_filter = reply.request.method == "POST"
        api.add_field(
            "period", period_field(period_of(reply.request, now), now, in_time_filter=in_time_filter)
        )


async def state_lql_period(api: Api, reply: Reply) -> None:
    """LQL has no documented default period, so a time that was not given is stated as null."""
    if reply.origin is None:
        given = {dig(one, "name"): dig(one, "value") for one in dig(reply.request.json, "arguments") or ()}
        api.add_field(
            "period", {"startTime": given.get("StartTimeRange"), "endTime": given.get("EndTimeRange")}
        )
        if not given.get("StartTimeRange"):
            api.note("The period is unknown. Set it with the arguments StartTimeRange and EndTimeRange.")


def _given_times(request: Request) -> dict[str, Json]:
    given = dict(request.query) if request.method == "GET" else dig(request.json, "timeFilter") or {}
    return {name: given[name] for name in ("startTime", "endTime") if name in given}


def _with_times(request: Request, times: dict[str, str]) -> Request:
    if request.method == "GET":
        others = [pair for pair in request.query if pair[0] not in ("startTime", "endTime")]
        return replace(request, query=(*others, *times.items()))
    return replace(request, json=request.json | {"timeFilter": times})


def _parse_time(name: str, text: Json) -> datetime:
    try:
        moment = parse_time(text)
    except ValueError:
        moment = None
    if moment is None or moment.year < 1970:
        raise ToolError(f"{name} is not a time. Write it in UTC, as 2025-03-01 or 2025-03-01T08:00:00Z.")
    return moment
