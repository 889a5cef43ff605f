"""Approvals in the database. Each function runs inside a transaction, together with its audit record."""

import json
import time
from dataclasses import asdict, replace
from typing import Any

from ...storage.sql import Table
from ..audit.trail import Transaction
from ..identity.principal import Principal
from ..policy.membership import member_of
from ..policy.model import Member, Policy
from ..policy.saving import Refused
from .model import Answer, Approval, Need

MAX_WAITING = 20
RECENT_SIGN_IN_SECONDS = 15 * 60
MAX_LISTED = 500
MAX_COMMENT_LENGTH = 2000
KEPT_SECONDS = 90 * 86400
"""After it expires. The audit trail keeps the decision for longer."""

_NO_SUCH_APPROVAL = "There is no such approval"
_APPROVALS = Table("approvals", ("id", "fingerprint", "caller", "state", "asked_at", "expires_at", "content"))
_CONFIRMATIONS = Table("used_confirmations", ("id", "at"))


class TooManyWaiting(Exception):
    pass


class OtherTenant(Refused):
    """It reads as if there were no such approval. `reason` is for the audit trail."""

    def __init__(self, approval: Approval) -> None:
        super().__init__(404, _NO_SUCH_APPROVAL)
        self.reason = f"The approver does not reach the tenant {approval.tenant or approval.vendor}"


def ask(transaction: Transaction, wanted: Approval, seconds: int, policy: Policy) -> tuple[Approval, bool]:
    """The request's approval as it stands, made if there is none, and whether approvers must be told."""
    is_live = (_APPROVALS.expires_at > transaction.now) & (_APPROVALS.state != "used")
    found = _select(transaction, is_live & (_APPROVALS.fingerprint == wanted.fingerprint))
    if not found:
        return _create(transaction, wanted, seconds, policy), True
    before = found[0]
    if before.state == "rejected":
        return before, False
    # The policy, a budget's balance or a target's facts may have changed since it was asked for.
    approval = replace(before, needs=wanted.needs)
    unmet = approval.unmet(policy)
    approval.state = "waiting" if unmet else "approved"
    known = {need.name for need in before.needs} if before.state == "waiting" else set()
    is_news = any(need.name not in known for need in unmet)
    if is_news:
        approval.targets = wanted.targets
        transaction.append(approval.record("ask", approval.caller, outcome="waiting"))
    if approval != before:
        _update(transaction, approval)
    return approval, is_news


def _create(transaction: Transaction, wanted: Approval, seconds: int, policy: Policy) -> Approval:
    now, caller = transaction.now, wanted.asker(policy).person
    transaction.change(_APPROVALS.delete().where(_APPROVALS.expires_at < now - KEPT_SECONDS))
    waiting = _APPROVALS.select(_APPROVALS.id).where(
        _APPROVALS.caller == caller, _APPROVALS.state == "waiting", _APPROVALS.expires_at > now
    )
    if len(transaction.rows(waiting)) >= MAX_WAITING:
        raise TooManyWaiting
    approval = replace(wanted, asked_at=now, expires_at=now + seconds)
    columns = {"fingerprint": approval.fingerprint, "caller": caller, "asked_at": now}
    transaction.change(
        _APPROVALS.insert(id=approval.id, expires_at=approval.expires_at, **columns, **_content(approval))
    )
    transaction.append(approval.record("ask", approval.caller, outcome="waiting"))
    return approval


def decide(
    transaction: Transaction, id_: str, approver: Member, approves: bool, comment: str, policy: Policy
) -> Approval:
    """Raises `Refused`."""
    if (approval := find(transaction, id_)) is None:
        raise Refused(404, _NO_SUCH_APPROVAL)
    if not approval.is_open_to(approver, policy):
        raise OtherTenant(approval)
    if approval.may_be_callers(approver, policy):
        raise Refused(403, "You asked for this, so somebody else must decide it")
    if not (theirs := approval.needs_for(approver, policy)):
        raise Refused(403, "You are in no group that can decide this")
    if approval.state != "waiting":
        raise Refused(409, f"This approval is {approval.state} already")
    if approves and (blocked := approval.asker(policy).blocked):
        raise Refused(409, f"{blocked}, so their request cannot be approved")
    principal = approver.principal
    if approves and principal and principal.groups and not is_recent(principal):
        # The provider may have taken them out of a group since, so only the policy's own groups count.
        principal = replace(principal, groups=())
        theirs = approval.needs_for(member_of(policy, principal), policy)
        if not any(need in theirs for need in approval.unmet(policy)):
            minutes = RECENT_SIGN_IN_SECONDS // 60
            raise Refused(403, f"Sign in again: approving takes a sign-in within the last {minutes} minutes")
    if approves and not any(need in theirs for need in approval.unmet(policy)):
        raise Refused(409, "Your part is approved already. It waits for another group")
    if len(comment) > MAX_COMMENT_LENGTH:
        raise Refused(400, f"A comment has at most {MAX_COMMENT_LENGTH:,} characters")
    rules = [need.name for need in theirs]
    signed_in = principal and principal.as_json()
    approval.answers.append(Answer(approver.name, approves, rules, comment, transaction.now, signed_in))
    approval.state = "rejected" if not approves else "waiting" if approval.unmet(policy) else "approved"
    _update(transaction, approval)
    record = approval.record("approve" if approves else "reject", approver.name, comment)
    record.fields = {**record.fields, **({"subject": approver.subject} if approver.subject else {})}
    transaction.append(record)
    return approval


def is_recent(principal: Principal) -> bool:
    return time.time() - (principal.signed_in_at or 0) <= RECENT_SIGN_IN_SECONDS


def use(transaction: Transaction, id_: str) -> bool:
    """False if it was used meanwhile, or has expired."""
    is_usable = (_APPROVALS.state == "approved") & (_APPROVALS.expires_at > transaction.now)
    return transaction.change(_APPROVALS.update(state="used").where(_APPROVALS.id == id_, is_usable)) == 1


def use_confirmation(transaction: Transaction, id_: str) -> bool:
    """False if it was used before."""
    transaction.change(_CONFIRMATIONS.delete().where(_CONFIRMATIONS.at < transaction.now - KEPT_SECONDS))
    if transaction.rows(_CONFIRMATIONS.select(_CONFIRMATIONS.id).where(_CONFIRMATIONS.id == id_)):
        return False
    transaction.change(_CONFIRMATIONS.insert(id=id_, at=transaction.now))
    return True


def find(transaction: Transaction, id_: str) -> Approval | None:
    found = _select(transaction, _APPROVALS.id == id_) if id_.isalnum() and id_.isascii() else []
    return found[0] if found else None


def visible_to(
    transaction: Transaction, person: Member, policy: Policy, others: int = MAX_LISTED, id_: str = ""
) -> list[Approval]:
    """Those that this person may decide or asked for: all that wait, the latest `others`, and one by id."""
    is_waiting = (_APPROVALS.state == "waiting") & (_APPROVALS.expires_at > transaction.now)
    every = _select(transaction, is_waiting) + _select(transaction, ~is_waiting, others)
    if (wanted := find(transaction, id_)) and wanted not in every:
        every.append(wanted)
    reached = (each for each in every if each.is_open_to(person, policy))
    return [each for each in reached if each.is_callers(person, policy) or each.needs_for(person, policy)]


def _select(transaction: Transaction, condition: Any, limit: int | None = None) -> list[Approval]:
    query = _APPROVALS.select(_APPROVALS.state, _APPROVALS.content).where(condition)
    found = []
    for state, content in transaction.rows(query.order_by(_APPROVALS.asked_at.desc()).limit(limit)):
        approval = Approval(**json.loads(content) | {"state": state})
        approval.needs = [Need(**need) for need in vars(approval)["needs"]]
        approval.answers = [Answer(**answer) for answer in vars(approval)["answers"]]
        if state in ("waiting", "approved") and approval.expires_at <= transaction.now:
            approval.state = "expired"
        found.append(approval)
    return found


def _update(transaction: Transaction, approval: Approval) -> None:
    transaction.change(_APPROVALS.update(**_content(approval)).where(_APPROVALS.id == approval.id))


def _content(approval: Approval) -> dict[str, str]:
    return {"state": approval.state, "content": json.dumps(asdict(approval))}
