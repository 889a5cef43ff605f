"""One caller's call of one tool: the gate's say on each of its requests, and its audit records."""

import secrets
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace

from ..errors import ToolError
from ..gate.audit import AuditUnavailable, Record
from ..gate.policy.decision import Decision, Member, Policy, decide, decide_request
from ..manifest.rules import matches
from ..tiers import TIERS, Tier, rank
from ..upstream.messages import Reply, Request
from ..upstream.wire import Checked
from ..values import Json
from .api import Api
from .enforcement.grants import Denied, Grant
from .registry.tenants import Tenant
from .registry.tools import Tool
from .results.affected import count_affected, shortfall_note
from .runtime import Runtime

Progress = Callable[[float, float | None, str | None], Awaitable[None]]


@dataclass(frozen=True)
class Caller:
    member: Member
    policy: Policy | None
    """As it stood when the call began."""
    progress: Progress | None = None
    limit: Tier = "destructive"
    """Lowered by the `call_*_tool` used."""


class DryRun(Exception):
    """Ends a dry run at its first request above read. It is no `ToolError`, so tools do not catch it."""

    def __init__(self, checked: Checked, findings: dict[str, Json]) -> None:
        super().__init__(str(checked.request))
        self.checked, self.findings = checked, findings


class Call(Grant):
    def __init__(self, runtime: Runtime, caller: Caller, tool: Tool, tenant: Tenant) -> None:
        super().__init__(tenant, tool.name, tool.entry["uses"])
        self.runtime, self.caller, self.tool = runtime, caller, tool
        self.notes: list[str] = []
        self.fields: dict[str, Json] = {}
        self.judged_as: set[str] = set()
        self.last_request: Request | None = None
        self.last_status: int | None = None
        self.writes: set[str] = set()
        """Requests above read that left, whatever became of them."""
        self.changes_made: list[str] = []
        self.follows_link = False
        self.scrubber = runtime.scrubber
        """For the call's records."""
        self._began = time.monotonic()
        call_id = secrets.token_hex(8)
        self.record = Record(caller.member.name, tool.name, str(tenant), tool.tier, call_id=call_id)
        self.record.simulated = runtime.config.simulated

    @property
    def seconds_left(self) -> float:
        return float(self._began + self.runtime.config["WATCHWORD_CALL_TIMEOUT"] - time.monotonic())

    def use_tenant(self, tenant: Tenant) -> None:
        self.tenant, self.record.tenant = tenant, str(tenant)

    def admit(self) -> None:
        """The gate's decision on the tool itself."""
        caller, facts = self.caller, self.tool.facts(self.tenant.name)
        decision = self._obey(decide(caller.policy, caller.member, facts, self.tenant.ceiling))
        self.record.rule = decision.rule
        if rank(self.tool.tier) > rank(caller.limit):
            message = f"{self.name} is a {self.tool.tier} tool. Call it through call_{self.tool.tier}_tool."
            raise Denied(message, "wrapper")

    def judge(self, tier: Tier, others: Sequence[Tool]) -> None:
        """The gate's decision on one operation, which `others` use too."""
        caller, tool, tenant = self.caller, self.tool, self.tenant.name
        facts = tool.facts(tenant)
        if not (tool.passthrough or tool.generated):
            # A route among `uses` may cover generated tools that it does not spell out.
            covered = tuple(other.facts(tenant) for other in others if other.generated)
            facts = replace(facts, relies_on=facts.relies_on + covered)
        judged = [other.facts(tenant) for other in others]
        self._obey(decide_request(caller.policy, caller.member, facts, tier, judged, tool.passthrough))

    def _obey(self, decision: Decision) -> Decision:
        if not decision.allowed:
            by_ceiling = decision.rule == "ceiling"
            place = self._ceiling_variable(self.tool.tier) if by_ceiling else self.runtime.policies.change_at
            raise Denied(decision.refusal(self.name, place), decision.rule)
        return decision

    def _ceiling_variable(self, tier: Tier) -> str:
        return self.runtime.config.ceiling_variable(self.tenant.vendor.prefix, self.tenant.settings, tier)

    def permit(self, checked: Checked) -> None:
        self.refuse_undeclared(checked, any_field=self.tool.passthrough)
        if checked.tier != "read":
            self.record.tier = max(self.tool.tier, checked.tier, key=rank)
            self._refuse_above_grant(checked)
        if self.caller.policy is None and not (self.tool.passthrough or self.tool.has_path_values):
            return
        registry, request = self.tool.registry, checked.request
        by_path = {path: registry.users_of_route(request.method, path) for path in checked.route.readings}
        for path, users in by_path.items() if self.tool.has_path_values else ():
            if other := registry.meant_instead(self.tool, users, request.method, path):
                raise Denied(f"That path value makes {request} {other}", "uses")
        by_field = [registry.users_of_field(field) for field in sorted(checked.verdict.fields)]
        for users in by_field or by_path.values():
            self.judge(checked.tier, users)
            self.judged_as.update(user.name for user in users if self.tool.passthrough)

    def _refuse_above_grant(self, checked: Checked) -> None:
        tool, limit = self.tool, self.caller.limit
        if self.follows_link:
            self.refuse_above("read", checked, "a page link only ever reads")
        self.refuse_above(tool.max_tier, checked, f"{tool.name} may go no higher than {tool.max_tier}")
        if checked.tier not in self.tenant.ceiling:
            allowed = ", ".join(tier for tier in TIERS if tier in self.tenant.ceiling)
            because = f"this server allows only {allowed} ({self._ceiling_variable(checked.tier)})"
            self.refuse_above("read", checked, because, "ceiling")
        self.refuse_above(
            limit, checked, f"call_{limit}_tool goes no higher; use call_{checked.tier}_tool", "wrapper"
        )

    async def authorize(self, checked: Checked) -> Checked:
        self.last_request = checked.request
        checked, findings = await self.guarded(checked)
        if checked.tier == "read":
            return checked
        if self.dry_run:
            raise DryRun(checked, findings)
        try:
            deed = self.scrubber.text(_deed(checked))
            sending = replace(self.record, tier=checked.tier, outcome="sending", detail=deed)
            sending.at = time.time()
            await self.runtime.trail.write(sending)
        except AuditUnavailable as error:
            message = f"{checked.request} was not sent, because the audit trail cannot record it: {error}"
            raise ToolError(message, "configuration_error", retryable=True) from None
        self.writes.add(str(checked.request))
        return checked

    async def send(self, request: Request, *, after: Reply | None = None, parse: bool = True) -> Reply:
        try:
            reply = await super().send(request, after=after, parse=parse)
        except Denied as denial:
            # Kept here, since a tool may catch the error and go on.
            self.record.outcome, self.record.rule, self.record.detail = "denied", denial.rule, denial.message
            raise
        finally:
            for rule in self.tenant.vendor.manifest.get("caches", ()) if str(request) in self.writes else ():
                if matches(rule, request.api, request.method, request.path):
                    self.tenant.vendor.load(rule["drop"])(Api(self.tenant, self))
        self.last_request, self.last_status = reply.request, reply.status_code
        if str(reply.request) in self.writes:
            if counts := count_affected(self.tenant.vendor.manifest, reply):
                self.add_field("affected", {"requested": counts[0], "changed": counts[1]})
                self.note(shortfall_note(*counts))
            self.changes_made.append(str(reply.request))
        for notice in self.tenant.upstream.endpoint(request.api).notices(reply):
            self.note(notice)
        return reply

    async def progress(self, done: float, total: float | None, message: str | None) -> None:
        if self.caller.progress:
            await self.caller.progress(done, total, message)

    def note(self, text: str) -> None:
        if text and text not in self.notes:
            self.notes.append(text)

    def add_field(self, name: str, value: Json) -> None:
        self.fields[name] = value

    async def finish(self, outcome: str, detail: str = "") -> None:
        """Records how the call ended. A denial is durable before the reply."""
        record = self.record
        if record.outcome != "denied":
            record.outcome, record.detail = outcome, detail
        record.detail = self.scrubber.text(record.detail)[:500]
        record.duration_ms = round((time.monotonic() - self._began) * 1000, 2)
        for observe in self.runtime.observers:
            observe(record)
        if record.outcome == "denied":
            with suppress(AuditUnavailable):
                await self.runtime.trail.write(record)
        else:
            self.runtime.trail.write_later(record)


def _deed(checked: Checked) -> str:
    """What a request does. GraphQL's path does not say, and its text may be masked or cut in the record."""
    verdict = checked.verdict
    if not verdict.fields:
        return str(checked.request)
    said = (", ".join(sorted(verdict.fields)), verdict.why)
    return f"{checked.request} ({': '.join(filter(None, said))})"
