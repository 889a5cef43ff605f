"""One deviance as TIE sends it: its attributes, its status, and the trustees that it names."""

import re
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from watchword import Json, parse_time

from ..columns.values import from_json, to_json

_PLACEHOLDER = re.compile(r"<%[=-]\s*([\w.-]+)\s*%>")


class Mention(NamedTuple):
    trustee: str
    """Lower-cased: a SID or DN, or a name where the deviance has neither."""
    source: str
    rights: list[str]


def attributes_of(finding: Json) -> dict[str, str]:
    """Of a deviance, or an attack's vector. Some tenants quote each value as JSON, and some do not."""
    return {item.get("name"): _unquoted(item.get("value")) for item in finding.get("attributes") or ()}


def _unquoted(value: Json) -> str:
    text = value if isinstance(value, str) else to_json(value)
    return inner if isinstance(inner := from_json(text), str) else text


def decoded(value: Json) -> Json:
    """An attribute's value without JSON inside it. A list of permission entries gets plain keys."""
    text = _unquoted(value)
    parsed = from_json(text)
    if isinstance(parsed, list):
        return [_permission(item) if _is_permission(item) else item for item in parsed]
    return parsed if isinstance(parsed, dict) else text


def _is_permission(item: Json) -> bool:
    return isinstance(item, dict) and isinstance(item.get("Item4"), list) and "Item1" in item


def _permission(item: Json) -> Json:
    rights = (right for right in item["Item4"] if isinstance(right, dict))
    return {
        "trustee": item.get("Item3") or item.get("Item2"),
        "sid": item.get("Item2"),
        "rights": [
            f"{right.get('Item1')} on {right['Item2']}" if right.get("Item2") else str(right.get("Item1"))
            for right in rights
        ],
        "entry": item["Item1"],
    }


def description_of(deviance: Json) -> str | None:
    description = deviance.get("description")
    return filled(description.get("template") if isinstance(description, dict) else description, deviance)


def filled(template: Json, finding: Json) -> str | None:
    """The template with the finding's attributes in place of its placeholders."""
    values = {str(name).lower(): text for name, text in attributes_of(finding).items()}

    def words(match: re.Match[str]) -> str:
        text = values.get(match[1].lower(), "null")
        return f"({match[1]} not given)" if text == "null" else _in_words(decoded(text))

    return _PLACEHOLDER.sub(words, template) if isinstance(template, str) else None


def _in_words(value: Json) -> str:
    if isinstance(value, list):
        return ", ".join(map(_in_words, value)) or "none"
    if not isinstance(value, dict):
        return value if isinstance(value, str) else to_json(value)
    if value.keys() == {"trustee", "sid", "rights", "entry"}:
        return f"{value['trustee']} ({_in_words(value['rights'])})"
    return "; ".join(f"{key}: {_in_words(member)}" for key, member in value.items())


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
