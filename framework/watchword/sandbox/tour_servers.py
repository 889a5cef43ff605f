"""The demo's two servers, each a real process: an analyst's own over stdio, and a team's over HTTP."""

import os
import secrets
import site
import socket
import sys
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import TextIO

import anyio
import httpx2
from anyio.abc import Process
from mcp import Client, StdioServerParameters, stdio_client
from mcp.client.streamable_http import streamable_http_client

from .. import folders
from ..gate.identity import tokens_file
from ..tiers import TIERS
from .tour import TourFailed

RESPONDER, LEAD = "grace.okafor", "omar.haddad"

_SERVE = ["-m", "watchword", "serve"]
_INHERITED = ("PYTHONPATH", "WATCHWORD_VENDOR_PATH", "SYSTEMROOT")


@asynccontextmanager
async def read_only_server(env: Mapping[str, str], home: Path, log: TextIO) -> AsyncIterator[Client]:
    launch = StdioServerParameters(
        command=sys.executable, args=_SERVE, env=_variables(env, home, "own"), cwd=home
    )
    async with Client(stdio_client(launch, errlog=log), validate_tool_results=False) as client:
        yield client


@asynccontextmanager
async def team_server(
    env: Mapping[str, str], home: Path, log: TextIO
) -> AsyncIterator[tuple[Client, Callable[[str], Awaitable[str]]]]:
    """Gives a responder's client, and a lead's way to approve."""
    policy, tokens = home / "policy.yaml", home / "tokens.json"
    members = f"members: {{{RESPONDER}: {{groups: [soc-responders]}}, {LEAD}: {{groups: [soc-leads]}}}}"
    policy.write_text((folders.POLICIES / "guarded-soc.yaml").read_text().replace("members: {}", members))
    agent, lead = tokens_file.add(tokens, RESPONDER), tokens_file.add(tokens, LEAD, admin=True)
    variables = _variables(env, home, "team") | {
        "WATCHWORD_ALLOWED_SAFETY": ",".join(TIERS),
        "WATCHWORD_POLICY": str(policy),
        "MCP_BEARER_TOKENS_FILE": str(tokens),
    }
    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    command = [sys.executable, *_SERVE, "--transport", "http", "--host", "127.0.0.1", "--port", str(port)]
    url = f"http://127.0.0.1:{port}"

    async def approve(id_: str) -> str:
        reply = await http.post(f"{url}/api/approvals/{id_}/approve", headers=_bearer(lead))
        if not reply.is_success:
            raise TourFailed(f"the approval failed: {reply.text}")
        return LEAD

    async with (
        await anyio.open_process(command, env=variables, cwd=home, stdout=log, stderr=log) as process,
        httpx2.AsyncClient(headers=_bearer(agent), timeout=60, trust_env=False) as http,
    ):
        try:
            await _listening(process, port)
            transport = streamable_http_client(f"{url}/mcp", http_client=http)
            async with Client(transport, validate_tool_results=False) as client:
                yield client, approve
        finally:
            with suppress(ProcessLookupError):
                process.terminate()


async def _listening(process: Process, port: int) -> None:
    while process.returncode is None:
        with suppress(OSError):
            await (await anyio.connect_tcp("127.0.0.1", port)).aclose()
            return
        await anyio.sleep(0.05)
    raise ConnectionError


def _bearer(token: str) -> dict[str, str]:
    return {"Authorization": f"Bearer {token}"}


def _variables(env: Mapping[str, str], home: Path, name: str) -> dict[str, str]:
    """An empty home and working folder keep the user's own credentials and audit trail out of the tour."""
    return {
        **{name: _absolute(os.environ[name]) for name in _INHERITED if os.environ.get(name)},
        **env,
        "HOME": str(home),
        "USERPROFILE": str(home),
        "PYTHONUSERBASE": site.getuserbase(),
        "WATCHWORD_DATABASE_URL": f"sqlite:///{home / name}.db",
        "WATCHWORD_SECRET_KEY": secrets.token_hex(32),
    }


def _absolute(paths: str) -> str:
    return os.pathsep.join(str(Path(path).expanduser().absolute()) for path in paths.split(os.pathsep))
