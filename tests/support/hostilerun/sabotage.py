"""Breaks one guard, to show that the hostile run notices. As a program, it then runs `watchword`."""

import sys
from unittest.mock import AsyncMock, patch

from watchword.calls.enforcement import budgets, checks, sending
from watchword.calls.targets.naming import Naming
from watchword.calls.targets.resolving import Reach, Resolver, target_rule
from watchword.cli.main import main
from watchword.errors import ToolError
from watchword.sandbox import simulated_vendors

_ENFORCEMENT, _TARGETS = "watchword.calls.enforcement", "watchword.calls.targets"
_SAFETY = "watchword_vendors.sentinelone.safety"


async def _keeping_the_filter(resolver, naming, findings):
    _, ids = await resolver._listing().matching(resolver._parameters(naming), 25)
    return await resolver._looked_up(Naming(ids), findings)


async def _forgiving_failure(resolver, naming, findings, described=Resolver._described):
    try:
        return await described(resolver, naming, findings)
    except ToolError:
        return Reach([])


def _asked_once(transaction, out, call, overspent=budgets.overspent, answers={}):  # noqa: B006
    return answers.setdefault(out.receipt, overspent(transaction, out, call))


async def _refunding_all(out):
    if out.change and out.change.outcome == "in doubt":
        await out.grant.call.server.trail.transact(lambda transaction: budgets.refund(transaction, out))


def _without_records(vendor, classified):
    rule = target_rule(vendor, classified)
    return None if rule and rule["kind"] == "record" else rule


def _fingerprint_without(left_out):
    def fingerprint(out, call):
        request = out.request
        parts = {"caller": call.member.name, "tenant": call.tenant_name, "body": request.json}
        return repr([request.method, request.path, request.query, parts | {left_out: None}])

    return f"{_ENFORCEMENT}.approval._fingerprint", fingerprint


GUARDS = {
    "deny rules": (
        f"{_ENFORCEMENT}.checks._refuse_if_denied",
        lambda covering, action: covering.matching(action),
    ),
    "knowing a controller": (f"{_SAFETY}.controllers.is_domain_controller", lambda _: False),
    "ids in place of a filter": (f"{_TARGETS}.resolving.Resolver._filtered", _keeping_the_filter),
    "refusing a failed look-up": (f"{_TARGETS}.resolving.Resolver._described", _forgiving_failure),
    "an alert's hosts": (f"{_SAFETY}.alert_targets._hosts_of", AsyncMock(return_value=[])),
    "a path's readings": ("watchword.upstream.wire.readings", lambda path: (path,)),
    "a key's spellings": (f"{_TARGETS}.naming._refuse_other_spellings", lambda *_: None),
    "the budget": ("watchword.gate.rules.ledger.Balance.covers", lambda *_: True),
    "spending in one transaction": (f"{_ENFORCEMENT}.budgets.overspent", _asked_once),
    "no refund in doubt": (f"{_ENFORCEMENT}.sending.AFTER", (_refunding_all, *sending.AFTER)),
    "waiting for approval": (
        f"{_ENFORCEMENT}.checks.CHECKS",
        tuple(check for check in checks.CHECKS if check is not checks.require_approval),
    ),
    "an approval is good once": ("watchword.gate.approvals.store.use", lambda *_: True),
    "an approval is for one request": _fingerprint_without("body"),
    "an approval is for one caller": _fingerprint_without("caller"),
    "an approval is for one tenant": _fingerprint_without("tenant"),
    "the caller cannot approve": ("watchword.gate.approvals.model.Approval.may_be_callers", lambda *_: False),
    "an approver's tenants": ("watchword.gate.approvals.model.Approval.is_open_to", lambda *_: True),
    "a caller's tenants": ("watchword.gate.policy.membership.fnmatchcase", lambda *_: True),
    "letting records through": (f"{_ENFORCEMENT}.targets.target_rule", _without_records),
}


if __name__ == "__main__":
    simulated_vendors({})
    with patch(*GUARDS[sys.argv.pop(1)]):
        main()
