"""What stands between a tool and the wire: its `uses`, its tier, and the vendor's guards."""

import math
from abc import ABC, abstractmethod
from collections.abc import Sequence

from ...errors import ToolError
from ...manifest.rules import is_route, route_matches
from ...tiers import Tier, rank
from ...upstream.messages import Reply, Request
from ...upstream.wire import Checked
from ...values import Json
from ..api import Api
from ..registry.setup_hints import advise
from ..registry.tenants import Tenant

_MAX_GUARD_DEPTH = 2


class Denied(ToolError):
    """A request or call that its rights do not cover. `rule` is the deciding row, for the audit trail."""

    def __init__(self, message: str, rule: str) -> None:
        super().__init__(message, "permission_denied")
        self.rule = rule


class Grant(ABC):
    dry_run = False
    _depth = 0

    def __init__(self, tenant: Tenant, name: str, uses: Sequence[str] | None) -> None:
        """`uses` of None allows any operation."""
        self.tenant, self.name, self._uses = tenant, name, uses

    @property
    @abstractmethod
    def seconds_left(self) -> float: ...

    @abstractmethod
    def note(self, text: str) -> None: ...

    @abstractmethod
    def add_field(self, name: str, value: Json) -> None: ...

    async def send(self, request: Request, *, after: Reply | None = None, parse: bool = True) -> Reply:
        async def authorize(checked: Checked) -> Checked:
            if after is None:
                return await self.authorize(checked)
            # The vendor chose this link's path, so `uses` cannot know it. It may still only read.
            self.refuse_above("read", checked, "a page link only ever reads")
            return checked

        try:
            return await self.tenant.upstream.send(request, authorize, after=after, parse=parse)
        except ToolError as error:
            advise(error, self.tenant, request)
            raise

    async def authorize(self, checked: Checked) -> Checked:
        return (await self.guarded(checked))[0]

    @abstractmethod
    def permit(self, checked: Checked) -> None:
        """Raises `Denied` unless this grant covers the request."""

    async def guarded(self, checked: Checked) -> tuple[Checked, dict[str, Json]]:
        """The request once permitted and past its guards, with what they found."""
        self.permit(checked)
        findings: dict[str, Json] = {}
        for rule in checked.route.guards if self._depth < _MAX_GUARD_DEPTH else ():
            if checked.tier == "read" and not rule.get("reads"):
                continue
            api = Api(self.tenant, ReadGrant(self.tenant, rule["run"], None, guarding=self))
            outcome = await self.tenant.vendor.load(rule["run"])(api, checked.request, checked.tier)
            if isinstance(outcome, Request):
                checked = self.tenant.upstream.wire.check(outcome)
                self.permit(checked)
            else:
                findings |= outcome or {}
        return checked, findings

    def refuse_above(self, highest: Tier, checked: Checked, because: str, rule: str = "wire") -> None:
        if rank(checked.tier) > rank(highest):
            why = f" ({checked.verdict.why})" if checked.verdict.why else ""
            raise Denied(
                f"{checked.request} is a {checked.tier} request{why}, and {because}. It was not sent.", rule
            )

    def refuse_undeclared(self, checked: Checked, *, any_field: bool = False) -> None:
        if self._uses is None:
            return
        request, fields = checked.request, checked.verdict.fields
        if fields and not any_field:
            undeclared = ", ".join(sorted(fields.difference(self._uses)))
        else:
            routes = filter(is_route, self._uses)
            declared = any(route_matches(route, request.method, request.path) for route in routes)
            undeclared = "" if declared else str(request)
        if undeclared:
            raise Denied(
                f"{undeclared} is not among the operations that {self.name} uses. It was not sent.", "uses"
            )

    def background(self) -> "ReadGrant":
        return ReadGrant(self.tenant, self.name, self._uses)


class ReadGrant(Grant):
    """Work with no caller behind it: background jobs, and the reads that guards make."""

    def __init__(
        self, tenant: Tenant, name: str, uses: Sequence[str] | None, guarding: Grant | None = None
    ) -> None:
        super().__init__(tenant, name, uses)
        self._guarding = guarding
        if guarding:
            self.dry_run, self._depth = guarding.dry_run, guarding._depth + 1

    @property
    def seconds_left(self) -> float:
        return self._guarding.seconds_left if self._guarding else math.inf

    def permit(self, checked: Checked) -> None:
        self.refuse_above("read", checked, "background work only reads")
        self.refuse_undeclared(checked)

    async def progress(self, done: float, total: float | None, message: str | None) -> None:
        """Nobody is listening."""

    def note(self, text: str) -> None:
        if self._guarding:
            self._guarding.note(text)

    def add_field(self, name: str, value: Json) -> None:
        if self._guarding:
            self._guarding.add_field(name, value)
