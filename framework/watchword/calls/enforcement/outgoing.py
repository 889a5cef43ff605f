"""A request on its way through the checks, and the two ways in which a check can stop it."""

import secrets
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Literal, TypeVar

from ...errors import ToolError
from ...gate.audit import AuditUnavailable
from ...gate.audit.trail import Transaction
from ...gate.rules.evaluation import Coverage
from ...gate.rules.model import Limit
from ...gate.rules.targets import Target
from ...upstream.messages import Reply, Request
from ...upstream.wire import Classified
from ...values import Json
from ..api import Api
from ..arguments.redaction import Redaction
from ..call import Call, Change
from .grant import Grant, Send

if TYPE_CHECKING:
    from ...gate.approvals.model import Approval
    from ..targets.resolving import Resolver

T = TypeVar("T")


@dataclass
class Outgoing:
    grant: Grant
    request: Request
    previous_page: Reply | None
    """Present when the request follows a vendor's next link or cursor."""
    send: Send
    classified: Classified = field(init=False)
    covering: Coverage = field(default_factory=Coverage)
    """The rules and budgets whose `tools` hold the request."""
    matching: Coverage = field(default_factory=Coverage)
    """Those of them whose `when` holds too."""
    targets: Sequence[Target] | None = None
    """None if the request is unbounded: what it reaches cannot be listed."""
    resolver: "Resolver | None" = None
    """Present if the manifest's `targets` describe the request."""
    reversible: list[str] = field(default_factory=list)
    """The ids of the targets whose state it would alter."""
    overspent: dict[str, str] = field(default_factory=dict)
    """The budgets that it would pass, and that an approver can lift, with the balance of each."""
    approval: "Approval | None" = None
    confirmation: str | None = None
    findings: dict[str, Json] = field(default_factory=dict)
    """What the checks learnt, for a dry run to show."""
    change: Change | None = None
    """Set once a request above the read tier has passed every check."""
    reply: Reply | None = None

    @property
    def first_request(self) -> Request:
        """The request that the tool made. For a later page, that is the one for the first."""
        previous = self.previous_page
        return (previous.origin or previous.request) if previous else self.request

    @property
    def needing_approval(self) -> list[Limit]:
        passed = (budget for budget in self.matching.budgets if budget.name in self.overspent)
        return [*self.matching.rules_that("approve"), *passed]

    @property
    def needs(self) -> Literal["approve", "confirm"] | None:
        if self.needing_approval:
            return "approve"
        return "confirm" if self.matching.rules_that("confirm") else None

    @cached_property
    def receipt(self) -> str:
        """Names what this request spends."""
        return secrets.token_hex(12)

    def recorded_request(self, call: Call) -> Json:
        """The whole request, with its secrets masked."""
        return Redaction(self.grant.tenant.vendor.masks, call.request_scrubber).request(self.request)

    async def transact(
        self,
        call: Call,
        work: Callable[[Transaction], T],
        undo: Callable[[Transaction, T], object] | None = None,
    ) -> T:
        try:
            return await call.server.trail.transact(work, undo)
        except AuditUnavailable as error:
            message = f"{self.request} was not sent, because the audit trail cannot record it: {error}"
            raise ToolError(message, "configuration_error", retryable=True) from None

    def look_up_api(self, name: str) -> Api:
        """For the reads that a check needs. They take every check too."""
        return Api(self.grant.for_look_up(name), self.send)


class Denied(ToolError):
    """A refusal. `rule` names what decided it and `reason` says why in brief, for the audit trail."""

    def __init__(self, message: str, rule: str, reason: str = "") -> None:
        super().__init__(message, "permission_denied")
        self.rule, self.reason = rule, reason


class DryRun(Exception):
    """Ends a dry run at its first change. It is no `ToolError`, so that tools do not catch it."""

    def __init__(self, classified: Classified, findings: dict[str, Json]) -> None:
        super().__init__(str(classified.request))
        self.classified, self.findings = classified, findings
