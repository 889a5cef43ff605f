"""The SDK's stdio transport, with our own reading and writing.

The SDK reads a line of any size before looking at it, so we read lines ourselves and apply the limits.
It also cancels running calls when stdout breaks, which could cut a write off halfway, so we ignore that.
It moves the standard streams aside only when it opens them itself, so that falls to us too.
"""

import asyncio
import json
import logging
import os
import re
import sys
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, redirect_stdout, suppress
from pathlib import Path
from queue import SimpleQueue
from threading import Thread
from typing import Any, BinaryIO

from anyio.abc import ObjectSendStream
from mcp.os.win32.utilities import rebind_std_handle_to_fd
from mcp.server.stdio import stdio_server
from mcp.shared.message import SessionMessage
from mcp.types import INVALID_REQUEST, JSONRPCResponse

from ..files.small_files import without_bom
from ..values import compact
from .value_count import MAX_VALUES, TOO_MANY_VALUES, ValueCount

log = logging.getLogger(__name__)

MAX_LINE_BYTES = 32_000_000

_PIECE_BYTES = 65_536
_EDGE_BYTES = 1000
# A refused line is not parsed, but clients put the id before `params` or after it.
_ID = rb'"id"\s*:\s*(-?[1-9]\d{0,17}|0|"[\w .:/-]*")\s*'
_TEXT_MEMBER = rb'\s*"\w+"\s*:\s*"[^"\\]*"\s*'
_ID_AT_START = re.compile(rb"\s*\{(?:%s,)*\s*%s," % (_TEXT_MEMBER, _ID))
_ID_AT_END = re.compile(rb",\s*%s(?:,%s)*\}\s*\Z" % (_ID, _TEXT_MEMBER))


class Pipes:
    """Takes stdin and stdout for the protocol. Tools and child processes get an empty stdin, and stderr.

    Each has a thread of its own, since not every kind of file can be watched by the event loop.
    """

    def __init__(self) -> None:
        self._output = _Output(os.fdopen(_move_aside(1, 2), "wb"))
        with Path(os.devnull).open("rb") as nothing:
            self._input = _Input(os.fdopen(_move_aside(0, nothing.fileno()), "rb"), self._output)

    @asynccontextmanager
    async def streams(self) -> AsyncIterator[tuple[Any, Any]]:
        """The streams of incoming and outgoing messages."""
        files: Any = self._input.lines(), self._output
        with redirect_stdout(sys.stderr):
            # Replies go straight to our output. The SDK's stream for them is only closed, to end its task.
            async with self._output, stdio_server(*files) as (incoming, sdk_replies), sdk_replies:
                yield incoming, self._output

    def end_input(self) -> None:
        """Reads no more, as if stdin had been closed."""
        self._input.end()


class _Output(ObjectSendStream[SessionMessage]):
    """Takes the server's messages by `send`, and stands in for stdout in the SDK's transport."""

    def __init__(self, file: BinaryIO) -> None:
        self._file, self._loop = file, asyncio.get_running_loop()
        self._waiting: SimpleQueue[bytes | asyncio.Event] = SimpleQueue()
        Thread(target=self._write_lines, name="stdout", daemon=True).start()

    async def send(self, item: SessionMessage) -> None:
        message = item.message
        if isinstance(message, JSONRPCResponse):
            # A result is plain JSON already, and pydantic would take three times as long over it.
            fields = {"jsonrpc": message.jsonrpc, "id": message.id, "result": message.result}
        else:
            fields = message.model_dump(mode="json", by_alias=True, exclude_unset=True)
        self._waiting.put(compact(fields))

    async def write(self, text: str) -> None:
        """For the reply to a line that is not a message."""
        self._waiting.put(text.rstrip().encode())

    async def flush(self) -> None:
        """The SDK calls this after `write`. The thread flushes each line."""

    async def aclose(self) -> None:
        """Waits until all that was sent has been written."""
        self._waiting.put(written := asyncio.Event())
        await written.wait()

    def _write_lines(self) -> None:
        while True:
            item = self._waiting.get()
            # The client may have gone, or the loop have closed.
            with suppress(OSError, RuntimeError):
                if isinstance(item, asyncio.Event):
                    self._loop.call_soon_threadsafe(item.set)
                else:
                    self._file.writelines((item, b"\n"))
                    self._file.flush()


class _Input:
    def __init__(self, file: BinaryIO, output: _Output) -> None:
        self._file, self._output, self._loop = file, output, asyncio.get_running_loop()
        self._arrived: asyncio.Queue[str | _LineRefused] = asyncio.Queue()
        self._taken: SimpleQueue[None] = SimpleQueue()
        self._ended = False

    async def lines(self) -> AsyncIterator[str]:
        Thread(target=self._read_lines, name="stdin", daemon=True).start()
        while (line := await self._arrived.get()) and not self._ended:
            self._taken.put(None)
            if isinstance(line, _LineRefused):
                await self._output.write(line.reply)
            else:
                yield line

    def end(self) -> None:
        self._ended = True
        self._arrived.put_nowait("")

    def _read_lines(self) -> None:
        """Stays at most two lines ahead. With one, the thread would be woken again for every line."""
        self._taken.put(None)
        with suppress(RuntimeError):  # The loop has closed.
            try:
                while line := self._read_line():
                    self._loop.call_soon_threadsafe(self._arrived.put_nowait, line)
                    self._taken.get()
            except OSError as error:
                log.error("Stdin cannot be read: %s", error.strerror)
            finally:
                self._loop.call_soon_threadsafe(self._arrived.put_nowait, "")

    def _read_line(self) -> "str | _LineRefused":
        """The next line, or nothing at the end. A line past a limit is skipped as it arrives."""
        line, values, problem, end = bytearray(), ValueCount(), "", b""
        while not end.endswith(b"\n") and (piece := self._file.readline(_PIECE_BYTES)):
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
            return _LineRefused(problem, without_bom(bytes(line[:_EDGE_BYTES])), end)
        return without_bom(bytes(line)).decode(errors="replace")


class _LineRefused:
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
