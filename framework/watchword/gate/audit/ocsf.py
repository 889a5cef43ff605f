"""A record as an event of the Open Cybersecurity Schema Framework: API Activity, class 6003."""

from contextlib import suppress
from importlib.metadata import version
from typing import Any

from ...times import parse_time
from .record import Entry

OCSF_VERSION = "1.3.0"
_CLASS, _CATEGORY = 6003, 6
_PRODUCT = {"name": "Watchword", "vendor_name": "Watchword", "version": version("watchword")}

_CREATE, _READ, _UPDATE, _DELETE = (1, "Create"), (2, "Read"), (3, "Update"), (4, "Delete")
# A tier says how much harm a change can do, and not whether it creates, updates or deletes.
_BY_TIER = {"read": _READ, "write": _UPDATE, "destructive": _UPDATE}
_BY_ACTION = {
    **dict.fromkeys(("create", "import", "ask"), _CREATE),
    **dict.fromkeys(("update", "freeze", "thaw", "approve", "reject"), _UPDATE),
    **dict.fromkeys(("revoke", "prune"), _DELETE),
}
_STATUSES = {"ok": (1, "Success"), "error": (2, "Failure"), "denied": (2, "Failure")}
_OTHER = 99


def as_event(entry: Entry) -> dict[str, Any]:
    """`unmapped` has the whole record, as the JSON Lines export gives it."""
    record = entry.as_json()
    known = _BY_TIER.get(entry.tier) if entry.action == "call" else _BY_ACTION.get(entry.action)
    activity_id, activity = known or (_OTHER, entry.action)
    status_id, status = _STATUSES.get(entry.outcome, (_OTHER, entry.outcome))
    severity_id, severity = (2, "Low") if entry.outcome == "denied" else (1, "Informational")
    resources = [
        _texts(uid=each.get("id"), name=each.get("name"), type=each.get("kind")) for each in entry.targets()
    ]
    return {
        "class_uid": _CLASS,
        "class_name": "API Activity",
        "category_uid": _CATEGORY,
        "category_name": "Application Activity",
        "activity_id": activity_id,
        "activity_name": activity,
        "type_uid": _CLASS * 100 + activity_id,
        "time": _milliseconds(entry.time),
        "severity_id": severity_id,
        "severity": severity,
        "status_id": status_id,
        "status": status,
        **_texts(status_code=entry.outcome, status_detail=entry.rule, message=entry.detail),
        "duration": round(entry.duration_ms),
        "metadata": {
            "version": OCSF_VERSION,
            "product": _PRODUCT,
            "sequence": entry.seq,
            **_texts(uid=entry.hash, correlation_uid=entry.call_id, original_time=entry.time),
        },
        "actor": {"user": {"name": entry.caller, **_texts(uid=record.get("subject"))}},
        "api": {
            "operation": entry.tool if entry.action == "call" else f"{entry.action} {entry.entity}",
            "service": {"name": entry.tenant or "watchword"},
        },
        # The class requires one, and the trail does not hold the caller's address.
        "src_endpoint": {"name": "unknown"},
        **({"resources": resources} if resources else {}),
        "unmapped": record,
    }


def _texts(**values: object) -> dict[str, str]:
    return {name: str(value) for name, value in values.items() if value}


def _milliseconds(time: str) -> int:
    with suppress(ValueError):  # A damaged record must still be exported.
        return round(parse_time(time).timestamp() * 1000)
    return 0
