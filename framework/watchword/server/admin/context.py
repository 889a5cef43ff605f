"""What the admin routes work with, and who may use them."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass

from ...gate.audit import AuditUnavailable, Record, Trail
from ...gate.identity.tokens import Token, TokenStore
from ...gate.policy.decision import member_of
from ...gate.policy.inventory import KnownTool
from ...gate.policy.model import ADMIN_ROLES, Member, Policy
from ...gate.policy.saving import Change, Refused, save
from ...gate.policy.store import PolicyStore, StoredPolicy


@dataclass(frozen=True)
class AdminContext:
    store: PolicyStore
    trail: Trail
    tokens: TokenStore
    tools: Sequence[KnownTool]
    signed_from: int

    async def identify(self, token: Token | None) -> tuple[Member, Policy]:
        """An agent can read its own token, so only an admin token gets in."""
        if token is None:
            raise Refused(401, "The token is missing, unknown or expired")
        if not token.admin:
            raise Refused(403, "This takes an admin token, made by `watchword token add NAME --admin`")
        policy = await self.store.current()
        if policy is None:
            raise Refused(403, "The server has no policy, and so no OrgAdmin: set WATCHWORD_POLICY")
        return member_of(policy, token.name), policy

    async def admit(self, token: Token | None) -> tuple[Member, Policy]:
        """For everything but approvals, which take no role."""
        admin, policy = await self.identify(token)
        if admin.role not in ADMIN_ROLES:
            raise Refused(
                403,
                f"{admin.name} has the role {admin.role}; this takes OrgAdmin or SuperAdmin. An administrator"
                " grants that under Users; the first one is written under `members` in the policy",
            )
        return admin, policy

    async def save(self, admin: Member, change: Change, expected: set[str] | None) -> Policy:
        assert isinstance(self.store, StoredPolicy), "nobody is admitted without a policy"
        return await save(self.store, self.trail, admin.name, change, expected)

    async def record_refused_save(self, name: str, refusal: Refused) -> None:
        """An attempt on the policy without the right to it is worth finding later."""
        if refusal.status == 403:
            record = Record(name, outcome="denied", detail=str(refusal), action="refuse", entity="AdminRoute")
            with suppress(AuditUnavailable):
                await self.trail.write(record)
