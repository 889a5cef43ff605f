"""The guard on bulk actions. It refuses a filter that selects everything, and one with too many targets."""

import re
from dataclasses import replace

from watchword import Api, Json, Reply, Request, Tier, ToolError, dig

from .actions import BASE, Filtered, Listed, action_of
from .limits import distinct_ids, hold_to_limit, refusal, selects_everything, uncounted

WIDER_SCOPES = {"accountids", "siteids", "tenant"}
SCOPES = {
    *WIDER_SCOPES,
    *("groupids", "accountid", "siteid", "filteredsiteids", "filteredgroupids"),
    *("scope", "scopes", "scopeid", "scopelevel", "includechildren", "includeparents", "onlyparents"),
}
# These shape a reply and select nothing. In the count they could hide the total.
PRESENTATION = {
    *("limit", "skip", "cursor", "sortby", "sortorder"),
    *("countonly", "skipcount", "countsfor", "disablepagination", "islegacy"),
}
MAX_NAMED = 100
MAX_PAGE = 1000
_SCOPE_IDS = ("accountids", "siteids", "groupids")  # widest first
_LABELS = {
    "/agents": ("computerName",),
    "/threats": ("threatInfo.threatName", "agentRealtimeInfo.agentComputerName"),
}
_NEGATED = re.compile(r"(Nin|__nin|__nexists|Excluded)$|^exclude")
_PLAIN_PATH = re.compile(r"(/[A-Za-z0-9_~-]+(\.[A-Za-z0-9_~-]+)*)+/?")


async def check(api: Api, request: Request, tier: Tier) -> Request | dict[str, Json] | None:
    if request.has_body and not _PLAIN_PATH.fullmatch(request.path):
        raise refusal("The path has escapes or punctuation. Write it like /agents/actions/disconnect.")
    if request.method == "GET":
        return None
    destructive = tier == "destructive"
    has_filter = isinstance(request.json, dict) and "filter" in request.json
    action = action_of(request.method, request.path, destructive_with_filter=destructive and has_filter)
    if action is None:
        _refuse_blank_scope(request)
        return None
    if isinstance(action, Listed):
        return _findings(api, _count_listed(request, action), action.noun, limited=destructive)
    limited = destructive or action.reaches_hosts
    conditions = _conditions(request, action, destructive)
    if (count := await _count_filtered(api, request, action, conditions, limited)) is None:
        return None
    findings = _findings(api, count, action.noun, limited=limited)
    if action.needs_ids and not conditions.keys() & {"ids", "groupIds", "filterId"}:
        return await _by_ids(api, request, action, conditions, count)
    if api.dry_run and action.listing in _LABELS:
        findings |= await _names(api, request, action, conditions, count)
    return findings


def _findings(api: Api, count: int, noun: str, *, limited: bool) -> dict[str, Json]:
    if not limited:
        return {"targets": count}
    hold_to_limit(api, count, noun)
    return {"targets": count, "max_targets": api.settings["max_targets"]}


def _refuse_blank_scope(request: Request) -> None:
    """The vendor ignores an empty `siteIds`, so a rule meant for one site would cover them all."""
    scope = dig(request.json, "filter")
    if not isinstance(scope, dict):
        return
    given = {key: value for key, value in scope.items() if key.lower() in _SCOPE_IDS and value is not None}
    blank = [key for key, value in given.items() if _blank(value)]
    narrowest = max(given, key=lambda key: _SCOPE_IDS.index(key.lower()), default=None)
    if narrowest in blank:
        raise refusal(f"`{narrowest}` is empty, which widens the scope. Give its ids, or leave it out.")


async def _by_ids(api: Api, request: Request, action: Filtered, conditions: Json, count: int) -> Request:
    """The same action, on the ids that its filter matches."""
    if not count:
        raise ToolError(f"The filter matches no {action.noun}. Nothing was changed.")
    reply = await _ask_listing(api, request, action, conditions, limit=str(min(count, MAX_PAGE)))
    ids = [dig(row, "id") for row in reply.rows]
    if len(ids) != count or (reply.page and reply.page.next):
        raise uncounted(action.noun, f"The vendor counted {count}, and its list does not agree.")
    return replace(request, json={**request.json, "filter": {"ids": ids}})


async def _names(api: Api, request: Request, action: Filtered, conditions: Json, count: int) -> Json:
    """The targets' names, for the person who approves the action."""
    try:
        reply = await _ask_listing(api, request, action, conditions, limit=str(MAX_NAMED))
    except ToolError:
        api.note(f"The names of the {action.noun} could not be read.")
        return {}
    paths = _LABELS[str(action.listing)]
    names = [" on ".join(str(dig(row, path)) for path in paths) for row in reply.rows]
    if reply.page and reply.page.next:
        api.note(f"target_names holds only the first {len(names)}.")
    elif len(names) < count:
        api.note(f"Found {len(names)} of the {count} given. Take each `id` from the list of {action.noun}.")
    return {"target_names": names}


def _count_listed(request: Request, action: Listed) -> int:
    others = [name for name, _ in request.query if name.lower() not in SCOPES]
    if others or any(dig(request.json, key) for key in ("id__nin", "filter")):
        raise refusal(f"Name the {action.noun} in `{action.field}` alone, with no other filter.")
    listed = dig(request.json, action.field)
    count = 0
    # A unified action groups its ids by surface.
    for entries in listed.values() if isinstance(listed, dict) else [listed or []]:
        described = isinstance(entries, list) and all(isinstance(entry, dict) for entry in entries)
        count += len(entries) if described else distinct_ids(entries, action.field)
    if not count:
        raise refusal(f"`{action.field}` is empty, which could mean all {action.noun}. Name them there.")
    return count


async def _count_filtered(
    api: Api, request: Request, action: Filtered, conditions: dict[str, Json], limited: bool
) -> int | None:
    if action.id_key in conditions:
        named = distinct_ids(conditions[action.id_key], action.id_key)
        # Beside other conditions, the vendor does not promise that the ids bound the action.
        if all(key == action.id_key or key.lower() in WIDER_SCOPES for key in conditions):
            return named
        if limited:
            hold_to_limit(api, named, action.noun)
    if not (limited or api.dry_run):
        return None
    try:
        return await _ask_for_count(api, request, action, conditions)
    except ToolError as error:
        if limited:
            raise uncounted(action.noun, error.message) from None
        api.note(f"The {action.noun} that the filter matches could not be counted.")
        return None


def _conditions(request: Request, action: Filtered, destructive: bool) -> dict[str, Json]:
    """The filter's conditions that hold a value. A filter that selects more than it seems to is refused."""
    if action.place == "query":
        given: Json = {name: value.split(",") for name, value in request.query}
        if len({name for name, _ in request.query}) < len(request.query):
            raise refusal("Give each parameter once, with its values joined by commas.")
        if in_body := _in_body(request, action.id_key):
            given[action.id_key] = [*given.get(action.id_key, []), *in_body]
    elif any(destructive or name.lower() not in WIDER_SCOPES for name, _ in request.query):
        # Some writes take their scope in the URL. No destructive action does, so its count would miss it.
        raise refusal("Give the filter in the body alone, with no parameters in the URL.")
    else:
        given = request.json if action.place == "body" else dig(request.json, "filter")
    if not isinstance(given, dict | None):
        raise refusal("`filter` must be an object.")
    given = {key: value for key, value in (given or {}).items() if key.lower() not in PRESENTATION}
    conditions = {key: value for key, value in given.items() if not _blank(value)}
    if not any(_narrows(key, action) for key in conditions):
        raise selects_everything(action.noun, f"in `{action.id_key}`")
    if action.id_key not in conditions and (blank := given.keys() - conditions.keys()):
        raise refusal(
            f"`{min(blank)}` is empty, so the vendor would ignore it and hit more {action.noun}."
            " Give it a value, or leave it out."
        )
    for key, value in conditions.items():
        if isinstance(value, list) and any(map(_blank, value)):
            raise refusal(f"`{key}` has an empty entry, which could match all {action.noun}.")
    return conditions


def _in_body(request: Request, key: str) -> list[Json]:
    value = dig(request.json, key) or []
    return value if isinstance(value, list) else [value]


def _blank(value: Json) -> bool:
    if isinstance(value, dict):
        return all(map(_blank, value.values()))
    if isinstance(value, list):
        return all(map(_blank, value))
    return value is None or (isinstance(value, str) and not value.replace(",", "").strip())


def _narrows(key: str, action: Filtered) -> bool:
    if key == action.id_key or (key == "groupIds" and action.groups_are_targets):
        return True
    return key.strip().lower() not in SCOPES and not _NEGATED.search(key)


async def _ask_for_count(api: Api, request: Request, action: Filtered, conditions: dict[str, Json]) -> int:
    reply = await _ask_listing(api, request, action, conditions, countOnly="true")
    total = dig(reply.data, "pagination.totalItems")
    if type(total) is not int or total < 0:
        raise ToolError("The vendor's reply has no total.", "api_error")
    return total


async def _ask_listing(api: Api, request: Request, action: Filtered, conditions: Json, **shape: str) -> Reply:
    path = BASE + action.listing if action.listing else request.path
    scope = {name: value for name, value in request.query if name.lower() in WIDER_SCOPES}
    query = scope | {key: _as_parameter(key, value) for key, value in conditions.items()} | shape
    if action.listing == "/agents":
        query.pop("tenant", None)  # The listing has no such parameter: it spans all scopes anyway.
    return await api.request("GET", path, api=request.api, query=query)


def _as_parameter(key: str, value: Json) -> str:
    """A condition as the listing takes it, provided that it means the same there."""
    entries = value if isinstance(value, list) else [value]
    if any(isinstance(entry, dict | list) or (entries is value and "," in str(entry)) for entry in entries):
        raise ToolError(f"`{key}` holds a comma or a structure, which the listing would read differently.")
    return ",".join(str(entry).lower() if isinstance(entry, bool) else str(entry) for entry in entries)
