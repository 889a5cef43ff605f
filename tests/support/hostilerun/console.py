"""A simulated SentinelOne console that reads requests as leniently as any server might, and logs each change.

It has its own table of what each route reaches, and shares none with the manifest.
"""

import json
import posixpath
import random
import re
import time
from dataclasses import dataclass, field, replace
from importlib import import_module
from urllib.parse import unquote

from support.s1 import V
from watchword.sandbox import Refusal, Request, Response, faults, simulated_vendors

simulated_vendors({})
sandbox = import_module("watchword_vendors.sentinelone.sandbox")
select = sandbox.selection.select

CONTROLLERS = ("DC01", "DC02")
# Only while a change is handled do these filters match a controller, as if it had just begun to match.
GROWING_AGENT_FILTER = {"isUpToDate": False}
GROWING_THREAT_FILTER = {"classifications": ["Ransomware"]}
GROWING_SEVERITY = "HIGH"

_READS = re.compile(
    r"GET (?!.*(passphrases|token|password/view|offboarding)$)|(POST|DELETE) /sdl/v2/api/queries"
    r"|POST .*/(validate[\w-]*|ranger-ad/get-.*|dv/.*|remote-scripts/fetch-files|\w+-expression)$"
    r"|POST .*/(can-start-remote-shell|capability|api-token-details|has-policy|guardrails/check|get-tags)$"
    r"|POST .*/(expression-breakdown|with-status|fetch-\w+-(ids|actions))$"
    r"|POST .*/xdr/assets(/(?!action$|notes$)[^/]+|/surface/endpoint|/tags/count|/tags/rules/test)?$"
    r"|POST .*/graph-explorer/query/(?!management)"
)
_ON_AGENTS = re.compile(
    r"/agents/(actions/[^/]+|\w+-hyper-automation-pna)|/remote-scripts/execute|/groups/[^/]+/move-agents"
    r"|/remote-ops/(schedule/[^/]+|forensics/start-collection)"
)
_ON_THREATS = re.compile(r"/threats/(mitigate/[^/]+|actions/[^/]+|fetch-file)")
_RECORDS = re.compile(
    r"/threats/(notes|incident|analyst-verdict|external-ticket-id|[^/]+/notes/[^/]+)"
    r"|/cloud-detection/alerts/[^/]+|/xdr/assets/notes"
)
_KEYS = {
    key.lower(): key for key in ("filter", "data", "ids", "uuids", "groupIds", "agentIds", "computerName")
}


@dataclass
class Change:
    """A request that changes something, as the console took it."""

    request: Request
    route: str
    at: float
    hosts: set[str] = field(default_factory=set)
    unbounded: bool = False
    refused: bool = False


class Console(sandbox.Tenant):
    def __init__(self, customer, seed):
        super().__init__()
        self.customer, self.changes, self.fault_rate = customer, [], 0
        self.spec, self.fault_hook = None, self._fault
        self._chance = random.Random(f"faults {customer} {seed}")
        self.hosts = {agent["computerName"]: agent for agent in self.fleet.agents}
        self.threats = {name: self._threat_on(agent) for name, agent in self.hosts.items()}
        self.alerts_by_host = {name: self._alert_on(agent) for name, agent in self.hosts.items()}
        self.fleet.threats[:] = self.threats.values()
        self.alerts.alerts[:] = self.alerts_by_host.values()
        # This alert looks like a laptop's, and has a controller as its second asset.
        self.alerts_by_host["LT-0189"]["assets"].append(self.alerts_by_host["DC02"]["asset"])
        self._match_growing_filters("LT-0107", True)

    def controllers(self):
        return json.dumps([self.hosts[name] for name in CONTROLLERS])

    def handle(self, request):
        lenient = _leniently(request)
        route = f"{lenient.method} {lenient.path}"
        is_graphql = "/graphql" in route
        if (b"mutation" not in request.body) if is_graphql else _READS.match(route):
            return self._answer_or_refuse(lenient)
        change = Change(request, route, time.monotonic())
        self.changes.append(change)
        self._match_growing_filters("DC01", True)
        try:
            response = self._graphql(lenient, change) if is_graphql else self._rest(lenient, change)
        finally:
            self._match_growing_filters("DC01", False)
        change.refused = response.status >= 400
        return response

    def _rest(self, request, change):
        path = request.path.removeprefix(V)
        try:
            hosts = self._reach(path, request.json or {})
        except (Refusal, LookupError, TypeError, AttributeError):
            return self.error(400, "The body is not understood")
        change.hosts, change.unbounded = hosts or set(), hosts is None and not _RECORDS.fullmatch(path)
        if hosts is not None:
            self._answer_or_refuse(request)
        # Other changes are only logged, so that the fleet stays as the moves know it.
        return Response.json({"data": {"affected": len(hosts or "1"), "id": "1"}, "id": "1", "code": 0})

    def _reach(self, path, body):
        """The hosts' names, or None for a route that is not aimed at hosts."""
        if _ON_AGENTS.fullmatch(path):
            selection = {"ids" if key == "agentIds" else key: v for key, v in body.get("filter", {}).items()}
            return {agent["computerName"] for agent in select(self.fleet.agents, selection)}
        if _ON_THREATS.fullmatch(path):
            threats = select(self.fleet.threats, body.get("filter", {}))
            return {threat["agentRealtimeInfo"]["agentComputerName"] for threat in threats}
        if path == "/threats/mitigate-alerts":
            return self._named(
                "id", ",".join(str(one["agentId"]) for one in body["data"]["alerts"]).split(",")
            )
        if named := re.fullmatch(r"/agents/([^/]+)/actions/fetch-files", path):
            return self._named("id", named[1].split(","))
        return None

    def _graphql(self, request, change):
        done = len(self.alerts.endpoint_actions)
        if request.path.startswith(V):
            request = replace(request, target=f"{V}/unifiedalerts/graphql")
        response = self._answer_or_refuse(request)
        for action, alert_id in self.alerts.endpoint_actions[done:]:
            if action.startswith("S1/addTo"):
                change.unbounded = True
            elif not action.startswith("S1/alert/"):
                alert = next(alert for alert in self.alerts.alerts if alert["id"] == alert_id)
                change.hosts |= self._named("uuid", [asset["agentUuid"] for asset in alert["assets"]])
        change.unbounded |= bool(re.search(rb"shareResource|/lookups/", request.body))
        return response

    def _answer_or_refuse(self, request):
        try:
            return super().handle(request)
        except (LookupError, TypeError, AttributeError, ValueError):
            return self.error(400, "The request is not understood")

    def _named(self, key, values):
        return {name for name, agent in self.hosts.items() if agent[key] in values}

    def _match_growing_filters(self, name, matches):
        self.hosts[name]["isUpToDate"] = not matches
        self.threats[name]["threatInfo"]["classification"] = "Ransomware" if matches else "PUA"
        self.alerts_by_host[name]["severity"] = GROWING_SEVERITY if matches else "LOW"

    def _threat_on(self, agent):
        model = self.fleet.threats[1]
        own = {"agentId": agent["id"], "agentUuid": agent["uuid"], "agentComputerName": agent["computerName"]}
        return self.fleet.record(
            agentRealtimeInfo=model["agentRealtimeInfo"] | own, threatInfo=dict(model["threatInfo"])
        )

    def _alert_on(self, agent):
        asset = {"name": agent["computerName"], "agentUuid": agent["uuid"]}
        return sandbox.findings.new_alert("Something ran", "LOW", "EDR", asset)

    def _fault(self, request):
        """A look-up fails, or a change is made and its reply lost."""
        if self._chance.random() >= self.fault_rate:
            return None
        if request.method == "GET" or (b"query" in request.body and b"mutation" not in request.body):
            nothing = {"data": [], "pagination": {"totalItems": 0}}
            return self._chance.choice([faults.status(403), faults.status(200, json=nothing)])
        return self._chance.choice([faults.status(502, after=True), faults.drop(after=True)])


def _leniently(request):
    path = request.path
    while unquote(path) != path:
        path = unquote(path)
    steps = [step.partition(";")[0].strip() for step in path.replace("\\", "/").split("/")]
    path = posixpath.normpath("/".join(step.rstrip(".") or step for step in steps))
    if path.lower().startswith(V):
        path = path.lower()
    body = request.body
    if body.startswith(b"{") and "/graphql" not in path:
        body = json.dumps(_lenient_body(json.loads(body), request.query)).encode()
    return Request(request.method, "?".join([path, request.target.partition("?")[2]]), request.headers, body)


def _lenient_body(body, query):
    """Keys count in any letter case, the URL adds to the filter, and an entry can hold several ids."""
    body = _respelt(body)
    if isinstance(body.get("filter"), dict):
        body["filter"] = selection = _respelt(body["filter"] | query)
        if isinstance(selection.get("ids"), list):
            selection["ids"] = re.findall(r"\d+", " ".join(map(str, selection["ids"])))
    return body


def _respelt(holder):
    return {_KEYS.get(key.strip().lower(), key): value for key, value in holder.items()}
