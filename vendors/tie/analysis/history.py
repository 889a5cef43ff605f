"""Attacks and alerts on new findings, and changes in the directory."""

from dataclasses import replace
from datetime import datetime

from watchword import Alert, AlertFilter, Entity, Event, Json, Reader, dig, parse_time, severity_of

_ACCOUNT_WORDS = ("account", "user")
_TIME = "%Y-%m-%dT%H:%M:%S.000Z"


async def alerts(reader: Reader, wanted: AlertFilter) -> list[Alert]:
    if wanted.entity and wanted.entity.kind == "hash":
        return []
    profile = (await reader.data("get_preferred_profile"))["preferredProfileId"]
    # Attacks need a licence of their own, so each kind must do without the other.
    attacks = await reader.optional(_attacks(reader, profile, wanted))
    return [*(attacks or ()), *(await reader.optional(_finding_alerts(reader, profile, wanted)) or ())]


async def _attacks(reader: Reader, profile: int, wanted: AlertFilter) -> list[Alert]:
    found = []
    for forest in await reader.rows("list_infrastructures"):
        scope = {"profileId": profile, "resourceType": "infrastructure", "resourceValue": forest["id"]}
        for row in await reader.rows(
            "list_attacks",
            **scope,
            dateStart=wanted.since.strftime(_TIME),
            dateEnd=wanted.until.strftime(_TIME),
            includeClosed="closed" in wanted.statuses,
        ):
            field = _field_naming(row, wanted.entity) if wanted.entity else ""
            if field or not wanted.entity:
                found.append(replace(_attack(row, scope), field=field))
    return found


def _attack(row: Json, scope: Json) -> Alert:
    values = ((each["name"].lower(), each["value"]) for each in dig(row, "vector.attributes") or ())
    # TIE has no call for one attack.
    moment = parse_time(row["date"]).replace(microsecond=0)
    second = {"dateStart": f"{moment:%Y-%m-%dT%H:%M:%S}Z", "dateEnd": f"{moment:%Y-%m-%dT%H:%M:%S}.999Z"}
    return Alert(
        id=f"attack-{row['id']}",
        time=parse_time(row["date"]),
        severity=severity_of(row.get("severity")),
        status="closed" if row.get("isClosed") else "open",
        title=": ".join(filter(None, (row.get("attackTypeName"), dig(row, "vector.text")))),
        tool="list_attacks",
        arguments=scope | second | ({"includeClosed": "true"} if row.get("isClosed") else {}),
        host=dig(row, "source.hostname"),
        user=next((str(value) for name, value in values if any(w in name for w in _ACCOUNT_WORDS)), None),
    )


def _field_naming(attack: Json, entity: Entity) -> str:
    if entity.kind == "person":
        values = (str(each["value"]).strip('"') for each in dig(attack, "vector.attributes") or ())
        return "vector.attributes" if any(map(entity.is_named, values)) else ""
    for end in ("source", "destination"):
        if entity.kind == "host" and entity.is_named(dig(attack, f"{end}.hostname")):
            return f"{end}.hostname"
        if dig(attack, f"{end}.ip") == entity.value:
            return f"{end}.ip"
    return ""


async def _finding_alerts(reader: Reader, profile: int, wanted: AlertFilter) -> list[Alert]:
    entity, archived = wanted.entity, None if "closed" in wanted.statuses else "false"
    if entity and not entity.match:
        return []
    object_id = entity and entity.match and entity.match.record["id"]
    rows = await reader.rows("list_profile_alerts", profileId=profile, archived=archived)
    return [_finding_alert(row) for row in rows if not entity or row.get("adObjectId") == object_id]


def _finding_alert(row: Json) -> Alert:
    name = row.get("adObjectName") or ""
    return Alert(
        id=str(row["id"]),
        time=parse_time(row["date"]),
        severity=severity_of(row.get("severity")),
        status="closed" if row.get("archived") else "open",
        title=row.get("summary") or row.get("checkerName") or f"Finding {row['devianceId']}",
        tool="get_deviance",
        arguments={"directoryId": row["directoryId"], "id": row["devianceId"]},
        host=name.removesuffix("$") if name.endswith("$") else None,
        user=None if name.endswith("$") else name or None,
        field="adObjectId",
    )


async def events(reader: Reader, entity: Entity, since: datetime, until: datetime) -> list[Event]:
    if entity.match is None:
        return []
    rows = await reader.rows(
        "get_directory_changes", object=entity.match.id, since=since.isoformat(), until=until.isoformat()
    )
    return [Event(parse_time(row["time"]), "directory_change", row["summary"]) for row in rows]
