"""What one caller, or a crowd with no token, can send to the HTTP server to get in others' way."""

import asyncio
import json
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial

from traffic import read_message

SECONDS = 4


def post(token: str, body: bytes) -> bytes:
    return _head(token, f"Content-Length: {len(body)}") + body


def post_bytewise(token: str, body: bytes) -> bytes:
    chunks = b"".join(b"1\r\n%c\r\n" % byte for byte in body)
    return _head(token, "Transfer-Encoding: chunked") + chunks + b"0\r\n\r\n"


def _head(token: str, framing: str) -> bytes:
    return f"POST /mcp HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {token}\r\n{framing}\r\n\r\n".encode()


def message(method: str, params: bytes = b"{}") -> bytes:
    return b'{"jsonrpc":"2.0","id":1,"method":"%s","params":%s}' % (method.encode(), params)


def empty_lists(count: int) -> bytes:
    return message("ping", b'{"_meta":{"a":[%s[]]}}' % (b"[]," * (count - 1)))


async def repeat(port: int, connections: int, request: bytes) -> None:
    """Each connection sends the request again as soon as it is answered, and reconnects if it is closed."""

    async def one() -> None:
        while True:
            with suppress(EOFError, ConnectionError):
                reader, writer = await asyncio.open_connection("127.0.0.1", port)
                try:
                    while True:
                        for start in range(0, len(request) or 1, 65_536):
                            writer.write(request[start : start + 65_536])
                            await writer.drain()
                            await asyncio.sleep(0)
                        await read_message(reader)
                finally:
                    writer.transport.abort()

    with suppress(TimeoutError):
        async with asyncio.timeout(SECONDS), asyncio.TaskGroup() as group:
            for _ in range(connections):
                group.create_task(one())
                await asyncio.sleep(0)


def phases(port: int) -> dict[str, Callable[[], Awaitable[None]]]:
    call = message("tools/call", json.dumps({"name": "forticnapp_alerts_list"}).encode())
    text = message("ping", b'{"_meta":{"a":"%s"}}' % (b"x" * 4_000_000))
    rows = {
        "One caller's calls on 300 connections": (300, post("token-1", call)),
        "Long log lines, while stderr is not read": (4, post("token-7", message("é " * 100))),
        "900 silent connections": (900, b""),
        "A wrong token on 500 connections": (500, post("wrong", call)),
        "Bodies of 30 MB, of tiny values": (4, post("token-2", empty_lists(10_000_000))),
        "Bodies of 4 MB, of tiny values, on 20 connections": (20, post("token-3", empty_lists(1_300_000))),
        "Bodies of 100,000 values, on 20 connections": (20, post("token-4", empty_lists(100_000))),
        "Bodies of 4 MB of text, on 20 connections": (20, post("token-5", text)),
        "Bodies in one-byte chunks, on 20 connections": (20, post_bytewise("token-6", call.ljust(100_000))),
    }
    return {name: partial(repeat, port, *row) for name, row in rows.items()}
