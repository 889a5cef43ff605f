"""Both ends of a load test: callers, and a stand-in vendor.

They speak HTTP by hand, because a library would take more CPU than the server under test.
"""

import asyncio
import json
import re
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass
from typing import Any

import click

VERSIONS = ("2025-11-25", "2026-07-28")
_ROWS = json.dumps({"data": [{"id": n, "name": f"host-{n}", "risk": "high"} for n in range(20)]}).encode()
_CHUNK = 262_144
_TOKEN = json.dumps({"token": "Zq7wX3vB9nM1kL5j", "expiresAt": "2099-01-01T00:00:00.000Z"}).encode()


async def read_message(reader: asyncio.StreamReader) -> tuple[bytes, bytes]:
    head = await reader.readuntil(b"\r\n\r\n")
    length = re.search(rb"content-length: (\d+)", head, re.IGNORECASE)
    return head, await reader.readexactly(int(length[1]) if length else 0)


@dataclass
class Answer:
    body: bytes = _ROWS
    delay: float = 0
    headers: bytes = b"Content-Type: application/json"


@asynccontextmanager
async def stand_in_vendor(
    delay: float = 0, special: dict[bytes, Answer] | None = None, seen: list[bytes] | None = None
) -> AsyncIterator[str]:
    """The URL of a vendor that answers every request with 20 rows, after `delay` seconds.

    `special` has other answers by path, and can be changed meanwhile. `seen` gets each request's path.
    """

    async def answer(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        with closing(writer), suppress(EOFError, ConnectionError, asyncio.CancelledError):
            while True:
                head, _ = await read_message(reader)
                path = head.split()[1].partition(b"?")[0]
                usual = Answer(_TOKEN if path.endswith(b"/access/tokens") else _ROWS, delay)
                chosen = (special or {}).get(path, usual)
                if seen is not None:
                    seen.append(path)
                await asyncio.sleep(chosen.delay)
                head = b"HTTP/1.1 200 OK\r\n%s\r\nContent-Length: %d\r\n\r\n" % (
                    chosen.headers,
                    len(chosen.body),
                )
                writer.write(head + chosen.body[:_CHUNK])
                for start in range(_CHUNK, len(chosen.body), _CHUNK):
                    await writer.drain()
                    await asyncio.sleep(0)
                    writer.write(chosen.body[start : start + _CHUNK])

    with closing(await asyncio.start_server(answer, "127.0.0.1", 0, backlog=1024)) as listener:
        yield f"http://127.0.0.1:{listener.sockets[0].getsockname()[1]}"


@dataclass(frozen=True)
class Caller:
    reader: asyncio.StreamReader
    writer: asyncio.StreamWriter
    headers: dict[str, str]

    async def call(self, tool: str, arguments: dict[str, Any] | None = None, *, fails: bool = False) -> Any:
        """The structured result. The wrong ending stops the run, since a failure is quick."""
        headers, params = self.headers, {"name": tool, "arguments": arguments or {}}
        if (version := headers["MCP-Protocol-Version"]) >= "2026":
            headers = headers | {"Mcp-Method": "tools/call", "Mcp-Name": tool}
            prefix = "io.modelcontextprotocol/"
            params["_meta"] = {f"{prefix}protocolVersion": version, f"{prefix}clientCapabilities": {}}
        body = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "tools/call", "params": params})
        head = "".join(f"{name}: {value}\r\n" for name, value in headers.items())
        self.writer.write(f"POST /mcp HTTP/1.1\r\n{head}Content-Length: {len(body)}\r\n\r\n{body}".encode())
        reply = json.loads((await read_message(self.reader))[1])
        if "result" not in reply or reply["result"].get("isError", False) != fails:
            raise click.ClickException(f"{tool} did not end as expected: {str(reply)[:600]}")
        return reply["result"]["structuredContent"]


@asynccontextmanager
async def connected(port: int, number: int, version: str = VERSIONS[0]) -> AsyncIterator[Caller]:
    """The caller of that number, with a token and a connection of their own."""
    headers = {
        "Host": f"127.0.0.1:{port}",
        "Authorization": f"Bearer token-{number}",
        "Accept": "application/json, text/event-stream",
        "Content-Type": "application/json",
        "MCP-Protocol-Version": version,
    }
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    with closing(writer):
        yield Caller(reader, writer, headers)
