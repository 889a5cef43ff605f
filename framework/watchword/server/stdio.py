"""MCP over stdin and stdout, for one caller."""

import os
from typing import Any

import anyio
from mcp.server.stdio import stdio_server
from mcp.shared.message import SessionMessage
from mcp.types import INVALID_REQUEST, ErrorData, JSONRPCError

from ..calls.runtime import Runtime
from ..gate.identity.principal import Principal
from .draining import draining
from .mcp import build_server
from .pipes import MAX_LINE_BYTES, Output, input_lines
from .signals import on_signal


def serve_stdio(runtime: Runtime) -> None:
    server = build_server(runtime, lambda _: Principal(runtime.config.user))

    async def serve() -> None:
        async def refuse() -> None:
            error = ErrorData(
                code=INVALID_REQUEST, message=f"A message is over the limit of {MAX_LINE_BYTES:,} bytes."
            )
            await writer.send(SessionMessage(JSONRPCError(jsonrpc="2.0", id=None, error=error)))

        pipes: Any = input_lines(refuse), Output()
        async with stdio_server(*pipes) as (reader, writer):
            async with runtime.running():
                with anyio.CancelScope() as serving:
                    on_signal("SIGINT", serving.cancel)
                    on_signal("SIGTERM", serving.cancel)
                    await server.run(*draining(reader, writer), server.create_initialization_options())
            if serving.cancel_called:
                # The trail is flushed. The thread that waits on stdin cannot be stopped any other way.
                os._exit(0)

    anyio.run(serve)
