"""Unified alerts, and Purple AI's summary of one."""

import asyncio
import re
from datetime import UTC, datetime
from typing import Annotated, Literal

from watchword import Api, Arg, Json, Result, ToolError, change_each, dig, report_outcomes, tool

from ..host_names import short_name
from ..safety.outcomes import report_changes
from .arguments import After, choice, moment, parsed_object, require_order, spelt_as
from .console import MANAGEMENT, unexpected
from .graphql import PAGE, console_field, equal_to, field_of, read_page

PATH = "/unifiedalerts/graphql"
TAGS = ["Alerts"]
PRODUCTS = ("EDR", "STAR", "Identity", "CWS")
STATUSES = ("NEW", "IN_PROGRESS", "RESOLVED")
SEVERITIES = ("CRITICAL", "HIGH", "MEDIUM", "LOW", "INFO", "UNKNOWN")
MAX_ALERTS_AT_ONCE = 200
SEARCHED_FIELDS = ("alertName", "assetName", "assetLastLoggedInUser", "fileSha256")

ALERT = """
  id name description severity status analystVerdict confidenceLevel primaryIndicatorType
  createdAt updatedAt detectedAt externalId storylineId noteExists assignee { fullName email }
  detectionSource { product vendor } assets { id name category agentUuid osType lastLoggedInUser primary }
"""
NOTES = "data { id text type createdAt updatedAt author { fullName email } }"
LIST = f"""
query ListAlerts(
  $first: Int, $after: String, $viewType: ViewType,
  $filters: [FilterInput!], $orFilter: OrFilterSelectionInput
) {{
  alerts(first: $first, after: $after, filters: $filters, orFilter: $orFilter, viewType: $viewType) {{
    {PAGE} edges {{ node {{ {ALERT} }} }}
  }}
}}"""
GET = f"""
query GetAlert($id: ID!) {{
  alert(id: $id) {{
    {ALERT} result classification process {{ cmdLine parentName file {{ name path md5 sha1 sha256 }} }}
  }}
}}"""
GET_NOTES = f"query GetAlertNotes($alertId: ID!) {{ alertNotes(alertId: $alertId) {{ {NOTES} }} }}"
HISTORY = f"""
query GetAlertHistory($alertId: ID!, $first: Int, $after: String) {{
  alertHistory(alertId: $alertId, first: $first, after: $after) {{
    {PAGE} edges {{ node {{ createdAt eventType eventText reportUrl }} }}
  }}
}}"""
ADD_NOTE = f"""
mutation AddAlertNote($alertId: ID!, $text: String!) {{
  addAlertNote(alertId: $alertId, text: $text, type: PLAIN_TEXT) {{ {NOTES} }}
}}"""
TRIGGER = """
mutation TriggerActions($filter: OrFilterSelectionInput, $actions: [TriggerActionInput!]) {
  alertTriggerActions(filter: $filter, actions: $actions) {
    ... on ActionsTriggered {
      actions { actionId success { id } skip { id } failure { id errorMessage errorType } }
    }
    ... on TriggerActionsError { errors { errorMessage } }
    ... on TriggerActionsScheduled { bulkActionTriggerId }
  }
}"""
SUMMARY = """
query AlertSummary($request: PurpleAlertSummaryRequest!) {
  purpleAlertSummary(request: $request) { token result { summary } }
}"""

AlertId = Annotated[str, Arg("The alert's UUID, from uam_list_alerts.", minLength=1)]
AlertIds = Annotated[
    str, Arg("The alert's UUID, from uam_list_alerts. For many alerts, a comma list.", minLength=1)
]
View = Literal["ALL", "ENDPOINT", "IDENTITY", "STAR", "CUSTOM_ALERTS", "CLOUD", "THIRD_PARTY"]


@tool(
    tier="read",
    uses=["alerts"],
    tags=TAGS,
    keywords="triage queue, open, edr, new, unassigned, critical, high, latest, backlog, detections, "
    "incidents, shift, soc",
    camel_case=True,
)
async def uam_list_alerts(
    api: Api,
    *,
    first: Annotated[int, Arg("Alerts per page.", minimum=1, maximum=1000)] = 20,
    after: After = None,
    view_type: Annotated[View, Arg("Only alerts from this source.")] = "ALL",
    status: Annotated[str | None, Arg(f"{', '.join(STATUSES)}.")] = None,
    severity: Annotated[str | None, Arg(f"{', '.join(SEVERITIES)}.")] = None,
    detection_product: Annotated[str | None, Arg(f"Such as {', '.join(PRODUCTS)}.")] = None,
    search_text: Annotated[
        str | None, Arg("Part of the alert's name, host, last user or file SHA-256.")
    ] = None,
    start_time: Annotated[str | None, Arg("Detected since: ISO time, epoch ms, or an age like 24h.")] = None,
    end_time: Annotated[str | None, Arg("Detected until. Default: now.")] = None,
) -> Result:
    """List SentinelOne alerts (endpoint, identity, cloud, custom rules) by status, severity, text or time.

    Each alert lists its `assets`, and `asset` is the primary one. Pass an asset's agentUuid as `uuid` to
    s1_list_agents to reach the host.
    """
    filters = equal_to(
        status=status and choice("status", status, STATUSES),
        severity=severity and choice("severity", severity, SEVERITIES),
        detectionProduct=detection_product and spelt_as(detection_product, PRODUCTS),
    )
    if start_time or end_time:
        filters.append({"fieldId": "detectedAt", "dateTimeRange": _span(start_time, end_time)})
    selection: dict[str, Json] = {"filters": filters or None}
    if text := (search_text or "").strip():
        # The vendor takes `orFilter` only without `filters`, so each branch repeats them.
        matches = ({"fieldId": field, "match": {"values": [text]}} for field in SEARCHED_FIELDS)
        selection = {"orFilter": {"or": [{"and": [*filters, match]} for match in matches]}}
    page = await read_page(api, PATH, "alerts", LIST, after, first=first, viewType=view_type, **selection)
    if not page.rows and text.count(".") > 1 and not text[-1].isdigit():
        api.note(f"Nothing matched. If that is a host, try its short name, {short_name(text)[:80]!r}.")
    page.data["alerts"] = list(map(_with_main_asset, page.data["alerts"]))
    return page


@tool(
    tier="read",
    uses=["alert", "alertNotes"],
    tags=TAGS,
    keywords="details, comments, investigate, drill into, evidence, context",
    camel_case=True,
)
async def uam_get_alert(api: Api, *, alert_id: AlertId) -> Json:
    """Show one SentinelOne alert in full: its asset, process, file hashes, verdict and analysts' notes."""
    alert, notes = await asyncio.gather(
        console_field(api, PATH, "alert", GET, id=alert_id),
        console_field(api, PATH, "alertNotes", GET_NOTES, alertId=alert_id),
        return_exceptions=True,
    )
    if alert is None or _is_unknown_alert(alert):
        api.note("No alert has this id. Ids of threats and of rule alerts are not alert UUIDs.")
        return None
    if isinstance(alert, BaseException):
        raise alert
    if isinstance(notes, BaseException):
        raise notes
    if not isinstance(dig(notes, "data"), list):
        raise unexpected("the alert's notes")
    return {**_with_main_asset(alert), "notes": notes["data"]}


@tool(
    tier="read",
    uses=["alertHistory"],
    tags=TAGS,
    keywords="timeline, who changed, audit, touched, handled, worked on, activity",
    camel_case=True,
)
async def uam_get_alert_history(
    api: Api,
    *,
    alert_id: AlertId,
    first: Annotated[int, Arg("Events per page.", minimum=1, maximum=100)] = 50,
    after: After = None,
) -> Result:
    """List what has happened to one alert: status and verdict changes, assignments, notes, mitigations."""
    return await read_page(
        api, PATH, "alertHistory", HISTORY, after, key="history", alertId=alert_id, first=first
    )


@tool(
    tier="write",
    uses=["addAlertNote"],
    tags=TAGS,
    keywords="comment, annotate, remark, leave a message, write up, document findings, handover, record, "
    "hand over, next shift",
    camel_case=True,
)
async def uam_add_note(
    api: Api, *, alert_id: AlertIds, note: Annotated[str, Arg("Plain text.", minLength=1)]
) -> Json:
    """Add a note to a SentinelOne alert and return that note, or add it to many alerts at once."""
    if len(ids := _ids_in(alert_id)) > 1:
        return await change_each(api, ids, lambda one: _add_note(api, one, note))
    return await _add_note(api, ids[0], note)


async def _add_note(api: Api, alert_id: str, note: str) -> Json:
    notes = await console_field(api, PATH, "addAlertNote", ADD_NOTE, alertId=alert_id, text=note)
    # The reply holds all of the alert's notes, in no known order.
    same = [one for one in dig(notes, "data") or [] if str(one.get("text")).split() == note.split()]
    if not same:
        raise ToolError(
            "The vendor's reply does not list the new note. Check with uam_get_alert before adding it again.",
            "api_error",
        )
    return max(same, key=lambda one: one.get("createdAt") or "")


@tool(
    tier="write",
    uses=["alertTriggerActions"],
    tags=TAGS,
    keywords="close, reopen, triage, working on, under investigation, acknowledge, done, dismiss, handled, "
    "bulk, batch",
    camel_case=True,
)
async def uam_set_status(
    api: Api,
    *,
    alert_id: AlertIds,
    status: Annotated[Literal["NEW", "IN_PROGRESS", "RESOLVED"], Arg("RESOLVED closes the alert.")],
) -> Json:
    """Set one or many SentinelOne alerts to new, in progress or resolved. uam_set_verdict sets verdicts."""
    return await _trigger(api, alert_id, "S1/alert/statusUpdate", {"status": {"value": status}})


@tool(
    tier="write",
    uses=["alertTriggerActions"],
    tags=TAGS,
    keywords="classify, disposition, benign, legitimate, confirmed malicious, harmless",
    camel_case=True,
)
async def uam_set_verdict(
    api: Api,
    *,
    alert_id: AlertIds,
    verdict: Annotated[
        str,
        Arg(
            "UNDEFINED; TRUE_POSITIVE_ with MALWARE, RANSOMWARE, BENIGN or UNDEFINED; FALSE_POSITIVE_ with"
            " BENIGN, USER_ERROR, SYSTEM_ERROR or UNDEFINED; or another reason that the console offers."
        ),
    ],
) -> Json:
    """Mark a SentinelOne alert as a false positive or a true positive: the verdict, with its reason."""
    value = verdict.strip().upper()
    if not re.fullmatch(r"UNDEFINED|(TRUE|FALSE)_POSITIVE_[A-Z_]+", value):
        raise ToolError(
            f"{verdict[:60]!r} is not a verdict. Give UNDEFINED, or a kind with its reason, such as"
            " TRUE_POSITIVE_MALWARE or FALSE_POSITIVE_BENIGN."
        )
    return await _trigger(
        api, alert_id, "S1/alert/analystVerdictUpdate", {"analystVerdict": {"value": value}}
    )


@tool(
    tier="write",
    uses=["alertTriggerActions", f"GET {MANAGEMENT}/users"],
    tags=TAGS,
    keywords="owner, assignee, hand to, give to, reassign, take, delegate, bulk, batch",
    camel_case=True,
)
async def uam_assign_alert(
    api: Api,
    *,
    alert_id: AlertIds,
    assignee: Annotated[str, Arg("A console user's mail address or numeric id.", minLength=1)],
) -> Json:
    """Assign one or many SentinelOne alerts to an analyst."""
    if "@" in (user := assignee.strip()):
        listed = (await api.request("GET", f"{MANAGEMENT}/users", query={"email": user})).rows
        fitting = [one["id"] for one in listed if str(one.get("email")).casefold() == user.casefold()]
        user = fitting[0] if len(fitting) == 1 else ""
    if not user.isdecimal():
        raise ToolError(f"{assignee[:80]!r} is not one console user. s1_list_users gives their ids.")
    return await _trigger(api, alert_id, "S1/alert/assignUser", {"assignUser": {"value": user}})


@tool(
    tier="read",
    uses=["purpleAlertSummary"],
    tags=TAGS,
    keywords="explain, summarise, recap, plain english, natural language, brief, write-up, assistant, "
    "what it means",
    camel_case=True,
)
async def purple_ai_alert_summary(
    api: Api, *, alert_json: Annotated[str, Arg("An alert from uam_get_alert, as JSON text.")]
) -> Json:
    """Have Purple AI summarise an alert in plain language."""
    parsed_object("alertJson", alert_json)
    blank = dict.fromkeys(("teamToken", "accountId", "buildHash", "emailAddress"), "")
    request = {
        "isAsync": False,
        "contentType": "ALERT_ENTRY",
        "inputAlert": alert_json,
        "userDetails": {
            **blank,
            "userAgent": "watchword",
            "buildDate": f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}",
        },
        "consoleDetails": {"baseUrl": f"{api.settings['console_url']}/", "version": "S-26.1.3#69"},
    }
    body = {"operationName": "AlertSummary", "query": SUMMARY, "variables": {"request": request}}
    answer = field_of(await api.request("POST", f"{MANAGEMENT}/graphql", json=body), "purpleAlertSummary")
    if not dig(answer, "result.summary"):
        raise unexpected("a summary")
    return {"token": answer.get("token"), "summary": answer["result"]["summary"]}


def _span(start_time: str | None, end_time: str | None) -> dict[str, int]:
    bounds = {"start": moment("startTime", start_time)} if start_time else {}
    bounds["end"] = moment("endTime", end_time) if end_time else datetime.now(UTC)
    require_order(bounds.get("start", bounds["end"]), bounds["end"])
    return {name: round(bound.timestamp() * 1000) for name, bound in bounds.items()}


def _ids_in(text: str) -> list[str]:
    ids = list(dict.fromkeys(re.findall(r"""[^\s,\[\]"']+""", text)))
    if not 0 < len(ids) <= MAX_ALERTS_AT_ONCE:
        raise ToolError(f"alertId must name between 1 and {MAX_ALERTS_AT_ONCE} alerts.")
    return ids


async def _trigger(api: Api, alert_id: str, action: str, payload: Json) -> Json:
    actions = [{"id": action, "payload": payload}]
    if len(ids := _ids_in(alert_id)) == 1:
        return await _send_actions(api, equal_to(id=ids[0]), actions)
    try:
        answer = await _send_actions(api, [{"fieldId": "id", "stringIn": {"values": ids}}], actions)
    except ToolError as error:
        # A reply that lists failures is an error, and still says what became of each alert.
        if dig(answer := dig(error.data, "data.alertTriggerActions"), "actions") is None:
            raise
    if answer.get("scheduled"):
        return answer | {"outcomes": [{"id": one, "outcome": "scheduled"} for one in ids]}
    outcomes = {one: {"id": one, "outcome": "not_found"} for one in ids}
    for key, outcome in (("success", "changed"), ("skip", "skipped"), ("failure", "failed")):
        for each in dig(answer, f"actions.0.{key}") or ():
            reason = {"error": each["errorMessage"]} if each.get("errorMessage") else {}
            outcomes[each["id"]] = {"id": each["id"], "outcome": outcome, **reason}
    return report_outcomes(api, list(outcomes.values()))


async def _send_actions(api: Api, conditions: list[Json], actions: list[Json]) -> Json:
    variables = {"filter": {"or": [{"and": conditions}]}, "actions": actions}
    reply = await api.request("POST", MANAGEMENT + PATH, json={"query": TRIGGER, "variables": variables})
    outcome = field_of(reply, "alertTriggerActions")
    await report_changes(api, reply)
    if scheduled := dig(outcome, "bulkActionTriggerId"):
        return {"actions": [], "scheduled": True, "bulkActionTriggerId": scheduled}
    if not dig(outcome, "actions.0.success"):
        raise unexpected("the changed alert")
    return {"actions": outcome["actions"]}


def _with_main_asset(alert: Json) -> Json:
    """Adds `asset`, the primary one of the alert's assets."""
    assets = dig(alert, "assets") or [None]
    return {"asset": next((asset for asset in assets if dig(asset, "primary")), assets[0]), **alert}


def _is_unknown_alert(error: object) -> bool:
    """The vendor reports an unknown id as this error on `alert` itself. On a deeper path it is a failure."""
    problems = (
        dig(error.data, "errors") if isinstance(error, ToolError) and error.status_code == 200 else None
    )
    return isinstance(problems, list) and all(
        dig(one, "path") == ["alert"] and "Required value was null" in str(dig(one, "message"))
        for one in problems
    )
