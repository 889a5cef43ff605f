"""Unified alerts, and the console's activity log."""

from datetime import datetime

from watchword import Alert, AlertFilter, Entity, Event, Json, Reader, Status, parse_time, severity_of

_STATUSES: dict[str, Status] = {"NEW": "open", "IN_PROGRESS": "in_progress", "RESOLVED": "closed"}
_MAX_AGENTS = 100


async def alerts(reader: Reader, wanted: AlertFilter) -> list[Alert]:
    entity = wanted.entity
    if entity and entity.kind == "address":
        return []
    statuses = [theirs for theirs, ours in _STATUSES.items() if ours in wanted.statuses]
    found = []
    for status in statuses if len(statuses) < len(_STATUSES) else [None]:
        for row in await reader.rows(
            "uam_list_alerts",
            startTime=wanted.since.isoformat(),
            endTime=wanted.until.isoformat(),
            status=status,
            severity=wanted.severities[0] if len(wanted.severities) == 1 else None,
            # A threat knows every hash of its file, and this search only the SHA-256.
            searchText=entity.name if entity and not (entity.kind == "hash" and entity.match) else None,
        ):
            asset, field = _involved(row, entity) if entity else (row.get("asset"), "")
            if field or not entity:
                found.append(_alert(row, asset or {}, field))
    return found


def _involved(alert: Json, entity: Entity) -> tuple[Json, str]:
    """The alert's asset and field that name the entity. The field is empty if none does."""
    record = entity.match and entity.match.record
    if entity.kind == "hash":
        is_its_threat = not record or alert.get("externalId") in {threat["id"] for threat in record}
        return alert.get("asset"), "process.file" if is_its_threat else ""
    for asset in alert.get("assets") or ():
        if entity.kind == "host" and record and asset.get("agentUuid"):
            if asset["agentUuid"] == record.get("uuid"):
                return asset, "assets.agentUuid"
        elif entity.kind == "person" and entity.is_named(asset.get("lastLoggedInUser")):
            return asset, "assets.lastLoggedInUser"
        elif (entity.kind == "person") == _is_identity(asset) and entity.is_named(asset.get("name")):
            return asset, "assets.name"
    return None, ""


def _is_identity(asset: Json) -> bool:
    return bool(asset.get("category") == "Identity")


def _alert(row: Json, asset: Json, field: str) -> Alert:
    return Alert(
        id=row["id"],
        time=parse_time(row.get("detectedAt") or row["createdAt"]),
        severity=severity_of(row.get("severity")),
        status=_STATUSES.get(row.get("status"), "open"),
        title=row.get("name") or "",
        tool="uam_get_alert",
        arguments={"alertId": row["id"]},
        host=None if _is_identity(asset) else asset.get("name"),
        user=asset.get("name" if _is_identity(asset) else "lastLoggedInUser"),
        field=field,
    )


async def events(reader: Reader, entity: Entity, since: datetime, until: datetime) -> list[Event]:
    """For a person: what happened on their hosts, and what they did in the console."""
    record = entity.match.record if entity.match and entity.kind in ("host", "person") else []
    hosts = {
        agent["id"]: agent["computerName"] for agent in (record if isinstance(record, list) else [record])
    }
    if len(hosts) > _MAX_AGENTS:
        reader.incomplete(f"Activity was read for {_MAX_AGENTS} of this person's {len(hosts)} hosts.")
    searches = {
        "agentIds": list(hosts)[:_MAX_AGENTS],
        "userEmails": entity.kind == "person" and entity.addresses,
    }
    period = {
        "createdAt__gte": f"{since:%Y-%m-%dT%H:%M:%SZ}",
        "createdAt__lte": f"{until:%Y-%m-%dT%H:%M:%SZ}",
    }
    rows = {
        row["id"]: row
        for name, values in searches.items()
        if values
        for row in await reader.rows("s1_list_activities", **{name: values}, **period)
    }
    return [
        Event(parse_time(row["createdAt"]), "activity", _summary(row, hosts.get(row.get("agentId"))))
        for row in rows.values()
    ]


def _summary(activity: Json, host: str | None) -> str:
    text = activity.get("primaryDescription") or f"Activity of type {activity.get('activityType')}."
    return f"{host}: {text}" if host and host not in text else text
