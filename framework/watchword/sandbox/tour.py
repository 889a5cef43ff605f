"""The types that a vendor's `sandbox/tour.py` uses.

That module lists its `STEPS`. `watchword demo` merges the steps of all vendors by `order` and runs
them against one server, so a step can follow up what another product's step found.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Any, Protocol


class TourFailed(Exception):
    """A step did not see what it expected."""


class TourClient(Protocol):
    """An MCP client, connected to a server that has every vendor of the tour."""

    async def call(self, tool: str, /, **arguments: Any) -> dict[str, Any]:
        """The envelope, whether the call succeeded or not."""

    async def data(self, tool: str, /, **arguments: Any) -> Any:
        """The envelope's `data`. A failed call fails the tour."""

    async def refusal(self, tool: str, /, **arguments: Any) -> str:
        """Why the server refused the call. A call that succeeds fails the tour."""

    async def tool_names(self) -> list[str]:
        """The tools that the server lists."""


@dataclass
class Tour:
    reader: TourClient  # a read-only server, as `watchword serve` starts by default
    responder: TourClient  # a team's server with every tier, under the policy `guarded-soc`
    approve: Callable[[str], Awaitable[str]]  # a lead approves the request with this id; gives their name
    say: Callable[[str], None]
    facts: dict[str, Any] = field(default_factory=dict)

    def expect(self, holds: object, expectation: str) -> None:
        if not holds:
            raise TourFailed(f"expected {expectation}")


@dataclass(frozen=True)
class Step:
    order: int
    title: str
    run: Callable[[Tour], Awaitable[None]]
    needs: tuple[str, ...] = ()  # keys of `Tour.facts` that an earlier step must have set
