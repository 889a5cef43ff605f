"""The last days' changes in the company's directory, which led to its attack paths."""

import json
import re
from collections.abc import Iterator

from watchword import Json
from watchword.sandbox import company

from .certificates import TEMPLATE
from .domain import days_ago
from .rows import attributes_of


def recent_changes(rows: list[Json]) -> Iterator[tuple[Json, list[Json]]]:
    """Each event, with the values that it changed."""
    by_name = {item["name"]: (row, item) for row in rows if "name" in (item := attributes_of(row))}
    for number, (days, name, kind, attribute, before) in enumerate(_changes(by_name), 20_001):
        row, item = by_name[name]
        value_type = next(one["valueType"] for one in row["objectAttributes"] if one["name"] == attribute)
        now = json.dumps(item[attribute])
        values = {"before": json.dumps(before), "after": now, "current": now}
        event = {
            "id": number,
            "adObjectId": row["id"],
            "directoryId": 1,
            "type": kind,
            "date": days_ago(days),
        }
        yield event, [{"attributeName": attribute, "valueType": value_type, "values": values}]


def _changes(by_name: dict[str, Json]) -> Iterator[tuple[float, str, str, str, Json]]:
    """Days ago, the object's name, the type of event, the attribute, and its earlier value."""
    admins = by_name["Domain Admins"][1]["member"]
    permissions = by_name["svc-deploy"][1]["ntsecuritydescriptor"]
    yield 5, TEMPLATE, "Attribute changed", "mspki-enrollment-flag", 2
    yield 2.5, "Domain Admins", "New member", "member", [dn for dn in admins if "adm-servers" not in dn]
    yield 2, "svc-deploy", "ACL change", "ntsecuritydescriptor", re.sub(r"\(OA;[^)]*\)", "", permissions)
    yield 1, "svc-sql", "UAC changed", "useraccountcontrol", "NORMAL"
    yield (
        (company.INCIDENT.minutes_ago + 20) / 1440,
        company.INCIDENT.user.name,
        "Failed logon",
        "badpwdcount",
        0,
    )
