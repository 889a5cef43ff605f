"""Indicators and alerts in the shape that alert ingest keeps. It accepts other shapes and drops them."""

from collections.abc import Iterator
from datetime import datetime
from uuid import NAMESPACE_OID, uuid5

from watchword import Json, dig

ALERT_CLASS = 99602001
DROPPED_CLASS = 2002
VERSION = "1.6.0-dev"
EXTENSION = {"name": "s1", "uid": "998", "version": "0.1.0"}
RELATED_FIELDS = (
    *("message", "time", "severity_id", "observables"),
    *("class_uid", "type_uid", "category_uid", "activity_id"),
)


def _uid(*parts: object) -> str:
    """Not random, since a call that is repeated after approval must make the same request."""
    return str(uuid5(NAMESPACE_OID, ascii(parts)))


def indicator(hostname: str, filename: str, sha256: str, now: datetime) -> Json:
    uid = _uid(hostname, filename, sha256, now)
    observed = [
        (7, "File Name", "file.name", filename),
        (1, "Hostname", "device.hostname", hostname),
        (8, "Hash", "file.hashes.sha256", sha256),
    ]
    return {
        "message": f"File {filename} action_1",
        "time": int(now.timestamp() * 1000),
        "class_uid": 1001,
        "category_uid": 1,
        "activity_id": 1,
        "type_uid": 100101,
        "severity_id": 2,
        "attack_surface_id": 1,
        "metadata": {
            "uid": uid,
            "version": VERSION,
            "product": {"name": "smoke-product"},
            "extensions": [EXTENSION],
            "profiles": ["s1/security_indicator"],
        },
        "device": {"uid": _uid(uid, "device"), "name": hostname, "hostname": hostname, "type_id": 1},
        "actor": {"user": {"uid": _uid(uid, "user"), "name": "smoke-user", "type": "System", "type_id": 3}},
        "file": {
            "name": filename,
            "type_id": 1,
            "hashes": [{"algorithm_id": 3, "algorithm": "SHA-256", "value": sha256}],
        },
        "observables": [
            {"type_id": type_id, "type": kind, "typeName": kind, "name": name, "value": value}
            for type_id, kind, name, value in observed
        ],
    }


def alert(source: Json, title: str, description: str) -> Json:
    """An alert that carries one indicator as its related event."""
    now, device = source["time"], source["device"]
    copied = (*RELATED_FIELDS, "file", "device", "actor")
    related = {"uid": source["metadata"]["uid"], **{field: source[field] for field in copied}}
    return {
        "class_uid": ALERT_CLASS,
        "class_name": "S1 Security Alert",
        "type_uid": 9960200101,
        "type_name": "S1 Security Alert: Create",
        "category_uid": 2,
        "category_name": "Findings",
        "activity_id": 1,
        "time": now,
        "severity_id": 2,
        "state_id": 1,
        "s1_classification_id": 1,
        "attack_surface_ids": [1],
        "metadata": {
            "version": VERSION,
            "extension": EXTENSION,
            "product": {"name": "smoke-product", "vendor_name": "smoke-vendor"},
            "logged_time": now,
            "modified_time": now,
        },
        "resources": [{"uid": device["uid"], "name": device["name"], "type_id": 1, "type": "host"}],
        "finding_info": {
            "uid": _uid(related["uid"], title, description),
            "title": title,
            "desc": description,
            "related_events": [related],
        },
    }


def reasons_to_drop(record: Json) -> Iterator[str]:
    if str(record.get("class_uid")) == str(DROPPED_CLASS):
        yield f"class_uid must be {ALERT_CLASS}, not {DROPPED_CLASS}"
    if isinstance(record.get("resources"), list) and len(record["resources"]) > 1:
        yield "resources can hold only one entry"
    if any(isinstance(dig(event, "file.hashes"), dict) for event in (record, *_related_events(record))):
        yield "file.hashes must be a list of {algorithm_id, algorithm, value}"
    events = _related_events(record)
    if missing := [key for key in ("uid", *RELATED_FIELDS) if any(dig(one, key) is None for one in events)]:
        yield f"a related event lacks {', '.join(missing)}"


def _related_events(record: Json) -> list[Json]:
    events = dig(record, "finding_info.related_events")
    return events if isinstance(events, list) else []
