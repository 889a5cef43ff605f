"""Holds a request to the budgets that match it."""

from ...gate.audit.trail import Transaction
from ...gate.rules import ledger
from ..call import Call
from .outgoing import Outgoing
from .policy import refusal


def overspent(transaction: Transaction, out: Outgoing, call: Call) -> dict[str, str]:
    """The budgets that the request would pass, each with its balance. Refuses one that nobody can lift."""
    passed = {}
    for budget in out.matching.budgets:
        balance = ledger.balance(transaction, budget, _spender(out, call))
        if not balance.covers(_spender(out, call), out.targets):
            if not budget.by:
                raise refusal(budget, f"The budget {budget.name} ({balance}) is not enough", out.targets)
            passed[budget.name] = f"It is over the budget: {balance}."
    return passed


def spend(transaction: Transaction, out: Outgoing, call: Call) -> None:
    for budget in out.matching.budgets:
        spender, is_lifted = _spender(out, call), budget.name in out.overspent
        ledger.spend(transaction, budget, spender, out.targets or (), out.receipt, is_lifted=is_lifted)


def refund(transaction: Transaction, out: Outgoing) -> None:
    ledger.refund(transaction, out.receipt)


def _spender(out: Outgoing, call: Call) -> ledger.Spender:
    return ledger.Spender(call.member, call.tenant_name or "default", out.grant.tenant.vendor.name)
