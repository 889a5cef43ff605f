"""The ingest host. Like the product, it accepts some alerts and then drops them in silence."""

import gzip
import json
import time

from watchword.sandbox import Refusal, Request, Response

from .. import access
from ..access import Route, Row
from ..alerts import UnifiedAlerts
from ..findings import new_alert
from .events import metering_row
from .queries import Lake

MAX_BYTES = 10_000_000
ALERT_CLASS = 99602001
RELATED_EVENT_FIELDS = {
    *("uid", "message", "time", "severity_id", "observables"),
    *("class_uid", "type_uid", "category_uid", "activity_id"),
}
LOG_WRITE_KEY_SITE: str | None = access.OFFICE_SITE_ID
ACCEPTED = {"details": "Success", "status": 202}


class Ingest:
    def __init__(self, lake: Lake, alerts: UnifiedAlerts, token: access.TokenRights) -> None:
        self._lake, self._alerts, self._token = lake, alerts, token

    def routes(self) -> list[Route]:
        return [
            ("POST", "/services/collector/raw", self.collect),
            ("POST", "/services/collector/event", self.collect),
            ("POST", "/v1/indicators", self.post_indicators),
            ("POST", "/v1/alerts", self.post_alerts),
        ]

    def collect(self, request: Request) -> Response:
        if request.headers.get("Authorization") == f"Bearer {access.LOG_WRITE_KEY}":
            site = LOG_WRITE_KEY_SITE
        else:
            access.require_token(request, "Bearer")
            if not self._token.writes_logs:
                return Response.json({"text": "User token not allowed for this endpoint", "code": 4}, 403)
            if access.scope_of(request) is None:
                return Response.json({"text": "Missing S1-Scope header", "code": 5}, 400)
            site = access.site_of(request)
        as_json = request.path.endswith("/event") and "json" in request.headers.get("Content-Type", "")
        entries: list[Row] = _objects(request) if as_json else [{"event": line} for line in _lines(request)]
        for entry in entries:
            event = {
                "timestamp": int(entry.get("time", time.time()) * 1000),
                "message": entry.get("event"),
                "account.id": access.ACCOUNT_ID,
                "site.id": site,
                **request.query,
                **entry.get("fields", {}),
            }
            self._lake.events += [metering_row(event), event]
        return Response.json({"text": "Success", "code": 0})

    def post_indicators(self, _request: Request) -> None:
        raise Refusal(403, "This token is not allowed for this endpoint")

    def post_alerts(self, request: Request) -> Response:
        alert = _compressed_objects(request)[0]
        if _survives(alert):
            info, host = alert["finding_info"], alert["resources"][0]
            asset = {"id": host["uid"], "name": host["name"]}
            created = new_alert(info["title"], "LOW", alert["metadata"]["product"]["name"], asset)
            self._alerts.alerts.append(created | {"externalId": info["uid"]})
        return Response.json(ACCEPTED, 202)


def _survives(alert: Row) -> bool:
    events = alert.get("finding_info", {}).get("related_events", ())
    return (
        alert.get("class_uid") == ALERT_CLASS
        and len(alert.get("resources", ())) == 1
        and not any(RELATED_EVENT_FIELDS - event.keys() for event in events)
        and not any(isinstance(event.get("file", {}).get("hashes"), dict) for event in events)
    )


def _lines(request: Request) -> list[str]:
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
    access.require_token(request, "Bearer")
    if access.scope_of(request) is None:
        raise Refusal(400, "Missing S1-Scope header")
    if request.headers.get("Content-Encoding") != "gzip":
        raise Refusal(400, "The body must be compressed with gzip")
    return _objects(request)
