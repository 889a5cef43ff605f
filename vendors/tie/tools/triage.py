"""Archives many alerts in one call."""

from typing import Annotated

from watchword import Api, Arg, Json, ToolError, change_each, tool

from ..generated.alert import update_alert


@tool(
    tier="write",
    uses=["PATCH /api/alerts/{id}"],
    tags=["Alert"],
    keywords="close, dismiss, acknowledge, bulk, batch, several, selected",
)
async def triage_alerts(
    api: Api,
    *,
    ids: Annotated[list[int], Arg("Ids of alerts on findings, not of attacks.", minItems=1, maxItems=200)],
    archived: Annotated[bool | None, Arg("True closes them, and false reopens them.")] = None,
    read: Annotated[bool | None, Arg("Marks them as read or unread.")] = None,
) -> Json:
    """Archive many Identity Exposure alerts by id, or mark them as read, with each one's outcome."""
    body = {name: value for name, value in (("archived", archived), ("read", read)) if value is not None}
    if not body:
        raise ToolError("Give archived, read or both.")
    return await change_each(api, map(str, ids), lambda one: update_alert(api, id=one, body=body))
