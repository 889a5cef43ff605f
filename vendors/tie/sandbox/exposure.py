"""What TIE observes: AD objects, deviances, events, alerts, attacks and scores."""

import csv
import io
import json
from collections.abc import Iterable, Iterator
from datetime import UTC, datetime
from functools import partial

from watchword import Json
from watchword.sandbox import Refusal, Request, Response

from .lists import linked_page, meets, moment, numbered_page, only_parameters, within_dates
from .store import Route, Store

_DOMAIN = "/infrastructures/{infrastructureId}/directories/{directoryId}"
_PROFILE = "/profiles/{profileId}"
_CHECKER = _PROFILE + "/checkers/{checkerId}"
_EVENT = _DOMAIN + "/events/{eventId}"


class Exposure:
    def __init__(self, store: Store) -> None:
        self._store = store

    def routes(self) -> Iterator[Route]:
        for name in ("ad-objects", "deviances", "events"):
            for domain in (_DOMAIN, "/directories/{directoryId}"):
                yield "GET", f"{domain}/{name}/{{id}}", partial(self._store.one, name)
        yield "GET", "/ad-objects", self._ad_objects
        yield "GET", _EVENT + "/ad-objects/{id}", partial(self._store.one, "ad-objects")
        yield "GET", _EVENT + "/ad-objects/{id}/changes", self._changes
        yield "GET", _CHECKER + "/ad-objects/{id}", self._deviant_object
        yield "POST", _CHECKER + "/ad-objects/search", self._deviant_objects
        yield "GET", "/deviances/changed", self._changed_deviances
        yield "GET", _DOMAIN + "/deviances", self._deviance_page
        yield "GET", _PROFILE + _DOMAIN + "/checkers/{checkerId}/deviances", self._deviance_page
        yield "POST", _PROFILE + _EVENT + "/deviances", self._deviance_page
        yield "PATCH", _DOMAIN + "/deviances/{id}", partial(self._change_one, "deviances")
        for scope in (_CHECKER, _CHECKER + "/ad-objects/{adObjectId}"):
            yield "POST", scope + "/deviances", self._deviance_page
            yield "PATCH", scope + "/deviances", self._ignore_deviances
        for scope in (_CHECKER, _PROFILE + _EVENT):
            yield "GET", scope + "/reasons", self._reasons
        yield "GET", "/export" + _CHECKER, lambda request: _csv(self._deviances(request))
        yield "POST", "/events/search", self._events
        yield "GET", "/alerts/{id}", partial(self._store.one, "alerts")
        yield "PATCH", "/alerts/{id}", partial(self._change_one, "alerts")
        yield "GET", _PROFILE + "/alerts", lambda request: numbered_page(request, self._alerts(request))
        yield "PATCH", _PROFILE + "/alerts", self._change_alerts
        yield "GET", _PROFILE + "/attacks", self._attacks
        yield "GET", _PROFILE + "/attacks/export", lambda request: _csv(self._attacks(request))
        yield "GET", _PROFILE + "/scores", self._scores
        yield "GET", _PROFILE + "/topology", self._topology

    def _change_one(self, name: str, request: Request) -> Json:
        record = self._store.one(name, request)
        record |= request.json
        return record

    def _ad_objects(self, request: Request) -> Json:
        only_parameters(request, "lastIdentifierSeen", "batchSize", "timestamp")
        return linked_page(request, self._store.lists["ad-objects"], "ad-objects", self._store.page_size)

    def _changes(self, request: Request) -> Json:
        return self._store.changes.get(self._store.parents(request)["eventId"]) or [
            {
                "attributeName": item["name"],
                "valueType": item["valueType"],
                "values": {"before": None, "after": item["value"], "current": item["value"]},
            }
            for item in self._store.one("ad-objects", request)["objectAttributes"]
        ]

    def _deviances(self, request: Request) -> list[Json]:
        """The deviances that the path, query and body of any of the routes select."""
        query, body = request.query, request.json or {}
        reasons = body.get("reasons") or _integers(request, "reasonIds")
        hides_ignored = body.get("showIgnored") is False or query.get("showIgnored") == "false"
        return [
            row
            for row in self._store.under("deviances", request)
            if request.params.get("eventId") in (None, str(row["createdEventId"]))
            and query.get("resolved") in (None, str(int(bool(row["resolvedEventId"]))))
            and _among(row["reasonId"], reasons)
            and _among(row["checkerId"], body.get("checkers") or _integers(request, "checkerIds"))
            and _among(row["directoryId"], body.get("directories"))
            and within_dates(row["eventDate"], query | body)
            and not (hides_ignored and row["ignoreUntil"] and moment(row["ignoreUntil"]) > datetime.now(UTC))
            and meets(body.get("expression", {}), self._searchable(row))
        ]

    def _searchable(self, row: Json) -> list[Json]:
        objects = (item for item in self._store.lists["ad-objects"] if item["id"] == row["adObjectId"])
        return [*row.get("attributes", ()), *(each for item in objects for each in item["objectAttributes"])]

    def _deviance_page(self, request: Request) -> Response:
        only_parameters(request, "page", "perPage", "batchSize", "lastIdentifierSeen", "resolved")
        return numbered_page(request, self._deviances(request))

    def _changed_deviances(self, request: Request) -> Json:
        only_parameters(request, "lastIdentifierSeen", "batchSize", "resolved")
        deviances = self._deviances(request)
        return linked_page(request, deviances, "deviance", self._store.page_size, ends_empty=True)

    def _ignore_deviances(self, request: Request) -> None:
        for deviance in self._deviances(request):
            deviance |= request.json

    def _with_reasons(self, request: Request) -> list[Json]:
        reasons: dict[int, set[int]] = {}
        for deviance in self._deviances(request):
            reasons.setdefault(deviance["adObjectId"], set()).add(deviance["reasonId"])
        return [
            self._store.find("ad-objects", key) | {"reasons": sorted(ids)} for key, ids in reasons.items()
        ]

    def _deviant_objects(self, request: Request) -> Response:
        return numbered_page(request, self._with_reasons(request))

    def _deviant_object(self, request: Request) -> Json:
        for row in self._with_reasons(request):
            if str(row["id"]) == request.params["id"]:
                return row
        raise Refusal(404, "This checker has no deviance on that object")

    def _reasons(self, request: Request) -> Json:
        met = {deviance["reasonId"] for deviance in self._deviances(request)}
        return [reason for reason in self._store.lists["reasons"] if reason["id"] in met]

    def _events(self, request: Request) -> Json:
        body = request.json
        events = [
            event
            for event in self._store.lists["events"]
            if event["directoryId"] in body["directoryIds"]
            and within_dates(event["date"], body)
            and meets(body["expression"], self._searchable(event))
        ]
        newest_first = body.get("order", {}).get("direction") != "asc"
        return sorted(events, key=lambda event: event["id"], reverse=newest_first)[: self._store.page_size]

    def _alerts(self, request: Request) -> list[Json]:
        deviances = {deviance["id"] for deviance in self._store.under("deviances", request)}
        flags = {key: request.query[key] == "true" for key in ("archived", "read") if key in request.query}
        alerts = (alert for alert in self._store.lists["alerts"] if alert["devianceId"] in deviances)
        return [alert for alert in alerts if flags.items() <= alert.items()]

    def _change_alerts(self, request: Request) -> Response:
        for alert in self._alerts(request):
            alert |= request.json
        return Response()

    def _attacks(self, request: Request) -> list[Json]:
        query = request.query

        def resources(attack: Json) -> list[Json]:
            kind, domain = query["resourceType"], self._store.find("directories", attack["directoryId"])
            ids = {"directory": [domain["id"]], "infrastructure": [domain["infrastructureId"]]}
            return ids.get(kind) or [attack[end][kind] for end in ("source", "destination")]

        attacks = [
            attack
            for attack in self._store.under("attacks", request)
            if query["resourceValue"].lower() in (str(value).lower() for value in resources(attack))
            and _among(attack["attackTypeId"], _integers(request, "attackTypeIds"))
            and (query.get("includeClosed") == "true" or not attack["isClosed"])
            and query.get("search", "").lower() in json.dumps(attack).lower()
            and within_dates(attack["date"], query)
        ]
        attacks.sort(key=lambda attack: attack["date"], reverse=query.get("order") != "asc")
        return attacks[: int(query.get("limit", self._store.page_size))]

    def _scores(self, request: Request) -> Json:
        unresolved = [row["directoryId"] for row in self._deviances(request) if not row["resolvedEventId"]]
        return [
            {"directoryId": domain["id"], "score": max(0, 100 - 5 * unresolved.count(domain["id"]))}
            for domain in self._store.lists["directories"]
            if _among(domain["id"], _integers(request, "directoryIds"))
        ]

    def _topology(self, request: Request) -> Json:
        def node(record: Json) -> Json:
            return {"uid": f"{record['id']}:{record['name']}", "name": record["name"], "known": True}

        domains = self._store.under("directories", request)
        forests = [
            node(forest)
            | {
                "directories": [
                    node(d) | {"id": d["id"]} for d in domains if d["infrastructureId"] == forest["id"]
                ]
            }
            for forest in self._store.lists["infrastructures"]
        ]
        return {"infrastructures": forests, "trusts": []}


def _integers(request: Request, name: str) -> list[int]:
    return [int(value) for key, value in request.query_items if key == name]


def _among(value: int, wanted: list[int] | None) -> bool:
    return not wanted or value in wanted


def _csv(records: Iterable[Json]) -> Response:
    rows = [
        {k: json.dumps(v) if isinstance(v, list | dict) else v for k, v in record.items()}
        for record in records
    ]
    text = io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]) if rows else ["id"])
    writer.writeheader()
    writer.writerows(rows)
    return Response.content(text.getvalue(), "text/csv; charset=utf-8")
