"""MCP over stdin and stdout, for one caller."""

import os

import anyio

from ..calls.runtime import Runtime
from ..gate.identity.principal import Principal
from ..logs import flush_stderr
from .draining import draining
from .mcp import build_server
from .pipes import Pipes
from .signals import on_signal, on_stop_signal

GRACE_SECONDS = 1
"""Short, because MCP clients kill a server 2 s after they send it SIGTERM."""

_REPLY_SECONDS = 5


def serve_stdio(runtime: Runtime) -> None:
    """Serves until stdin ends and every request has its answer, or until SIGINT or SIGTERM."""
    principal = Principal(runtime.config.user)
    server = build_server(runtime, lambda _: principal, takes_raw_json=True)

    async def serve() -> None:
        pipes, stop = Pipes(), anyio.Event()
        on_stop_signal(stop.set)

        async def stop_when_told() -> None:
            await stop.wait()
            pipes.end_input()
            await anyio.sleep(GRACE_SECONDS)
            runtime.stop_calls()
            await anyio.sleep(_REPLY_SECONDS)
            tasks.cancel_scope.cancel()

        async with runtime.running(), anyio.create_task_group() as tasks:
            on_signal("SIGHUP", runtime.reload_soon)
            tasks.start_soon(stop_when_told)
            async with pipes.streams() as (reader, writer):
                await server.run(*draining(reader, writer), server.create_initialization_options())
            tasks.cancel_scope.cancel()
        if stop.is_set():
            # The audit trail is written. A normal exit would wait for worker threads.
            flush_stderr()
            os._exit(0)

    anyio.run(serve)
