"""A tool policy, checked and ready to decide by."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from ...tiers import Tier
from ..identity.principal import Principal
from ..rules.model import Budget, Rule
from .selectors import Selection

SUPERADMIN = "SuperAdmin"
NO_ACCESS = "NoAccess"
MAX_TIERS: Mapping[str, Tier] = {
    "Viewer": "read",
    "Auditor": "read",
    "Admin": "write",
    "OrgAdmin": "destructive",
    SUPERADMIN: "destructive",
}
ROLES = tuple(MAX_TIERS)
"""The built-in roles that have tools. `Policy.role_names` has all of one policy's."""
ADMIN_ROLES = ("OrgAdmin", SUPERADMIN)


@dataclass(frozen=True)
class MemberEntry:
    """One entry under `members`, as written. `member_of` says what it comes to for a caller."""

    name: str
    role: str | None = None
    groups: tuple[str, ...] = ()
    group_ends: Mapping[str, float] = field(default_factory=dict)
    """For the groups that have an `until`, in seconds since the epoch."""
    ends: float | None = None
    blocked: bool = False
    subject: str | None = None
    service: bool = False
    tenants: tuple[str, ...] | None = None


@dataclass(frozen=True)
class Member:
    """A caller as the policy sees them now."""

    name: str
    role: str
    groups: tuple[str, ...] = ()
    tenants: tuple[str, ...] = ()
    """Their own entry's grants. Their role and groups can add more."""
    subject: str | None = None
    """Their `sub` at the identity provider."""
    service: bool = False
    blocked: str = ""
    """Why they are refused everything. They then have the role NoAccess and no groups."""
    limits: tuple["Member", ...] = ()
    """Whatever one of these is denied, this caller is denied too."""
    principal: Principal | None = field(default=None, compare=False)
    """How they signed in."""

    @property
    def person(self) -> str:
        """What only this person can come as."""
        return self.subject or self.name.casefold()

    @property
    def aliases(self) -> set[str]:
        """Their names and ids. Two callers who share one count as one person."""
        claimed = (self.principal.name, *self.principal.other_ids) if self.principal else ()
        return {alias.casefold() for alias in (self.name, self.person, *claimed)}


@dataclass(frozen=True)
class Rules:
    """What a policy says of one role or group. An empty allowlist grants nothing."""

    disabled: Selection = field(default_factory=Selection)
    allowed: Selection | None = None
    max_tier: Tier | None = None
    role: str | None = None
    """The role that a group gives."""
    tenants: tuple[str, ...] | None = None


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
    members: Mapping[str, MemberEntry]
    rules: tuple[Rule, ...]
    budgets: tuple[Budget, ...]
    frozen: bool
    grants_tenants: bool
    """Some member, group or role has `tenants`, so a caller reaches only what is granted."""
    document: Mapping[str, Any]
    """The same policy as JSON, with names in their one spelling."""
    revision: str
    """Changes whenever `document` does."""

    @property
    def has_approvers(self) -> bool:
        return any(each.by for each in (*self.rules, *self.budgets))

    @property
    def role_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((NO_ACCESS, *ROLES, *self.roles)))

    def max_tier(self, role: str) -> Tier:
        """NoAccess, which has no tier at all, is denied before this is asked."""
        return self.roles.get(role, NO_RULES).max_tier or MAX_TIERS.get(role, "read")

    @cached_property
    def group_names(self) -> frozenset[str]:
        """The groups to which the policy gives a meaning, outside its conditions."""
        reserving = (name for each in self.reserved for name in each.groups)
        approving = (name for each in (*self.rules, *self.budgets) for name in each.by)
        return frozenset((*self.groups, *reserving, *approving))

    @cached_property
    def group_roles(self) -> Mapping[str, str]:
        return {name: rules.role for name, rules in self.groups.items() if rules.role}

    @cached_property
    def members_by_folded_name(self) -> Mapping[str, MemberEntry]:
        return {name.casefold(): entry for name, entry in self.members.items()}

    @cached_property
    def members_by_subject(self) -> Mapping[str, list[MemberEntry]]:
        found: dict[str, list[MemberEntry]] = {}
        for entry in self.members.values():
            if entry.subject:
                found.setdefault(entry.subject, []).append(entry)
        return found
