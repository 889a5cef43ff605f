"""Finds alerts by whom or what they involve, which the API cannot filter by."""

import asyncio
from collections import OrderedDict
from datetime import datetime, timedelta
from typing import Annotated, Literal

from watchword import Api, Arg, Json, Result, ToolError, dig, tool

from ..generated.alerts import forticnapp_alerts_get, forticnapp_alerts_list
from ..mentions import Text, address_of, host_named, mentions, texts_in, user_named
from ..periods import LONGEST, Period, our_time, period_field, stamp, vendors_time

LONGEST_PERIOD = timedelta(days=92)
CONCURRENT_REQUESTS = 5
CACHED_ALERTS = 2000
SECONDS_TO_ANSWER = 10


class DetailsCache(OrderedDict[tuple[Json, ...], list[Text]]):
    """Each alert costs one of 480 requests an hour, so a second question does not fetch it again."""


@tool(
    tier="read",
    uses=["GET /api/v2/Alerts", "GET /api/v2/Alerts/{alertId}"],
    tags=["Alerts"],
    keywords="involving, about, identity, person, machine, hostname, address, pivot, correlate, mentioning, "
    "related to, tied to, compromised",
    camel_case=True,
)
async def forticnapp_alerts_find(
    api: Api,
    *,
    user: Annotated[str | None, Arg("An account name, DOMAIN\\name, email or ARN.", maxLength=2048)] = None,
    host: Annotated[str | None, Arg("A hostname or instance id.", maxLength=255)] = None,
    ip: Annotated[str | None, Arg("An IPv4 or IPv6 address.", maxLength=64)] = None,
    start_time: Annotated[
        str | None,
        Arg("UTC, as 2025-03-01 or 2025-03-01T08:00:00Z. Default: 7 days before the end; at most 92."),
    ] = None,
    end_time: Annotated[str | None, Arg("As startTime. Default: now.")] = None,
    status: Annotated[Literal["Open", "Closed"] | None, Arg("Default: both.")] = None,
    max_details: Annotated[
        int, Arg("The most alerts to open in this call; each costs an API request.", minimum=1, maximum=400)
    ] = 100,
    before_alert_id: Annotated[int | None, Arg("Continues an earlier call; `page_url` sets it.")] = None,
) -> Result:
    """Find the cloud security alerts that involve a given user, host or IP address, newest first.

    An alert is returned if it involves any of those given, with `matched` showing where. Users match by
    account name and hosts by short name, whatever their domain. The text of every alert in the period is
    searched, then the entities of the others, alert by alert. `unchecked` counts those not yet opened, and
    `page_url` goes on with them. `withoutDetails` lists alerts whose entities could not be read.
    """
    given = ((user_named, user), (host_named, host), (address_of, ip))
    subjects = [recognise(text) for recognise, text in given if text is not None]
    if not subjects:
        raise ToolError("Give at least one of `user`, `host` and `ip`.")
    period = _period(start_time, end_time, now := our_time())
    listed, clock_skew = await _alerts_in(api, period)
    if not end_time and abs(clock_skew) > timedelta(minutes=1):
        # The period ended at the wrong "now", and may lack the newest alerts.
        period = _period(start_time, end_time, now := our_time() + clock_skew)
        listed, _ = await _alerts_in(api, period)
    alerts = [alert for alert in listed if status in (None, alert.get("status"))]

    found, waiting = [], []
    for alert in alerts:
        if matched := mentions(subjects, texts_in(alert.get("alertInfo"), "alertInfo")):
            if before_alert_id is None:
                found.append(alert | {"matched": matched})
        elif before_alert_id is None or _id(alert) < before_alert_id:
            waiting.append(alert)

    opened, without_details = await _open(api, waiting[:max_details]), []
    for alert, texts in zip(waiting, opened, strict=False):
        if texts is None:
            without_details.append(_id(alert))
        elif matched := mentions(subjects, texts):
            found.append(alert | {"matched": matched})
    found.sort(key=_id, reverse=True)

    unchecked, following = waiting[len(opened) :], None
    if unchecked:
        api.note(f"{len(unchecked)} alerts have not been opened and may match too: follow next_page_url.")
        following = {**period.arguments(), "beforeAlertId": _id(unchecked[0]) + 1}
    if without_details:
        api.note("The alerts in `withoutDetails` may match too: the vendor gave no details of them.")
    api.add_field("period", period_field(period, now))
    counts = {"alertsInPeriod": len(alerts), "unchecked": len(unchecked), "withoutDetails": without_details}
    payload = {"data": found, **period.arguments(), **counts}
    return Result(payload, rows=len(found), next_arguments=following, partial=bool(without_details))


def _id(alert: Json) -> int:
    return int(alert["alertId"])


def _period(start: str | None, end: str | None, now: datetime) -> Period:
    period = Period.parse(start, end, now=now, default_length=LONGEST)
    if period.length > LONGEST_PERIOD:
        raise ToolError(f"FortiCNAPP keeps {LONGEST_PERIOD.days} days of alerts. Give a later startTime.")
    return period


async def _alerts_in(api: Api, period: Period) -> tuple[list[Json], timedelta]:
    """The period's alerts, newest first, and how far the vendor's clock is ahead of ours."""
    alerts = {}
    for week in period.weeks():
        first = await forticnapp_alerts_list(api, start_time=stamp(week.start), end_time=stamp(week.end))
        clock_skew = vendors_time(first) - our_time()
        async for page in api.pages(first):
            alerts.update({_id(alert): alert for alert in page.rows})
    return sorted(alerts.values(), key=_id, reverse=True), clock_skew


async def _open(api: Api, alerts: list[Json]) -> list[list[Text] | None]:
    """The details of as many of the alerts, in order, as the call's time and the rate limit allow."""
    opened: list[list[Text] | None] = []
    while batch := alerts[len(opened) : len(opened) + CONCURRENT_REQUESTS]:
        for outcome in await asyncio.gather(
            *(_details(api, alert) for alert in batch), return_exceptions=True
        ):
            if isinstance(outcome, ToolError) and outcome.retryable:
                api.note(f"Stopped early: {outcome.message}")
                return opened
            if isinstance(outcome, BaseException):
                raise outcome
            opened.append(outcome)
        await api.progress(len(opened), len(alerts), "Opening alerts")
        if api.seconds_left < SECONDS_TO_ANSWER:
            break
    return opened


async def _details(api: Api, alert: Json) -> list[Text] | None:
    """The texts in an alert's details, or None if the vendor has no details of it."""
    cache = api.state(DetailsCache)
    # The end time moves while an alert gathers evidence, and its details are then fetched again.
    version = (_id(alert), alert.get("endTime"), dig(alert, "alertInfo.description"))
    if version not in cache:
        try:
            reply = await forticnapp_alerts_get(api, alert_id=str(_id(alert)), scope="Details")
        except ToolError as error:
            if error.status_code != 404:
                raise
            return None
        if not (isinstance(details := dig(reply.data, "data"), dict) and details):
            return None
        cache[version] = [
            text for part in ("entityMap", "alertInfo") for text in texts_in(details.get(part), part)
        ]
        if len(cache) > CACHED_ALERTS:
            cache.popitem(last=False)
    return cache[version]
