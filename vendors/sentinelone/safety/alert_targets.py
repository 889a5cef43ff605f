"""The guard on GraphQL's bulk action, `alertTriggerActions`, by the same rules as on the REST ones."""

from watchword import Api, Json, Request, Tier, ToolError, dig

from .actions import BASE
from .documents import RootField, UnreadableError, as_list
from .graphql import TRIGGER, fields_of, harm_of
from .limits import distinct_ids, hold_to_limit, refusal, selects_everything, uncounted

COUNT = "query Count($filters: [FilterInput!]) { alerts(first: 1, filters: $filters) { totalCount } }"
SCOPE_FIELDS = {"accountid", "siteid", "groupid", "accountname", "sitename", "groupname"}
TRIGGER_ARGUMENTS = {"filter", "actions", "scope", "viewType"}
MAX_ALTERNATIVES = 100


async def check(api: Api, request: Request, _tier: Tier) -> Json:
    try:
        fields = fields_of(request)
    except UnreadableError as error:
        raise refusal(f"The GraphQL request cannot be read, so its targets are unknown: {error}.") from None
    # Other bulk mutations, such as those on findings, take the same kind of filter.
    bulk = [field for field in fields if field.name == TRIGGER or "filter" in field.arguments]
    # Aliases can repeat an action, so the limit is on the whole request.
    alternatives = [(field, branch) for field in bulk for branch in _alternatives(field)]
    if len(alternatives) > MAX_ALTERNATIVES:
        raise refusal(
            f"The request has more than {MAX_ALTERNATIVES} filters. List the ids in one `stringIn`."
        )
    if harmful := [(field, branch) for field, branch in alternatives if harm_of(field)]:
        count = sum([await _count(api, field, branch) for field, branch in harmful])
        hold_to_limit(api, count, "alerts or findings")
        return {"targets": count, "max_targets": api.settings["max_targets"]}
    if alternatives and api.dry_run:
        try:
            return {"targets": sum([await _count(api, field, branch) for field, branch in alternatives])}
        except ToolError:
            api.note("The alerts that the filter matches could not be counted.")
    return None


def _alternatives(field: RootField) -> list[list[Json]]:
    """The filter is an OR of ANDs, so a single alternative that says nothing selects everything."""
    selection: Json = field.arguments.get("filter")
    branches = [as_list(dig(branch, "and")) for branch in as_list(dig(selection, "or"))]
    if not branches or not all(any(map(_narrows, branch)) for branch in branches):
        raise selects_everything("alerts", "with a `stringIn` on the field `id`")
    if not all(_has_value(condition) for branch in branches for condition in branch):
        raise refusal("A condition has no value, so the vendor may ignore it and hit more alerts.")
    if selection.keys() != {"or"}:
        raise refusal("The filter must be `{or: [{and: [...]}]}` and nothing else.")
    if field.name == TRIGGER and (unknown := field.arguments.keys() - TRIGGER_ARGUMENTS):
        raise refusal(f"What `{min(unknown)}` does to the targets of {TRIGGER} is not known. Leave it out.")
    return branches


def _narrows(condition: Json) -> bool:
    if not isinstance(condition, dict) or condition.get("isNegated") not in (None, False):
        return False
    return str(condition.get("fieldId")).lower() not in SCOPE_FIELDS and _has_value(condition)


def _has_value(condition: Json) -> bool:
    tests = (
        [test for test in condition.values() if isinstance(test, dict)] if isinstance(condition, dict) else []
    )
    values = [
        one for test in tests for key in ("value", "values", "start", "end") for one in as_list(test.get(key))
    ]
    return bool(values) and all(one is not None and str(one).strip() for one in values)


def named_ids(request: Request) -> int | None:
    """How many alerts the request names, if it picks them by id alone."""
    fields = [field for field in fields_of(request) if field.name == TRIGGER]
    named = [_ids_in(branch) for field in fields for branch in _alternatives(field)]
    return len({str(one) for ids in named for one in ids}) if all(named) else None


def _ids_in(branch: list[Json]) -> list[Json]:
    """The ids, if the branch has no other condition."""
    tests = [key for condition in branch for key, value in condition.items() if isinstance(value, dict)]
    if tests not in (["stringEqual"], ["stringIn"]) or branch[0].get("fieldId") != "id":
        return []
    return as_list(dig(branch[0], "stringIn.values") or dig(branch[0], "stringEqual.value"))


async def _count(api: Api, field: RootField, branch: list[Json]) -> int:
    if ids := _ids_in(branch):
        return distinct_ids(ids, "id")
    if field.name != TRIGGER:
        raise uncounted("objects", f"Watchword has no listing for {field.name}.")
    try:
        body = {"query": COUNT, "variables": {"filters": branch}}
        reply = await api.request("POST", f"{BASE}/unifiedalerts/graphql", json=body)
    except ToolError as error:
        raise uncounted("alerts", error.message) from None
    total = dig(reply.data, "data.alerts.totalCount")
    if type(total) is not int or total < 0:
        raise uncounted("alerts", "The vendor's reply has no total.")
    return total
