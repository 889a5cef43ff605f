"""A tool policy, checked and ready to decide by."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from ...tiers import Tier
from ..rules.model import Budget, Rule
from .selectors import Selection

SUPERADMIN = "SuperAdmin"
MAX_TIERS: Mapping[str, Tier] = {
    "Viewer": "read",
    "Auditor": "read",
    "Admin": "write",
    "OrgAdmin": "destructive",
    SUPERADMIN: "destructive",
}
ROLES = tuple(MAX_TIERS)
ADMIN_ROLES = ("OrgAdmin", SUPERADMIN)


@dataclass(frozen=True)
class Member:
    name: str
    role: str
    groups: tuple[str, ...] = ()


@dataclass(frozen=True)
class Rules:
    """What a policy says of one role or group. An empty allowlist grants nothing."""

    disabled: Selection = field(default_factory=Selection)
    allowed: Selection | None = None
    max_tier: Tier | None = None


@dataclass(frozen=True)
class Reservation:
    tools: Selection
    groups: tuple[str, ...]


NO_RULES = Rules()


@dataclass(frozen=True, eq=False)
class Policy:
    """Compared and hashed by identity, so that it can key a cache of tool lists."""

    org: str
    strict: bool
    """`newToolAction: disabled`: only `globally_enabled` passes."""
    globally_disabled: Selection
    globally_enabled: Selection
    default_role: str
    roles: Mapping[str, Rules]
    groups: Mapping[str, Rules]
    reserved: tuple[Reservation, ...]
    members: Mapping[str, Member]
    rules: tuple[Rule, ...]
    budgets: tuple[Budget, ...]
    frozen: bool
    document: Mapping[str, Any]
    """The same policy as JSON, with names in their one spelling."""
    revision: str
    """Changes whenever `document` does."""

    @property
    def has_approvers(self) -> bool:
        return any(each.by for each in (*self.rules, *self.budgets))

    def max_tier(self, role: str) -> Tier:
        return self.roles.get(role, NO_RULES).max_tier or MAX_TIERS[role]
