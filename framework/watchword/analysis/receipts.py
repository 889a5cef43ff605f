"""Rows that are used again, from the cache or an export, are judged again as if they were read now."""

from collections.abc import Iterable
from contextvars import ContextVar
from dataclasses import dataclass

from ..calls.call import Call
from ..calls.enforcement.checks import authorize_tool, check_cached_answer, run_checks
from ..calls.enforcement.grant import Grant
from ..calls.enforcement.outgoing import Denied, Outgoing
from ..calls.enforcement.sending import send
from ..errors import ToolError
from ..gate.policy.model import Policy
from ..upstream.messages import Request
from ..values import Json


@dataclass(frozen=True)
class Receipt:
    """One call that gave rows."""

    call_id: str
    tool: str
    arguments: Json
    tenant: tuple[str, int]
    policy: Policy | None
    judged_as: frozenset[str]
    request: Request | None


receipts: ContextVar[list[Receipt] | None] = ContextVar("receipts", default=None)
"""While this is set, every inner call adds its receipt, however deep it is."""


def keep_receipt(call: Call) -> None:
    if call.tenant and not call.follows_link and (kept := receipts.get()) is not None:
        record, tenant = call.record, (str(call.tenant), call.tenant.fingerprint)
        judged_as = frozenset(call.judged_as)
        kept.append(
            Receipt(
                record.call_id, call.name, record.arguments, tenant, call.policy, judged_as, call.last_request
            )
        )


async def authorize_again(call: Call, kept: Iterable[Receipt]) -> None:
    """Raises `ToolError` unless the caller may make each of the calls now. Each gets a new record."""
    tenants = {(str(tenant), tenant.fingerprint): tenant for tenant in call.server.all_tenants}
    for receipt in kept:
        tenant, tool = tenants.get(receipt.tenant), call.server.tools.get(receipt.tool)
        if tenant is None or tool is None:
            raise ToolError(
                "The tenant or tool that these rows came from is not served.", "permission_denied"
            )
        inner = call.inner(tenant)
        inner.use_tool(tool)
        inner.record.arguments = receipt.arguments
        inner.record.fields = {**inner.record.fields, "reuses": receipt.call_id}
        inner.judged_as, inner.confirm = set(receipt.judged_as), call.confirm
        # A person's approval of the read lasts as long as the policy that asked for it.
        inner.has_answer_for_reads = call.policy is receipt.policy
        try:
            authorize_tool(inner)
            if receipt.request:
                await run_checks(Outgoing(Grant(tenant, tool.name, None, inner), receipt.request, None, send))
            else:
                check_cached_answer(inner)
        except ToolError as error:
            if isinstance(error, Denied):
                inner.record_denial(error.rule, error.message, error.reason)
            await inner.finish("waiting" if error.category == "approval_required" else "error", error.message)
            raise
        await inner.finish("ok")
