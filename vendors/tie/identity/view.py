"""Identity 360. The detail and the summary are made from the same list of entries, so they always agree."""

import math
from collections import Counter
from datetime import UTC, datetime
from urllib.parse import quote

from watchword import Json, pause

from ..directory.names import find_rows, unresolved
from ..graph.build import ControlGraph
from .bands import as_score, cost_band, severity_band
from .deviance import description_of, status_of
from .filters import BANDS, LAYERS, Filters
from .index import DevianceIndex
from .layers import Concern, Layers


class View:
    def __init__(self, built: ControlGraph, index: DevianceIndex, filters: Filters, base_url: str) -> None:
        self._labels, self._directory = built.labels, built.graph.nodes.directory
        self._index, self._filters, self._layers = index, filters, Layers(built, index)
        self._console = (
            f"{base_url.rstrip('/')}/profile/{quote(str(index.profile.get('name')).lower(), safe='')}"
        )
        self._now = datetime.now(UTC)

    def detail(self, identifier: str | int) -> dict[str, Json]:
        identity, row = self._identify(identifier)
        if row is None:
            return {"identity": identity}
        entries, summary = self._findings(row)
        return {"identity": identity, "summary": summary, "deviances": entries}

    def summaries(self, identifiers: list[str | int]) -> dict[str, Json]:
        identities = []
        for identifier in identifiers:
            pause()
            identity, row = self._identify(identifier, digits_are_id=True)
            if row is not None:
                identity = {key: identity[key] for key in ("resolved", "name", "objectId", "sid")}
                identity |= self._findings(row)[1]
            identities.append(identity)
        return {"identities": identities, "unresolved": sum(not one["resolved"] for one in identities)}

    def _identify(self, identifier: str | int, *, digits_are_id: bool = False) -> tuple[Json, int | None]:
        directory, text = self._directory, str(identifier).strip()
        is_id = isinstance(identifier, int) or (digits_are_id and text.isdecimal() and len(text) < 20)
        row = directory.row_of_id(int(text)) if is_id else None
        if row is None:
            rows = [] if isinstance(identifier, int) else find_rows(directory, text)
            if len(rows) != 1:
                return {"resolved": False, "input": identifier, **unresolved(directory, text, rows)}, None
            [row] = rows
        ref, directory_id = self._labels.ref(row), int(directory.directory_ids[row])
        identity = {
            "resolved": True,
            "name": ref["name"],
            "objectId": int(directory.ids[row]),
            "sid": directory.get(row, "objectsid"),
            "dn": directory.get(row, "distinguishedname"),
            "type": ref["type"],
            "directoryId": directory_id,
            "directoryName": self._index.directories.get(directory_id, {}).get("name"),
        }
        return identity, row

    def _findings(self, row: int) -> tuple[list[Json], dict[str, Json]]:
        concerns = (concern for layer in self._filters.layers for concern in self._layers.of(row, layer))
        hidden = self._index.unreadable_checkers
        wanted = [
            e for e in map(self._entry, concerns) if self._filters.want(e, e["checker"]["id"] in hidden)
        ]
        wanted.sort(key=_worst_first)
        entries = [entry for entry in wanted if not self._filters.suppress(entry)]
        bands = Counter(entry["severity"]["band"] for entry in entries)
        layers = Counter(entry["layer"] for entry in entries)
        summary = {
            "total": len(entries),
            "bySeverityBand": {band: bands[band] for band in BANDS},
            "byLayer": {layer: layers[layer] for layer in LAYERS},
            "highestSeverity": entries[0]["severity"] if entries else None,
            "suppressed": {"count": len(wanted) - len(entries), "reason": "checker disabled in this profile"},
        }
        return entries, summary

    def _entry(self, concern: Concern) -> dict[str, Json]:
        index, deviance = self._index, concern.deviance
        checker_id, reason_id = deviance["checkerId"], deviance.get("reasonId")
        checker, reason = index.checkers.get(checker_id, {}), index.reasons.get(reason_id, {})
        criticity, cost = (
            as_score(index.option(deviance, "O-CRITICITY")),
            as_score(checker.get("remediationCost")),
        )
        enabled = index.option(deviance, "O-ENABLED") not in ("false", "0")
        page = quote("-".join(map(str, filter(None, (checker_id, checker.get("codename"))))), safe="")
        references = ("devianceProviderId", "profileId", "checkerId", "adObjectId", "directoryId", "reasonId")
        return {
            "devianceId": deviance["id"],
            "layer": concern.layer,
            "checker": {
                "id": checker_id,
                **{key: checker.get(key) for key in ("codename", "name", "categoryId")},
                "categoryName": index.categories.get(checker.get("categoryId"), {}).get("name"),
            },
            "reason": {
                "id": reason_id,
                **{key: reason.get(key) for key in ("codename", "name", "description")},
            },
            "severity": {"criticity": criticity, "band": severity_band(criticity)},
            "remediation": {"cost": cost, "band": cost_band(cost)},
            "enabled": enabled,
            "checkerDisabled": not enabled,
            "status": status_of(deviance, self._now),
            **{key: deviance.get(key) for key in ("eventDate", "directoryId", "adObjectId")},
            "description": description_of(deviance),
            "deeplink": f"{self._console}/indicators-of-exposure/ad/details/{page}/deviant-objects",
            "deeplinkFilterHint": f'id:"{deviance["adObjectId"]}"',
            "ref": {key: deviance.get(key) for key in (*references, "createdEventId")},
            **concern.extra,
        }


def _worst_first(entry: Json) -> tuple[float, float, int, int]:
    criticity, cost = entry["severity"]["criticity"], entry["remediation"]["cost"]
    return (
        math.inf if criticity is None else -criticity,
        math.inf if cost is None else cost,
        LAYERS.index(entry["layer"]),
        entry["devianceId"],
    )
