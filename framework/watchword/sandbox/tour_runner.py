"""Runs the demo: starts real servers on the simulated tenants, and runs every vendor's steps in order."""

import os
import secrets
import site
import sys
from collections.abc import AsyncIterator, Callable, Mapping, Sequence
from contextlib import asynccontextmanager
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile
from typing import Any, TextIO

from mcp import Client, MCPError, StdioServerParameters, stdio_client

from ..manifest.discovery import NAMESPACE
from ..tiers import TIERS
from .bundled import simulated_env
from .tour import Step, Tour, TourFailed

_INHERITED = ("PYTHONPATH", "WATCHWORD_VENDOR_PATH")


class StdioClient:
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
            async with (
                _server(env, TIERS[:1], Path(home), log) as reader,
                _server(env, TIERS, Path(home), log) as responder,
            ):
                tour = Tour(StdioClient(reader, on_call), StdioClient(responder, on_call), say)
                return await _run_steps(tour, steps_of(vendors), all_vendors, on_step)
        except* MCPError:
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
        except (TourFailed, MCPError) as failure:
            return f"{step.title}: {failure}"
    return None


@asynccontextmanager
async def _server(
    env: Mapping[str, str], tiers: Sequence[str], home: Path, log: TextIO
) -> AsyncIterator[Client]:
    # An empty home and working folder keep the user's own credentials and audit trail out of the tour.
    variables = {
        **{name: _absolute(os.environ[name]) for name in _INHERITED if os.environ.get(name)},
        **env,
        "HOME": str(home),
        "USERPROFILE": str(home),
        "PYTHONUSERBASE": site.getuserbase(),
        "WATCHWORD_ALLOWED_SAFETY": ",".join(tiers),
        "WATCHWORD_DATABASE_URL": f"sqlite:///{home / tiers[-1]}.db",
        "WATCHWORD_SECRET_KEY": secrets.token_hex(32),
    }
    launch = StdioServerParameters(
        command=sys.executable, args=["-m", "watchword", "serve"], env=variables, cwd=home
    )
    async with Client(stdio_client(launch, errlog=log), validate_tool_results=False) as client:
        yield client


def _absolute(paths: str) -> str:
    return os.pathsep.join(str(Path(path).expanduser().absolute()) for path in paths.split(os.pathsep))
