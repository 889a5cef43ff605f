"""Notices a reply that looks like one page of more, where the manifest has no paging rule for it."""

import re
from collections.abc import Iterator, Mapping

from ...values import Json
from ..masking.names import plain
from ..messages import Page, Reply, Request

_NEXT = re.compile(
    r"(@odata|x)?(next(page)?(url|uri|link|href|token|cursor|marker|offset|key)?|continuation(token)?|cursornext)"
)
_MORE = re.compile(r"x?(hasmore(pages|results|items)?|hasnext(page)?|more(results)?|(is)?truncated)")
_LAST = re.compile(r"(is)?last(page)?")
_TOTAL = re.compile(
    r"(x|xpagination|estimated)?total(count|rows|items|results|records|elements|entries|hits|size|affecteditems)?"
    r"|(@odata)?count"
)
_PAGES = re.compile(r"x?(totalpages|pagecount|numpages|pages|lastpage)")
_PAGE = re.compile(r"x?(current)?page(number)?")
_OFFSET = re.compile(r"\$?(offset|skip|start(at)?|first|from)")
PAGE_SIZE = re.compile(
    r"\$?(limit|top|size|max(results|items)?|(per|page)(page|size|limit)|batchsize|page\[size\])"
)
_USUAL_PAGE_SIZES = (10, 15, 20, 25, 30, 50, 100, 200, 250, 500, 1000)
_RANGE = re.compile(r"(\d{1,18})-(\d{1,18})/(\d{1,18})")
_FLAGS = {"true": True, "false": False}
_MAX_DEPTH = 3

MAY_BE_PARTIAL = (
    "This looks like one page of a longer list, and the manifest does not say how to reach the next."
    " Use the tool's own paging arguments, or narrow the request."
)


def page_without_rule(reply: Reply, *, has_next_link: bool) -> Page | None:
    """None unless there seems to be more."""
    rows_path, rows = longest_list(reply.data)
    if is_part(reply):
        return Page(
            rows or [], rows_path, shortfall="The vendor sent only a part of this reply (status 206)."
        )
    # One object that happens to hold a list is not a page.
    if rows is None or (isinstance(reply.data, dict) and "id" in reply.data):
        return None
    asked = {plain(name): value for name, value in reply.request.query}
    said = _said(reply)
    total = _number(said, _TOTAL)
    more = has_next_link or _says_more(said, asked | said, len(rows))
    if more is None:
        more = _fills_a_page(reply.request, asked, len(rows))
    total = total if total is not None and total > len(rows) else None
    return Page(rows, rows_path, total, seen=len(rows), shortfall=MAY_BE_PARTIAL) if more else None


def longest_list(data: Json) -> tuple[str, list[Json] | None]:
    """Its dotted path, and the list."""
    lists = [(path, value) for path, value in _beside_rows(data) if isinstance(value, list)]
    return max(lists, key=lambda found: len(found[1])) if lists else (".", None)


def is_part(reply: Reply) -> bool:
    """Whether a 206 ends before the end of the whole."""
    span = _RANGE.search(reply.headers.get("content-range", ""))
    return reply.status_code == 206 and not (span and int(span[2]) + 1 >= int(span[3]))


def _beside_rows(data: Json, path: str = "", depth: int = 0) -> Iterator[tuple[str, Json]]:
    """The reply's values near its top, outside any list, each with its dotted path."""
    yield path or ".", data
    if isinstance(data, dict) and depth < _MAX_DEPTH and len(data) < 50:
        for key, value in data.items():
            yield from _beside_rows(value, f"{path}.{key}" if path else key, depth + 1)


def flags_more(reply: Reply) -> bool:
    """Whether a field such as `has_more` says that the list goes on."""
    return bool(_flag_for_more(_said(reply)))


def is_counted_whole(reply: Reply, rows: int, seen: int) -> bool:
    """By the usual header, which documents rarely declare. On a full first page it may count just that."""
    asked = _number({plain(name): value for name, value in reply.request.query}, PAGE_SIZE)
    may_be_full = rows == seen and rows in (asked, *_USUAL_PAGE_SIZES)
    return as_count(reply.headers.get("x-total-count")) == seen and not may_be_full


def _said(reply: Reply) -> dict[str, Json]:
    body = {plain(path.rpartition(".")[2]): value for path, value in _beside_rows(reply.data)}
    return {plain(name): value for name, value in reply.headers.items()} | body


def _flag_for_more(said: Mapping[str, Json]) -> bool | None:
    for name, value in said.items():
        flag = _FLAGS.get(str(value).lower()) if isinstance(value, str | bool) else None
        if flag is not None and (_MORE.fullmatch(name) or _LAST.fullmatch(name)):
            return flag == bool(_MORE.fullmatch(name))
    return None


def _says_more(said: Mapping[str, Json], position: Mapping[str, Json], rows: int) -> bool | None:
    """None if the reply does not say."""
    if (flag := _flag_for_more(said)) is not None:
        return flag
    links = [value for name, value in said.items() if _NEXT.fullmatch(name)]
    if rows and any(value not in (None, "", "0", 0, -1, {}) for value in links):
        return True
    page = _number(position, _PAGE) or 1
    if (pages := _number(said, _PAGES)) is not None:
        return page < pages
    total = _number(said, _TOTAL)
    # A count that equals the rows may count only this page, and so proves nothing.
    if total is not None and (total != rows or any("total" in name for name in said)):
        size = max(_number(position, PAGE_SIZE) or 0, rows)
        before = _number(position, _OFFSET) or (page - 1) * size
        return before + rows < total
    return False if links else None


def _fills_a_page(request: Request, asked: Mapping[str, Json], rows: int) -> bool:
    """A page of a usual size counts even if more was asked for: vendors lower sizes without saying so."""
    parameters = request.operation["parameters"] if request.operation else []
    size = _number(asked, PAGE_SIZE)
    takes_size = size is not None or any(PAGE_SIZE.fullmatch(plain(each["name"])) for each in parameters)
    return bool(rows) and takes_size and (rows == size or rows in _USUAL_PAGE_SIZES)


def _number(values: Mapping[str, Json], pattern: re.Pattern[str]) -> int | None:
    numbers = (as_count(value) for name, value in values.items() if pattern.fullmatch(name))
    return max((number for number in numbers if number is not None), default=None)


def as_count(value: Json) -> int | None:
    text = str(value) if isinstance(value, str | int) else ""
    return int(text) if text.isdecimal() and len(text) < 30 else None
