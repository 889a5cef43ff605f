"""Asks the caller's own person to confirm a request, through MCP elicitation."""

import hashlib
import secrets
from collections.abc import Callable
from functools import cached_property
from typing import Any

from mcp import types
from mcp.server.context import ServerRequestContext
from mcp.server.request_state import AESGCMRequestStateCodec, RequestStateBoundary, RequestStateSecurity
from mcp.shared.exceptions import MCPError

from ..calls.call import Interrupted
from ..config.config import Config
from ..errors import ToolError
from ..gate.identity.principal import Principal

Context = ServerRequestContext[Any, Any]

_RUN_AGAIN_SINCE = "2026-07-28"
"""From this version of the protocol, a tool returns its question and is called again with the answer."""
_KEY = "confirmation"
# No fields: accepting is the answer.
_FORM: dict[str, Any] = {"type": "object", "properties": {}}
_FORMS = types.ClientCapabilities(
    elicitation=types.ElicitationCapability(form=types.FormElicitationCapability())
)


class InputRequired(Interrupted):
    def __init__(self, question: str, state: str) -> None:
        request = types.ElicitRequest(
            params=types.ElicitRequestFormParams(message=question, requested_schema=_FORM)
        )
        self.result = types.InputRequiredResult(input_requests={_KEY: request}, request_state=state)


async def confirm(
    context: Context, params: types.CallToolRequestParams, question: str, fingerprint: str, has_changes: bool
) -> str:
    """See `calls.call.Confirm`."""
    session, new_id = context.session, secrets.token_hex(16)
    if context.protocol_version < _RUN_AGAIN_SINCE and not session.can_send_request:
        raise ToolError("your client cannot be asked: over HTTP, that takes protocol 2026-07-28")
    if not session.check_client_capability(_FORMS):
        raise ToolError("your client cannot be asked: it does not offer elicitation")
    if context.protocol_version < _RUN_AGAIN_SINCE:
        try:
            return _accepted(await session.elicit_form(question, _FORM, context.request_id), new_id)
        except MCPError:
            raise ToolError("your client failed to ask") from None
    if has_changes:
        raise ToolError(
            "asking would run this call again, and repeat its earlier changes. Make the rest singly"
        )
    # The boundary has checked that this state is ours, for this caller and these arguments.
    asked_about, _, asked_id = (params.request_state or "").partition(":")
    answer = (params.input_responses or {}).get(_KEY)
    if asked_about == fingerprint and isinstance(answer, types.ElicitResult):
        return _accepted(answer, asked_id)
    raise InputRequired(question, f"{fingerprint}:{new_id}")


def _accepted(answer: types.ElicitResult, id_: str) -> str:
    if answer.action != "accept":
        raise ToolError("they did not give it, so do not repeat the call")
    return id_


def state_boundary(config: Config, caller_of: Callable[[Context], Principal]) -> RequestStateBoundary:
    security = RequestStateSecurity(
        codec=_Codec(config), bind_principal=lambda context: caller_of(context).key
    )
    return RequestStateBoundary(security, default_audience="watchword")


class _Codec:
    """The SDK's own, built on first use: a server that asks nothing need not make a key."""

    def __init__(self, config: Config) -> None:
        self._config = config

    @cached_property
    def _codec(self) -> AESGCMRequestStateCodec:
        return AESGCMRequestStateCodec([hashlib.sha256(self._config.secret_key.encode()).digest()])

    def seal(self, payload: bytes) -> str:
        return self._codec.seal(payload)

    def unseal(self, token: str) -> bytes:
        return self._codec.unseal(token)
