"""Sending logs, indicators and alerts to the ingest host."""

import asyncio
import gzip
import json
from typing import Annotated, Literal
from urllib.parse import urlencode

from watchword import Api, Arg, Json, ToolError, dig, tool

from . import ocsf
from .arguments import checked_scope, scope_header
from .console import as_query, unexpected

TAGS = ["Ingest"]
MAX_BYTES = 10_000_000
RESERVED_FIELDS = {"event", "time", "host", "source", "sourcetype", "index", "fields", "isparsed"}
INDICATORS, ALERTS = "/v1/indicators", "/v1/alerts"

AlertScope = Annotated[str, Arg("ACCOUNT_ID, ACCOUNT_ID:SITE_ID or ACCOUNT_ID:SITE_ID:GROUP_ID.")]


@tool(
    tier="write",
    uses=["POST /services/collector/raw", "POST /services/collector/event"],
    tags=TAGS,
    keywords="upload logs, http event collector, test parser, push, custom logs, raw, siem, sample events, "
    "feed",
    camel_case=True,
)
async def hec_ingest(
    api: Api,
    *,
    log_content: Annotated[str, Arg("An event on each line, 10 MB at most.")],
    scope: Annotated[
        str, Arg("ACCOUNT_ID or ACCOUNT_ID:SITE_ID. A server with S1_HEC_TOKEN uses that key's own.")
    ],
    parser: Annotated[str | None, Arg("The name of the log parser to apply.")] = None,
    fields: Annotated[dict[str, Json] | None, Arg("Fields to add to every event.")] = None,
    endpoint: Annotated[
        Literal["raw", "event"], Arg("raw takes lines of text; event takes lines of {time, event, fields}.")
    ] = "raw",
    compress: Annotated[bool, Arg("Send it gzipped.")] = True,
    is_parsed: Annotated[bool, Arg("The events are structured already, and need no parser.")] = False,
) -> Json:
    """Send log lines or JSON events to the data lake. They cannot be taken back."""
    if not log_content.strip():
        raise ToolError("logContent is empty.")
    if reserved := [name for name in fields or {} if name.strip().lower() in RESERVED_FIELDS]:
        raise ToolError(f"The collector reserves the field name {reserved[0]!r}. Use another.")
    query = as_query({"sourcetype": parser or None, **(fields or {}), "isParsed": is_parsed or None})
    path = f"/services/collector/{endpoint}"
    # As text/plain, an event's own time would be ignored.
    media_type = "application/json" if endpoint == "event" else "text/plain"
    scope, has_key = checked_scope(scope), bool(api.settings["hec_token"])
    key_variable = api.settings.variable("hec_token")
    try:
        sent = await _post(
            api, path, None if has_key else scope, log_content, media_type, query, compress=compress
        )
    except ToolError as error:
        if has_key or error.status_code not in (401, 403):
            raise
        message = f"{error.message} This console takes logs only with a Log Write Key: set {key_variable}."
        raise ToolError(
            message, "configuration_error", status_code=error.status_code, data=error.data
        ) from None
    if dig(sent, "body.code") != 0:
        raise unexpected("the collector's confirmation")
    if has_key:
        api.note(
            f"`scope` had no effect: the logs went to the account or site that {key_variable} was made for."
        )
    url = api.settings["ingest_url"] + path + (f"?{urlencode(query)}" if query else "")
    return {"status": sent["status"], "endpoint": endpoint, "url": url, "body": sent["body"]}


@tool(
    tier="write",
    uses=[f"POST {ALERTS}"],
    tags=TAGS,
    keywords="synthetic, simulate, fake, dummy, inject, end to end, pipeline, drill",
)
async def uam_ingest_alert(
    api: Api,
    *,
    scope: AlertScope,
    title: Annotated[str, Arg("The alert's name.")] = "MCP Test Alert",
    description: Annotated[str | None, Arg("The alert's description.")] = None,
    hostname: Annotated[str, Arg("The host that it is about.")] = "mcp-test-host",
    filename: Annotated[str, Arg("The file that it is about.")] = "test-payload.exe",
    sha256: Annotated[str, Arg("That file's hash.", pattern="^[0-9a-fA-F]{64}$")] = "0" * 64,
    sleep_ms: Annotated[int, Arg("Has no effect.", minimum=0)] = 3000,
    inline: Annotated[bool, Arg("Has no effect: the indicator is always inside the alert.")] = False,
) -> Json:
    """Create a test alert with a file indicator, to check alert ingest. It cannot be deleted afterwards."""
    indicator = ocsf.indicator(hostname, filename, sha256, api.now())
    alert = ocsf.alert(indicator, title, description or "A test alert sent through Watchword.")
    return {
        "indicator_uid": indicator["metadata"]["uid"],
        "alert_uid": alert["finding_info"]["uid"],
        "alert_response": await _post_records(api, ALERTS, scope, [alert]),
        "mode": "inline",
        "next_step": "In 30 to 60 s, look for the title with uam_list_alerts and searchText.",
    }


@tool(
    tier="write",
    uses=[f"POST {INDICATORS}"],
    tags=TAGS,
    keywords="evidence, third party, observables, external, push",
)
async def uam_post_indicators(
    api: Api,
    *,
    scope: AlertScope,
    indicators: Annotated[list[dict[str, Json]], Arg("OCSF events, each with a metadata.uid.", minItems=1)],
) -> Json:
    """Send OCSF behaviour indicators on their own. Current consoles refuse this: use uam_post_alert."""
    try:
        return await _post_records(api, INDICATORS, scope, indicators)
    except ToolError as error:
        if error.status_code not in (400, 401, 403, 404, 405, 410):
            raise
        message = (
            f"{error.message} Current consoles take indicators only inside an alert: give them to"
            " uam_post_alert as finding_info.related_events."
        )
        raise ToolError(message, error.category, status_code=error.status_code, data=error.data) from None


@tool(
    tier="write",
    uses=[f"POST {ALERTS}"],
    tags=TAGS,
    keywords="create, raise, third party, external, custom, push, another tool",
)
async def uam_post_alert(
    api: Api,
    *,
    scope: AlertScope,
    alert: Annotated[
        dict[str, Json], Arg(f"One OCSF alert of class_uid {ocsf.ALERT_CLASS}, with one resource.")
    ],
) -> Json:
    """Send one OCSF alert of your own into SentinelOne. It shows after 30 to 60 s and cannot be deleted."""
    return await _post_records(api, ALERTS, scope, [alert])


async def _post_records(api: Api, path: str, scope: str, records: list[Json]) -> Json:
    for record in records:
        if reasons := "; ".join(ocsf.reasons_to_drop(record)):
            raise ToolError(f"SentinelOne would accept this and then drop it: {reasons}.")
    lines = "\n".join(json.dumps(record, separators=(",", ":")) for record in records)
    return await _post(api, path, checked_scope(scope, with_group=True), lines, "application/json", {})


async def _post(
    api: Api,
    path: str,
    scope: str | None,
    text: str,
    media_type: str,
    query: dict[str, str],
    *,
    compress: bool = True,
) -> Json:
    """With a scope, the console token signs the request. Without one, the Log Write Key does."""
    content = text.encode()
    if len(content) > MAX_BYTES:
        raise ToolError(f"This is {len(content):,} bytes, and the limit is 10 MB. Send it in parts.")
    headers = {"Content-Type": media_type, **scope_header(scope)}
    if compress:
        # With the time in it, the same call would differ from the one that was approved.
        content = await asyncio.to_thread(gzip.compress, content, 6, mtime=0)
        headers["Content-Encoding"] = "gzip"
    signed_by = "ingest" if scope else "log_ingest"
    reply = await api.request("POST", path, api=signed_by, query=query, content=content, headers=headers)
    return {"status": reply.status_code, "body": reply.data}
