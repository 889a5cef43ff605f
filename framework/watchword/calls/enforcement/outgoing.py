"""A request on its way through the checks, and the two ways in which a check can stop it."""

from dataclasses import dataclass, field

from ...errors import ToolError
from ...upstream.messages import Reply, Request
from ...upstream.wire import Classified
from ...values import Json
from ..api import Api
from ..call import Change
from .grant import Grant, Send


@dataclass
class Outgoing:
    grant: Grant
    request: Request
    previous_page: Reply | None
    """Present when the request follows a vendor's next link or cursor."""
    send: Send
    classified: Classified = field(init=False)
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

    def look_up_api(self, name: str) -> Api:
        """For the reads that a check needs. They take every check too."""
        return Api(self.grant.for_look_up(name), self.send)


class Denied(ToolError):
    """A refusal. `rule` names what decided it, for the audit trail."""

    def __init__(self, message: str, rule: str) -> None:
        super().__init__(message, "permission_denied")
        self.rule = rule


class DryRun(Exception):
    """Ends a dry run at its first change. It is no `ToolError`, so that tools do not catch it."""

    def __init__(self, outgoing: Outgoing) -> None:
        super().__init__(str(outgoing.request))
        self.outgoing = outgoing
