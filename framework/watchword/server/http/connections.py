"""Accepts connections, and closes idle ones before the process can run out of descriptors.

Uvicorn keeps a connection that sends nothing for ever, and its own limit refuses every caller alike.
"""

import asyncio
import logging
import socket
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from typing import Any

import anyio
import anyio.lowlevel
import uvicorn
from starlette.types import Scope

from ...fairness.turns import Turns
from .protocol import PacedProtocol

logger = logging.getLogger(__name__)

MAX_CONNECTIONS = 2048
MAX_REQUESTS_PER_CALLER = 256
MAX_WITHOUT_TOKEN = 1024
FIRST_REQUEST_SECONDS = 10
IDLE_SECONDS = 75
"""Longer than the proxies in deploy/ keep an idle connection, so that we never close one as they reuse it."""

# The other half is for requests to vendors, the database and files.
_DESCRIPTORS_WANTED = 2 * MAX_CONNECTIONS
_STATE_KEY = "watchword.connection"
_LOG_EVERY_SECONDS = 60

if sys.platform == "win32":

    def raise_descriptor_limit() -> None:
        """Windows has no such limit."""

    def _descriptors() -> int:
        return _DESCRIPTORS_WANTED

else:
    import resource

    def raise_descriptor_limit() -> None:
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if _capped(hard) > _capped(soft):
            resource.setrlimit(resource.RLIMIT_NOFILE, (_capped(hard), hard))

    def _descriptors() -> int:
        return _capped(resource.getrlimit(resource.RLIMIT_NOFILE)[0])

    def _capped(limit: int) -> int:
        return _DESCRIPTORS_WANTED if limit == resource.RLIM_INFINITY else min(limit, _DESCRIPTORS_WANTED)


def requests_per_caller() -> int:
    """A caller may hold twice as many connections, so that there are some to carry their refusals."""
    return min(MAX_REQUESTS_PER_CALLER, _descriptors() // 8)


class _Connection(PacedProtocol):
    def __init__(self, connections: "Connections", server: uvicorn.Server) -> None:
        super().__init__(server, {_STATE_KEY: self}, connections.parsing_turns)
        self.registry = connections
        self.caller: str | None = None
        """Who last showed a token on it."""
        self.requests = 0
        """In progress. The next can begin while the last is still being cleaned up."""
        self.close_at = time.monotonic() + FIRST_REQUEST_SECONDS
        self.unsent_bytes = 0

    def connection_made(self, transport: Any) -> None:
        super().connection_made(transport)
        self.registry.add(self)

    def connection_lost(self, exc: Exception | None) -> None:
        super().connection_lost(exc)
        self.registry.remove(self)

    @property
    def idle(self) -> bool:
        return not (self.requests or self.transport.get_write_buffer_size())


class Connections:
    def __init__(self, server: uvicorn.Server) -> None:
        self._server = server
        self.parsing_turns = Turns()
        # For each caller, the least recently used comes first.
        self._by_caller: defaultdict[str | None, dict[_Connection, None]] = defaultdict(dict)
        self._quiet_until = 0.0

    async def accept(self, listener: socket.socket) -> None:
        """Accepts one at a time, so that there is never more than one over the limit."""
        loop = asyncio.get_running_loop()
        listener.setblocking(False)
        while True:
            try:
                accepted, _ = await loop.sock_accept(listener)
            except OSError as error:
                self._warn(f"A connection could not be accepted: {error.strerror}")
                self._close_one()
                await anyio.sleep(0.01)
                continue
            if sum(map(len, self._by_caller.values())) >= _descriptors() // 2 and not self._close_one():
                self._warn("Connections are being refused, since all that the server allows are in use")
                _refuse(accepted)
                await anyio.lowlevel.checkpoint()
                continue
            with suppress(OSError):
                await loop.connect_accepted_socket(partial(_Connection, self, self._server), accepted)

    async def close_stalled(self) -> None:
        """Closes each connection that has neither sent a request nor taken any of its reply for too long."""
        while True:
            await anyio.sleep(1)
            now = time.monotonic()
            for connection in self._all():
                unsent = connection.transport.get_write_buffer_size()
                if unsent != connection.unsent_bytes or (connection.requests and not unsent):
                    connection.unsent_bytes, connection.close_at = unsent, now + IDLE_SECONDS
                elif now > connection.close_at:
                    self._close(connection)

    def close_all(self) -> None:
        for connection in self._all():
            self._close(connection)

    def add(self, connection: _Connection) -> None:
        """Counts a connection against its caller, whose oldest idle one is closed if that makes too many."""
        held = self._by_caller[connection.caller]
        if connection.caller is None:
            # Every connection starts here, so refusing the newest would let one client shut all others out.
            if len(held) >= min(MAX_WITHOUT_TOKEN, _descriptors() // 4):
                self._close(next(iter(held)))
        elif len(held) >= 2 * requests_per_caller():
            self._close(next((other for other in held if not other.requests), connection))
        if not connection.transport.is_closing():
            held[connection] = None

    def remove(self, connection: _Connection) -> None:
        self._by_caller[connection.caller].pop(connection, None)

    def _close_one(self) -> bool:
        """Makes room, at the cost of the caller with the most connections to spare."""
        spare = (
            [connection for connection in held if caller is None or connection.idle]
            for caller, held in self._by_caller.items()
        )
        if most := max(spare, key=len, default=[]):
            self._close(most[0])
        return bool(most)

    def _close(self, connection: _Connection) -> None:
        self.remove(connection)
        connection.transport.abort()

    def _all(self) -> list[_Connection]:
        return [connection for held in self._by_caller.values() for connection in held]

    def _warn(self, message: str) -> None:
        if (now := time.monotonic()) >= self._quiet_until:
            self._quiet_until = now + _LOG_EVERY_SECONDS
            logger.warning("%s", message)


@contextmanager
def connection_in_use(scope: Scope) -> Iterator[None]:
    """Keeps the request's connection from being closed as idle."""
    if connection := scope.get("state", {}).get(_STATE_KEY):
        connection.requests += 1
    try:
        yield
    finally:
        if connection:
            connection.requests -= 1
            connection.close_at = time.monotonic() + IDLE_SECONDS


def assign_connection(scope: Scope, caller: str) -> None:
    """Counts the request's connection against the caller whose token it has shown."""
    connection: _Connection | None = scope.get("state", {}).get(_STATE_KEY)
    if connection and not connection.transport.is_closing():
        connection.registry.remove(connection)
        connection.caller = caller
        connection.registry.add(connection)


def _refuse(accepted: socket.socket) -> None:
    body = b"The server has no connection to spare. Nothing was run. Try again shortly.\n"
    head = b"HTTP/1.1 503 Service Unavailable\r\nRetry-After: 1\r\nConnection: close\r\nContent-Length: %d"
    with accepted, suppress(OSError):
        accepted.send(head % len(body) + b"\r\n\r\n" + body)
        # Closing with the request unread would reset the connection.
        accepted.recv(65_536)
