"""What a GraphQL mutation on the console acts on: alerts as records, or the hosts of those alerts."""

from dataclasses import replace
from typing import Literal

from watchword import Api, Json, Request, Selection, ToolError, dig

from .alert_filters import Branch, branches_of, filter_by_ids, ids_in
from .documents import RootField, UnreadableError, with_argument
from .graphql import ON_THE_ALERT_ALONE, TRIGGER, action_ids, changes_in, harm_of
from .limits import hold_to_limit, refusal

ALERTS_PATH = "/web/api/v2.1/unifiedalerts/graphql"
LOOK_UP = """
query Targets($filters: [FilterInput!], $after: String) {
  alerts(first: 500, filters: $filters, after: $after) {
    totalCount pageInfo { hasNextPage endCursor } edges { node { id assets { agentUuid } } }
  }
}"""
# Any other action is unbounded: S1/addToBlocklist, for one, covers a whole scope.
ON_THE_ALERTS_HOSTS = (
    *("S1/kill", "S1/quarantine", "S1/remediate", "S1/rollback", "S1/disconnectFromNetwork"),
    *("S1/runScript", "S1/forensicsCollection", "S1/downloadDetectedFile"),
)
MAX_BRANCHES = 100
MAX_ALERTS = 10_000

Kind = Literal["record", "host", "unbounded"]


async def select(api: Api, request: Request, is_covered: bool) -> Selection | None:
    try:
        return await _select(api, request, is_covered)
    except UnreadableError as error:
        raise refusal(f"The GraphQL request cannot be read, so its targets are unknown: {error}.") from None


async def _select(api: Api, request: Request, is_covered: bool) -> Selection | None:
    fields = changes_in(request)
    # Other bulk mutations, such as those on findings, take the same kind of filter.
    bulk = [(one, branches_of(one)) for one in fields if one.name == TRIGGER or "filter" in one.arguments]
    if sum(len(branches) for _, branches in bulk) > MAX_BRANCHES:
        raise refusal(f"The request has more than {MAX_BRANCHES} filters. List the ids in one `stringIn`.")
    kinds = {kind for field in fields for kind in _kinds(field)}
    if is_covered and {"host", "unbounded"} <= kinds:
        raise refusal(
            "The request mixes an action on hosts with one whose reach is unknown. Send each alone."
        )
    if is_covered and any("S1/runScript" in action_ids(field) for field in fields if field.name == TRIGGER):
        raise refusal("Here the policy's rules cannot tell that a script is run. Use s1_run_script.")
    by_ids_alone = all(ids_in(branch) for _, branches in bulk for branch in branches)
    if kinds == {"record"} and not (by_ids_alone or is_covered or api.dry_run):
        return None  # Nothing needs to know which alerts these are.
    chosen = [(field, await _alert_ids(api, field, branches)) for field, branches in bulk]
    # Aliases can repeat an action, so the limit is on the whole request.
    hold_to_limit(api, len({one for field, ids in chosen if harm_of(field) for one in ids}), "alerts")
    if not kinds or "unbounded" in kinds:
        return None
    if not by_ids_alone:
        if not all(ids for _, ids in chosen):
            raise ToolError("The filter matches no alerts. Nothing was changed.")
        literals = [(field, filter_by_ids(ids)) for field, ids in chosen]
        return Selection(replace(request, json=with_argument(request.json, "filter", literals)))
    records = [one for field, ids in chosen if "record" in _kinds(field) for one in ids]
    records += [str(field.arguments.get("alertId")) for field in fields if field.name == "addAlertNote"]
    acted_on = list(dict.fromkeys(one for field, ids in chosen if "host" in _kinds(field) for one in ids))
    try:
        return Selection(request, await _hosts_of(api, acted_on), list(dict.fromkeys(records)))
    except ToolError as error:
        if is_covered:
            raise refusal(f"The targets could not be looked up: {error.message}") from None
        return Selection(request, records=list(dict.fromkeys([*records, *acted_on])))


def _kinds(field: RootField) -> set[Kind]:
    if field.name != TRIGGER:
        return {"record" if field.name == "addAlertNote" else "unbounded"}
    return {
        "host"
        if action in ON_THE_ALERTS_HOSTS
        else "record"
        if isinstance(action, str) and ON_THE_ALERT_ALONE.fullmatch(action)
        else "unbounded"
        for action in action_ids(field)
    }


async def _alert_ids(api: Api, field: RootField, branches: list[Branch]) -> list[str]:
    ids: list[str] = []
    for branch in branches:
        if named := ids_in(branch):
            ids += named
            continue
        if field.name != TRIGGER:
            raise refusal(f"Watchword cannot list what {field.name[:80]} would hit. Name it by id alone.")
        ids += await _matching(api, branch, is_limited=bool(harm_of(field)))
    return list(dict.fromkeys(ids))


async def _matching(api: Api, branch: Branch, *, is_limited: bool) -> list[str]:
    try:
        total, alerts = await _listing(api, branch, api.settings["max_targets"] if is_limited else MAX_ALERTS)
    except ToolError as error:
        reason = f"The alerts that the filter matches could not be listed: {error.message}"
        raise refusal(f"{reason} Name them by id alone.") from None
    if is_limited:
        hold_to_limit(api, total, "alerts")
    if total > len(alerts):
        raise refusal(f"The filter matches {total:,} alerts, and the limit is {MAX_ALERTS:,}. Narrow it.")
    return list(alerts)


async def _hosts_of(api: Api, alert_ids: list[str]) -> list[str]:
    """The uuids of their agents. An action on a host cannot reach an asset that has no agent."""
    if not alert_ids:
        return []
    _, alerts = await _listing(api, [{"fieldId": "id", "stringIn": {"values": alert_ids}}], len(alert_ids))
    uuids: list[str] = []
    for alert_id in alert_ids:
        assets = dig(alerts.get(alert_id), "assets") or []
        if not (own := [str(uuid) for asset in assets if (uuid := dig(asset, "agentUuid"))]):
            raise ToolError(f"The alert {alert_id[:100]} does not exist, or is on no host that has an agent.")
        uuids += own
    return uuids


async def _listing(api: Api, filters: Branch, most: int) -> tuple[int, dict[str, Json]]:
    """How many alerts match, and each by its id, unless they are more than `most`."""
    alerts: dict[str, Json] = {}
    variables: dict[str, Json] = {"filters": filters}
    while True:
        reply = await api.request("POST", ALERTS_PATH, json={"query": LOOK_UP, "variables": variables})
        page, seen = dig(reply.data, "data.alerts"), len(alerts)
        if type(total := dig(page, "totalCount")) is not int or total < 0:
            raise ToolError("The vendor's reply has no total.")
        if total > most:
            return total, {}
        nodes = (dig(edge, "node") for edge in dig(page, "edges") or [])
        alerts |= {str(node["id"]): node for node in nodes if dig(node, "id")}
        if not dig(page, "pageInfo.hasNextPage") or not seen < len(alerts) <= total:
            break
        variables = {"filters": filters, "after": dig(page, "pageInfo.endCursor")}
    if len(alerts) != total:
        raise ToolError(f"The vendor counts {total}, and lists {len(alerts)}.")
    return total, alerts
