"""One deviance as TIE sends it: its attributes, its status, and the trustees that it names."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from watchword import Json, parse_time

from ..columns.values import from_json, to_json

_PLACEHOLDER = re.compile(r"<%=\s*(\w+)\s*%>")


class Mention(NamedTuple):
    trustee: str
    """Lower-cased: a SID or DN, or a name where the deviance has neither."""
    source: str
    rights: list[str]


def attributes_of(deviance: Json) -> dict[str, str]:
    """Some tenants quote each value as JSON, and some do not."""
    values = {item.get("name"): item.get("value") for item in deviance.get("attributes") or ()}
    texts = {name: value if isinstance(value, str) else to_json(value) for name, value in values.items()}
    return {
        name: inner if isinstance(inner := from_json(text), str) else text for name, text in texts.items()
    }


def description_of(deviance: Json, attributes: dict[str, str]) -> str | None:
    description = deviance.get("description")
    template = description.get("template") if isinstance(description, dict) else description
    return template and _PLACEHOLDER.sub(lambda match: attributes.get(match[1], match[0]), template)


def status_of(deviance: Json, now: datetime) -> dict[str, Json]:
    until = deviance.get("ignoreUntil")
    try:
        ignored = parse_time(until) > now
    except ValueError:
        ignored = False
    resolved = bool(deviance.get("resolvedEventId") or deviance.get("resolvedAt"))
    return {"resolved": resolved, "ignored": ignored, "ignoreUntil": until}


def mentions_in(deviance: Json) -> Iterator[Mention]:
    attributes = attributes_of(deviance)
    if member := attributes.get("MemberDn"):
        yield Mention(member.strip().lower(), "MemberDn", [])
    entries = from_json(attributes.get("DangerousAceList", ""))
    for number, entry in enumerate(entries if isinstance(entries, list) else ()):
        if isinstance(entry, dict) and (trustee := entry.get("Item2") or entry.get("Item3")):
            granted = entry.get("Item4") or ()
            rights = [
                str(right["Item1"]) for right in granted if isinstance(right, dict) and "Item1" in right
            ]
            yield Mention(str(trustee).strip().lower(), f"DangerousAceList[{number}]", rights)
