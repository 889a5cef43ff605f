"""What has been spent of each budget. It lives in the database, so it holds across restarts and replicas."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from ...storage.sql import Table, fn
from ...values import compact
from ..audit.trail import Transaction
from ..policy.model import Member
from .model import MAX_SECONDS, Budget, spell_duration
from .targets import Target

_SPENDING = Table("budget_spending", ("budget", "holder", "target", "at", "receipt"))
_ROWS_AT_ONCE = 1000
_ALIAS = "alias:"
_LIFTED = "lifted:"
"""Marks a target that an approver let past the budget. That was for one request, so it frees no later one."""


@dataclass(frozen=True)
class Spender:
    caller: Member
    tenant: str
    """The tenant's name, which one organisation has under every vendor."""
    vendor: str = ""

    def holders(self, budget: Budget) -> list[str]:
        """Whose share of the budget a request is written under."""
        if budget.each != "caller":
            return [f"tenant:{self.tenant}" if budget.each == "tenant" else "all"]
        name = self.caller.name.casefold()
        return [f"caller:{name}", *(_ALIAS + alias for alias in self.caller.aliases - {name})]

    def counted_holders(self, budget: Budget) -> list[str]:
        """What a person spends under one of their names or ids is spent under all."""
        if budget.each != "caller":
            return self.holders(budget)
        return [kind + alias for alias in self.caller.aliases for kind in ("caller:", _ALIAS)]

    def key(self, target: Target) -> str:
        return compact([self.vendor, self.tenant, target.kind, target.id]).decode()


@dataclass(frozen=True)
class Balance:
    budget: Budget
    spent: dict[str, float]
    """When each target in the window was last acted on."""
    now: float
    paid: set[str] = field(default_factory=set)
    """Those of them that the budget itself covered. Acting on these again costs nothing."""

    def add(self, stored: str, at: float) -> None:
        key = stored.removeprefix(_LIFTED)
        self.spent[key] = max(at, self.spent.get(key, at))
        if key == stored:
            self.paid.add(key)

    @property
    def left(self) -> int:
        return max(0, self.budget.targets - len(self.spent))

    @property
    def more_in(self) -> int | None:
        """Seconds until one more target is free."""
        if not (self.spent and self.budget.targets):
            return None
        freeing = sorted(self.spent.values())[max(0, len(self.spent) - self.budget.targets)]
        return math.ceil(freeing + self.budget.per - self.now)

    def covers(self, spender: Spender, targets: Sequence[Target] | None) -> bool:
        if targets is None:
            return False
        keys = set(map(spender.key, targets))
        return keys <= self.paid or len(keys.union(self.spent)) <= self.budget.targets

    def __str__(self) -> str:
        budget = self.budget
        said = f"{self.left} of its {budget.targets} targets in {spell_duration(budget.per)} are left"
        return said if self.more_in is None else f"{said}, and more is free in {self.more_in} s"


def balance(transaction: Transaction, budget: Budget, spender: Spender) -> Balance:
    now = transaction.now
    latest = _SPENDING.select(_SPENDING.target, fn.MAX(_SPENDING.at)).group_by(_SPENDING.target)
    in_window = latest.where(
        _SPENDING.budget == budget.name,
        _SPENDING.holder.in_(spender.counted_holders(budget)),
        _SPENDING.at > now - budget.per,
    )
    found = Balance(budget, {}, now)
    for target, at in transaction.rows(in_window):
        found.add(target, at)
    return found


def balances(transaction: Transaction, budget: Budget) -> dict[str, Balance]:
    """For each holder who has spent something in the window."""
    now = transaction.now
    latest = _SPENDING.select(_SPENDING.holder, _SPENDING.target, fn.MAX(_SPENDING.at))
    in_window = latest.where(_SPENDING.budget == budget.name, _SPENDING.at > now - budget.per)
    found: dict[str, Balance] = {}
    for holder, target, at in transaction.rows(in_window.group_by(_SPENDING.holder, _SPENDING.target)):
        if not holder.startswith(_ALIAS):
            found.setdefault(holder, Balance(budget, {}, now)).add(target, at)
    return found


def spend(
    transaction: Transaction,
    budget: Budget,
    spender: Spender,
    targets: Sequence[Target],
    receipt: str,
    *,
    is_lifted: bool = False,
) -> None:
    """`receipt` names this spending, for a refund."""
    now, mark = transaction.now, _LIFTED if is_lifted else ""
    # Kept past the window, since the policy may lengthen it.
    transaction.change(_SPENDING.delete().where(_SPENDING.at < now - MAX_SECONDS))
    rows = [
        {"budget": budget.name, "holder": holder, "target": mark + key, "at": now, "receipt": receipt}
        for key in set(map(spender.key, targets))
        for holder in spender.holders(budget)
    ]
    for start in range(0, len(rows), _ROWS_AT_ONCE):
        transaction.change(_SPENDING.insert(rows[start : start + _ROWS_AT_ONCE]))


def refund(transaction: Transaction, receipt: str) -> None:
    transaction.change(_SPENDING.delete().where(_SPENDING.receipt == receipt))
