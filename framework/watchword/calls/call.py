"""One caller's call of one tool: who asks, what has happened so far, and its audit record."""

import secrets
import time
from collections.abc import Awaitable, Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Literal, cast

import anyio

from ..gate.audit import AuditUnavailable, Record
from ..gate.identity.principal import Principal
from ..gate.policy.membership import member_of
from ..gate.policy.model import Policy
from ..gate.rules.targets import Target
from ..tiers import Tier
from ..upstream.delivery import Delivery
from ..upstream.messages import Request
from ..upstream.wire import Classified
from ..values import Json
from .registry.tenants import Tenant, TenantChoice
from .registry.tools import Tool
from .state import ServerState

if TYPE_CHECKING:
    from ..gate.approvals.model import Approval

Progress = Callable[[float, float | None, str | None], Awaitable[None]]
Confirm = Callable[[str, str, bool], Awaitable[str]]
"""Puts a question to the caller's person. It also takes the request's fingerprint, and whether the call has
made changes. It returns an id that is good once, or raises a `ToolError` whose message follows "but"."""


class Interrupted(Exception):
    """Ends a call with no result, so that the transport can ask the client something and run it again."""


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
        confirm: Confirm | None = None,
    ) -> None:
        self.server, self.principal, self.policy, self.name = server, principal, policy, name[:100]
        self.member = member_of(policy, principal)
        self.tenant: Tenant | None = None
        self.tenant_name: str | None = None
        self.choice = TenantChoice([])
        self.is_inner = self.is_recorded_by_tenant = self.is_straggler = False
        self.max_result_bytes, self.first_part_bytes = server.max_result_bytes, 0
        self.deadline = anyio.CancelScope(
            deadline=anyio.current_time() + server.config["WATCHWORD_CALL_TIMEOUT"]
        )
        self.wrapper_tier: Tier = "destructive"
        """Lowered by the `call_*_tool` used."""
        self.confirm = confirm
        self.given: Mapping[str, Json] = {}
        """The tool's own arguments."""
        self.justification = ""
        self.dry_run = self.follows_link = self.has_answer_for_reads = False
        self.returns_reply_unchanged = False
        """The tool is a generated one, and no function of the vendor's has seen its reply."""
        self.judged_as: set[str] = set()
        """The other tools that a raw call was judged as."""
        self.sources: list[tuple[str, str]] = []
        """The tools whose rows a query read, each with its tenant's name, which may be empty."""
        self.notes: list[str] = []
        self.fields: dict[str, Json] = {}
        """More fields for the envelope."""
        self.changes: list[Change] = []
        self.affected = 0
        """The vendor's count of what they changed."""
        self.last_request: Request | None = None
        self.last_status: int | None = None
        self.scrubber = server.scrubber
        """It also hides the secrets among this call's arguments."""
        self.request_scrubber = server.scrubber
        """For the record of what is sent, in which a caller must not be able to hide anything."""
        self.record = Record(principal.name, self.name, call_id=secrets.token_hex(8))
        if principal.subject:
            self.record.caller, self.record.fields = self.member.name, {"subject": principal.subject}
        self.record.simulated = server.config.simulated
        self._listener, self._progress = listener, -1.0
        self._began, self._ends = time.monotonic(), self.deadline.deadline

    def inner(self, tenant: Tenant | None) -> "Call":
        """A call that this one makes as the same caller, for one tenant or across them. It only reads."""
        inner = Call(self.server, self.principal, self.policy, self.name)
        inner.is_inner, inner._ends = True, self._ends
        inner.deadline.deadline = self._ends
        inner.record.fields = {**inner.record.fields, "part_of": self.record.call_id}
        if tenant:
            inner.use_tenant(tenant)
        return inner

    def end_within(self, seconds: float) -> None:
        if (ends := anyio.current_time() + seconds) < self._ends:
            self.deadline.deadline, self._ends, self.is_straggler = ends, ends, True

    def use_tool(self, tool: Tool) -> None:
        self.tool, self.name = tool, tool.name
        self.record.tool, self.record.tier = tool.name, tool.tier
        if not self.tenant:
            self.record.tenant = tool.vendor.name if tool.vendor else None

    def raise_tier(self, tier: Tier) -> None:
        """A call is recorded at the tier of its highest request."""
        if tier != "read" and self.record.tier != "destructive":
            self.record.tier = tier

    def use_tenant(self, tenant: Tenant) -> None:
        self.tenant, self.tenant_name, self.record.tenant = tenant, tenant.name, str(tenant)

    @property
    def seconds_left(self) -> float:
        return self._ends - anyio.current_time()

    def now(self) -> datetime:
        """The time. It stands still for a call that is repeated while it waits for a person."""
        from .arguments.age_clock import AgeClock

        return self.server.shared(AgeClock).now(self.record) if self.policy else datetime.now(UTC)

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

    def sending_record(
        self,
        classified: Classified,
        request: Json,
        targets: Sequence[Target] | None,
        approval: "Approval | None",
    ) -> Record:
        """The record that is written before a change."""
        own: dict[str, object] = {
            "targets": [each.brief() for each in targets or ()],
            "unbounded": targets is None,
        }
        if approval:
            own |= {"approval": approval.id, "approved_by": approval.approved_by}
        if self.principal.subject:
            own["subject"] = self.principal.subject
        fields = {"justification": self.scrubber.text(self.justification), **own, "request": request}
        detail = self.scrubber.text(classified.summary)
        return replace(
            self.record, tier=classified.tier, outcome="sending", at=time.time(), detail=detail, fields=fields
        )

    def add_change(self, request: Request, sending: Record) -> Change:
        """The call's last record names the targets and approvers of all its changes."""
        fields: dict[str, Json] = {**self.record.fields}
        targets = [*fields.get("targets", ()), *cast("list[Json]", sending.fields["targets"])]
        self.record.fields = (
            fields | {k: v for k, v in sending.fields.items() if k != "request"} | {"targets": targets}
        )
        self.changes.append(change := Change(request))
        return change

    def record_denial(self, rule: str, message: str, reason: str = "") -> None:
        """The denial stays on record even if the tool catches the error and goes on."""
        self.record.outcome, self.record.rule, self.record.detail = "denied", rule, message
        if reason:
            self.record.fields = {**self.record.fields, "reason": reason}

    async def finish(self, outcome: str, detail: str = "") -> None:
        """Records how the call ended. A denial is durable before the reply."""
        record = self.record
        if record.outcome != "denied":
            record.outcome, record.detail = outcome, detail
        record.detail = self.scrubber.text(record.detail)[:500]
        record.duration_ms = round((time.monotonic() - self._began) * 1000, 2)
        for observe in self.server.observers:
            observe(record)
        if record.outcome == "denied":
            with suppress(AuditUnavailable):
                await self.server.trail.write(record)
        else:
            self.server.trail.write_later(record)
