"""Page two must differ from page one, and the two must hold the rows of one page of twice their size."""

from collections import Counter
from collections.abc import AsyncGenerator
from contextlib import aclosing
from typing import cast

from ...compiler.lint.report import Finding
from ...errors import ToolError
from ...upstream.messages import Reply
from ...values import Json, compact
from .reading import SMALL_PAGE, Read, Reader, row_id, rows_of


class _Fault(Exception):
    pass


async def check_paging(reader: Reader) -> list[Finding]:
    findings, reached = [], Counter[bool]()
    for read, first in reader.replies:
        if not (rows_of(first) and (first.page or read.size_argument)):
            continue
        try:
            reached[await _reaches_page_two(reader, read, first)] += 1
        except _Fault as fault:
            findings.append(Finding("error", "paging", f"{read}: {fault}"))
        except ToolError as error:
            findings.append(Finding("warning", "paging", f"{read} could not be checked: {error}"))
    if reached[True]:
        findings.append(Finding("ok", "paging", f"Lists whose page two follows page one: {reached[True]}."))
    if reached[False]:
        message = f"Lists with too few rows for a second page: {reached[False]}."
        findings.append(Finding("ok" if reached[True] else "warning", "paging", message))
    return findings


async def _reaches_page_two(reader: Reader, read: Read, first: Reply) -> bool:
    """False if there is none. Raises `_Fault` if there should be, or if it is wrong."""
    if read.rule and read.rule["type"] in ("none", "unpaged"):
        return False
    advice = "Correct its paging rule." if read.rule else "Add a paging rule for it."
    size = len(rows_of(first))
    larger = _marks(await reader.page(read, 2 * size)) if read.size_argument and size >= SMALL_PAGE else []
    if len(larger) == size == SMALL_PAGE:
        first = await reader.page(read, 1)
    if not (first.page and first.page.next):
        is_short = first.page and first.page.shortfall and (first.page.total or not larger)
        if is_short or len(larger) > len(rows_of(first)):
            raise _Fault(f"it has more rows than its first page, and no second page is reached. {advice}")
        return False
    one, two = _marks(first), _marks(await _second_page(reader, first, advice))
    if set(one) & set(two):
        raise _Fault(f"page two repeats rows of page one. {advice}")
    # The larger page is a fair measure only if the order held still.
    if len(larger) > len(one) and larger[: len(one)] == one and larger[len(one)] not in two:
        raise _Fault(f"rows between page one and page two are skipped. {advice}")
    return bool(two)


async def _second_page(reader: Reader, first: Reply, advice: str) -> Reply:
    async with aclosing(cast(AsyncGenerator[Reply, None], reader.api.pages(first))) as pages:
        await anext(pages)
        try:
            return await anext(pages)
        except ToolError as error:
            if error.category in ("rate_limited", "network_error"):
                raise
            raise _Fault(f"page two failed. {error} {advice}") from None


def _marks(reply: Reply) -> list[Json]:
    """What tells rows apart. Other fields than the id may change from one request to the next."""
    return [compact(row) if (mark := row_id(row)) is None else mark for row in rows_of(reply)]
