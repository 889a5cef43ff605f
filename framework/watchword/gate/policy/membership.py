"""Who a caller is to a policy: their role, their groups, and the tenants that they reach."""

import time
from collections.abc import Iterable, Sequence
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
    if isinstance(caller, str):
        caller = Principal(caller)
    if policy is None:
        return Member(caller.name, "Viewer")
    named = policy.members_by_folded_name.get(caller.name.casefold())
    if caller.subject is None:
        # A token that is named after a `sub` is that person's too.
        subject = (named and named.subject) or caller.name
        others = policy.members_by_subject.get(subject, [])
        member = _resolve(policy, named, caller, policy.default_role)
        if others and not member.subject:
            member = replace(member, subject=subject)
        return _unless_blocked(member, [named, *others, _named_after(policy, subject)])
    own = _entries_of(policy, caller.subject, caller.name_is_subject)
    entry = named if named in own else next(iter(own), None)
    member = _resolve(policy, entry, caller, policy.default_role if entry else NO_ACCESS)
    if named and named is not entry:
        member = _limited(policy, member, _resolve(policy, named, caller, policy.default_role))
    return _unless_blocked(member, [named, *own, _named_after(policy, caller.subject)])


def reaches(policy: Policy | None, member: Member, tenant: str | None) -> bool:
    """Whether `tenants` lets this caller at a tenant. Selectors can still deny them its tools."""
    if member.role == NO_ACCESS:
        return False
    if policy is None or not policy.grants_tenants or member.role == SUPERADMIN:
        return True
    granting = [
        policy.roles.get(member.role, NO_RULES),
        *(policy.groups.get(name, NO_RULES) for name in member.groups),
    ]
    grants = [*member.tenants, *(grant for rules in granting for grant in rules.tenants or ())]
    name = (tenant or UNNAMED_TENANT).lower()
    return any(fnmatchcase(name, grant) for grant in grants) and all(
        reaches(policy, limit, tenant) for limit in member.limits
    )


def _named_after(policy: Policy, subject: str) -> MemberEntry | None:
    return policy.members_by_folded_name.get(subject.casefold())


def _entries_of(policy: Policy, subject: str, name_is_subject: bool) -> list[MemberEntry]:
    """The entries that can grant to a person who signed in. People can often edit any claim but `sub`."""
    entry = policy.members.get(subject) if name_is_subject else None
    return [*([entry] if entry and not entry.subject else []), *policy.members_by_subject.get(subject, ())]


def _resolve(policy: Policy, entry: MemberEntry | None, caller: Principal, default_role: str) -> Member:
    entry = entry or MemberEntry(caller.name)
    now = time.time()
    listed = (name for name in entry.groups if now < entry.group_ends.get(name, now + 1))
    groups = dict.fromkeys((*listed, *caller.groups))
    given = [role for name, role in policy.group_roles.items() if name in groups]
    role = entry.role or max(given, key=lambda role: _tier_rank(policy, role), default=default_role)
    subject = caller.subject or entry.subject
    return Member(entry.name, role, tuple(groups), entry.tenants or (), subject, entry.service)


def _limited(policy: Policy, member: Member, namesake: Member) -> Member:
    """An entry that only shares the caller's name can take rights away, but gives none."""

    def power(role: str) -> tuple[bool, bool, bool, int]:
        return role != NO_ACCESS, role in ADMIN_ROLES, role == SUPERADMIN, _tier_rank(policy, role)

    return replace(member, role=min(member.role, namesake.role, key=power), limits=(member, namesake))


def _tier_rank(policy: Policy, role: str) -> int:
    return -1 if role == NO_ACCESS else rank(policy.max_tier(role))


def _unless_blocked(member: Member, entries: Sequence[MemberEntry | None]) -> Member:
    for why in _blocks(filter(None, entries)):
        return Member(member.name, NO_ACCESS, subject=member.subject, blocked=why)
    return member


def _blocks(entries: Iterable[MemberEntry]) -> Iterable[str]:
    for entry in entries:
        if entry.blocked:
            yield f"The member {entry.name} is blocked"
        elif entry.ends is not None and entry.ends <= time.time():
            ended = time.strftime("%Y-%m-%d %H:%M UTC", time.gmtime(entry.ends))
            yield f"The access of the member {entry.name} ended at {ended}"
