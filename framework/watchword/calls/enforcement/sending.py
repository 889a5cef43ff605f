"""The only road to a vendor: the checks, then the request, then what follows from it."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

import anyio

from ...errors import ToolError
from ...gate.audit import AuditUnavailable
from ...manifest.rules import matches
from ...upstream.delivery import Delivery
from ...upstream.messages import Reply, Request
from ..api import Api
from ..call import Change
from ..registry.setup_hints import advise
from ..registry.tenants import Tenant
from ..results.affected import count_affected, shortfall_note
from .checks import check_before_attempt, run_checks
from .grant import Grant
from .outgoing import Denied, Outgoing
from .targets import offer_undo


def background_api(tenant: Tenant, name: str, uses: Sequence[str] | None) -> Api:
    """For work that has no caller. It only reads."""
    return Api(Grant(tenant, name, uses), send)


async def send(grant: Grant, request: Request, previous_page: Reply | None, parse: bool) -> Reply:
    out = Outgoing(grant, request, previous_page, send)
    try:
        await run_checks(out)
        return await _transmit(out, parse)
    except Denied as denial:
        if grant.call:
            grant.call.record_denial(denial.rule, denial.message, denial.reason)
            # Only those that were looked up: the others are the caller's own text, of any length.
            if refused := [each.brief() for each in out.targets or () if each.kind != "record"]:
                grant.call.record.fields = {"targets": refused, **grant.call.record.fields}
        raise
    except ToolError as error:
        advise(error, grant.tenant, request)
        raise


async def _transmit(out: Outgoing, parse: bool) -> Reply:
    call, change = out.grant.call, out.change
    try:
        out.reply = await out.grant.tenant.upstream.send(
            out.classified,
            out.previous_page,
            parse,
            before_attempt=partial(check_before_attempt, out, call) if call and change else None,
            on_delivery=partial(_track, change) if change else None,
        )
        return out.reply
    finally:
        for step in AFTER:
            await step(out)


def _track(change: Change, delivery: Delivery) -> None:
    change.outcome = delivery


async def refund_if_unsent(out: Outgoing) -> None:
    """A change that never left, or that the vendor refused, is given back. One in doubt is not."""
    call, change = out.grant.call, out.change
    if call and change and out.matching.budgets and change.outcome in ("never left", "refused"):
        from . import budgets

        with anyio.CancelScope(shield=True), suppress(AuditUnavailable):
            await call.server.trail.transact(lambda transaction: budgets.refund(transaction, out))


async def drop_stale_caches(out: Outgoing) -> None:
    request, vendor = out.request, out.grant.tenant.vendor
    if out.change and out.change.outcome in ("accepted", "in doubt"):
        for rule in vendor.manifest.get("caches", ()):
            if matches(rule, request.api, request.method, request.path):
                vendor.load(rule["drop"])(out.look_up_api(rule["drop"]))


async def record_outcome(out: Outgoing) -> None:
    call, reply = out.grant.call, out.reply
    if call is None or reply is None:
        return
    call.last_request, call.last_status = reply.request, reply.status_code
    for notice in out.grant.tenant.upstream.endpoint(out.request.api).notices(reply):
        call.note(notice)
    if out.change is None:
        return
    if counts := count_affected(out.grant.tenant.vendor.manifest, reply):
        requested, changed = counts
        call.fields["affected"] = {"requested": requested, "changed": changed}
        call.affected += changed
        call.record.fields = {**call.record.fields, "affected": call.affected}
        call.note(shortfall_note(requested, changed))
    out.change.outcome = "accepted"
    await offer_undo(out, call, counts[1] if counts else None)


AFTER = (refund_if_unsent, drop_stale_caches, record_outcome)
"""These run however the request ended."""
