"""Cloud alerts, and the console's audit log."""

import re
from datetime import datetime, timedelta

from watchword import Alert, AlertFilter, Entity, Event, Json, Reader, dig, parse_time, severity_of

from ..periods import HISTORY, Period, our_time, stamp

_NAMED = {kind: re.compile(rf"\b{kind} `([^`]+)`", re.IGNORECASE) for kind in ("host", "user")}
_ARGUMENTS = {"person": "user", "host": "host", "address": "ip"}


async def alerts(reader: Reader, wanted: AlertFilter) -> list[Alert]:
    entity, oldest = wanted.entity, our_time() - HISTORY + timedelta(minutes=1)
    if wanted.since < oldest - timedelta(hours=1):
        reader.incomplete(f"FortiCNAPP keeps only {HISTORY.days} days of alerts.")
    period = Period(max(wanted.since, oldest), min(wanted.until, our_time() + timedelta(days=1)))
    if period.start >= period.end:
        return []
    if entity is None:
        weeks = [await reader.rows("forticnapp_alerts_list", **week.arguments()) for week in period.weeks()]
        return [_alert(row, None) for rows in weeks for row in rows]
    if entity.kind == "hash":
        reader.incomplete("Its alerts cannot be searched by a hash.")
        return []
    status = None if "closed" in wanted.statuses else "Open"
    # One call only: each alert that it opens costs one of the hour's 480 requests.
    found = await reader.data(
        "forticnapp_alerts_find",
        **{_ARGUMENTS[entity.kind]: entity.name},
        **period.arguments(),
        status=status,
    )
    if unread := found["unchecked"] + len(found["withoutDetails"]):
        reader.incomplete(f"{unread} alerts were not opened, and may involve it. Use forticnapp_alerts_find.")
    return [_alert(row, entity) for row in found["data"]]


def _alert(row: Json, entity: Entity | None) -> Alert:
    """The list has no entities, so a host or user is known only if the text names it or it was asked for."""
    text = str(dig(row, "alertInfo.description") or "")
    named = {kind: match[1] for kind, pattern in _NAMED.items() if (match := pattern.search(text))}
    if entity:
        named.setdefault(_ARGUMENTS[entity.kind], entity.name)
    return Alert(
        id=str(row["alertId"]),
        time=parse_time(row["startTime"]),
        severity=severity_of(row.get("severity")),
        status="closed"
        if row.get("status") == "Closed"
        else "in_progress"
        if row.get("status") == "InProgress"
        else "open",
        title=row.get("alertName") or text,
        tool="forticnapp_alerts_get",
        arguments={"alertId": str(row["alertId"]), "scope": "Details"},
        host=named.get("host"),
        user=named.get("user"),
        field=dig(row, "matched.0.in") or "",
    )


async def events(reader: Reader, entity: Entity, since: datetime, until: datetime) -> list[Event]:
    """What a person did in the console, where they are known by their mail address."""
    addresses = list(entity.addresses or [entity.value]) if entity.kind == "person" else []
    if not any("@" in address for address in addresses):
        return []
    rows = await reader.rows(
        "forticnapp_audit_logs_search",
        timeFilter={"startTime": stamp(since), "endTime": stamp(until)},
        filters=[{"field": "userName", "expression": "in", "values": addresses}],
    )
    return [
        Event(parse_time(row["createdTime"]), "activity", f"{row.get('eventName')}: {row.get('userAction')}")
        for row in rows
    ]
