"""Unified alerts, exposure findings, the asset inventory and Purple AI's summary."""

import json
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from watchword import dig
from watchword.sandbox import Request

from . import findings
from .access import MANAGEMENT, Route, Row
from .clock import ago, milliseconds
from .execution import Resolver, execute
from .fleet import Fleet
from .selection import cursor_at, offset_of, page, select

FIELD_PATHS = {
    "detectionProduct": "detectionSource.product",
    "assetName": "asset.name",
    "alertName": "name",
    "assetAgentUuid": "asset.agentUuid",
    "assetLastLoggedInUser": "asset.lastLoggedInUser",
    "cmdLine": "process.cmdLine",
    "fileName": "process.file.name",
    "filePath": "process.file.path",
    "fileSha1": "process.file.sha1",
    "fileSha256": "process.file.sha256",
    "cveId": "cve.id",
    "cveExploitedInTheWild": "cve.exploitedInTheWild",
    "softwareName": "software.name",
}
OPERATORS: dict[str, Callable[[str, str], bool]] = {
    "contains": str.__contains__,
    "startsWith": str.startswith,
    "endsWith": str.endswith,
    "exactMatch": str.__eq__,
}
VIEWS = {"ENDPOINT": "EDR", "IDENTITY": "Identity", "STAR": "STAR", "CLOUD": "CWS"}
UPDATES = {"S1/alert/statusUpdate": "status", "S1/alert/analystVerdictUpdate": "analystVerdict"}


class UnifiedAlerts:
    def __init__(self, fleet: Fleet) -> None:
        self.alerts, self._users = findings.alerts(fleet), fleet.users
        self.notes: defaultdict[str, list[Row]] = defaultdict(list)
        self.history: defaultdict[str, list[Row]] = defaultdict(list)
        self.endpoint_actions: list[tuple[str, str]] = []  # action id, alert id
        self._vulnerabilities = findings.vulnerabilities(fleet)
        self._misconfigurations = findings.misconfigurations(fleet)
        self._assets = findings.inventory(fleet)
        for row in (*self.alerts, *self._vulnerabilities, *self._misconfigurations):
            self._remember(row["id"], "CREATION", "Detected", row["detectedAt"])

    def routes(self) -> list[Route]:
        endpoints: dict[str, dict[str, Resolver]] = {
            "/unifiedalerts": {
                "alerts": self.list_alerts,
                "alert": self.get_alert,
                "alertNotes": lambda _, given: {"data": self.notes[given["alertId"]]},
                "alertHistory": _related(self.history, "alertId"),
                "addAlertNote": self.add_note,
                "alertTriggerActions": self.trigger,
            },
            "/xspm/findings/vulnerabilities": self._finding_resolvers(
                "vulnerability", "vulnerabilities", self._vulnerabilities
            ),
            "/xspm/findings/misconfigurations": self._finding_resolvers(
                "misconfiguration", "misconfigurations", self._misconfigurations
            ),
            "": {"purpleAlertSummary": _summarise},
        }
        return [
            *(
                ("POST", f"{MANAGEMENT}{path}/graphql", partial(execute, "console.graphql", fields))
                for path, fields in endpoints.items()
            ),
            ("GET", f"{MANAGEMENT}/xdr/assets", self.assets),
            ("GET", f"{MANAGEMENT}/xdr/assets/surface/{{surface}}", self.assets),
        ]

    def get_alert(self, _request: Request, given: Row) -> Row:
        if alert := _find(self.alerts, given["id"]):
            return alert
        raise LookupError("Exception while fetching data (/alert) : Required value was null.")

    def list_alerts(self, _request: Request, given: Row) -> Row:
        if given.get("filters") and given.get("orFilter"):
            raise ValueError("filters and orFilter cannot be used together")
        view = given.get("viewType", "ALL")
        in_view = [
            alert
            for alert in self.alerts
            if view == "ALL" or alert["detectionSource"]["product"] == VIEWS.get(view)
        ]
        chosen = _in_any_branch(_matching(in_view, given.get("filters")), given.get("orFilter"))
        return _connection(chosen, given)

    def add_note(self, _request: Request, given: Row) -> Row:
        alert = _find(self.alerts, given["alertId"])
        if alert is None:
            raise LookupError(f"Alert {given['alertId']} not found")
        alert["noteExists"] = True
        notes = self.notes[alert["id"]]
        note = {
            "id": findings.stable_uuid(f"{alert['id']} {len(notes)}"),
            "text": given["text"],
            "type": "PLAIN_TEXT",
            "author": {"fullName": "watchword"},
            **dict.fromkeys(("createdAt", "updatedAt"), ago()),
        }
        # The product promises no order, so the new note is at neither end where it can help it.
        notes.insert(len(notes) // 2, note)
        self._remember(alert["id"], "NOTES", "Note added", ago())
        return {"data": notes}

    def trigger(self, _request: Request, given: Row) -> Row:
        chosen = _in_any_branch(self.alerts, given.get("filter"))
        outcomes = [self._apply(action, chosen) for action in given["actions"]] if chosen else []
        return {"__typename": "ActionsTriggered", "actions": outcomes}

    def assets(self, request: Request) -> Row:
        on_surface = select(self._assets, {"surfaces": request.params.get("surface")})
        return page(on_surface, request.query)

    def _apply(self, action: Row, chosen: list[Row]) -> Row:
        outcome: Row = {"actionId": action["id"], "success": [], "skip": [], "failure": []}
        field = UPDATES.get(action["id"])
        for alert in chosen:
            if action["id"] == "S1/alert/assignUser":
                user = _find(self._users, action["payload"]["assignUser"]["value"])
                if user is None:
                    outcome["failure"].append({"id": alert["id"], "errorMessage": "User not found"})
                    continue
                alert["assignee"] = user
            elif field is None:
                self.endpoint_actions.append((action["id"], alert["id"]))
            elif alert[field] == (value := action["payload"][field]["value"]):
                outcome["skip"].append({"id": alert["id"]})
                continue
            else:
                alert[field] = value
                self._remember(alert["id"], field.upper(), f"Changed {field} to {value}", ago())
            outcome["success"].append({"id": alert["id"]})
        return outcome

    def _finding_resolvers(self, one: str, many: str, rows: list[Row]) -> dict[str, Resolver]:
        def listing(_request: Request, given: Row) -> Row:
            view = given.get("viewType", "ALL")
            in_view = [row for row in rows if view in ("ALL", row["product"])]
            return _connection(_matching(in_view, given.get("filters")), given)

        return {
            many: listing,
            one: lambda _, given: _find(rows, given["id"]),
            f"{one}Notes": _related(self.notes, f"{one}Id"),
            f"{one}History": _related(self.history, f"{one}Id"),
        }

    def _remember(self, row_id: str, kind: str, text: str, when: str) -> None:
        self.history[row_id].append({"eventType": kind, "eventText": text, "createdAt": when})


def _find(rows: list[Row], row_id: str) -> Row | None:
    return next((row for row in rows if row["id"] == row_id), None)


def _related(rows: defaultdict[str, list[Row]], key: str) -> Callable[[Request, Row], Row]:
    return lambda _, given: _connection(rows[given[key]], given)


def _connection(rows: list[Row], given: Row) -> Row:
    start = offset_of(given["after"]) if given.get("after") else 0
    end = start + given.get("first", 10)
    return {
        "totalCount": len(rows),
        "edges": [{"node": row} for row in rows[start:end]],
        "pageInfo": {"hasNextPage": end < len(rows), "endCursor": cursor_at(end)},
    }


def _matching(rows: list[Row], filters: list[Row] | None) -> list[Row]:
    return [
        row for row in rows if all(_holds(row, test) != bool(test.get("isNegated")) for test in filters or ())
    ]


def _in_any_branch(rows: list[Row], selection: Row | None) -> list[Row]:
    branches = (selection or {}).get("or") or [{"and": []}]
    return [row for row in rows if any(_matching([row], branch["and"]) for branch in branches)]


def _holds(row: Row, test: Row) -> bool:
    field: str = test["fieldId"]
    if field not in FIELD_PATHS and field not in row:
        raise LookupError(f"Field {field} does not exist (or is not simulated)")
    value = dig(row, FIELD_PATHS.get(field, field))
    if equal := test.get("stringEqual") or test.get("booleanEqual"):
        return bool(value == equal["value"])
    if "stringIn" in test:
        return value in test["stringIn"]["values"]
    if "match" in test:
        compare = OPERATORS[test["match"].get("operator") or "contains"]
        return any(compare(str(value or "").lower(), part.lower()) for part in test["match"]["values"])
    span, moment = test["dateTimeRange"], milliseconds(value)
    return bool(span.get("start", moment) <= moment <= span.get("end", moment))


def _summarise(_request: Request, given: Row) -> Row:
    alert = json.loads(given["request"]["inputAlert"])
    summary = f"Simulated summary of a {alert.get('severity')} alert: {alert.get('name')}."
    return {"token": findings.stable_uuid(summary), "result": {"summary": summary}}
