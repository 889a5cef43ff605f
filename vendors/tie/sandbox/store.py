"""What the simulated tenant knows: lists of records, and single settings."""

import json
from collections.abc import Callable
from pathlib import Path

from watchword import Json
from watchword.sandbox import Refusal, Request, company

from .domain import days_ago, domain_rows
from .findings import findings
from .history import recent_changes

Route = tuple[str, str, Callable[[Request], object]]

_PARENTS = {
    "adObjectId": "ad-objects",
    "attackTypeId": "attack-types",
    "checkerId": "checkers",
    "dashboardId": "dashboards",
    "directoryId": "directories",
    "eventId": "events",
    "infrastructureId": "infrastructures",
    "profileId": "profiles",
}


class Store:
    def __init__(self, api_key: str, page_size: int) -> None:
        seed = json.loads(Path(__file__).with_name("console.json").read_text(encoding="utf-8"))
        rows = domain_rows()
        found = findings(rows)
        recent = list(recent_changes(rows))
        self.page_size = page_size
        self.changes: dict[int, list[Json]] = {event["id"]: values for event, values in recent}
        """By event. Any other event creates its object."""
        self.defaults: dict[str, Json] = seed["defaults"]
        self.settings: dict[str, Json] = seed["settings"] | {"api-key": {"key": api_key}}
        self.lists: dict[str, list[Json]] = seed["lists"] | {
            "ad-objects": rows,
            "categories": found.categories,
            "checkers": found.checkers,
            "checker-options": found.options,
            "deviances": found.deviances,
            "reasons": found.reasons,
            "events": _events(found.deviances) + [event for event, _ in recent],
            "alerts": _alerts(found.deviances),
            "attacks": _attacks(),
        }

    def find(self, name: str, record_id: object) -> Json:
        for record in self.lists[name]:
            if str(record["id"]) == str(record_id):
                return record
        raise Refusal(404, f"No such id among {name}: {record_id}")

    def parents(self, request: Request) -> dict[str, Json]:
        """The ids that a path names before its last, each of which must exist."""
        named = request.params.items()
        return {key: self.find(_PARENTS[key], value)["id"] for key, value in named if key in _PARENTS}

    def under(self, name: str, request: Request) -> list[Json]:
        parents = self.parents(request).items()
        return [
            row for row in self.lists[name] if all(row.get(key, value) == value for key, value in parents)
        ]

    def one(self, name: str, request: Request) -> Json:
        record = self.find(name, request.params["id"])
        if record not in self.under(name, request):
            raise Refusal(404, f"No such id among these {name}: {record['id']}")
        return record

    def add(self, name: str, fields: Json) -> Json:
        record_id = max((row["id"] for row in self.lists[name]), default=0) + 1
        self.lists[name].append(self.defaults.get(name, {}) | fields | {"id": record_id})
        return self.lists[name][-1]


def _events(deviances: list[Json]) -> list[Json]:
    return [
        {
            "id": int(event_id),
            "adObjectId": deviance["adObjectId"],
            "directoryId": deviance["directoryId"],
            "type": "New object",
            "date": deviance["eventDate"],
        }
        for event_id, deviance in {row["createdEventId"]: row for row in deviances}.items()
    ]


def _alerts(deviances: list[Json]) -> list[Json]:
    return [
        {
            "id": number,
            "devianceId": deviance["id"],
            "archived": False,
            "read": False,
            "date": deviance["eventDate"],
            "directoryId": deviance["directoryId"],
            "infrastructureId": 1,
        }
        for number, deviance in enumerate((row for row in deviances if not row["resolvedEventId"]), 1)
    ]


def _attacks() -> list[Json]:
    """The incident's laptop sprays passwords, asks for service tickets, then asks to replicate."""
    incident = company.INCIDENT
    controller = next(host for host in company.HOSTS if host.kind == "domain_controller")
    account = {"name": "account", "value": incident.user.account, "valueType": "string"}
    deeds = ("tried one password on many accounts", "asked for weak tickets", "asked for password hashes")
    return [
        {
            "id": number,
            "directoryId": 1,
            "attackTypeId": number,
            "dc": controller.name,
            "date": days_ago((incident.minutes_ago - 10 * number) / 1440),
            "vector": {"template": f"<%= account %> {deed}.", "attributes": [account]},
            "source": {"ip": incident.ip, "type": "computer", "hostname": incident.host.name},
            "destination": {"ip": controller.ip, "type": "dc", "hostname": controller.name},
            "isClosed": False,
        }
        for number, deed in enumerate(deeds, 1)
    ]
