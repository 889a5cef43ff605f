"""Serves the exports of `run_sql`, each to the caller who made it."""

from starlette.responses import Response, StreamingResponse

from ...analysis.sql.exports import Exports
from ...calls.state import ServerState
from ...errors import ToolError
from ...gate.identity.principal import Principal
from .exchange import REFUSED, RefusalError

_MEDIA_TYPES = {"csv": "text/csv", "jsonl": "application/x-ndjson"}


async def export_response(server: ServerState, principal: Principal, name: str) -> Response:
    try:
        output = await server.shared(Exports).fetch(principal, name)
    except ToolError as error:
        raise RefusalError(403, REFUSED, "forbidden", error.message) from None
    if output is None:
        raise RefusalError(404, REFUSED, "not_found", "You have no such export, or it has expired.")
    headers = {
        "Content-Disposition": f'attachment; filename="{name}"',
        "Content-Length": str(output.size),
        "Cache-Control": "no-store",
        "X-Content-Type-Options": "nosniff",
    }
    return StreamingResponse(
        output.chunks(), headers=headers, media_type=_MEDIA_TYPES[name.rpartition(".")[2]]
    )
