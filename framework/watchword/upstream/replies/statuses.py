"""Statuses that are neither a failure nor a plain success."""

import re

from ...values import compact
from ..delivery import KnownOutcome
from ..messages import Reply, Request

_NOT_CARRIED_OUT = (
    "The request was not carried out: it belongs at `headers.Location`, which is never followed."
)
_NOTICES = {
    202: "The request was accepted, and the work is not known to be done. Check before you rely on it.",
    207: "Each part of this request has an outcome of its own. Read them in `data`.",
    304: "Nothing has changed since the version that the request named, so the vendor sent no data.",
    307: _NOT_CARRIED_OUT,
    308: _NOT_CARRIED_OUT,
}
_STATUS_OF_A_PART = re.compile(
    rb'"(?:(?:http_?)?status(?:_?code)?|code)":"?([1-5]\d\d)\b|HTTP/1\.[01] ([1-5]\d\d)', re.IGNORECASE
)


def is_answer(request: Request, status: int) -> bool:
    if status == 304 and (request.header("if-none-match") or request.header("if-modified-since")):
        return True
    return 200 <= status < 300 or bool(request.operation and status in request.operation.get("redirects", ()))


def status_notice(reply: Reply) -> str:
    return _NOTICES.get(reply.status_code, "")


def refuse_failed_parts(reply: Reply) -> None:
    """A 207 to a change is no success if one of its parts has an error status."""
    if reply.status_code != 207:
        return
    statuses = [
        int(b"".join(found)) for found in _STATUS_OF_A_PART.findall(reply.content or compact(reply.data))
    ]
    if failed := sum(status >= 400 for status in statuses):
        raise KnownOutcome(
            f"{failed} of this change's {len(statuses)} parts failed, and any others were made. `data` says"
            " which. Repeat only those that failed.",
            "api_error",
            status_code=207,
            data=reply.data,
        )
