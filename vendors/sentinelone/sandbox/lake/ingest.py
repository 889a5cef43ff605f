"""The ingest host. Like the product, it accepts some alerts and then drops them in silence."""

import gzip
import json
import time

from watchword.sandbox import Refusal, Request, Response

from .. import access
from ..access import Route, Row
from ..alerts import UnifiedAlerts
from ..findings import new_alert
from .queries import Lake

MAX_BYTES = 10_000_000
ALERT_CLASS = 99602001
RELATED_EVENT_FIELDS = {
    *("uid", "message", "time", "severity_id", "observables"),
    *("class_uid", "type_uid", "category_uid", "activity_id"),
}
ACCEPTED = {"details": "Success", "status": 202}


class Ingest:
    def __init__(self, lake: Lake, alerts: UnifiedAlerts) -> None:
        self.settling_seconds = 2.0  # how long an indicator takes to become linkable
        self.indicators: dict[str, float] = {}
        self._lake, self._alerts = lake, alerts

    def routes(self) -> list[Route]:
        return [
            ("POST", "/services/collector/raw", self.raw),
            ("POST", "/services/collector/event", self.event),
            ("POST", "/v1/indicators", self.post_indicators),
            ("POST", "/v1/alerts", self.post_alerts),
        ]

    def raw(self, request: Request) -> Row:
        return self._store(request, [{"event": line} for line in _lines(request)])

    def event(self, request: Request) -> Row:
        if not request.headers.get("Content-Type", "").startswith("application/json"):
            return self.raw(request)
        return self._store(request, _objects(request))

    def post_indicators(self, request: Request) -> Response:
        for indicator in _compressed_objects(request):
            if not isinstance(indicator.get("file", {}).get("hashes"), dict):
                self.indicators[indicator["metadata"]["uid"]] = time.monotonic()
        return Response.json(ACCEPTED, 202)

    def post_alerts(self, request: Request) -> Response:
        alert = _compressed_objects(request)[0]
        if self._survives(alert):
            info, host = alert["finding_info"], alert["resources"][0]
            asset = {"id": host["uid"], "name": host["name"]}
            created = new_alert(info["title"], "LOW", alert["metadata"]["product"]["name"], asset)
            self._alerts.alerts.append(created | {"externalId": info["uid"]})
        return Response.json(ACCEPTED, 202)

    def _survives(self, alert: Row) -> bool:
        return (
            alert.get("class_uid") == ALERT_CLASS
            and len(alert.get("resources", ())) == 1
            and all(map(self._links, alert["finding_info"].get("related_events", ())))
        )

    def _links(self, event: Row) -> bool:
        if RELATED_EVENT_FIELDS - event.keys():
            return False
        if "file" in event:
            return not isinstance(event["file"].get("hashes"), dict)
        arrived = self.indicators.get(event["uid"])
        return arrived is not None and time.monotonic() - arrived >= self.settling_seconds

    def _store(self, request: Request, entries: list[Row]) -> Row:
        self._lake.events += [
            {
                "timestamp": int(entry.get("time", time.time()) * 1000),
                "message": entry.get("event"),
                "site.id": access.site_of(request),
                **request.query,
                **entry.get("fields", {}),
            }
            for entry in entries
        ]
        return {"text": "Success", "code": 0}


def _lines(request: Request) -> list[str]:
    access.require_token(request, "Bearer")
    if access.scope_of(request) is None:
        raise Refusal(400, "Missing S1-Scope header")
    compressed = request.headers.get("Content-Encoding") == "gzip"
    body = gzip.decompress(request.body) if compressed else request.body
    if len(body) > MAX_BYTES:
        raise Refusal(413, "The payload is over 10 MB")
    return [line for line in body.decode().split("\n") if line.strip()]


def _objects(request: Request) -> list[Row]:
    try:
        return [json.loads(line) for line in _lines(request)]
    except ValueError:
        raise Refusal(400, "Invalid data format") from None


def _compressed_objects(request: Request) -> list[Row]:
    if request.headers.get("Content-Encoding") != "gzip":
        raise Refusal(400, "The body must be compressed with gzip")
    return _objects(request)
