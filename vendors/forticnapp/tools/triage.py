"""Closes many alerts, or comments on them, in one call. The API takes one alert a request."""

from typing import Annotated, Literal

from watchword import Api, Arg, Json, ToolError, change_each, tool

from ..generated.alerts import forticnapp_alerts_close, forticnapp_alerts_comment

AlertIds = Annotated[list[int], Arg("Each costs one of the hour's 480 requests.", minItems=1, maxItems=200)]
Reason = Annotated[
    Literal[0, 1, 2, 3, 4, 5],
    Arg(
        "0 other, 1 false positive, 2 too little information, 3 malicious and dealt with, 4 routine testing,"
        " 5 expected behaviour."
    ),
]


@tool(
    tier="destructive",
    uses=["POST /api/v2/Alerts/{alertId}/close"],
    tags=["Alerts"],
    keywords="bulk, batch, several, all these",
    camel_case=True,
)
async def forticnapp_alerts_close_many(
    api: Api,
    *,
    alert_ids: AlertIds,
    reason: Reason,
    comment: Annotated[str | None, Arg("An explanation. Required with reason 0.")] = None,
) -> Json:
    """Close many cloud alerts at once, with each one's outcome. A closed alert cannot be reopened."""
    if reason == 0 and not comment:
        raise ToolError("Reason 0 needs a comment.")
    body: Json = {"reason": reason} | ({"comment": comment} if comment else {})
    return await change_each(
        api, map(str, alert_ids), lambda one: forticnapp_alerts_close(api, alert_id=one, body=body)
    )


@tool(
    tier="write",
    uses=["POST /api/v2/Alerts/{alertId}/comment"],
    tags=["Alerts"],
    keywords="bulk, batch, several, all these",
    camel_case=True,
)
async def forticnapp_alerts_comment_many(
    api: Api, *, alert_ids: AlertIds, comment: Annotated[str, Arg("The text.", minLength=1)]
) -> Json:
    """Add one comment to many cloud alerts at once, with each one's outcome."""
    body = {"comment": comment}
    return await change_each(
        api, map(str, alert_ids), lambda one: forticnapp_alerts_comment(api, alert_id=one, body=body)
    )
