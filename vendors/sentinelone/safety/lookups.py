"""Guards on reads that the vendor would answer wrongly, and without an error."""

import re
from dataclasses import replace

from watchword import Api, Request, Tier, ToolError

_OTHER_HASHES = {32: "an MD5", 64: "a SHA-256", 128: "a SHA-512"}


async def include_scheduled_rules(_api: Api, request: Request, _tier: Tier) -> Request | None:
    """The vendor lists scheduled rules only with isLegacy=false."""
    names = {name for name, _ in request.query}
    if {"nameSubstring", "queryType"} <= names:
        raise ToolError("SentinelOne fails on nameSubstring together with queryType. Use name__contains.")
    if names & {"isLegacy", "is_legacy"}:
        return None
    return replace(request, query=(*request.query, ("isLegacy", "false")))


async def require_sha1(_api: Api, request: Request, _tier: Tier) -> None:
    """For any other kind of hash the vendor answers "unknown", or finds no threats."""
    hashes = re.findall("(?i)/hashes/([^/]+)", request.path)
    hashes += [one for name, text in request.query if name == "contentHashes" for one in text.split(",")]
    for text in hashes:
        if not re.fullmatch("[0-9A-Fa-f]{40}", text):
            raise ToolError(
                f"This look-up needs a SHA-1 hash of 40 hex digits, and {text[:130]!r} looks like"
                f" {_OTHER_HASHES.get(len(text), 'something else')}. To find a file's SHA-1 by another hash,"
                " use powerquery_run with tgt.file.sha256 or tgt.file.md5."
            )
