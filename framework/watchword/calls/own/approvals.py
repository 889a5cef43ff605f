"""The tool `get_approval`."""

import anyio

from ...errors import ToolError
from ...gate.audit import AuditUnavailable
from ...values import Json
from ..call import Call
from ..registry.own_tools import own_tool

POLL_SECONDS = 0.5
_NEXT_STEPS = {
    "waiting": "Nobody has decided yet. Call again to wait longer.",
    "approved": "Repeat the original call now. The approval is good once.",
    "rejected": "Do not repeat the call.",
    "used": "The request was sent with this approval.",
    "expired": "Repeating the original call asks again.",
}


async def get_approval(call: Call, *, id: str, wait_seconds: float = 0) -> Json:
    from ...gate.approvals import store

    until = anyio.current_time() + min(wait_seconds, call.seconds_left - 2)
    while True:
        try:
            approval = await call.server.trail.transact(
                lambda transaction: store.find(transaction, id.strip())
            )
        except AuditUnavailable as error:
            raise ToolError(
                f"Approvals cannot be read: {error}", "configuration_error", retryable=True
            ) from None
        if approval is None or not approval.is_callers(call.member, call.policy):
            raise ToolError(
                "You have no approval with this id. It is data.approval.id of the call that asked."
            )
        if approval.state != "waiting" or (left := until - anyio.current_time()) <= 0:
            break
        await call.progress(0, None, "Waiting for an approver")
        await anyio.sleep(min(POLL_SECONDS, left))
    call.note(_NEXT_STEPS[approval.state])
    shown = approval.as_json()
    keys = ("id", "state", "tool", "tenant", "rules", "targets", "answers", "expires_at")
    return {key: shown[key] for key in keys} | {"url": call.server.approval_url(approval.id)}


GET_APPROVAL = own_tool(
    "get_approval",
    "Waits for the answer to a call that failed with approval_required. If approved, repeat that call.",
    get_approval,
    id={"type": "string", "description": "data.approval.id of that call."},
    wait_seconds={
        "type": "number",
        "minimum": 0,
        "default": 0,
        "description": "Under 60 suits most clients.",
    },
)
