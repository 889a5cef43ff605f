"""Uvicorn's HTTP protocol, made to parse a request of very many small pieces a little at a time.

Each chunk of a chunked body costs the parser about 15 microseconds. One read can hold 40,000 of them, which
would stop the event loop for over half a second.
"""

import asyncio
import re

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from ...fairness.turns import Turns

_LINES_AT_ONCE = 128
_SOME_LINES = re.compile(rb"(?:[^\n]*\n?){%d}" % _LINES_AT_ONCE)


class PacedProtocol(H11Protocol):
    def __init__(self, server: uvicorn.Server, state: dict[str, object], turns: Turns) -> None:
        super().__init__(server.config, server.server_state, state)
        self._turns = turns
        self._unparsed = bytearray()
        self._parsing: asyncio.Task[None] | None = None

    def data_received(self, data: bytes) -> None:
        if self._parsing is None and data.count(b"\r\n") <= _LINES_AT_ONCE:
            super().data_received(data)
            return
        self._unparsed += data
        self.transport.pause_reading()
        self._parsing = self._parsing or asyncio.create_task(self._parse_in_turns())

    async def _parse_in_turns(self) -> None:
        while self._unparsed:
            await self._turns.wait()
            if self.transport.is_closing():
                return
            size = _SOME_LINES.match(self._unparsed).end()  # type: ignore[union-attr]
            piece = bytes(self._unparsed[:size])
            del self._unparsed[:size]
            super().data_received(piece)
        self._parsing = None
        if not self.flow.read_paused:
            self.transport.resume_reading()
