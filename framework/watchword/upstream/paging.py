"""Works out, from the manifest's rule, where a reply stands in its list and how the list goes on."""

import re
import zlib
from collections.abc import Callable
from dataclasses import dataclass, replace
from urllib.parse import parse_qsl, urlencode, urljoin, urlsplit

from ..errors import ToolError
from ..manifest.rules import listed, matches
from ..manifest.types import PagingRule, Place
from ..values import Json, compact, dig, planted
from .masking.names import plain
from .messages import Page, Reply, Request
from .replies.one_page import (
    PAGE_SIZE,
    as_count,
    flags_more,
    is_counted_whole,
    is_part,
    longest_list,
    page_without_rule,
)

# httpx's own parser loses a link that holds a semicolon, which would end a list without a word.
_LINK = re.compile(r"<([^<>]*)>([^<]*)")
_RELATION = re.compile(r"""\brel\s*=\s*("[^"]*"|[^\s;,]*)""", re.IGNORECASE)
_COUNT_ONLY = re.compile("countonly|onlycount|totalonly")


class _BrokenLink(Exception):
    pass


@dataclass(frozen=True)
class _Position:
    rule: PagingRule
    reply: Reply
    rows: list[Json]
    total: int | None
    seen: int
    base_url: str

    @property
    def request(self) -> Request:
        return self.reply.request


def paging_rule(rules: PagingRule | list[PagingRule] | None, request: Request) -> PagingRule | None:
    return next((rule for rule in listed(rules) if _applies(rule, request)), None)


def read_page(
    rules: PagingRule | list[PagingRule] | None, reply: Reply, before: Page | None, base_url: str
) -> Page | None:
    """None if the reply is no list. Raises `ToolError` if it cannot be the page that was asked for."""
    origin = reply.origin or reply.request
    rule = paging_rule(rules, origin)
    if rule is None and reply.request.method == "GET" and (before or "next" in _links(reply)):
        # The Link header is the standard, and documents rarely declare it.
        rule = {"type": "link_header", "rows": longest_list(reply.data)[0], "total_header": "X-Total-Count"}
    if rule is None:
        return page_without_rule(reply, has_next_link="next" in _links(reply))
    if rule["type"] == "none":
        return None
    total = as_count(
        _field(reply, rule["total"]) if "total" in rule else _header(reply, rule.get("total_header"))
    )
    total = before.total if before and total is None else total
    paths = listed(rule.get("rows", "."))
    rows_path = next((path for path in paths if isinstance(dig(reply.data, path), list)), None)
    if rows_path is None and not _next_value(rule, reply):
        if before and reply.status_code != 204:
            return Page([], paths[0], shortfall="This page holds no list, so rows may be missing.")
        if not before and (not total or any(dig(reply.data, path) for path in paths)):
            return page_without_rule(reply, has_next_link=False) if is_part(reply) else None
    rows = dig(reply.data, rows_path) if rows_path else []
    if not rows and _asks_only_for_count(origin):
        return Page([], rows_path or paths[0], total, seen=total or 0)
    seen = len(rows) + (before.seen if before else _skipped(rule, reply, len(rows)))
    position = _Position(rule, reply, rows, total, seen, base_url)
    following, shortfall = _way_on(position, origin)
    # A vendor that ignores the number of a page gives the same rows under each.
    mark = zlib.crc32(compact(rows)) if rule["type"] in ("offset", "page") and rows else 0
    if mark and before and mark == before.mark:
        raise _wrong_page(reply, "The vendor sent the page before once more, so the rest cannot be read.")
    if shortfall and total and not (rows or following or before or _asks_for_no_rows(rule, origin)):
        raise _wrong_page(reply, f"The vendor counts {total:,} rows, but sent none. The list is not empty.")
    return Page(rows, rows_path or paths[0], total, following, seen, shortfall, mark)


def _asks_only_for_count(request: Request) -> bool:
    body = request.json if isinstance(request.json, dict) else {}
    nested = [pair for value in body.values() if isinstance(value, dict) for pair in value.items()]
    pairs = (*request.query, *body.items(), *nested)
    return any(
        _COUNT_ONLY.fullmatch(plain(name)) and value in (True, "true", "True", "1") for name, value in pairs
    )


def _asks_for_no_rows(rule: PagingRule, request: Request) -> bool:
    sizes = [value for name, value in request.query if PAGE_SIZE.fullmatch(plain(name))]
    return 0 in map(as_count, (*sizes, _read(request, rule.get("size"))))


def _wrong_page(reply: Reply, message: str) -> ToolError:
    advice = "Try again, or narrow the request."
    return ToolError(f"{message} {advice}", "api_error", retryable=True, status_code=reply.status_code)


def _way_on(at: _Position, origin: Request) -> tuple[Request | None, str]:
    """The request for the next page, and why rows may be out of reach."""
    try:
        ended = at.rule.get("ends_when_empty") and not at.rows
        following = None if ended else _STRATEGIES[at.rule["type"]](at)
    except _BrokenLink:
        return None, "The vendor's next link is broken, so rows may be missing."
    if following is not None and _same(following, at.request):
        if at.rows and at.seen != at.total:
            return (
                None,
                "The vendor's next page is this same page, so rows may be missing. Narrow the request.",
            )
        following = None
    return following, _capped(at) or ("" if following else _shortfall(at, origin))


def _applies(rule: PagingRule, request: Request) -> bool:
    given = "given" not in rule or any(name in rule["given"] for name, _ in request.query)
    return given and matches(rule, request.api, request.method, request.path)


def _same(one: Request, other: Request) -> bool:
    return (one.path, sorted(one.query), one.json) == (other.path, sorted(other.query), other.json)


def _skipped(rule: PagingRule, reply: Reply, rows: int) -> int:
    """Rows before a first page that the caller chose; too few rather than too many."""
    start = as_count(_read(reply.request, rule.get("param")))
    if start is None or rule["type"] not in ("offset", "page"):
        return 0
    size = as_count(_header(reply, rule.get("size_header"))) or rows
    return max(0, start - _first(rule)) * (size if rule["type"] == "page" else 1)


def _first(rule: PagingRule) -> int:
    return int(rule.get("first", 1 if rule["type"] == "page" else 0))


def _field(reply: Reply, path: str) -> Json:
    """A key may have dots of its own, as `@odata.nextLink` does."""
    return reply.data[path] if isinstance(reply.data, dict) and path in reply.data else dig(reply.data, path)


def _capped(at: _Position) -> str:
    if "cap" in at.rule and (at.total or at.seen) >= at.rule["cap"]:
        return (
            f"The vendor returns at most {at.rule['cap']:,} rows for one query, so more may match. Narrow it."
        )
    return ""


def _shortfall(at: _Position, origin: Request) -> str:
    """Why rows may be missing from a list that has no next page."""
    size = as_count(_read(at.request, at.rule.get("size")))
    if at.total is not None and at.seen < at.total and not _began_at_unknown_row(at, origin):
        return f"The vendor counts {at.total:,} rows, but its pages ended after {at.seen:,}."
    if at.rule["type"] == "unpaged":
        whole = not at.rows or (size is not None and len(at.rows) < size) or len(at.rows) == at.total
        return "" if whole else "The vendor cannot page this list, so it may be partial. Narrow the request."
    if at.total is None and at.rule["type"] == "next_url" and size and len(at.rows) >= size:
        return "The vendor sent as many rows as the limit asked for, so more may match. Raise the limit."
    if at.total is None and is_part(at.reply):
        return "The vendor sent only a part of this list (status 206), and no way to the rest."
    has_more = at.total is None and at.rows and (flags_more(at.reply) or "next" in _links(at.reply))
    if has_more and not is_counted_whole(at.reply, len(at.rows), at.seen):
        return "The vendor says that more rows follow, but the manifest's paging rule finds no way to them."
    return ""


def _began_at_unknown_row(at: _Position, origin: Request) -> bool:
    """Whether the caller passed over rows that we cannot count, so that the total says nothing."""
    start = _read(origin, at.rule.get("param"))
    if at.rule["type"] == "offset":
        return False
    if at.rule["type"] == "page":
        return (as_count(start) or 0) > _first(at.rule)
    skipped = [value for name, value in origin.query if name in ("skip", "offset")]
    return any(value not in (None, "", "0", 0) for value in (start, *skipped))


def _next_value(rule: PagingRule, reply: Reply) -> Json:
    return _field(reply, rule["next"]) if "next" in rule else _header(reply, rule.get("next_header"))


def _links(reply: Reply) -> dict[str, str]:
    """The URLs of the Link header, by relation."""
    links: dict[str, str] = {}
    for url, parameters in _LINK.findall(reply.headers.get("link", "")):
        if relations := _RELATION.search(parameters):
            for relation in relations[1].strip('"').lower().split():
                links.setdefault(relation, url)
    return links


def _by_url(at: _Position) -> Request | None:
    return _linked(at, _next_value(at.rule, at.reply))


def _by_link_header(at: _Position) -> Request | None:
    return _linked(at, _links(at.reply).get("next"))


def _linked(at: _Position, link: Json) -> Request | None:
    """Only a link's path and query are used, so credentials never follow it to another host."""
    if not link:
        return None
    try:
        url = urlsplit(urljoin(f"{at.base_url}{at.request.path}?{urlencode(at.request.query)}", link))
    except (ValueError, TypeError):
        raise _BrokenLink from None
    query = tuple(parse_qsl(url.query, keep_blank_values=True))
    if "param" in at.rule:
        if not (value := dict(query).get(at.rule["param"]["name"])):
            raise _BrokenLink
        return _with(at.request, at.rule["param"], value)
    prefix = urlsplit(at.base_url).path
    path = url.path.removeprefix(prefix) if url.path.startswith(f"{prefix}/") else url.path
    headers = {name: value for name, value in at.request.headers.items() if name.lower() != "content-type"}
    return Request(at.request.api, "GET", path, query, headers)


def _by_cursor(at: _Position) -> Request | None:
    cursor, place = _next_value(at.rule, at.reply), at.rule["param"]
    # These mark the end. Only after a single row could 0 be that row's id.
    if cursor is False or cursor in (-1, "-1", {}, []) or (cursor in (0, "0") and at.seen != 1):
        return None
    if isinstance(cursor, str) and cursor.startswith(("http://", "https://", "/", "?")):
        # A document's bare `next` may turn out to be a link that holds the cursor.
        cursor = dict(parse_qsl(cursor.partition("?")[2])).get(place["name"], cursor)
    return _with(at.request, place, cursor)


def _by_last_id(at: _Position) -> Request | None:
    if len(at.rows) < _size_used(at):
        return None
    ids = [row_id for row in at.rows if (row_id := as_count(dig(row, at.rule["id"]))) is not None]
    if not ids:
        raise _BrokenLink
    return _with(at.request, at.rule["param"], max(ids))


def _by_offset(at: _Position) -> Request | None:
    return _with(at.request, at.rule["param"], _first(at.rule) + at.seen) if _may_go_on(at) else None


def _by_page(at: _Position) -> Request | None:
    number = as_count(_read(at.request, at.rule["param"]))
    following = (_first(at.rule) if number is None else number) + 1
    return _with(at.request, at.rule["param"], following) if _may_go_on(at) else None


def _may_go_on(at: _Position) -> bool:
    # Some servers send the whole list when no page is named, and their page two would repeat a part of it.
    if at.total is None and is_counted_whole(at.reply, len(at.rows), at.seen):
        return False
    if at.total is None and (links := _links(at.reply)).keys() & {"first", "prev", "next"}:
        return bool(at.rows) and "next" in links
    return bool(at.rows) and (at.seen < at.total if at.total is not None else len(at.rows) >= _size_used(at))


def _size_used(at: _Position) -> int:
    """A page shorter than was asked for proves nothing: vendors lower page sizes without saying so."""
    return as_count(_header(at.reply, at.rule.get("size_header"))) or 1


def _read(request: Request, place: Place | None) -> Json:
    if place is None:
        return None
    return (
        dig(request.json, place["name"])
        if place.get("in") == "body"
        else dict(request.query).get(place["name"])
    )


def _with(request: Request, place: Place, value: Json) -> Request | None:
    if value is None or value == "":
        return None
    if place.get("in") == "body":
        return replace(request, json=planted(request.json, place["name"], value))
    others = (pair for pair in request.query if pair[0] != place["name"])
    return replace(request, query=(*others, (place["name"], str(value))))


def _header(reply: Reply, name: str | None) -> str | None:
    return reply.headers.get(name) if name else None


_STRATEGIES: dict[str, Callable[[_Position], Request | None]] = {
    "next_url": _by_url,
    "link_header": _by_link_header,
    "cursor": _by_cursor,
    "last_id": _by_last_id,
    "offset": _by_offset,
    "page": _by_page,
    "unpaged": lambda _: None,
}
