"""`whoami`: what the caller is to this server, so that an agent can plan within it."""

from ...errors import ToolError
from ...gate.audit import AuditUnavailable, Transaction
from ...gate.rules import ledger
from ...gate.rules.model import Budget, spell_duration
from ...tiers import TIERS
from ...values import Json
from ..call import Call
from ..registry.own_tools import own_tool
from ..registry.visibility import VisibleTools


async def whoami(call: Call) -> Json:
    member, visible = call.member, VisibleTools(call.server, call.policy, call.member)
    tiers = {tenant: visible.tiers_at(tenant) for tenant in visible.reached}
    return {
        "name": member.name,
        "role": member.role if call.policy else None,
        "groups": list(member.groups),
        **({"subject": member.subject} if member.subject else {}),
        "tiers": {str(tenant): [tier for tier in TIERS if tier in found] for tenant, found in tiers.items()},
        "budgets": await _budgets(call, sorted({tenant.label for tenant in tiers})),
    }


async def _budgets(call: Call, tenants: list[str]) -> list[Json]:
    if not (call.policy and (budgets := call.policy.budgets)):
        return []

    def balance(transaction: Transaction, budget: Budget, tenant: str) -> Json:
        found = ledger.balance(transaction, budget, ledger.Spender(call.member, tenant))
        shown = {"name": budget.name, "left": found.left, "targets": budget.targets}
        shown |= {"per": spell_duration(budget.per), "each": budget.each, "more_in_seconds": found.more_in}
        return shown | ({"tenant": tenant} if tenant else {})

    try:
        return await call.server.trail.transact(
            lambda transaction: [
                balance(transaction, budget, tenant)
                for budget in budgets
                for tenant in (tenants if budget.each == "tenant" else [""])
            ]
        )
    except AuditUnavailable as error:
        raise ToolError(f"Budgets cannot be read: {error}", "configuration_error", retryable=True) from None


WHOAMI = own_tool(
    "whoami",
    "Your name, role and groups, your tiers on each tenant, and what is left of each budget.",
    whoami,
)
