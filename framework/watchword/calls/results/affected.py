"""How many objects a change named, and how many the vendor says that it changed."""

from ...errors import ToolError
from ...manifest.rules import listed, matches
from ...manifest.types import Manifest
from ...upstream.delivery import ChangeFailed
from ...upstream.messages import Reply
from ...values import compact, dig


def count_affected(manifest: Manifest, reply: Reply) -> tuple[int | None, int] | None:
    """The numbers requested and changed, where the manifest says how to find them."""
    request = reply.request
    rules = (r for r in manifest.get("affected", ()) if matches(r, request.api, request.method, request.path))
    if (rule := next(rules, None)) is None:
        return None
    changed = str(dig(reply.data, rule["count"]))
    if not changed.isdecimal():
        if rule.get("required"):
            message = "The vendor's reply does not say how many objects were changed."
            error = ToolError(message, "api_error", status_code=reply.status_code, data=reply.data)
            raise ChangeFailed(error, "in doubt")
        return None
    given = (dig(request.json, path) for path in listed(rule.get("ids")))
    ids = next((ids for ids in given if isinstance(ids, list)), None)
    return len(set(map(compact, ids))) if ids else None, int(changed)


def shortfall_note(requested: int | None, changed: int) -> str:
    if changed == 0:
        named = f" of the {requested:,} that it named" if requested else ""
        return (
            f"Nothing was changed: the action affected 0 objects{named}."
            " Its filter matched none, or it applied to none."
        )
    if requested and changed < requested:
        return (
            f"Only {changed:,} of the {requested:,} objects that were named were changed. The others may not"
            " exist, or be in that state already. Check each before you report this as done."
        )
    return ""
