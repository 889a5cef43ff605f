"""Machines, and files that their agents have seen."""

from datetime import timedelta

from watchword import SEVERITIES, Entity, Facts, Json, Match, Reader, dig, severity_of, split_name

from ..periods import LONGEST, our_time, stamp

MAX_LISTED = 5

_TAGS = ("Account", "InstanceId", "VmProvider", "Env")


async def identify(reader: Reader, entity: Entity) -> list[Match]:
    value = entity.value
    if entity.kind == "hash":
        files = await _search(reader, "forticnapp_entities_files_search", "filedataHash", "eq", value)
        return [Match("hash", value, value, "filedataHash", is_exact=True, record=files)] if files else []
    if entity.kind == "person":
        return []
    if entity.kind == "address":
        return await _machines(reader, "primaryIpAddr", "eq", value)
    if value.isascii() and value.isdecimal():
        return await _machines(reader, "mid", "eq", value)
    if value.startswith("i-") and (found := await _machines(reader, "machineTags.InstanceId", "eq", value)):
        return found
    found = await _machines(reader, "hostname", "ilike", f"{entity.name}%")
    return [match for match in found if match.name.casefold() == entity.name.casefold()]


async def _machines(reader: Reader, field: str, expression: str, value: str) -> list[Match]:
    rows = await _search(reader, "forticnapp_entities_machines_search", field, expression, value)
    # A machine has a row for every hour in which it was seen.
    latest = {row["mid"]: row for row in sorted(rows, key=lambda row: row.get("endTime") or "")}
    return [_machine(row, field) for row in latest.values()]


def _machine(row: Json, field: str) -> Match:
    name, domain = split_name(row.get("hostname") or "", is_host=True)
    domains, addresses = (list(filter(None, [each])) for each in (domain, row.get("primaryIpAddr")))
    return Match("host", name, str(row["mid"]), field, field != "hostname", domains, addresses, row)


async def _search(reader: Reader, tool: str, field: str, expression: str, value: str) -> list[Json]:
    """Over the longest period that one request may cover."""
    period = {"startTime": stamp(our_time() - LONGEST + timedelta(hours=1))}
    filters = [{"field": field, "expression": expression, "value": value}]
    return await reader.rows(tool, timeFilter=period, filters=filters)


async def describe(reader: Reader, entity: Entity) -> Facts | None:
    if entity.match is None:
        return None
    record = entity.match.record
    if entity.kind == "hash":
        places = list(dict.fromkeys((row.get("mid"), row.get("filePath")) for row in record))
        rows = [{"mid": mid, "filePath": path} for mid, path in places[:MAX_LISTED]]
        return Facts({"files": {"total": len(places), "rows": rows}})
    machine = {key: record.get(key) for key in ("mid", "hostname", "primaryIpAddr")}
    tags = {key: value for key in _TAGS if (value := dig(record, f"machineTags.{key}"))}
    vulnerabilities = await reader.optional(_vulnerabilities(reader, entity.match.id))
    return Facts(
        {"machine": machine | {"lastSeen": record.get("endTime"), **tags}, "vulnerabilities": vulnerabilities}
    )


async def _vulnerabilities(reader: Reader, mid: str) -> Json:
    tool = "forticnapp_vulnerabilities_hosts_search"
    arguments = {"filters": [{"field": "mid", "expression": "eq", "value": mid}]}
    assessed = sorted(await reader.rows(tool, **arguments), key=lambda row: row.get("startTime") or "")
    latest = {(row.get("vulnId"), dig(row, "featureKey.name")): row for row in assessed}
    rows = [
        {"cve": cve, "severity": severity_of(row.get("severity")), "software": software}
        for (cve, software), row in latest.items()
        if cve and row.get("status") != "Fixed"
    ]
    rows.sort(key=lambda row: SEVERITIES.index(row["severity"]))
    rest = {"rest": reader.call_of(tool, arguments)} if len(rows) > MAX_LISTED else {}
    return {"total": len(rows), "assessed_in": "the last 24 hours", "rows": rows[:MAX_LISTED], **rest}
