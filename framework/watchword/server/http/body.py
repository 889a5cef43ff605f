"""Reads a request's body, applying the limits as it arrives.

The SDK's middleware limits only the size, and its refusal is neither JSON-RPC nor sure to reach the client.
"""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

import anyio
from mcp.types import INVALID_REQUEST
from starlette.requests import ClientDisconnect, Request
from starlette.responses import Response
from starlette.types import Message, Receive, Send

from ...files.small_files import without_bom
from ..value_count import MAX_VALUES, TOO_MANY_VALUES, ValueCount
from .exchange import RefusalError
from .shares import BYTES_PER_VALUE, SMALL_BYTES, Share

MAX_BYTES = 4 * 1024 * 1024
READ_SECONDS = 60

_DISCARD_SECONDS = 3
_CLOSE = {"Connection": "close"}


class Body:
    def __init__(self, request: Request) -> None:
        self._request = request
        self._chunks = request.stream()
        self._memory = 0

    @asynccontextmanager
    async def read(self, share: Share) -> AsyncIterator[bytes]:
        """Gives the body when it is the caller's turn. It counts against their share until the block ends."""
        try:
            content = await self._receive(share)
            await share.wait_to_parse(self._memory)
            yield content
        finally:
            share.memory -= self._memory

    async def _receive(self, share: Share) -> bytes:
        too_large = f"The body is over the limit of {MAX_BYTES >> 20} MB."
        if int(self._request.headers.get("content-length", 0)) > MAX_BYTES:
            raise RefusalError(413, INVALID_REQUEST, "too-large", too_large, _CLOSE)
        content, values = bytearray(), ValueCount()
        with anyio.move_on_after(READ_SECONDS):
            async for chunk in self._chunks:
                if len(content) + len(chunk) > SMALL_BYTES:
                    await share.turns.wait()
                content += chunk
                values.add(chunk)
                if len(content) > MAX_BYTES or values.total > MAX_VALUES:
                    message = too_large if len(content) > MAX_BYTES else TOO_MANY_VALUES
                    raise RefusalError(413, INVALID_REQUEST, "too-large", message, _CLOSE)
                before, self._memory = self._memory, len(content) + values.total * BYTES_PER_VALUE
                share.memory += self._memory - before
                share.check_memory(self._memory)
            return without_bom(bytes(content))
        message = f"The body did not arrive within {READ_SECONDS} s."
        raise RefusalError(408, INVALID_REQUEST, "timeout", message, _CLOSE)

    async def refuse(self, response: Response, share: Share, send: Send) -> None:
        """Sends the response, then discards the rest of the body.

        Closing a socket with unread data resets it, and a client that is still sending would lose the reply.
        """
        await share.turns.wait()
        await send(
            {"type": "http.response.start", "status": response.status_code, "headers": response.raw_headers}
        )
        await send({"type": "http.response.body", "body": response.body, "more_body": True})
        with anyio.move_on_after(_DISCARD_SECONDS), suppress(ClientDisconnect):
            async for chunk in self._chunks:
                if chunk:
                    await share.turns.wait()
        await send({"type": "http.response.body"})


def replay(content: bytes) -> Receive:
    """Gives an ASGI application a body that has been read already, and then nothing."""
    unread = [{"type": "http.request", "body": content}]

    async def receive() -> Message:
        if not unread:
            await anyio.sleep_forever()
        return unread.pop()

    return receive
