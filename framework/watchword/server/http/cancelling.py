"""Cancels a call when its client disconnects or sends `notifications/cancelled`.

The SDK's stateless transport treats each POST alone, so it cannot match that notification to a call.
"""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager

import anyio
from mcp.shared.jsonrpc_dispatcher import cancelled_request_id_from_params
from starlette.types import Receive

from .exchange import Exchange

logger = logging.getLogger(__name__)


class RunningRequests:
    """Requests by token and id, so that nobody can cancel another caller's."""

    def __init__(self) -> None:
        self._scopes: dict[tuple[str | None, str | int | None], list[anyio.CancelScope]] = {}

    @contextmanager
    def cancellable(self, exchange: Exchange, receive: Receive) -> Iterator[None]:
        """Runs the block until it ends, the client disconnects, or the client cancels."""

        async def cancel_on_disconnect() -> None:
            while (await receive())["type"] != "http.disconnect":
                pass
            scope.cancel()

        key = _key(exchange, exchange.request_id)
        with anyio.CancelScope() as scope:
            self._scopes.setdefault(key, []).append(scope)
            watching = asyncio.create_task(cancel_on_disconnect())
            try:
                yield
            finally:
                watching.cancel()
                self._scopes[key].remove(scope)
                if not self._scopes[key]:
                    del self._scopes[key]

    def cancel(self, notice: Exchange) -> bool:
        """Acts on a `notifications/cancelled`. False if it names no single running request."""
        scopes = self._scopes.get(_key(notice, cancelled_request_id_from_params(notice.params)), [])
        if len(scopes) == 1:
            scopes[0].cancel()
        elif scopes:
            logger.warning(
                "A cancellation was ignored: clients that share a token are running the same request id"
            )
        return len(scopes) == 1


def _key(exchange: Exchange, request_id: str | int | None) -> tuple[str | None, str | int | None]:
    caller = exchange.principal.key if exchange.principal else None
    return exchange.token.digest if exchange.token else caller, request_id
