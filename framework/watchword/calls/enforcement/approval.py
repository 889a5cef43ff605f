"""Gets a person's word on a request: an approver's, or the caller's own confirmation."""

import hashlib
import json
import re
import secrets

from ...errors import ToolError
from ...gate.approvals import store
from ...gate.approvals.model import Approval, Need, iso_time
from ...gate.policy.model import Policy
from ...gate.rules.targets import name_targets
from ...terminal import visible
from ...values import UNSET, Json, compact
from ..call import Call
from .outgoing import Denied, Outgoing

MAX_REQUEST_BYTES = 1_000_000
"""An approver must be able to read it."""
_SHOWN_CHARACTERS = 1500
_HOLDS_IDS = re.compile(r"(ids?|id__in)$", re.IGNORECASE)


def needs_of(out: Outgoing) -> list[Need]:
    return [
        Need(each.name, list(each.by), f"{out.overspent.get(each.name, '')} {each.say}".strip())
        for each in out.needing_approval
    ]


async def approved(out: Outgoing, call: Call, policy: Policy) -> Approval:
    """The request's approval. Raises unless it has been given."""
    tenant, request = out.grant.tenant, out.recorded_request(call)
    if len(compact(request)) > MAX_REQUEST_BYTES:
        message = (
            f"This request needs approval, and is over the limit of {MAX_REQUEST_BYTES:,} bytes for that."
        )
        raise Denied(message, out.needing_approval[0].name)
    if call.server.config["WATCHWORD_OIDC_ISSUER"] and not (call.member.subject or call.member.service):
        raise Denied(
            "This request needs approval, and nothing tells the holder of your token from an approver who"
            " signs in. Use the company sign-in, or have an administrator give the member"
            f" {call.member.name} a `subject`, or `service: true`. Nothing was sent.",
            out.needing_approval[0].name,
        )
    wanted = Approval(
        id=secrets.token_hex(12),
        fingerprint=_fingerprint(out, call),
        caller=call.member.name,
        tool=call.name,
        vendor=tenant.vendor.name,
        tenant=tenant.name,
        tier=out.classified.tier,
        call_id=call.record.call_id,
        request=request,
        targets=None if out.targets is None else [target.as_json() for target in out.targets],
        justification=call.justification,
        needs=needs_of(out),
        principal=call.principal.as_json(),
    )
    seconds = min(each.expires for each in out.needing_approval)
    try:
        approval, is_news = await out.transact(call, lambda each: store.ask(each, wanted, seconds, policy))
    except store.TooManyWaiting:
        message = f"You have {store.MAX_WAITING} requests waiting for approval, which is the limit."
        raise Denied(
            f"{message} Wait for an answer to one. Nothing was sent.", wanted.needs[0].name
        ) from None
    call.record.fields = {**call.record.fields, "approval": approval.id}
    if approval.state == "approved":
        return approval
    if approval.state == "rejected":
        answer = approval.answers[-1]
        comment = f" Their comment: {answer.comment}" if answer.comment else ""
        raise Denied(
            f"{answer.by} rejected this request, so do not repeat it.{comment}", wanted.needs[0].name
        )
    url, notifier = call.server.approval_url(approval.id), call.server.notifier
    if is_news and notifier and not await notifier.send(approval, url):
        call.note("The notice to the approvers could not be sent. Give them the link yourself.")
    elif is_news and not notifier:
        call.note("This server sends no notices. Give an approver the link or the id.")
    raise _waiting(out, call, approval, approval.unmet(policy))


def _waiting(out: Outgoing, call: Call, approval: Approval, unmet: list[Need]) -> ToolError:
    asked = " ".join(
        f"{need.name} needs a member of {' or '.join(need.by)}. {need.reason}".strip() for need in unmet
    )
    again = (
        "repeat this call"
        if out.targets in (None, [])
        else "repeat this call, naming these targets by their ids"
    )
    if call.may_have_changed_something:
        again = "make this request, and each that remains, in a call of its own: the earlier ones were made"
    message = (
        f"Not sent: {out.request} waits for approval, for {name_targets(out.targets)}. {asked}"
        f" get_approval waits for the answer. Once it is approved, {again}."
    )
    call.record.rule = unmet[0].name
    shown = {
        "id": approval.id,
        "url": call.server.approval_url(approval.id),
        "expires_at": iso_time(approval.expires_at),
        "rules": [need.name for need in approval.needs],
        "targets": approval.targets or [],
        "unbounded": approval.targets is None,
    }
    return ToolError(message, "approval_required", data={"approval": shown})


async def confirmed(out: Outgoing, call: Call) -> str:
    """Asks the caller's own person. Returns an id, which is good once."""
    rules = out.matching.rules_that("confirm")
    lines = [f"Allow {call.name} on {out.grant.tenant}?", f"It would send {out.request}."]
    if out.targets is None:
        lines.append("What it reaches cannot be listed, and may include protected hosts.")
    elif out.targets:
        lines.append(f"Targets ({len(out.targets)}): {', '.join(map(str, out.targets))}")
    request = out.recorded_request(call)
    if details := {key: request[key] for key in ("query", "body") if request.get(key)}:
        text = compact(details).decode()
        rest = (
            f"... and {len(text) - _SHOWN_CHARACTERS:,} more characters"
            if len(text) > _SHOWN_CHARACTERS
            else ""
        )
        lines.append(f"With: {text[:_SHOWN_CHARACTERS]}{rest}")
    lines += [rule.say for rule in rules if rule.say]
    if call.justification:
        lines.append(f"The agent's own words: {call.justification}")
    try:
        if call.confirm is None:
            raise ToolError("nobody can be asked from here")
        question = "\n".join(visible(line).replace("\n", " ") for line in lines)
        return await call.confirm(question, _fingerprint(out, call), bool(call.changes))
    except ToolError as error:
        message = (
            f"The rule {rules[0].name} needs your user's confirmation, but {error.message}. Nothing was sent."
        )
        raise Denied(message, rules[0].name) from None


def _fingerprint(out: Outgoing, call: Call) -> str:
    """Stands for the caller, the tenant and the request, with its ids in any order."""
    request, tenant = out.request, out.grant.tenant
    ids = {target.id for target in out.targets or ()}
    what: Json = [
        request.api,
        request.method,
        request.path,
        sorted(
            ([name, _ordered(value.split(","), name, ids)] for name, value in request.query),
            key=lambda pair: str(pair[0]),
        ),
        {
            name.lower(): value
            for name, value in request.headers.items()
            if request.content or name.lower() != "content-type"
        },
        [] if request.json is UNSET else [_ordered(request.json, "", ids)],
        request.content and hashlib.sha256(request.content).hexdigest(),
        sorted(ids),
    ]
    if out.classified.tier == "read":
        # A read is approved as a whole call, since its requests often hold the time of day.
        what = [call.name, call.given]
    whole = [call.member.person, str(tenant), tenant.fingerprint, what]
    return hashlib.sha256(json.dumps(whole, sort_keys=True).encode()).hexdigest()


def _ordered(value: Json, key: str, ids: set[str]) -> Json:
    if isinstance(value, dict):
        return {name: _ordered(member, name, ids) for name, member in value.items()}
    if not isinstance(value, list):
        return value
    if all(type(item) in (str, int) for item in value) and (
        _HOLDS_IDS.search(key) or ids.issuperset(map(str, value))
    ):
        return sorted(map(str, value))
    return [_ordered(item, "", ids) for item in value]
