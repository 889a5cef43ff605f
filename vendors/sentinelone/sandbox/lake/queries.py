"""The data lake's long-running queries, and the V1 log query."""

import itertools
import json
import re
import time
from dataclasses import dataclass, field

from watchword.sandbox import RateLimiter, Refusal, Request, Response

from .. import access
from ..access import Route, Row
from ..clock import ago, milliseconds
from . import powerquery
from .events import company_events, other_account_event
from .files import LakeFiles

QUERIES = "/sdl/v2/api/queries"
ROUTING_TAG = "X-Dataset-Query-Forward-Tag"
EXPIRY_SECONDS = 30
MAX_MATCHES = 5000
MINUTES = {"m": 1, "h": 60, "d": 24 * 60}


@dataclass
class Query:
    scope: str | None
    outcome: Row
    steps_done: int = 0
    last_seen: float = field(default_factory=time.monotonic)


class Lake:
    def __init__(self, files: LakeFiles, token: access.TokenRights) -> None:
        self.events = company_events()
        self.v1_query_ended = False  # true of the product from 2027-02-15
        self.running: dict[str, Query] = {}
        self.steps = 1  # polls that a query takes
        self.limit = RateLimiter(3, 1)
        self._files, self._token = files, token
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
        if refusal := self._refuse_body(body) or self._refuse_accounts(request):
            return refusal
        events = self._launch_events(request)
        try:
            data = (
                self._table(request, events) if body["queryType"] == "PQ" else _matches(body["log"], events)
            )
        except powerquery.QueryError as error:
            return _refusal(500, str(error))
        query_id = f"query-{next(self._numbers)}"
        self.running[query_id] = Query(access.scope_of(request), {"error": None, "data": data})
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
        if self.v1_query_ended:
            raise Refusal(410, "This API has been retired")
        site = access.site_of(request)
        visible = [
            event for event in self._in_period(request, self.events) if site in (None, event["site.id"])
        ]
        try:
            events = powerquery.matching(visible, request.json["filter"])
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

    def _refuse_body(self, body: Row) -> Response | None:
        if body.get("queryType") not in ("PQ", "LOG"):
            return _refusal(400, "queryType must be specified")
        if "siteIds" in body or not isinstance(body.get("accountIds", []), list):
            return _refusal(400, "Invalid JSON")
        if body.get("accountIds") and body.get("tenant") is not False:
            return _refusal(400, "tenant must be false when accountIds is given")
        if body.get("pq", {}).get("resultType") == "LOG" or body.get("log", {}).get("limit", 0) > MAX_MATCHES:
            return _refusal(400, "Invalid resultType or limit")
        return None

    def _refuse_accounts(self, request: Request) -> Response | None:
        reach = {access.ACCOUNT_ID, *([access.OTHER_ACCOUNT_ID] if self._token.spans_accounts else [])}
        if set(request.json.get("accountIds", [])) <= (set() if self._token.only_site else reach):
            return None
        if access.scope_of(request):
            return _refusal(403, "Not allowed to access requested resource")
        return _refusal(500, "You do not have access to this account")

    def _launch_events(self, request: Request) -> list[Row]:
        if self._token.spans_accounts:
            # As in the product, S1-Scope then narrows nothing.
            events, site = [*self.events, other_account_event()], None
        else:
            events, site = self.events, self._token.only_site or access.site_of(request)
        accounts = request.json.get("accountIds", [])
        return [
            event
            for event in self._in_period(request, events)
            if site in (None, event["site.id"])
            and (request.json.get("tenant") or event["account.id"] in accounts)
        ]

    def _in_period(self, request: Request, events: list[Row]) -> list[Row]:
        start, end = _moment(request.json["startTime"]), _moment(request.json.get("endTime", "0m"))
        return [event for event in events if start <= event["timestamp"] <= end]

    def _table(self, request: Request, events: list[Row]) -> Row:
        def save(table: str, rows: list[Row]) -> None:
            self._files.write(request, f"/datatables/{table}", json.dumps(rows))

        rows, match_count = powerquery.run(request.json["pq"]["query"], events, save)
        names = list(dict.fromkeys(name for row in rows for name in row))
        return {
            "columns": [{"name": name} for name in names],
            "values": [[row.get(name) for name in names] for row in rows],
            "matchCount": match_count,
            "omittedEvents": 0,
            "partialResultsDueToTimeLimit": False,
            "warnings": [],
        }


def _matches(log: Row, events: list[Row]) -> Row:
    found = powerquery.matching(events, log["filter"])
    matches = [
        {
            "timestamp": event["timestamp"] * 1_000_000,
            "values": {key: value for key, value in event.items() if key != "timestamp"},
        }
        for event in found[: log["limit"]]
    ]
    return {"matches": matches, "estimatedMatchCount": len(found)}


def _moment(written: str) -> int:
    if relative := re.fullmatch(r"([0-9]+)([mhd])", written):
        return milliseconds(ago(int(relative[1]) * MINUTES[relative[2]]))
    try:
        return int(written) if written.isdecimal() else milliseconds(written)
    except ValueError:
        raise Refusal(400, f"Cannot read the time [{written}]") from None


def _refusal(status: int, message: str) -> Response:
    return Response.json({"message": message, "status": "error/client/badParam"}, status)
