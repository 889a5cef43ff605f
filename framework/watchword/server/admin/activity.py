"""What the Activity tab shows."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from itertools import chain

from ...gate.audit import export, search
from ...gate.audit.record import OUTCOMES, timestamp
from ...gate.audit.verify import verify
from ...gate.policy.model import Policy
from ...storage.database import Database
from .context import AdminContext
from .tabs import Context, Query

PAGE = 50
RECORDS_VERIFIED_UNASKED = 10_000
KINDS = {
    "McpTool": "Tool calls",
    "McpToolPolicy": "Policy changes",
    "AdminRoute": "Refused changes",
    "AuditTrail": "Pruning and gaps",
}
ACTIONS = {
    "update": "Changed the policy",
    "refuse": "Tried to change the policy",
    "prune": "Pruned the trail",
    "gap": "Records were lost",
}
_HOURS = 24
_PIECE_CHARACTERS = 500_000


@dataclass(frozen=True)
class Bar:
    hour: str
    calls: int
    denials: int


def activity_tab(office: AdminContext, policy: Policy, query: Query) -> Context:
    wanted = _filter(query)
    before = query.get("before", "")
    if before and not (before.isdecimal() and len(before) < 18):
        raise ValueError("`before` must be a record's number")
    at_most = None if query.get("verify") == "all" else RECORDS_VERIFIED_UNASKED
    with Database(office.trail.url) as database:
        found = search.newest(database, wanted, PAGE + 1, int(before) if before else None)
        entries = [entry.brief() for entry in found]
        return {
            "entries": entries[:PAGE],
            "older": entries[PAGE - 1].seq if len(entries) > PAGE else None,
            "bars": _bars(database, wanted),
            "verdict": verify(database, office.trail.signing_key, None, office.signed_from, at_most),
            "signed": bool(office.trail.signing_key),
            "outcomes": OUTCOMES,
            "kinds": KINDS,
            "actions": ACTIONS,
            "filters": {name: query[name] for name in (*search.FIELDS, "since") if query.get(name)},
        }


def csv_export(office: AdminContext, query: Query) -> Iterator[str]:
    """Reads its first piece at once, so that a failure comes before the reply has begun."""
    pieces = _pieces(office, _filter(query))
    # The byte order mark tells a spreadsheet that this is UTF-8.
    return chain(["\ufeff" + next(pieces)], pieces)


def _pieces(office: AdminContext, wanted: search.Filter) -> Iterator[str]:
    with Database(office.trail.url) as database:
        lines = export.csv_lines(database, wanted)
        piece = ""
        for line in lines:
            piece += line
            if len(piece) > _PIECE_CHARACTERS:
                yield piece
                piece = ""
        yield piece


def _filter(query: Query) -> search.Filter:
    return search.Filter(query, search.parse_moment(query["since"]) if query.get("since") else None)


def _bars(database: Database, wanted: search.Filter) -> list[Bar]:
    first = datetime.now(UTC).replace(minute=0, second=0, microsecond=0) - timedelta(hours=_HOURS - 1)
    counts = search.calls_by_hour(database, replace(wanted, since=first))
    hours = (timestamp(first + timedelta(hours=step)).partition(":")[0] for step in range(_HOURS))
    return [Bar(hour[-2:], counts[hour, False] + counts[hour, True], counts[hour, True]) for hour in hours]
