"""Proposes paging rules from the names that a document gives its parameters and replies."""

import json
import re
from collections import Counter
from collections.abc import Sequence

from ...manifest.rules import path_matches
from ...values import Json
from ..lint.reply_rules import NOT_ROWS
from .fields import ROW, Described, Field
from .tiers import reading_verb

# Each is matched against a name in lower case without punctuation.
_CURSOR = (
    "(next|page|start|skip|continuation|pagination)?(cursor|token|marker)|after|startingafter|pageafter|next"
)
_OFFSET = "offset|skip|start|startat|startindex|pageoffset"
_PAGE = "page|pagenumber|pagenum|pageno|pageindex"
_PAGING = "page|paging|pagination|pageinfo|pagerequest|meta|options|requestdata"
_SIZE = "limit|perpage|pagesize|size|count|top|maxresults|pagelimit"
_NEXT_CURSOR = "(next|end|skip|continuation|nextpage)(cursor|token|marker)|after|cursor|next"
_NEXT_URL = "(odata)?next(page)?(url|uri|link|href)|next|nextpage"
_TOTAL = "odatacount|total(count|items|rows|records|results|size|elements|affecteditems)?"
_ROWS = "data|items|results|records|values?|resources|entries|rows|affecteditems"
_COUNTS_FROM = re.compile(
    r"\b(zero|one|0|1)[- ](?:based|indexed)|\bstart\w* (?:at|from|with) (zero|one|0|1)\b", re.IGNORECASE
)
_TIME = re.compile(r"\b(date|time|timestamp|epoch)\b", re.IGNORECASE)
_USUAL_ROWS = [".", "data", "items", "results"]


def guess_paging(operations: Sequence[Described]) -> list[Json]:
    """One rule for each set of operations that page alike."""
    rules: dict[str, Json] = {}
    # For replies that the document does not describe. A rule does nothing where it finds no list.
    usual = [path for path, _ in Counter(filter(None, map(rows_path, operations))).most_common(1)]
    usual += _USUAL_ROWS
    searches = [each for each in operations if each.method == "POST" and reading_verb(each)]
    # Searches come first, since a rule for `/things/{id}` would cover `/things/search` too.
    reads = (*searches, *(each for each in operations if each.method == "GET"))
    paged = [(each, how) for each in reads if (how := _how_it_pages(each))]
    templates = [each.path for each, _ in paged if "{" in each.path]
    covered = {
        each.path: sum(t != each.path and path_matches(t, each.path) for t in templates) for each, _ in paged
    }
    # The first rule that matches decides, so `/feed/audit` must stand before `/feed/{type}`.
    for each, how in sorted(paged, key=lambda pair: -covered[pair[0].path]):
        lists = _lists(each)
        how |= {"method": "POST"} if each.method == "POST" else {}
        rows = [lists[0].path] if lists else usual
        # A rule takes the first of its `rows` that fits, so a reply with several lists needs its own.
        key = json.dumps([how, None if len(lists) == 1 else rows, covered[each.path]])
        rules.setdefault(key, how | {"rows": [], "path": []})
        rule = rules[key]
        rule["rows"] = list(dict.fromkeys([*rule["rows"], *rows]))
        rule["path"].append(each.path)
    return list(rules.values())


def rows_path(operation: Described) -> str | None:
    return next((field.path for field in _lists(operation)), None)


def _named(pattern: str, name: str) -> bool:
    return re.fullmatch(pattern, re.sub("[^a-z]", "", name.lower())) is not None


def _outer(fields: list[Field]) -> list[Field]:
    """Those that a dotted path can reach."""
    return [
        field
        for field in fields
        if len(field.steps) <= 3 and not any(step == ROW or "." in step for step in field.steps)
    ]


def _lists(operation: Described) -> list[Field]:
    """The likeliest first."""
    lists = (field for field in _outer(operation.fields) if "array" in field.types)
    likely = (field for field in lists if not NOT_ROWS.search(field.path))
    of_objects = {
        field.steps[:-1] for field in operation.fields if field.name == ROW and "object" in field.types
    }
    noun = operation.path.rstrip("/").rpartition("/")[2].lower()

    def doubt(field: Field) -> tuple[bool, bool, bool, int]:
        is_named = _named(_ROWS, field.name) or field.name.lower() == noun
        return len(field.steps) > 2, not is_named, field.steps not in of_objects, len(field.steps)

    return sorted(likely, key=doubt)


def _total(operation: Described) -> str | None:
    """One beside the paging details, or with a fuller name, is less likely to count something else."""
    counts = (each for each in _reply_fields(operation) if "integer" in each.types or not each.types)

    def doubt(field: Field) -> tuple[bool, bool]:
        return not any(_named(_PAGING, step) for step in field.steps[:-1]), field.name.lower() == "total"

    best = min((each for each in counts if _named(_TOTAL, each.name)), key=doubt, default=None)
    return best.path if best else None


def _reply_fields(operation: Described) -> list[Field]:
    dotted = [each for each in operation.fields if len(each.steps) == 1 and "." in each.name]
    return _outer(operation.fields) + dotted


def _from_and_size(operation: Described) -> Json:
    """On its own, `from` is more often a time than an offset."""
    counts = {each.path for each in operation.body if "integer" in each.types}
    return {"in": "body", "name": "from"} if counts >= {"from", "size"} else None


def _how_it_pages(operation: Described) -> Json:
    query = [each for each in operation.operation.parameters if each.location == "query"]

    def parameter(pattern: str, *, numeric: bool = False) -> Json:
        for each in query:
            form = each.schema.get("format") if isinstance(each.schema, dict) else ""
            said = each.description if each.name.lower() == "start" else ""
            dated = numeric and _TIME.search(f"{form} {said}")
            if _named(pattern, each.name) and not dated:
                return {"name": each.name}
        for member in _outer(operation.body):
            kinds = {"integer", "number"} if numeric else {"integer", "number", "string"}
            # Deeper in a body, `size` or `after` is as likely to be a filter.
            placed = len(member.steps) == 1 or any(_named(_PAGING, step) for step in member.steps[:-1])
            placed |= _named("cursor", member.name)
            if placed and _named(pattern, member.name) and kinds.intersection(member.types):
                return {"in": "body", "name": member.path}
        return None

    def field(pattern: str, kind: str) -> str | None:
        fitting = (each for each in _reply_fields(operation) if kind in each.types or not each.types)
        # HAL puts a link in `next.href`.
        named = ((each, "".join(each.steps[-2:]) if each.name == "href" else each.name) for each in fitting)
        return next((each.path for each, name in named if _named(pattern, name)), None)

    def header(pattern: str) -> str | None:
        return next((name for name in operation.headers if _named(pattern, name)), None)

    def first(place: Json, usual: int) -> int:
        """The number that counting starts from, as far as the document tells."""
        stated = [(each.schema, each.description) for each in query if each.name == place["name"]]
        stated += [(each.keywords, "") for each in operation.body if each.path == place["name"]]
        schema = stated[0][0] if isinstance(stated[0][0], dict) else {}
        if (start := schema.get("default", schema.get("minimum"))) in (0, 1):
            return int(start)
        said = _COUNTS_FROM.search(f"{stated[0][1]} {schema.get('description')}")
        return int((said[1] or said[2]).lower() in ("1", "one")) if said else usual

    size = parameter(_SIZE)
    offset = parameter(_OFFSET, numeric=True) or _from_and_size(operation)
    if (
        (cursor := parameter(_CURSOR))
        and (following := field(_NEXT_CURSOR, "string") or field(_NEXT_CURSOR, "integer"))
        and (not field(_NEXT_URL, "string") or _named(".*(cursor|token|marker|after)", following))
    ):
        how = {"type": "cursor", "param": cursor, "next": following}
    elif following := field(_NEXT_URL, "string"):
        how = {"type": "next_url", "next": following}
    elif header("link"):
        how = {"type": "link_header"}
    elif offset and not (offset["name"].lower() == "start" and parameter(_PAGE)):
        # SCIM counts from 1.
        from_one = first(offset, usual=int(offset["name"] == "startIndex"))
        how = {"type": "offset", "param": offset} | ({"first": 1} if from_one else {})
    elif page := parameter(_PAGE):
        how = {"type": "page", "param": page, "first": first(page, usual=1)}
    elif size or cursor:
        # With `size`, a page that the vendor cut short would pass for the whole list.
        how, size = {"type": "unpaged"}, None
    else:
        return None
    extras = {"size": size, "total": _total(operation), "total_header": header(f"x?({_TOTAL})")}
    return how | {key: value for key, value in extras.items() if value}
