"""Lists and decides approvals, for the API and the page alike."""

from contextlib import suppress

from ...gate.approvals import store
from ...gate.approvals.model import Approval
from ...gate.audit import AuditUnavailable, Record
from ...gate.policy.saving import Refused
from .context import AdminContext, Visitor


async def list_approvals(
    context: AdminContext, visitor: Visitor, others: int = store.MAX_LISTED, id_: str = ""
) -> list[Approval]:
    person, policy = visitor.member, visitor.policy
    try:
        return await context.trail.transact(
            lambda transaction: store.visible_to(transaction, person, policy, others, id_)
        )
    except AuditUnavailable as error:
        raise Refused(503, f"Approvals cannot be read: {error}") from error


async def decide_approval(
    context: AdminContext, visitor: Visitor, id_: str, approves: bool, comment: str
) -> Approval:
    person, policy = visitor.member, visitor.policy
    try:
        return await context.trail.transact(
            lambda transaction: store.decide(transaction, id_, person, approves, comment.strip(), policy)
        )
    except AuditUnavailable as error:
        raise Refused(503, f"The decision could not be recorded: {error}") from None
    except Refused as refusal:
        reason = refusal.reason if isinstance(refusal, store.OtherTenant) else ""
        if refusal.status == 403 or reason:
            action = "approve" if approves else "reject"
            record = Record(
                person.name, outcome="denied", detail=reason or str(refusal), action=action, entity="Approval"
            )
            record.fields = {"approval": id_}
            with suppress(AuditUnavailable):
                await context.trail.write(record)
        raise
