"""The SDK's stdio transport, with two differences.

The SDK reads a line of any size before looking at it, so we read lines ourselves and apply the limits.
It also cancels running calls when stdout breaks, which could cut a write off halfway, so we ignore that.
It moves the standard streams aside only when it opens them itself, so that falls to us too.
"""

import asyncio
import json
import os
import re
import sys
from collections.abc import AsyncIterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, redirect_stdout, suppress
from pathlib import Path
from typing import Any

import anyio
from mcp.os.win32.utilities import rebind_std_handle_to_fd
from mcp.server.stdio import stdio_server
from mcp.types import INVALID_REQUEST

from ..files.small_files import without_bom
from .value_count import MAX_VALUES, TOO_MANY_VALUES, ValueCount

MAX_LINE_BYTES = 32_000_000

_PIECE_BYTES = 65_536
_EDGE_BYTES = 1000
# A refused line is not parsed, but clients put the id before `params` or after it.
_ID = rb'"id"\s*:\s*(-?[1-9]\d{0,17}|0|"[\w .:/-]*")\s*'
_TEXT_MEMBER = rb'\s*"\w+"\s*:\s*"[^"\\]*"\s*'
_ID_AT_START = re.compile(rb"\s*\{(?:%s,)*\s*%s," % (_TEXT_MEMBER, _ID))
_ID_AT_END = re.compile(rb",\s*%s(?:,%s)*\}\s*\Z" % (_ID, _TEXT_MEMBER))


class Pipes:
    """Takes stdin and stdout for the protocol. Tools and child processes get an empty stdin, and stderr."""

    def __init__(self) -> None:
        with Path(os.devnull).open("rb") as nothing:
            self._input = os.fdopen(_move_aside(0, nothing.fileno()), "rb")
        self._output = os.fdopen(_move_aside(1, 2), "wb")
        # Each has a thread of its own, so that tools' work in a shared pool cannot hold up a message.
        self._reading, self._writing = ThreadPoolExecutor(1, "stdin"), ThreadPoolExecutor(1, "stdout")
        self._waiting_for_line = anyio.CancelScope()
        self._ended = False

    @asynccontextmanager
    async def streams(self) -> AsyncIterator[tuple[Any, Any]]:
        """The SDK's streams of incoming and outgoing messages."""
        files: Any = self._lines(), self
        with redirect_stdout(sys.stderr):
            async with stdio_server(*files) as streams:
                yield streams

    def end_input(self) -> None:
        """Reads no more, as if stdin had been closed."""
        self._ended = True
        self._waiting_for_line.cancel()

    async def write(self, text: str) -> None:
        await asyncio.get_running_loop().run_in_executor(self._writing, self._write_now, text)

    async def flush(self) -> None:
        """The SDK calls this after `write`, which has flushed already."""

    def _write_now(self, text: str) -> None:
        with suppress(OSError):
            self._output.write(text.encode())
            self._output.flush()

    async def _lines(self) -> AsyncIterator[str]:
        while not self._ended:
            line = ""
            try:
                with anyio.CancelScope() as self._waiting_for_line:
                    line = await asyncio.get_running_loop().run_in_executor(self._reading, self._read_line)
            except _LineRefused as refusal:
                await self.write(refusal.reply)
                continue
            if not line:
                return
            yield line

    def _read_line(self) -> str:
        """The next line, or nothing at the end. A line past a limit is skipped as it arrives."""
        line, values, problem, end = bytearray(), ValueCount(), "", b""
        while not end.endswith(b"\n") and (piece := self._input.readline(_PIECE_BYTES)):
            end = (end + piece)[-_EDGE_BYTES:]
            if problem:
                continue
            line += piece
            values.add(piece)
            if values.total > MAX_VALUES:
                problem = TOO_MANY_VALUES
            elif len(line) - line.endswith(b"\n") > MAX_LINE_BYTES:
                problem = f"The message is over the limit of {MAX_LINE_BYTES:,} bytes."
        if problem:
            raise _LineRefused(problem, without_bom(bytes(line[:_EDGE_BYTES])), end)
        return without_bom(bytes(line)).decode(errors="replace")


class _LineRefused(Exception):
    def __init__(self, message: str, start: bytes, end: bytes) -> None:
        found = _ID_AT_START.match(start) or _ID_AT_END.search(end)
        error = {"code": INVALID_REQUEST, "message": message}
        request_id = json.loads(found[1]) if found else None
        self.reply = json.dumps({"jsonrpc": "2.0", "id": request_id, "error": error}) + "\n"


def _move_aside(descriptor: int, stand_in: int) -> int:
    """Returns a private copy of a standard descriptor, which then leads to `stand_in`."""
    private = os.dup(descriptor)
    os.dup2(stand_in, descriptor)
    rebind_std_handle_to_fd(descriptor)
    return private
