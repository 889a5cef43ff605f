"""Proposes paging rules from a document's parameters and replies. In doubt it proposes none."""

import json
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from ...manifest.rules import listed
from ...manifest.types import PagingRule, Place
from ..openapi.document import Node
from ..rule_index import PathIndex, takes_precedence
from .fields import ANY_KEY, NOT_ROWS, ROW, Described, Field
from .tiers import reading_verb
from .wording import Wording

# Each is matched against a name in lower case without punctuation.
_CURSOR = (
    "(next|page|nextpage|start|skip|continuation|pagination|scroll)?(cursor|token|marker)|(starting|page)?after"
    "|next|continue|continuation|bookmark|scrollid"
)
_OFFSET = "offset|skip|start|startat|startindex|pageoffset|firstresult"
_PAGE = "page|pagenumber|pagenum|pageno|pageindex|currentpage"
_PAGING = "page|paging|pagination|pageinfo|pagerequest|meta|metadata|options|requestdata"
_SIZE = "limit|perpage|pagesize|size|count|top|max|maxresults|maxitems|pagelimit|itemsperpage|take"
_NEXT_CURSOR = (
    "(next|end|skip|scroll|continuation|nextpage|page)(cursor|token|marker)|after|cursor|continue|continuation"
    "|bookmark|scrollid"
)
_NEXT_URL = "(odata)?next(page)?(url|uri|link|href)"
_NEXT = "next|nextpage"
_TOTAL = "odatacount|total(count|items|rows|records|results|size|elements|entries|affecteditems)?"
_ROWS = "data|items|results|records|values?|resources|entries|rows|content|hits|affecteditems"
_COUNTS_FROM = re.compile(
    r"\b(zero|one|0|1)[- ](?:based|indexed)"
    r"|\b(?:(?:start|begin)\w* (?:at|from|with)|first page is|defaults? (?:is|to)|default:) (zero|one|0|1)\b",
    re.IGNORECASE,
)
_TIME = re.compile(r"\b(date|time|timestamp|epoch)\b", re.IGNORECASE)
_SAYS_URL = re.compile(r"\b(ur[il]|link)\b|https?://|^/", re.IGNORECASE)
_SAYS_ID = re.compile(r"\b(u?id|cursor|token|key)\b", re.IGNORECASE)
_SAYS_CURSOR = re.compile(r"\b(cursor|token|opaque|marker|from the previous)\b", re.IGNORECASE)
_USUAL_ROWS = [".", "data", "items", "results"]


@dataclass(frozen=True)
class PagingProposal:
    rules: list[PagingRule]
    doubtful: list[PagingRule]
    """Numbered pages, where the document does not say whether the first is 0 or 1."""


@dataclass(frozen=True)
class _Input:
    """A query parameter, or a field of the body."""

    place: Place
    name: str
    types: Sequence[str]
    keywords: Node
    description: str

    @property
    def may_count(self) -> bool:
        said = self.description if self.name.lower() in ("start", "from") else ""
        return not _TIME.search(f"{self.keywords.get('format')} {said}")

    @property
    def first(self) -> int | None:
        """The number that counting starts from, as far as the document tells."""
        if (stated := self.keywords.get("default")) in (0, 1, "0", "1"):
            return int(stated)
        if said := _COUNTS_FROM.search(f"{self.description} {self.keywords.get('description')}"):
            return int((said[1] or said[2]).lower() in ("1", "one"))
        return int(least) if (least := self.keywords.get("minimum")) in (0, 1) else None


def propose_paging(operations: Sequence[Described]) -> PagingProposal:
    """One rule for each set of operations that page alike."""
    searches = [e for e in operations if reading_verb(e, Wording.of(e.operation, e.path))]
    reads = [_Read(each) for each in (*searches, *(each for each in operations if each.method == "GET"))]
    # For replies that the document does not describe. A rule does nothing where it finds no list.
    found = Counter(read.lists[0].path for read in reads if read.lists)
    usual_rows = [*(path for path, _ in found.most_common(1)), *_USUAL_ROWS]
    # One API numbers all its pages alike, and may say so only once.
    firsts = {page.first for read in reads if (page := read.input(_PAGE))} - {None}
    usual_first = firsts.pop() if len(firsts) == 1 else None
    paged = [(read, rule) for read in reads if (rule := read.rule(usual_first))]
    templates = PathIndex((read.path, read.path) for read, _ in paged if "{" in read.path)
    groups: dict[tuple[int, bool, str], PagingRule] = {}
    for read, rule in paged:
        rows = [read.lists[0].path] if read.lists else usual_rows
        # The first rule that matches decides, so `/feed/audit` must stand before `/feed/{type}`.
        depth = sum(takes_precedence(read.path, other) for other in templates.near(read.path))
        # A rule takes the first of its `rows` that fits, so a reply with several lists needs its own.
        key = (-depth, "method" not in rule, json.dumps([rule, None if len(read.lists) == 1 else rows]))
        group = groups.setdefault(key, rule | {"rows": [], "path": []})
        group["rows"] = list(dict.fromkeys([*listed(group["rows"]), *rows]))
        listed(group["path"]).append(read.path)
    rules = [groups[key] for key in sorted(groups, key=lambda key: key[:2])]
    doubtful = [rule for rule in rules if rule["type"] == "page" and "first" not in rule]
    return PagingProposal([rule for rule in rules if rule["type"] != "page" or "first" in rule], doubtful)


def rows_path(operation: Described) -> str | None:
    return next((field.path for field in _Read(operation).lists), None)


def _named(pattern: str, name: str) -> bool:
    return re.fullmatch(pattern, re.sub("[^a-z]", "", name.lower())) is not None


def _outer(fields: list[Field]) -> list[Field]:
    """Those that a dotted path can reach."""
    return [
        field
        for field in fields
        if len(field.steps) <= 3 and not any(step in (ROW, ANY_KEY) or "." in step for step in field.steps)
    ]


class _Read:
    """An operation that may list something."""

    def __init__(self, described: Described) -> None:
        self._described, self.path = described, described.path
        fields = described.fields
        self._reply = _outer(fields) + [f for f in fields if len(f.steps) == 1 and "." in f.name]
        self.lists = self._lists()
        self._inputs = [
            _Input({"name": each.name}, each.name, *described.reader.keywords(each.schema), each.description)
            for each in described.operation.parameters
            if each.location == "query"
        ] + [
            _Input({"in": "body", "name": field.path}, field.name, field.types, field.keywords, "")
            for field in _outer(described.body)
            if {"integer", "number", "string"}.intersection(field.types)
            # Deeper in a body, `size` or `after` is as likely to be a filter.
            if len(field.steps) == 1
            or _named("cursor", field.name)
            or any(_named(_PAGING, step) for step in field.steps[:-1])
        ]

    def input(self, pattern: str) -> _Input | None:
        return next((each for each in self._inputs if _named(pattern, each.name) and each.may_count), None)

    def rule(self, usual_first_page: int | None) -> PagingRule | None:
        if self._described.has_described_reply and not self.lists:
            return None
        if not (rule := self._by_reply() or self._by_counting(usual_first_page)):
            return None
        if size := self.input(_SIZE) or (self.input("first") if rule["type"] == "cursor" else None):
            rule["size"] = size.place
        if total := self._total():
            rule["total"] = total
        if header := self._header(f"x?({_TOTAL})"):
            rule["total_header"] = header
        return rule | {"method": "POST"} if self._described.method == "POST" else rule

    def _by_reply(self) -> PagingRule | None:
        """Where the reply itself says how to go on."""
        cursor, bare = self.input(_CURSOR) or next(filter(_is_cursor, self._inputs), None), self._field(_NEXT)
        # A bare `cursor` or `after` may only echo the request, so a field that says "next" wins.
        following = (
            self._field("next(page)?(cursor|token|marker)|endcursor") or bare or self._field(_NEXT_CURSOR)
        )
        if following and not cursor and following is not bare:
            cursor = self.input(re.sub("[^a-z]|^next", "", following.name.lower()) + "|from|start|offset")
        if cursor and not following and _is_cursor(cursor):
            following = self._field(re.sub("[^a-z]", "", cursor.name.lower()))
        if cursor and following and not _is_url(following):
            return {"type": "cursor", "param": cursor.place, "next": following.path}
        # With no parameter that could take it, text under `next` can only be a link.
        is_link = bare and (_is_url(bare) or (bare.may_be_text and not self._inputs))
        if link := self._field(_NEXT_URL) or (bare if is_link else None):
            return {"type": "next_url", "next": link.path}
        if self._header("link"):
            return {"type": "link_header"}
        if cursor and (
            header := self._header("x?(next)?(page)?(cursor|marker)|x?(next(page)?|continuation)token")
        ):
            return {"type": "cursor", "param": cursor.place, "next_header": header}
        # Beside a `page` parameter, such a header holds a number.
        if not self.input(_PAGE) and (header := self._header(f"x?({_NEXT_URL}|nextpage)")):
            return {"type": "next_url", "next_header": header}
        # The reply gives the next page's number, or the row to start from.
        start = self.input(_PAGE) if bare and _named("nextpage", bare.name) else self.input("from")
        if bare and start and (not bare.may_be_text or _SAYS_ID.search(start.description)):
            return {"type": "cursor", "param": start.place, "next": bare.path}
        return None

    def _by_counting(self, usual_first_page: int | None) -> PagingRule | None:
        offset, page = self.input(_OFFSET), self.input(_PAGE)
        # On its own, `first` is more often a page size, and `from` a time or an id.
        if not offset and self.input("max") and not self.input(_CURSOR):
            offset = self.input("first")
        if self.input("size") and (start := self.input("from")) and "integer" in start.types:
            offset = start
        if offset and not self._may_be_cursor(offset) and not (page and offset.name.lower() == "start"):
            # SCIM counts from 1.
            from_one = offset.first == 1 or (offset.first is None and offset.name == "startIndex")
            rule: PagingRule = {"type": "offset", "param": offset.place}
            return rule | {"first": 1} if from_one else rule
        if page and not self._may_be_cursor(page):
            stated = (page.first, usual_first_page, self._first_page_by_convention(page))
            first = next((number for number in stated if number is not None), None)
            rule = {"type": "page", "param": page.place}
            return rule if first is None else rule | {"first": first}
        return None

    def _may_be_cursor(self, parameter: _Input) -> bool:
        echoed = any(f.name == parameter.name and "string" in f.types for f in self._reply)
        return _is_cursor(parameter) or (echoed and "string" in parameter.types)

    def _first_page_by_convention(self, page: _Input) -> int | None:
        """Pages count from 1, except in the frameworks that pair `page` with `size`, or call it an index."""
        if any(field.name == "totalElements" for field in self._reply):
            return 0
        return None if self.input("size") or _named("pageindex", page.name) else 1

    def _field(self, pattern: str) -> Field | None:
        for field in self._reply:
            # HAL puts a link in `next.href`.
            name = "".join(field.steps[-2:]) if field.name == "href" else field.name
            if _named(pattern, name) and (field.may_be_text or {"integer", "number"} & {*field.types}):
                return field
        return None

    def _header(self, pattern: str) -> str | None:
        return next(
            (name for name in self._described.operation.responses.headers if _named(pattern, name)), None
        )

    def _lists(self) -> list[Field]:
        """The likeliest first."""
        fields = self._described.fields
        of_objects = {field.steps[:-1] for field in fields if field.name == ROW and "object" in field.types}
        noun = self.path.rstrip("/").rpartition("/")[2].lower()

        def is_named(field: Field) -> bool:
            return _named(_ROWS, field.name) or field.name.lower() == noun

        def doubt(field: Field) -> tuple[bool, bool, bool, int]:
            return len(field.steps) > 2, not is_named(field), field.steps not in of_objects, len(field.steps)

        # A list inside something that has an id of its own is a part of that thing, and not its rows.
        records = {field.steps[:-1] for field in fields if _named("id|uuid", field.name)}

        def may_be_rows(field: Field) -> bool:
            is_part = any(field.steps[:depth] in records for depth in range(len(field.steps)))
            return not NOT_ROWS.search(field.path) and (is_named(field) or not is_part)

        return sorted((f for f in _outer(fields) if "array" in f.types and may_be_rows(f)), key=doubt)

    def _total(self) -> str | None:
        """One beside the paging details, or with a fuller name, is less likely to count something else."""
        counts = (each for each in self._reply if "integer" in each.types or not each.types)

        def doubt(field: Field) -> tuple[bool, bool]:
            return not any(_named(_PAGING, step) for step in field.steps[:-1]), field.name.lower() == "total"

        best = min((each for each in counts if _named(_TOTAL, each.name)), key=doubt, default=None)
        return best.path if best else None


def _is_url(field: Field) -> bool:
    if not field.may_be_text or _named(".*(cursor|token|marker)", field.name):
        return False
    description = field.keywords.get("description", "")
    shown = (field.keywords.get("format", ""), *map(str, field.keywords.get("examples", ())))
    return (
        any(_named("links?", step) for step in field.steps[:-1])
        or any(map(_SAYS_URL.search, shown))
        or bool(_SAYS_URL.search(description) and not _SAYS_ID.search(description))
    )


def _is_cursor(parameter: _Input) -> bool:
    """Some APIs call an opaque cursor `offset` or `page`."""
    is_text = not {"integer", "number"}.intersection(parameter.types)
    # A token for the changes since last time is always there, so its pages would never end.
    return (
        is_text
        and not _named("(sync|delta).*", parameter.name)
        and _SAYS_CURSOR.search(parameter.description) is not None
    )
