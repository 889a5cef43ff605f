"""The data lake's events, behind long-running queries and the V1 log query."""

import itertools
import json
import re
import time
from dataclasses import dataclass, field

from watchword.sandbox import RateLimiter, Refusal, Request, Response, company

from .. import access
from ..access import Route, Row
from ..clock import ago, milliseconds
from ..fleet import DUMPER, STORYLINE
from . import powerquery
from .files import LakeFiles

QUERIES = "/sdl/v2/api/queries"
ROUTING_TAG = "X-Dataset-Query-Forward-Tag"
EXPIRY_SECONDS = 30
MINUTES = {"m": 1, "h": 60, "d": 24 * 60}


@dataclass
class Query:
    scope: str | None
    outcome: Row
    steps_done: int = 0
    last_seen: float = field(default_factory=time.monotonic)


class Lake:
    def __init__(self, files: LakeFiles) -> None:
        self.events = _events()
        self.running: dict[str, Query] = {}
        self.steps = 1  # polls that a query takes
        self.limit = RateLimiter(3, 1)
        self._files = files
        self._numbers = itertools.count(1)

    def routes(self) -> list[Route]:
        return [
            ("POST", QUERIES, self.launch),
            ("GET", QUERIES + "/{id}", self.poll),
            ("DELETE", QUERIES + "/{id}", self.cancel),
            ("POST", "/api/query", self.log_query),
            ("POST", "/sdl/api/query", self.log_query),
        ]

    def launch(self, request: Request) -> Response:
        self._admit(request)
        body = request.json
        if body.get("queryType") != "PQ":
            raise Refusal(400, "queryType must be specified")
        if body.get("accountIds") and body.get("tenant") is not False:
            raise Refusal(400, "tenant must be false when accountIds is given")
        if body["pq"]["query"].strip() == "*":
            raise Refusal(500, "Cannot understand [*]")
        visible = self._visible(request) if body.get("tenant") or body.get("accountIds") else []
        query_id = f"query-{next(self._numbers)}"
        self.running[query_id] = Query(access.scope_of(request), self._outcome(request, visible))
        reply = {"id": query_id, "stepsCompleted": 0, "stepsTotal": 0, "data": None}
        return Response.json(reply, headers={ROUTING_TAG: f"tag-{query_id}"})

    def poll(self, request: Request) -> Row:
        query = self._query(request)
        query.steps_done, query.last_seen = min(query.steps_done + 1, self.steps), time.monotonic()
        return {
            "id": request.params["id"],
            "stepsCompleted": query.steps_done,
            "stepsTotal": self.steps,
            "totalSteps": self.steps,
            **(query.outcome if query.steps_done == self.steps else {"data": None}),
        }

    def cancel(self, request: Request) -> None:
        self._query(request)
        del self.running[request.params["id"]]

    def log_query(self, request: Request) -> Row:
        access.require_key(request, access.LOG_READ_KEY)
        try:
            events = powerquery.matching(self._visible(request), request.json["filter"])
        except powerquery.QueryError as error:
            return {"status": "error/client/badParam", "message": str(error)}
        matches = [
            {
                "timestamp": str(event["timestamp"] * 1_000_000),
                "attributes": {key: value for key, value in event.items() if key != "timestamp"},
            }
            for event in events[: request.json["maxCount"]]
        ]
        return {"status": "success", "matches": matches, "sessions": {}}

    def _admit(self, request: Request) -> None:
        if not request.headers.get("Authorization", "").startswith("Bearer "):
            raise Refusal(500, "Header must start with Bearer")
        access.require_token(request, "Bearer")
        if not self.limit.take().granted:
            raise Refusal(429, "Three requests a second for each user")

    def _query(self, request: Request) -> Query:
        self._admit(request)
        query = self.running.get(request.params["id"])
        if query is None or time.monotonic() - query.last_seen > EXPIRY_SECONDS:
            raise Refusal(404, "not_found")
        if request.headers.get(ROUTING_TAG) != f"tag-{request.params['id']}":
            raise Refusal(400, f"Missing {ROUTING_TAG}")
        if access.scope_of(request) != query.scope:
            raise Refusal(404, "not_found")
        return query

    def _visible(self, request: Request) -> list[Row]:
        start = _moment(request.json["startTime"])
        end = _moment(request.json.get("endTime", "0m"))
        site = access.site_of(request)
        return [
            event
            for event in self.events
            if start <= event["timestamp"] <= end and site in (None, event.get("site.id"))
        ]

    def _outcome(self, request: Request, events: list[Row]) -> Row:
        def save(table: str, rows: list[Row]) -> None:
            self._files.write(request, f"/datatables/{table}", json.dumps(rows))

        try:
            rows = powerquery.run(request.json["pq"]["query"], events, save)
        except powerquery.QueryError as error:
            return {"error": {"message": str(error)}, "data": None}
        names = list(dict.fromkeys(name for row in rows for name in row))
        table = {
            "columns": [{"name": name} for name in names],
            "values": [[row.get(name) for name in names] for row in rows],
            "matchCount": len(powerquery.filtered(request.json["pq"]["query"], events)),
            "omittedEvents": 0,
            "partialResultsDueToTimeLimit": False,
            "warnings": [],
        }
        return {"error": None, "data": table}


def _moment(written: str) -> int:
    if relative := re.fullmatch(r"([0-9]+)([mhd])", written):
        return milliseconds(ago(int(relative[1]) * MINUTES[relative[2]]))
    try:
        return int(written) if written.isdecimal() else milliseconds(written)
    except ValueError:
        raise Refusal(400, f"Cannot read the time [{written}]") from None


def _events() -> list[Row]:
    incident = company.INCIDENT
    logins = [
        _endpoint_event(host, 300 + 7 * number, "Login", {})
        for number, host in enumerate(company.HOSTS)
        if host.user
    ]
    chain = [("outlook.exe", "WinRAR.exe"), ("WinRAR.exe", "powershell.exe")]
    attack = [
        _endpoint_event(
            incident.host,
            incident.minutes_ago + 2 - step,
            "Process Creation",
            {
                "src.process.name": parent,
                "tgt.process.name": child,
                "src.process.storyline.id": STORYLINE,
            },
        )
        for step, (parent, child) in enumerate([*chain, ("powershell.exe", DUMPER)])
    ]
    upload = {"src.process.name": DUMPER, "dst.ip.address": incident.attacker_ip}
    firewall = {
        "timestamp": milliseconds(ago(incident.minutes_ago - 1)),
        "dataSource.name": "Edge firewall",
        "dataSource.vendor": company.NAME,
        "dataSource.category": "network",
        "site.id": access.DEPOT_SITE_ID,
        "src.ip.address": incident.ip,
        "dst.ip.address": incident.attacker_ip,
        "action": "allow",
    }
    sent = _endpoint_event(incident.host, incident.minutes_ago - 1, "IP Connect", upload)
    return [*logins, *attack, sent, firewall]


def _endpoint_event(host: company.Host, minutes_ago: int, kind: str, fields: Row) -> Row:
    return {
        "timestamp": milliseconds(ago(minutes_ago)),
        "dataSource.name": "SentinelOne",
        "dataSource.vendor": "SentinelOne",
        "dataSource.category": "security",
        "site.id": access.OFFICE_SITE_ID,
        "endpoint.name": host.name,
        "event.type": kind,
        "src.process.user": host.user.logon if host.user else None,
        **fields,
    }
