"""One caller's call of one tool: who asks, what has happened so far, and its audit record."""

import secrets
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass
from typing import Literal

from ..gate.audit import AuditUnavailable, Record
from ..gate.identity.principal import Principal
from ..gate.policy.decision import member_of
from ..gate.policy.model import Policy
from ..tiers import Tier
from ..upstream.delivery import Delivery
from ..upstream.messages import Request
from ..values import Json
from .arguments.redaction import shortened
from .registry.tenants import Tenant
from .registry.tools import Tool
from .state import ServerState

MAX_RECORDED_ARGUMENTS = 64_000
"""In bytes. The record of a change holds the whole request besides."""
MAX_DENIED_ARGUMENTS = 1000
"""Less, so that a caller with no rights cannot fill the disk."""

Progress = Callable[[float, float | None, str | None], Awaitable[None]]


@dataclass
class Change:
    """A request above the read tier that passed every check."""

    request: Request
    outcome: Delivery | Literal["accepted"] = "never left"


class Call:
    tool: Tool
    """Set once the tool is found."""

    def __init__(
        self,
        server: ServerState,
        principal: Principal,
        policy: Policy | None,
        name: str,
        listener: Progress | None = None,
    ) -> None:
        self.server, self.principal, self.policy, self.name = server, principal, policy, name[:100]
        self.member = member_of(policy, principal.name)
        self.tenant: Tenant | None = None
        self.wrapper_tier: Tier = "destructive"
        """Lowered by the `call_*_tool` used."""
        self.dry_run = self.follows_link = False
        self.judged_as: set[str] = set()
        """The other tools that a raw call's requests were judged as."""
        self.notes: list[str] = []
        self.fields: dict[str, Json] = {}
        """More fields for the envelope."""
        self.changes: list[Change] = []
        self.last_request: Request | None = None
        self.last_status: int | None = None
        self.scrubber = server.scrubber
        """It also hides the secrets among this call's arguments."""
        self.record = Record(principal.name, self.name, call_id=secrets.token_hex(8))
        self.record.simulated = server.config.simulated
        self._listener, self._progress = listener, -1.0
        self._began = time.monotonic()

    def use_tool(self, tool: Tool) -> None:
        self.tool, self.name = tool, tool.name
        self.record.tool, self.record.tier = tool.name, tool.tier
        self.record.tenant = tool.vendor.name if tool.vendor else None

    def raise_tier(self, tier: Tier) -> None:
        """A call is recorded at the tier of its highest request."""
        if tier != "read" and self.record.tier != "destructive":
            self.record.tier = tier

    def use_tenant(self, tenant: Tenant) -> None:
        self.tenant, self.record.tenant = tenant, str(tenant)

    @property
    def tenant_name(self) -> str | None:
        return self.tenant.name if self.tenant else None

    @property
    def seconds_left(self) -> float:
        return float(self._began + self.server.config["WATCHWORD_CALL_TIMEOUT"] - time.monotonic())

    def changes_that(self, outcome: Literal["accepted", "in doubt"]) -> list[str]:
        return [str(change.request) for change in self.changes if change.outcome == outcome]

    @property
    def may_have_changed_something(self) -> bool:
        return bool(self.changes_that("accepted") or self.changes_that("in doubt"))

    async def progress(self, done: float, total: float | None, message: str | None) -> None:
        # MCP wants each value above the last, though a tool may repeat one or begin a second phase.
        self._progress = done if done > self._progress else self._progress + 0.001
        if self._listener:
            await self._listener(
                self._progress, total if total and total >= self._progress else None, message
            )

    def note(self, text: str) -> None:
        if text and text not in self.notes:
            self.notes.append(text)

    def record_denial(self, rule: str, message: str) -> None:
        """The denial stays on record even if the tool catches the error and goes on."""
        self.record.outcome, self.record.rule, self.record.detail = "denied", rule, message

    async def finish(self, outcome: str, detail: str = "") -> None:
        """Records how the call ended. A denial is durable before the reply."""
        record = self.record
        if record.outcome != "denied":
            record.outcome, record.detail = outcome, detail
        is_denied = record.outcome == "denied"
        size = MAX_DENIED_ARGUMENTS if is_denied else MAX_RECORDED_ARGUMENTS
        record.arguments = shortened(dict(record.arguments), size)
        record.detail = self.scrubber.text(record.detail)[:500]
        record.duration_ms = round((time.monotonic() - self._began) * 1000, 2)
        for observe in self.server.observers:
            observe(record)
        if is_denied:
            with suppress(AuditUnavailable):
                await self.server.trail.write(record)
        else:
            self.server.trail.write_later(record)
