"""What the admin routes work with, and who may use them."""

from contextlib import suppress
from dataclasses import dataclass
from typing import TYPE_CHECKING
from urllib.parse import urlencode

from ...calls.registry.known_tools import known_tool
from ...calls.runtime import Runtime
from ...gate.approvals.store import is_recent
from ...gate.audit import AuditUnavailable, Record
from ...gate.identity.principal import Principal
from ...gate.identity.sign_ins import SignInRecorder
from ...gate.identity.tokens import TokenStore
from ...gate.identity.tokens_format import Token
from ...gate.policy.inventory import KnownTool
from ...gate.policy.membership import member_of
from ...gate.policy.model import ADMIN_ROLES, Member, Policy
from ...gate.policy.saving import Change, Refused, save
from ...gate.policy.storage.store import StoredPolicy
from ...tiers import TIERS
from .chain_watch import ChainWatch

if TYPE_CHECKING:
    from ..oidc.settings import OidcSettings

COMPANY_SIGN_IN = "/admin/company-sign-in"


@dataclass(frozen=True)
class Visitor:
    """Somebody with an admin token or a session, as the policy of this moment sees them."""

    principal: Principal
    member: Member
    policy: Policy

    @property
    def is_admin(self) -> bool:
        return self.member.role in ADMIN_ROLES

    @property
    def is_approver(self) -> bool:
        limits = (*self.policy.rules, *self.policy.budgets)
        return any(group in limit.by for limit in limits for group in self.member.groups)

    @property
    def must_sign_in_again(self) -> bool:
        """Before approving by a group that only the identity provider vouches for."""
        limits = (*self.policy.rules, *self.policy.budgets)
        by_provider = any(group in limit.by for limit in limits for group in self.principal.groups)
        return by_provider and not is_recent(self.principal)

    def require_admin(self) -> None:
        if not self.is_admin:
            raise Refused(
                403,
                f"{self.member.name} has the role {self.member.role}; this takes OrgAdmin or SuperAdmin. An"
                " administrator grants that under People. The first is written under `members` in the policy",
            )


class AdminContext:
    def __init__(
        self, runtime: Runtime, tokens: TokenStore, sign_ins: SignInRecorder, oidc: "OidcSettings | None"
    ) -> None:
        """`oidc` is None unless people can sign in to the page through an identity provider."""
        self.sign_ins, self.oidc = sign_ins, oidc
        self.runtime, self.tokens, self.trail = runtime, tokens, runtime.trail
        self.chain = ChainWatch(runtime.trail, runtime.config["AUDIT_SIGNED_FROM"])

    @property
    def policies(self) -> StoredPolicy:
        assert isinstance(self.runtime.policies, StoredPolicy), "nobody is admitted without a policy"
        return self.runtime.policies

    def company_sign_in(self, next_page: str) -> str | None:
        """At the public URL, since the provider sends the browser back there."""
        return f"{self.oidc.origin}{COMPANY_SIGN_IN}?{urlencode({'next': next_page})}" if self.oidc else None

    def tools(self) -> list[KnownTool]:
        """As they are now, since tenants come and go."""
        runtime = self.runtime
        any_tier = dict.fromkeys((tenant.name for tenant in runtime.all_tenants), frozenset(TIERS))
        served = [
            known_tool(tool, {tenant.name: tenant.ceiling for tenant in runtime.tenants_of(tool)})
            for tool in runtime.tools.values()
        ]
        return served + [known_tool(tool, any_tier) for tool in runtime.analysis_tools.values()]

    async def identify(self, token: Token | None) -> Visitor:
        """An agent can read its own token, so only an admin token gets in."""
        if token is None:
            raise Refused(401, "The token is missing, unknown or expired")
        if not token.admin:
            raise Refused(403, "This takes an admin token, made by `watchword token add NAME --admin`")
        return await self.visitor(Principal(token.name, "token"))

    async def visitor(self, principal: Principal) -> Visitor:
        policy = await self.runtime.policies.current()
        if policy is None:
            raise Refused(403, "The server has no policy, and so no OrgAdmin: set WATCHWORD_POLICY")
        if (member := member_of(policy, principal)).blocked:
            raise Refused(403, member.blocked)
        return Visitor(principal, member, policy)

    async def save(self, admin: Visitor, change: Change, expected: set[str] | None) -> Policy:
        return await save(self.policies, self.trail, admin.principal, change, expected)

    async def record_refused_save(self, name: str, refusal: Refused) -> None:
        """An attempt on the policy without the right to it is worth finding later."""
        if refusal.status == 403:
            record = Record(name, outcome="denied", detail=str(refusal), action="refuse", entity="AdminRoute")
            with suppress(AuditUnavailable):
                await self.trail.write(record)
