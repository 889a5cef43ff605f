"""Which tenants a caller reaches, as far as the policy tells without a list of tools."""

from collections.abc import Hashable
from dataclasses import replace
from fnmatch import fnmatchcase

from .membership import reaches
from .model import NO_ACCESS, NO_RULES, SUPERADMIN, Member, Policy
from .selectors import Selection, Selector


class TenantRules:
    """What the policy says to one caller about tenants. A tenant with no name is None."""

    def __init__(self, policy: Policy | None, member: Member) -> None:
        self._denials: list[Selector] = []
        self._allowlists: list[list[Selector]] = []
        self._policy, self._member = policy, member
        for each in (member, *member.limits):
            if policy and each.role != SUPERADMIN:
                self._read(policy, each)
        every = [*self._denials, *(each for allowlist in self._allowlists for each in allowlist)]
        self._patterns = list({pattern for each in every for pattern in each.terms("tenant")})

    def _read(self, policy: Policy, member: Member) -> None:
        role = policy.roles.get(member.role, NO_RULES)
        groups = [policy.groups.get(name, NO_RULES) for name in member.groups]
        denials: list[Selection] = [each.disabled for each in (role, *groups)]
        denials += [each.tools for each in policy.reserved if set(member.groups).isdisjoint(each.groups)]
        if policy.strict:
            self._allowlists.append(list(policy.globally_enabled))
        else:
            denials.append(policy.globally_disabled)
        self._denials += [each for selection in denials for each in selection if each.terms("tenant")]
        # The allowlists of a caller's groups add up.
        self._allowlists.append([each for group in groups for each in group.allowed or ()])
        self._allowlists.append(list(role.allowed or ()))

    def signature(self, tenant: str | None) -> Hashable:
        """Tenants with the same signature get the same decisions, so one can be decided for all."""
        matches = (bool(tenant and fnmatchcase(tenant, pattern)) for pattern in self._patterns)
        return reaches(self._policy, self._member, tenant), *matches

    def is_open(self, vendor: str, tenant: str | None) -> bool:
        """Whether the tenant is granted, and no `tenant:` selector closes it.

        The caller need have no tools: an approver may have none.
        """
        member = replace(self._member, role="") if self._member.role == NO_ACCESS else self._member
        if member.blocked or not reaches(self._policy, member, tenant):
            return False

        def fits(selector: Selector) -> bool:
            terms = [(vendor, each) for each in selector.terms("vendor")]
            terms += [(tenant or "", each) for each in selector.terms("tenant")]
            return all(name and fnmatchcase(name, pattern) for name, pattern in terms)

        def holds_every_tool(selector: Selector) -> bool:
            return all(term == "*" for kind in ("name", "tier", "tag") for term in selector.terms(kind))

        if any(fits(each) and holds_every_tool(each) for each in self._denials):
            return False
        by_tenant = (each for each in self._allowlists if any(selector.terms("tenant") for selector in each))
        return all(any(map(fits, allowlist)) for allowlist in by_tenant)
