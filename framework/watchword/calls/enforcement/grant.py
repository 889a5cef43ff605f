"""On whose behalf requests are made. The checks tell requests apart by this data alone."""

from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass

from ...upstream.messages import Reply, Request
from ..call import Call
from ..registry.tenants import Tenant


@dataclass(frozen=True)
class Grant:
    tenant: Tenant
    name: str
    """The tool, guard or job."""
    uses: Sequence[str] | None
    """The operations that it declared. None allows any."""
    call: Call | None = None
    """Absent for background work and look-ups, which have no caller and only read."""
    serves: Call | None = None
    """The call that waits for the requests, and gets their notes."""
    depth: int = 0
    """How many guards deep this look-up is."""

    def for_background(self) -> "Grant":
        return Grant(self.tenant, self.name, self.uses)

    def for_look_up(self, name: str) -> "Grant":
        return Grant(self.tenant, name, None, serves=self.serves, depth=self.depth + 1)


Send = Callable[[Grant, Request, Reply | None, bool], Awaitable[Reply]]
"""Checks and sends a request. It takes the previous page, if any, and whether to parse the reply."""
