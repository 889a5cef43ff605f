"""The usual ways to report a failure inside a 200, for an API whose manifest has no `failures`."""

import re

from ...values import Json
from ..masking.names import plain
from ..messages import Request

_FLAGS = ("ok", "success", "succeeded")
_STATES = ("status", "result", "stat")
_ABOUT_THE_REQUEST = re.compile(
    r"(errors?|status|result|err)?(code|messages?|msg|description|text|details?|type|reason)?"
    r"|ok|success|succeeded|stat|title|meta|warnings?|time(stamp)?|(request|trace|correlation)id|extensions"
    r"|action|method|path"
)
_REPORTS_ON_SOMETHING = re.compile("error|valid|verif|health|status|check|test|lint|result", re.IGNORECASE)
_FAILED_PARTS = re.compile(r"errors|failures|failed(items|ids|records|operations)?|unprocessed(items|keys)?")


def is_bare_error(request: Request, data: Json) -> bool:
    """Whether a reply reports a failure and holds nothing else. A job that failed has an id, and is data."""
    last_segment = request.path.rstrip("/").rpartition("/")[2]
    if not isinstance(data, dict) or _REPORTS_ON_SOMETHING.search(last_segment):
        return False
    said = {plain(key): value for key, value in data.items() if value not in (None, "", [], {})}
    if not all(map(_ABOUT_THE_REQUEST.fullmatch, said)):
        return False
    if flags := [said[name] for name in _FLAGS if isinstance(said.get(name), bool)]:
        return not all(flags)
    states = {str(said[name]).lower() for name in _STATES if name in said}
    if states & {"failed", "failure"}:
        return request.method != "GET"  # What a GET finds to have failed is a job.
    if states & {"error", "fail"}:
        return True
    error = said.get("error") or said.get("errors")
    return bool(error) and str(error).lower() not in ("0", "none", "false", "ok", "success", "no error")


def failed_parts(data: Json) -> str | None:
    """The field in which a change's reply lists what failed."""
    holders = [("", data)]
    if isinstance(data, dict):
        holders += [(f"{key}.", data.get(key)) for key in ("data", "result")]
    for prefix, holder in holders:
        # The errors of an object that was saved are part of that object.
        if not isinstance(holder, dict) or {"id", "uuid", "name"} & set(map(plain, holder)):
            continue
        for key, value in holder.items():
            if _FAILED_PARTS.fullmatch(plain(key)) and value and isinstance(value, bool | int | list):
                return f"{prefix}{key}"
    return None
