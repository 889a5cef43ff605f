"""Runs the demo: starts real servers on the simulated tenants, and runs every vendor's steps in order."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import AsyncExitStack
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any, NoReturn

from mcp import Client, MCPError

from ..manifest.discovery import NAMESPACE
from .bundled import simulated_env
from .tour import Step, Tour, TourFailed
from .tour_servers import read_only_server, team_server


class NarratedClient:
    def __init__(self, client: Client, on_call: Callable[[str, Mapping[str, Any]], None]) -> None:
        self._client, self._on_call = client, on_call

    async def call(self, tool: str, /, **arguments: Any) -> dict[str, Any]:
        self._on_call(tool, arguments)
        return dict((await self._client.call_tool(tool, arguments)).structured_content or {})

    async def data(self, tool: str, /, **arguments: Any) -> Any:
        envelope = await self.call(tool, **arguments)
        if not envelope["success"]:
            raise TourFailed(f"{tool} failed: {envelope['error']['message']}")
        return envelope["data"]

    async def refusal(self, tool: str, /, **arguments: Any) -> str:
        envelope = await self.call(tool, **arguments)
        if envelope["success"] or envelope["status_code"] is not None:
            raise TourFailed(f"{tool} reached the vendor, and should have been refused")
        return str(envelope["error"]["message"])

    async def tool_names(self) -> list[str]:
        return [tool.name for tool in (await self._client.list_tools()).tools]


class _LeftOut(Exception):
    pass


class _NoTeamServer:
    """`guarded-soc` cannot be loaded without the library for conditions, so its steps are left out."""

    async def call(self, *_: Any, **__: Any) -> NoReturn:
        raise _LeftOut(
            "Left out: rules need cel-expr-python, which has no build for this platform or Python."
        )

    data = refusal = tool_names = call


async def list_tools(tour: Tour) -> None:
    names = await tour.reader.tool_names()
    tour.expect(names, "the server to list tools")
    tour.say(f"{len(names)} tools are listed, beginning with {', '.join(names[:5])}.")
    if "search_tools" in names:
        tour.say("The catalog has more than a client can take, so an agent searches for the others.")


def steps_of(vendors: Sequence[str]) -> list[Step]:
    steps = [Step(0, "List the tools of the read-only server", list_tools)]
    for module in (f"{NAMESPACE}.{vendor}.sandbox.tour" for vendor in vendors):
        if find_spec(module):
            steps += import_module(module).STEPS
    return sorted(steps, key=lambda step: step.order)


async def run_tour(
    vendors: Sequence[str],
    *,
    all_vendors: bool,
    on_step: Callable[[Step], None],
    on_call: Callable[[str, Mapping[str, Any]], None],
    say: Callable[[str], None],
) -> str | None:
    """Returns why the tour failed, or None. With only some vendors, steps that need another are skipped."""
    with (
        simulated_env(vendors) as env,
        TemporaryDirectory(ignore_cleanup_errors=True) as home,
        TemporaryFile("w+", encoding="utf-8") as log,
    ):
        try:
            async with read_only_server(env, Path(home), log) as reader, AsyncExitStack() as servers:
                absent = _NoTeamServer()
                tour = Tour(NarratedClient(reader, on_call), absent, absent.call, say)
                if find_spec("cel_expr_python"):
                    responder, tour.approve = await servers.enter_async_context(
                        team_server(env, Path(home), log)
                    )
                    tour.responder = NarratedClient(responder, on_call)
                return await _run_steps(tour, steps_of(vendors), all_vendors, on_step)
        except* (MCPError, ConnectionError):
            log.seek(0)
        return "The server stopped: " + log.read().strip().rpartition("\n")[2]


async def _run_steps(
    tour: Tour, steps: list[Step], all_vendors: bool, on_step: Callable[[Step], None]
) -> str | None:
    for step in steps:
        if missing := [fact for fact in step.needs if fact not in tour.facts]:
            if all_vendors:
                return f"{step.title}: no earlier step found {' or '.join(missing)}"
            continue
        on_step(step)
        try:
            await step.run(tour)
        except _LeftOut as reason:
            tour.say(str(reason))
        except (TourFailed, MCPError) as failure:
            return f"{step.title}: {failure}"
    return None
