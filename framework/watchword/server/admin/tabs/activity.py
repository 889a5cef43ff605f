"""The Activity tab, its view of one target, and its export."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, datetime, timedelta
from itertools import chain

from ....gate.audit import export, search
from ....gate.audit.record import Entry, timestamp
from ....gate.audit.verify import was_edited
from ....gate.policy.inventory import tenant_terms
from ....gate.policy.reach import TenantRules
from ....gate.policy.selectors import Selection, Selector
from ....storage.database import Database
from ..view import Values, View, optional, read_fields

PAGE = 50
MAX_WORDS = 20
KINDS = {
    "McpTool": "Tool calls",
    "Approval": "Approvals",
    "McpToolPolicy": "Policy changes",
    "Token": "Tokens",
    "SignIn": "Sign-ins",
    "AdminRoute": "Refused changes",
    "AuditTrail": "Pruning and gaps",
}
ACTIONS = {
    "update": "Changed the policy",
    "freeze": "Froze all changes",
    "thaw": "Lifted the freeze",
    "ask": "Asked for approval",
    "approve": "Approved",
    "reject": "Rejected",
    "refuse": "Tried to change the policy",
    "create": "Issued a token",
    "revoke": "Revoked tokens",
    "import": "Imported tokens",
    "sign-in": "Sign-in",
    "prune": "Pruned the trail",
    "gap": "Records were lost",
}
_EXACT = ("tenant", "tier", "rule", "outcome", "action", "entity", "call_id")
_FILTERS = ("q", "caller", "tool", "target", "host", "since", "until", *_EXACT)
_HOURS = 24
_PIECE_CHARACTERS = 500_000


@dataclass(frozen=True)
class Bar:
    hour: str
    calls: int
    denials: int


def show(view: View) -> Values:
    wanted, before, trail = _filter(view), view["before"], view.context.trail
    if before and not (before.isdecimal() and len(before) < 18):
        raise ValueError("`before` must be a record's number")
    with Database(trail.url) as database:
        entries = list(search.newest(database, wanted, PAGE + 1, int(before) if before else None))
        overview = {"host": _host(database, wanted)} if view["host"] else {"bars": _bars(database, wanted)}
    edited = {entry.seq for entry in entries if was_edited(entry, trail.signing_key)}
    watch = view.context.chain
    watch.check(now=bool(view["verify"] or (edited and not watch.problem)))
    return overview | {
        "entries": entries[:PAGE],
        "edited": edited,
        "has_hidden_tenants": bool(wanted.without_tenants),
        "older": entries[PAGE - 1].seq if len(entries) > PAGE else None,
        "filters": {name: view[name] for name in _FILTERS if view[name]},
    }


def csv_export(view: View) -> Iterator[str]:
    """Reads its first piece at once, so that a failure comes before the reply has begun."""
    pieces = _pieces(view, _filter(view))
    # The byte order mark tells a spreadsheet that this is UTF-8.
    return chain(["\ufeff" + next(pieces)], pieces)


def _pieces(view: View, wanted: search.Filter) -> Iterator[str]:
    with Database(view.context.trail.url) as database:
        piece = ""
        for line in export.csv_lines(database, wanted):
            piece += line
            if len(piece) > _PIECE_CHARACTERS:
                yield piece
                piece = ""
        yield piece


def _filter(view: View) -> search.Filter:
    def tools(text: str) -> list[str] | None:
        """Those that a selector holds. Anything else is taken as parts of a name."""
        if not re.search(r"[:*?\[,]", text):
            return None
        selection = Selection(Selector(part) for part in text.split(",") if part.strip())
        return [tool.facts.name for tool in view.tools_in(selection)]

    moment = optional(search.parse_moment)
    given = read_fields(view, {"since": moment, "until": moment, "tool": tools})
    since, until = given["since"] or None, given["until"] or None
    if since and until and since >= until:
        raise ValueError("The period ends before it begins")
    typed = {"anywhere": view["q"], "caller": view["caller"], "target": view["target"]}
    typed["tool"] = view["tool"] if given["tool"] is None else ""
    words = {place: text.split() for place, text in typed.items()}
    if sum(map(len, words.values())) > MAX_WORDS:
        raise ValueError(f"A search has at most {MAX_WORDS} words")
    equal = {name: view[name] for name in _EXACT}
    return search.Filter(
        equal, since, until, view["host"] or None, words, given["tool"], _closed_tenants(view)
    )


def _closed_tenants(view: View) -> list[str]:
    """An administrator who is kept from a tenant does not read its records either."""
    if not (view.policy.grants_tenants or tenant_terms(view.policy)):
        return []
    with Database(view.context.trail.url) as database:
        recorded = [(each, *each.partition(":")[::2]) for each in search.recorded_tenants(database)]
    rules = TenantRules(view.policy, view.visitor.member)
    return [each for each, vendor, name in recorded if not rules.is_open(vendor, name or None)]


def _bars(database: Database, wanted: search.Filter) -> list[Bar]:
    first = datetime.now(UTC).replace(minute=0, second=0, microsecond=0) - timedelta(hours=_HOURS - 1)
    counts = search.calls_by_hour(database, replace(wanted, since=max(first, wanted.since or first)))
    hours = (timestamp(first + timedelta(hours=step)).partition(":")[0] for step in range(_HOURS))
    return [Bar(hour[-2:], counts[hour, False] + counts[hour, True], counts[hour, True]) for hour in hours]


def _host(database: Database, wanted: search.Filter) -> Values:
    """What the trail knows of one target. Several can share a name, so each is listed."""
    counts: Counter[str] = Counter()
    known_as: dict[tuple[str, ...], None] = {}
    last_change: Entry | None = None
    for entry in search.in_order(database, wanted):
        counts[entry.outcome if entry.action == "call" else entry.action] += 1
        last_change = entry if entry.outcome == "sending" else last_change
        for target in entry.targets():
            kind, id_, name = (str(target.get(key) or "") for key in ("kind", "id", "name"))
            if str(wanted.target).casefold() in (id_.casefold(), name.casefold()):
                known_as[kind, id_, name, entry.tenant or ""] = None
    return {"counts": counts, "known_as": list(known_as), "last_change": last_change}
