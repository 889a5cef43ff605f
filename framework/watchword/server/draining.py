"""Holds back the end of stdin until every request has its answer.

The SDK cancels what is running when its input ends. That would leave `echo REQUEST | COMMAND` with no
result, and could cut a write off halfway.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

import anyio
from anyio.abc import ObjectReceiveStream, ObjectSendStream
from mcp.shared.message import SessionMessage
from mcp.types import JSONRPCError, JSONRPCNotification, JSONRPCRequest, JSONRPCResponse

if TYPE_CHECKING:
    from mcp.shared._stream_protocols import ReadStream, WriteStream

Incoming = SessionMessage | Exception


def draining(
    reader: ReadStream[Incoming], writer: WriteStream[SessionMessage]
) -> tuple[ObjectReceiveStream[Incoming], ObjectSendStream[SessionMessage]]:
    unanswered = _Unanswered()
    return _Requests(reader, unanswered), _Answers(writer, unanswered)


class _Unanswered:
    def __init__(self) -> None:
        self._ids: set[str] = set()
        self._changed = anyio.Event()

    def add(self, request_id: object) -> None:
        self._ids.add(str(request_id))

    def remove(self, request_id: object) -> None:
        self._ids.discard(str(request_id))
        self._changed.set()

    async def none_left(self) -> None:
        while self._ids:
            self._changed = anyio.Event()
            await self._changed.wait()


class _Requests(ObjectReceiveStream[Incoming]):
    def __init__(self, reader: ReadStream[Incoming], unanswered: _Unanswered) -> None:
        self._reader, self._unanswered = reader, unanswered

    async def receive(self) -> Incoming:
        try:
            item = await self._reader.receive()
        except anyio.EndOfStream:
            await self._unanswered.none_left()
            raise
        match item:
            case SessionMessage(message=JSONRPCRequest(id=request_id)):
                self._unanswered.add(request_id)
            case SessionMessage(message=JSONRPCNotification(method="notifications/cancelled", params=params)):
                # A cancelled request is never answered.
                self._unanswered.remove((params or {}).get("requestId"))
        return item

    async def aclose(self) -> None:
        await self._reader.aclose()


class _Answers(ObjectSendStream[SessionMessage]):
    def __init__(self, writer: WriteStream[SessionMessage], unanswered: _Unanswered) -> None:
        self._writer, self._unanswered = writer, unanswered

    async def send(self, item: SessionMessage) -> None:
        try:
            await self._writer.send(item)
        finally:
            if isinstance(item.message, JSONRPCResponse | JSONRPCError):
                self._unanswered.remove(item.message.id)

    async def aclose(self) -> None:
        await self._writer.aclose()
