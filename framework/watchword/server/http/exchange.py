"""One request to the MCP endpoint, and its `[audit]` line in the log."""

import json
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote

from mcp.server.context import CallNext, HandlerResult, ServerRequestContext
from starlette.responses import Response
from starlette.types import Message, Send

from ...gate.identity.principal import Principal
from ...gate.identity.tokens_format import Token

SCOPE_KEY = "watchword.exchange"

# JSON-RPC error codes.
UNAUTHORIZED = -32001
REFUSED = -32000

_NOT_PLAIN = re.compile(r"[^\w.@:/+-]|^-$")
_MAX_FIELD_LENGTH = 200


class RefusalError(Exception):
    """Refuses a request, with an HTTP status, a JSON-RPC error, and an outcome for the audit line."""

    def __init__(
        self, status: int, code: int, outcome: str, message: str, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(message)
        self.status, self.code, self.outcome, self.headers = status, code, outcome, headers

    def response(self, request_id: str | int | None = None) -> Response:
        body = {"jsonrpc": "2.0", "id": request_id, "error": {"code": self.code, "message": str(self)}}
        return Response(json.dumps(body), self.status, self.headers, "application/json")


@dataclass
class Exchange:
    """What is known of a request so far. The reply passes through `send`, which notes its status."""

    send_to_client: Send
    token: Token | None = None
    principal: Principal | None = None
    request_id: str | int | None = None
    method: str | None = None
    params: dict[str, Any] = field(default_factory=dict)
    status: int | None = None
    outcome: str = "error"
    answered: bool = False

    def read(self, body: bytes) -> None:
        """Notes the message's id, method and parameters. The SDK validates it later."""
        try:
            # This parser takes all that the SDK's does, so no request can run without being logged.
            message = json.loads(body)
        except (ValueError, RecursionError):
            return
        if not isinstance(message, dict):
            return
        if isinstance(method := message.get("method"), str):
            self.method = method
        if type(request_id := message.get("id")) in (str, int):
            self.request_id = request_id
        if isinstance(params := message.get("params"), dict):
            self.params = params

    async def send(self, message: Message) -> None:
        if message["type"] == "http.response.start":
            self.status = message["status"]
        else:
            self.answered = not message.get("more_body")
        await self.send_to_client(message)

    def audit_line(self) -> str:
        when = datetime.now(UTC).isoformat(timespec="milliseconds").replace("+00:00", "Z")
        key = "uri" if self.method == "resources/read" else "name"
        target = f"{key}={_plain(name)}" if isinstance(name := self.params.get(key), str) else "-"
        fields = (
            when,
            _plain(self.principal.name if self.principal else None),
            _plain(self.method),
            target,
            f"{self.status} {self.outcome}",
        )
        return f"[audit] {' | '.join(fields)}\n"


def caller_of(context: ServerRequestContext[Any, Any]) -> Principal:
    principal = _exchange_of(context).principal
    if principal is None:
        raise PermissionError("The request has no caller")
    return principal


async def note_outcome(ctx: ServerRequestContext[Any, Any], call_next: CallNext) -> HandlerResult:
    """Server middleware: a result and an error both travel in a 200, and the audit line tells them apart."""
    result = await call_next(ctx)
    failed = result.get("isError") if isinstance(result, dict) else getattr(result, "is_error", False)
    _exchange_of(ctx).outcome = "tool-error" if failed else "ok"
    return result


def _exchange_of(context: ServerRequestContext[Any, Any]) -> Exchange:
    if context.request is None:
        raise PermissionError("The request did not come over HTTP")
    exchange: Exchange = context.request.scope[SCOPE_KEY]
    return exchange


def _plain(text: str | None) -> str:
    """Percent-encodes every character that could start a line or a field."""
    if not text:
        return "-"
    escaped = _NOT_PLAIN.sub(
        lambda found: "%2D" if found[0] == "-" else quote(found[0], errors="replace"),
        text[:_MAX_FIELD_LENGTH],
    )
    return escaped + ("…" if len(text) > _MAX_FIELD_LENGTH else "")
