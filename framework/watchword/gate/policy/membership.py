"""Who a caller is to a policy: their role, their groups, and the tenants that they reach."""

import time
from collections.abc import Iterator
from dataclasses import replace
from fnmatch import fnmatchcase

from ...tiers import rank
from ..identity.principal import Principal
from .model import ADMIN_ROLES, NO_ACCESS, NO_RULES, SUPERADMIN, Member, MemberEntry, Policy

UNNAMED_TENANT = "default"


def member_of(policy: Policy | None, caller: Principal | str) -> Member:
    """A plain name stands for the holder of a token of that name.

    Letter case does not count, or `Sam` would escape the rules of the member `sam`.
    """
    principal = Principal(caller) if isinstance(caller, str) else caller
    if policy is None:
        return Member(principal.name, "Viewer", principal=principal)
    named = policy.members_by_folded_name.get(principal.name.casefold())
    if principal.subject is None:
        member = _resolve(policy, named or MemberEntry(principal.name), principal)
    else:
        member = _signed_in(policy, principal, principal.subject, named)
    for why in _blocks(policy, {member.name, principal.name, member.person, *principal.other_ids}):
        return Member(member.name, NO_ACCESS, subject=member.subject, blocked=why, principal=principal)
    return member


def reaches(policy: Policy | None, member: Member, tenant: str | None) -> bool:
    """Whether `tenants` lets this caller at a tenant. Selectors can still deny them its tools."""
    if member.role == NO_ACCESS:
        return False
    if policy is None or not policy.grants_tenants or member.role == SUPERADMIN:
        return True
    granting = [
        policy.roles.get(member.role, NO_RULES),
        *filter(None, map(policy.groups.get, member.groups)),
    ]
    grants = [*member.tenants, *(grant for rules in granting for grant in rules.tenants or ())]
    name = (tenant or UNNAMED_TENANT).lower()
    return any(fnmatchcase(name, grant) for grant in grants) and all(
        reaches(policy, limit, tenant) for limit in member.limits
    )


def _signed_in(policy: Policy, principal: Principal, subject: str, named: MemberEntry | None) -> Member:
    """People can often edit any claim but `sub`, so only that finds an entry which grants."""
    own = policy.members_by_subject.get(subject, [])
    if named and principal.name_is_subject and named.name == subject and not named.subject:
        own = [named, *own]
    entry = named if named in own else next(iter(own), None)
    if entry or not policy.group_roles.keys().isdisjoint(principal.groups):
        member = _resolve(policy, entry or MemberEntry(principal.name), principal)
    else:
        # With no groups either, since a group alone could make them an approver.
        return Member(principal.name, NO_ACCESS, subject=subject, principal=principal)
    if named is None or named is entry:
        return member
    return _limited(policy, member, _resolve(policy, named, principal))


def _resolve(policy: Policy, entry: MemberEntry, principal: Principal) -> Member:
    now = time.time()
    listed = [name for name in entry.groups if now < entry.group_ends.get(name, now + 1)]
    groups = tuple(dict.fromkeys((*listed, *principal.groups))) if listed else principal.groups
    given = [role for name, role in policy.group_roles.items() if name in groups]
    role = entry.role or max(given, key=lambda role: _tier_rank(policy, role), default=policy.default_role)
    subject, tenants = principal.subject or entry.subject, entry.tenants or ()
    return Member(entry.name, role, groups, tenants, subject, entry.service, principal=principal)


def _limited(policy: Policy, member: Member, namesake: Member) -> Member:
    """An entry that only shares the caller's name can take rights away, but gives none."""

    def power(role: str) -> tuple[bool, bool, bool, int]:
        return role != NO_ACCESS, role in ADMIN_ROLES, role == SUPERADMIN, _tier_rank(policy, role)

    return replace(member, role=min(member.role, namesake.role, key=power), limits=(member, namesake))


def _tier_rank(policy: Policy, role: str) -> int:
    return -1 if role == NO_ACCESS else rank(policy.max_tier(role))


def _blocks(policy: Policy, aliases: set[str]) -> Iterator[str]:
    """A block under any of a person's names or ids holds under all of them."""
    for alias in sorted(aliases):
        named = policy.members_by_folded_name.get(alias.casefold())
        for entry in filter(None, (named, *policy.members_by_subject.get(alias, ()))):
            if entry.blocked:
                yield f"The member {entry.name} is blocked"
            elif entry.ends is not None and entry.ends <= time.time():
                ended = time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime(entry.ends))
                yield f"The access of the member {entry.name} ended at {ended}"
