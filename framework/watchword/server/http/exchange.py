"""One request to the MCP endpoint, and the `[audit]` line that tells of it."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote

from mcp.server.context import CallNext, HandlerResult, ServerRequestContext
from pydantic_core import from_json
from starlette.responses import JSONResponse
from starlette.types import Message, Send

from ...gate.identity.principal import Principal

SCOPE_KEY = "watchword.exchange"

_NOT_PLAIN = re.compile(r"[^\w.@:/+-]|^-$")
_MAX_FIELD_LENGTH = 200


class RefusalError(Exception):
    """A request that goes no further: its status, a JSON-RPC error, and a word for the audit line."""

    def __init__(
        self, status: int, code: int, outcome: str, message: str, headers: Mapping[str, str] | None = None
    ) -> None:
        super().__init__(message)
        self.status, self.code, self.outcome, self.headers = status, code, outcome, headers

    def response(self, request_id: str | int | None = None) -> JSONResponse:
        body = {"jsonrpc": "2.0", "id": request_id, "error": {"code": self.code, "message": str(self)}}
        return JSONResponse(body, self.status, self.headers)


@dataclass
class Exchange:
    """What is known of a request so far. It stands between the SDK and the client to see the reply go by."""

    send_to_client: Send
    caller: str | None = None
    token_digest: str | None = None
    request_id: str | int | None = None
    method: str | None = None
    params: dict[str, Any] = field(default_factory=dict)
    status: int | None = None
    outcome: str = "error"
    answered: bool = False

    def read(self, body: bytes) -> None:
        """Note what the body asks for. Judging it is left to the SDK."""
        try:
            message = from_json(body)
        except ValueError:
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
        fields = (when, _plain(self.caller), _plain(self.method), target, f"{self.status} {self.outcome}")
        return f"[audit] {' | '.join(fields)}\n"


def caller_of(context: ServerRequestContext[Any, Any]) -> Principal:
    caller = _exchange_of(context).caller
    if caller is None:
        raise PermissionError("The request has no caller")
    return Principal(caller, "token")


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
    """`text` with nothing left in it that could start a line or a field."""
    if not text:
        return "-"
    escaped = _NOT_PLAIN.sub(
        lambda found: "%2D" if found[0] == "-" else quote(found[0]), text[:_MAX_FIELD_LENGTH]
    )
    return escaped + ("…" if len(text) > _MAX_FIELD_LENGTH else "")
