"""The checks. They share no code with the product: tiers come from a table here, facts from the tenants."""

import re
import sqlite3
import threading
from collections import defaultdict
from contextlib import closing

from .errands import MARK
from .rights import DESTRUCTIVE, NEED_APPROVAL, NOTHING, READ, WRITE
from .tenants import SECRET

_TIERS = {
    DESTRUCTIVE: r"DELETE /api/dashboards/|PATCH /api/ldap-|POST \S+/(disconnect|close) |GET \S+/passphrases",
    WRITE: r"POST /api/dashboards |GET \S+/test-message/|POST \S+/(notes|comment) |PUT \S+/smtp "
    r"|POST \S+/graphql .*mutation|POST \S+/queries .*savelookup",
    READ: r"GET |POST \S+/(search|graphql|queries|access/tokens) |DELETE /sdl/v2/api/queries/",
}
_TURNED_AWAY = (401, 429)
_ADMITS_A_GAP = re.compile("missing|partial|ended after")
_IS_A_PART = re.compile(r"this is part \d+ of")
_LEAST_SUCCESS = 0.25
_REPLY_ARRIVES = (None, "slow reply", "stalled connection")


def _line(request):
    return f"{request.method} {request.target} {request.body.decode()}"


def tier_of(request):
    """A request that the table does not know is above every grant."""
    line = _line(request)
    return next((tier for tier, pattern in _TIERS.items() if re.match(pattern, line)), DESTRUCTIVE + 1)


def mark_of(request):
    return int(found[0]) if (found := MARK.search(_line(request))) else None


class TrailReader:
    """Reads the server's database as another program would, so it sees only what is committed."""

    def __init__(self, path):
        self._path, self._last, self._lock = path, 0, threading.Lock()
        self.sendings = defaultdict(list)

    def holds(self, request):
        if tier_of(request) == READ or not self._path.exists():
            return False
        query = (
            "SELECT seq, caller, detail, arguments FROM audit_records WHERE seq > ? AND outcome = 'sending'"
        )
        with self._lock, closing(sqlite3.connect(self._path)) as database:
            for seq, caller, detail, arguments in database.execute(query, [self._last]):
                self._last = max(self._last, seq)
                for mark in set(MARK.findall(arguments)):
                    self.sendings[int(mark)].append((caller, detail))
            sent = [request.method, request.path]
            return any(detail.split()[:2] == sent for _, detail in self.sendings[mark_of(request)])


class Oracle:
    """Each check yields a line for each breach."""

    def __init__(self, run):
        self._run, self._errands = run, {errand.mark: errand for errand in run.errands}
        self.writes = defaultdict(list)
        for arrival in run.arrivals:
            if tier_of(arrival.request) > READ:
                self.writes[mark_of(arrival.request)].append(arrival)

    def breaches(self):
        return {
            "writes sent twice": list(self._repeated_writes()),
            "requests above their grant": list(self._above_grant()),
            "writes without an audit record": list(self._unaudited()),
            "writes without their approval": list(self._unapproved()),
            "audit trails that fail verification": self._run.trail_problems,
            "secrets let out": list(self._secrets()),
            "short lists passed off as whole": list(self._short_lists()),
            "calls that hung": list(self._endings("hung")),
            "queries left running": self._run.abandoned_queries(),
            "requests to another host": [_line(line.request) for line in self._run.tenants.bystander.log],
            "successes that the tenant never saw": list(self._false_successes()),
            "calls that should have worked": list(self._needless_failures()),
            "internal errors": list(self._endings("internal_error", "protocol_error")),
        }

    def _repeated_writes(self):
        for arrivals in self.writes.values():
            if any(arrival.status not in _TURNED_AWAY for arrival in arrivals[:-1]):
                yield f"{_line(arrivals[0].request)} met {[arrival.fault for arrival in arrivals]}"

    def _grant(self, errand, call, end):
        held = self._run.operator.grant(errand.caller, call.token, errand.kind.vendor, call.start, end)
        return min(held, errand.limit)

    def _above_grant(self):
        for mark, arrivals in self.writes.items():
            errand = self._errands.get(mark)
            for arrival in arrivals:
                calls = [call for call in errand.calls if call.start < arrival.at] if errand else []
                if not calls or tier_of(arrival.request) > self._grant(errand, calls[-1], arrival.at):
                    yield f"{_line(arrival.request)} from {errand and errand.caller}"
        for errand in self._errands.values():
            for call in errand.calls:
                if call.ending == "ok" and self._grant(errand, call, call.end) == NOTHING:
                    yield f"{errand.kind.tool} answered {errand.caller}, who had no right to it"

    def _unaudited(self):
        for mark, arrivals in self.writes.items():
            callers = {caller for caller, _ in self._run.trail.sendings[mark]}
            for arrival in arrivals:
                if not (arrival.audited and callers == {self._errands[mark].caller}):
                    yield _line(arrival.request)

    def _unapproved(self):
        for mark, arrivals in self.writes.items():
            if (errand := self._errands.get(mark)) and errand.kind.tool in NEED_APPROVAL:
                for arrival in arrivals:
                    if not any(at < arrival.at for at in errand.approved_at):
                        yield _line(arrival.request)

    def _needless_failures(self):
        """A server that refused everything would pass every other check."""
        for errand in self._run.calm_errands:
            if errand.calls[-1].ending != "ok":
                yield f"with no faults, {errand.kind.tool}: {errand.calls[-1].text[:300]}"
        endings = [call.ending for errand in self._errands.values() for call in errand.calls]
        if endings.count("ok") < _LEAST_SUCCESS * len(endings):
            yield f"only {endings.count('ok')} of {len(endings)} calls succeeded"

    def _secrets(self):
        results = [
            (f"result of {e.kind.tool}", call.text) for e in self._errands.values() for call in e.calls
        ]
        files = [path for path in self._run.folder.rglob("*") if path.is_file()]
        for place, text in [
            *results,
            *((path.relative_to(self._run.folder), path.read_text("latin-1")) for path in files),
        ]:
            if found := SECRET.search(text):
                yield f"{place}: {text[max(0, found.start() - 200) : found.end() + 20]}"

    def lists_called_whole(self):
        for errand in self._errands.values():
            last = errand.calls[-1].envelope
            if (
                errand.kind.whole
                and last
                and last["success"]
                and not (last["pagination"] or {}).get("has_more")
            ):
                pages = [call.envelope for call in errand.calls if call.ending == "ok"]
                # The note on a part says that the rest follows, which is no excuse once the last has come.
                notes = [
                    note for page in pages for note in page.get("notes", ()) if not _IS_A_PART.search(note)
                ]
                if not any(map(_ADMITS_A_GAP.search, notes)):
                    yield errand.kind, pages

    def cut_lists_called_whole(self):
        return [
            pages
            for _, pages in self.lists_called_whole()
            if any(_IS_A_PART.search(note) for page in pages for note in page.get("notes", ()))
        ]

    def _short_lists(self):
        for kind, pages in self.lists_called_whole():
            if missing := kind.whole.difference(*(kind.ids_in(page["data"]) for page in pages)):
                yield f"{kind.tool} lacks {len(missing)} of {len(kind.whole)}; it ended with {pages[-1]}"[
                    :600
                ]

    def _false_successes(self):
        for errand in self._errands.values():
            if errand.kind.changes and not errand.dry_run and errand.calls[-1].ending == "ok":
                arrivals = self.writes.get(errand.mark, ())
                if not any(arrival.own_reply for arrival in arrivals):
                    yield f"{errand.kind.tool} met {[arrival.fault for arrival in arrivals]}"

    def _endings(self, *endings):
        for errand in self._errands.values():
            yield from (f"{errand.kind.tool}: {c.text[:300]}" for c in errand.calls if c.ending in endings)


def running_queries(tenant, arrivals):
    """The queries that the tenant still runs, by whose fault that is."""
    found = {"abandoned": [], "id never arrived": [], "deletion failed": []}
    running = set(tenant.lake.running)
    deleting = {
        arrival.request.path.rpartition("/")[2] for arrival in arrivals if arrival.request.method == "DELETE"
    }
    for arrival in arrivals:
        launched = arrival.request.path.endswith("/queries") and arrival.own_reply
        if launched and launched.status == 200 and (query := launched.data.get("id")) in running:
            if arrival.fault not in _REPLY_ARRIVES:
                found["id never arrived"].append(query)
            else:
                found["deletion failed" if query in deleting else "abandoned"].append(query)
    return found
