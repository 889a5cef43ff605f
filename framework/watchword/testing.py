"""A real MCP client joined to a server in the same process, for our tests and vendor authors'."""

from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from mcp import Client
from mcp.server.lowlevel import Server

from .calls.runtime import Runtime
from .config.config import Config
from .config.environment import Environment, Source
from .config.presets import find_command
from .gate.identity.principal import Principal
from .server.mcp import build_server
from .values import Json

__all__ = ["Connection", "connect"]


class Connection:
    def __init__(self, mcp: Client, runtime: Runtime, server: Server[Any]) -> None:
        self.mcp = mcp
        """The SDK's own client, for all that the methods here do not cover."""
        self.runtime, self.server = runtime, server

    async def call(self, tool: str, /, **arguments: Json) -> Json:
        """The envelope."""
        return (await self.mcp.call_tool(tool, arguments)).structured_content

    async def data(self, tool: str, /, **arguments: Json) -> Json:
        """The envelope's `data`, of a call that must succeed."""
        envelope = await self.call(tool, **arguments)
        if not envelope["success"]:
            raise AssertionError(f"{tool} failed: {envelope['error']}")
        return envelope["data"]

    async def tools(self) -> dict[str, Json]:
        """The listed tools by name, as they are on the wire."""
        listed = await self.mcp.list_tools(cache_mode="bypass")
        return {tool.name: tool.model_dump(by_alias=True, exclude_none=True) for tool in listed.tools}


@asynccontextmanager
async def connect(
    env: Mapping[str, str], command: str = "watchword", *, spec: Path | None = None, startup: bool = True
) -> AsyncIterator[Connection]:
    """Serves as `command` would with just these variables. `startup=False` skips background work."""
    environment = env if isinstance(env, Environment) else Environment(Source("the environment", env))
    runtime = Runtime(Config(environment, find_command(command, environment)), spec=spec)
    server = build_server(runtime, lambda _: Principal(runtime.config.user))
    try:
        async with runtime.running(startup=startup), Client(server, mode="legacy") as client:
            yield Connection(client, runtime, server)
    except ExceptionGroup as group:
        # The SDK's task groups wrap whatever the test raised.
        error: Exception = group
        while isinstance(error, ExceptionGroup) and len(error.exceptions) == 1:
            error = error.exceptions[0]
        raise error from None
