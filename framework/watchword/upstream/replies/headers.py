"""The reply headers that are part of the answer, and safe to show."""

import re
from collections.abc import Mapping
from urllib.parse import unquote

from ...values import MASK
from ..masking import Masks
from ..masking.names import sounds_secret
from ..messages import Request

_ALWAYS = ("Location", "Operation-Location", "Content-Range")
_BY_STATUS = {201: ("Content-Location",), 202: ("Content-Location", "Retry-After"), 304: ("ETag",)}
_BY_METHOD = {"HEAD": ("Content-Type", "Content-Length", "ETag", "Last-Modified"), "OPTIONS": ("Allow",)}
_NEVER = re.compile("cookie|session|csrf|xsrf|jwt|auth(entication-info)?$", re.IGNORECASE)
_URL_PARAMETER = re.compile(r"([?&#]([^=&#?;\s]+)=)[^&#\s>]+")
_SIGNED_LINK = re.compile("x-(amz|goog)-|awsaccesskeyid", re.IGNORECASE)
"""These parameters open one file for a short time, and such a link is the answer."""


def shown_headers(request: Request, status: int, headers: Mapping[str, str], masks: Masks) -> dict[str, str]:
    declared = request.operation.get("reply_headers", ()) if request.operation else ()
    present = dict.fromkeys(map(str.lower, headers))
    counts = [name for name in present if request.method == "HEAD" and re.search("count|total", name)]
    names = (*counts, *_ALWAYS, *_BY_STATUS.get(status, ()), *_BY_METHOD.get(request.method, ()), *declared)
    found = {name.lower(): name for name in names if name.lower() in present and "cookie" not in name.lower()}
    if masks.reveals:
        return {name: headers[name] for name in found.values()}

    def is_secret(name: str) -> bool:
        return bool(_NEVER.search(name)) or sounds_secret(name) or masks.is_secret_name(name)

    def without_secret(parameter: re.Match[str]) -> str:
        name = unquote(parameter[2])
        return parameter[1] + MASK if is_secret(name) and not _SIGNED_LINK.match(name) else parameter[0]

    return {
        name: _URL_PARAMETER.sub(without_secret, masks.text(headers[name]))
        for name in found.values()
        if not (is_secret(name) or masks.is_secret_name(name.lower().removeprefix("x-")))
    }
