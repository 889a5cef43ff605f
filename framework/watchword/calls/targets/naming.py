"""How a request names its objects: by ids, or by a filter. Refuses one that names more than it seems to."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from fnmatch import fnmatchcase
from urllib.parse import unquote

from ...errors import ToolError
from ...manifest.rules import listed, path_values
from ...manifest.types import TargetRule
from ...upstream.messages import Request
from ...values import UNSET, Json, planted


@dataclass(frozen=True)
class Naming:
    ids: list[str] = field(default_factory=list)
    conditions: dict[str, Json] = field(default_factory=dict)
    """The rest of the filter, apart from its scope."""
    scope: dict[str, Json] = field(default_factory=dict)


def refusal(reason: str, data: Json = None) -> ToolError:
    return ToolError(f"{reason} Nothing was changed.", "permission_denied", data=data)


def read_naming(rule: TargetRule, request: Request) -> Naming | None:
    """None if the rule's filter is optional, and the request has none."""
    places, filter_place = listed(rule.get("ids")), rule.get("filter", "")
    if request.content is not None and any(place.startswith("body") for place in (*places, filter_place)):
        raise refusal("The body is not JSON, so what it acts on cannot be read.")
    if rule.get("optional") and not _values_at(rule, request, filter_place):
        return None
    ids = list(dict.fromkeys(id_ for place in places for id_ in _ids_at(rule, request, place)))
    if filter_place:
        return _read_filter(rule, request, ids)
    if places and not ids:
        raise refusal(f"`{_key(places[0])}` is empty, which could mean everything. Name the ids there.")
    return Naming(ids)


def by_ids(rule: TargetRule, request: Request, naming: Naming, ids: Sequence[str]) -> Request:
    """The same request with these ids, and its scope, in place of its filter."""
    place = listed(rule["ids"])[0]
    if rule["filter"] == "query":
        scope = [(name, value) for name, value in request.query if name in naming.scope]
        return replace(request, query=(*scope, (_key(place), ",".join(ids))))
    scope_in_body = {key: value for key, value in _filter_of(rule, request).items() if key in naming.scope}
    body = planted(request.json, rule["filter"].removeprefix("body"), scope_in_body)
    return replace(request, json=planted(body, place.removeprefix("body"), list(ids)))


def _read_filter(rule: TargetRule, request: Request, ids: list[str]) -> Naming:
    scopes = {name.casefold() for name in rule.get("scopes", ())}
    given, places = _filter_of(rule, request), listed(rule.get("ids"))
    if rule["filter"] != "query":
        in_url = _query_of(request)
        if any(name.casefold() not in scopes or name in given for name in in_url):
            raise refusal("Give the filter in the body alone, with no conditions in the URL.")
        given = given | in_url
    id_keys = {_key(place) for place in places}
    blank = {key for key, value in given.items() if _is_blank(value)}
    given = {key: value for key, value in given.items() if key not in id_keys and key not in blank}
    scope = {key: value for key, value in given.items() if key.casefold() in scopes}
    conditions = {key: value for key, value in given.items() if key not in scope}
    if not (ids or _narrows(rule, list(conditions))):
        advice = f"Name the ids in `{_key(places[0])}`, or add" if places else "Add"
        raise refusal(
            "The filter is empty, or only gives a scope or what to leave out, so it would hit everything"
            f" there. {advice} a condition."
        )
    if blank and not ids:
        raise refusal(
            f"`{min(blank)}` is empty, so the vendor would ignore it and act on more."
            " Give it a value, or leave it out."
        )
    for key, value in given.items():
        if isinstance(value, list) and any(map(_is_blank, value)):
            raise refusal(f"`{key}` has an empty entry, which could match everything.")
    return Naming(ids, conditions, scope)


def _narrows(rule: TargetRule, keys: Sequence[str]) -> bool:
    return any(not any(fnmatchcase(key, glob) for glob in rule.get("negations", ())) for key in keys)


def _filter_of(rule: TargetRule, request: Request) -> dict[str, Json]:
    if rule["filter"] == "query":
        return _query_of(request)
    given: Json = next(iter(_values_at(rule, request, rule["filter"])), {})
    if not isinstance(given, dict):
        raise refusal(f"`{_key(rule['filter'])}` must be an object.")
    return given


def _query_of(request: Request) -> dict[str, Json]:
    if len(dict(request.query)) < len(request.query):
        raise refusal("Give each parameter once, with its values joined by commas.")
    return {name: value.split(",") for name, value in request.query}


def _ids_at(rule: TargetRule, request: Request, place: str) -> Iterator[str]:
    for value in _values_at(rule, request, place):
        for id_ in [] if value == "" else listed(value):
            # A vendor may split one entry at its commas or spaces, and act on more than was judged.
            is_one = type(id_) in (str, int) and str(id_).isprintable() and str(id_).split() == [str(id_)]
            if not place.startswith("path.") and (not is_one or "," in str(id_)):
                raise refusal(f"`{_key(place)}` must have one id in each entry.")
            yield str(id_)


def _values_at(rule: TargetRule, request: Request, place: str) -> list[Json]:
    part, _, rest = place.partition(".")
    if part == "path":
        return [unquote(value) for name, value in path_values(rule, request.path).items() if name == rest]
    if part == "query":
        _refuse_other_spellings([name for name, _ in request.query], rest)
        return [value.split(",") for name, value in request.query if rest in (name, "") and value]
    return [] if request.json is UNSET else list(members_at(request.json, rest))


def members_at(node: Json, path: str, *, is_required: bool = False) -> Iterator[Json]:
    """The values at a dotted path, in which `*` is every member. Each member must have what follows."""
    step, _, rest = path.partition(".")
    if node is None:
        if is_required:
            raise refusal("An entry has no id, so what it acts on is not known.")
    elif not step:
        yield node
    elif step == "*" and isinstance(node, dict | list):
        for member in node.values() if isinstance(node, dict) else node:
            yield from members_at(member, rest, is_required=True)
    elif isinstance(node, dict):
        _refuse_other_spellings(list(node), step)
        yield from members_at(node.get(step), rest, is_required=is_required)
    else:
        raise refusal(f"What holds `{step}` must be an object.")


def _refuse_other_spellings(keys: Sequence[str], wanted: str) -> None:
    """Many servers read `Filter` as `filter`, and would obey the one that was not judged."""
    for key in keys:
        if key != wanted and key.strip().removesuffix("[]").casefold() == wanted.casefold():
            raise refusal(f"Write `{key[:100]}` as `{wanted}`.")


def _is_blank(value: Json) -> bool:
    if isinstance(value, dict | list):
        return all(map(_is_blank, value.values() if isinstance(value, dict) else value))
    return value is None or (isinstance(value, str) and not value.replace(",", "").strip())


def _key(place: str) -> str:
    return place.rpartition(".")[2]
