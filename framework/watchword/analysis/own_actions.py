"""The caller's own changes to a host or person, from the audit trail."""

from dataclasses import replace

import anyio.to_thread

from ..calls.call import Call
from ..entities import AlertFilter
from ..gate.audit import AuditUnavailable
from ..gate.audit.search import Filter, in_order
from ..gate.policy.membership import member_of
from ..gate.policy.selectors import FRAMEWORK
from ..storage.database import Database
from ..storage.errors import DatabaseUnavailable
from ..times import parse_time
from ..values import Json
from .alerts import Found
from .lists import shortened, stamp
from .matching import Subject

_OUTCOMES = {"ok": "done", "error": "failed", "sending": "sent", "waiting": "waited for approval"}


async def own_actions(
    call: Call, subjects: list[Subject], alerts: list[Found], wanted: AlertFilter
) -> tuple[list[Json], dict[str, str]]:
    """The events, and an entry for `unavailable` if the trail cannot be read."""
    try:
        await call.server.trail.flush()
        records = await anyio.to_thread.run_sync(_changes, call, wanted, abandon_on_cancel=True)
    except (AuditUnavailable, DatabaseUnavailable) as error:
        return [], {FRAMEWORK: f"Your own actions cannot be read: {error}"}
    events = []
    for subject in subjects:
        for product in subject.products:
            ids = {alert.id for owner, alert in alerts if owner is product}
            ids |= {match.id} if (match := subject.matches.get(product)) else set()
            for record in records.get(str(product.tenant), {}).values():
                if hit := [target for target in record["targets"] if target.get("id") in ids]:
                    events.append(product.stamp | _event(record, hit[0]))
    return events, {}


def _changes(call: Call, wanted: AlertFilter) -> dict[str, dict[str, Json]]:
    """The last record of each call that had targets, by tenant."""
    found: dict[str, dict[str, Json]] = {}
    own = Filter({}, wanted.since, wanted.until)
    with Database(call.server.trail.url) as database:
        for tier in ("write", "destructive"):
            for entry in in_order(database, replace(own, equal={"caller": call.record.caller, "tier": tier})):
                record = entry.as_json()
                if entry.outcome != "dry-run" and record.get("targets") and _is_own(call, record):
                    record.pop("request", None)
                    found.setdefault(entry.tenant or "", {})[entry.call_id] = record
    return found


def _is_own(call: Call, record: Json) -> bool:
    """The name does not tell, since people can often choose theirs at the identity provider."""
    person: str = record.get("subject") or member_of(call.policy, record["caller"]).person
    return person == call.member.person


def _event(record: Json, target: Json) -> Json:
    outcome = _OUTCOMES.get(record["outcome"], record["outcome"])
    reason = f" Justification: {record['justification']}" if record.get("justification") else ""
    summary = f"You called {record['tool']} on {target.get('name') or target['id']}: {outcome}.{reason}"
    time = stamp(parse_time(record["time"]))
    return {"vendor": FRAMEWORK, "time": time, "kind": "own_action", "summary": shortened(summary)}
