"""Reads every row of `/api/ad-objects`, several windows of ids at a time."""

import asyncio
from collections.abc import Callable
from typing import TYPE_CHECKING
from urllib.parse import parse_qs, urlsplit

from watchword import Api, ToolError

from ..directory.pages import Row, parse_page
from ..workers import run_shared

if TYPE_CHECKING:
    from ..directory.build import DirectoryBuilder
    from ..directory.model import Directory

PAGE_SIZE = 1000
MAX_PAGES = 50_000
_BEFORE_ALL = -1
_SPARE_ROWS = 50


class Scan:
    """Ids are sparse and their range is unknown, so workers claim windows until one sees the end.

    Every id up to `_claimed` belongs to exactly one worker, which keeps those rows and no others.
    """

    def __init__(self, api: Api, on_page: Callable[[], None]) -> None:
        self.rows = self.pages = 0
        self._api, self._on_page = api, on_page
        self._claimed = _BEFORE_ALL
        self._end_seen = False

    async def run(self) -> "Directory":
        # The first page comes alone: a wrong key costs one request, and loads no columnar library.
        rows, _ = await self._page(_BEFORE_ALL, _BEFORE_ALL, PAGE_SIZE)
        builder = await run_shared(_new_builder)
        self._keep(builder, rows)
        del rows
        count = max(1, self._api.settings["warm_concurrency"])
        workers = [asyncio.create_task(self._work(builder)) for _ in range(count)]
        try:
            await asyncio.gather(*workers)
        finally:
            for worker in workers:
                worker.cancel()
        return await run_shared(builder.finish)

    async def _work(self, builder: "DirectoryBuilder") -> None:
        while not self._end_seen:
            cursor, size = self._claimed, PAGE_SIZE
            end = self._claimed = cursor + max(PAGE_SIZE, self._api.settings["warm_chunk"])
            while True:
                rows, following = await self._page(cursor, end, size)
                self._keep(builder, rows)
                density = len(rows) / (following - cursor) if following else 0
                del rows  # or each worker would hold a parsed page while it waits for the next
                if following is None or following >= end:
                    break
                # Rows past the window are fetched again by its neighbour, so ask for about what is left.
                cursor, size = following, min(PAGE_SIZE, int((end - following) * density) + _SPARE_ROWS)

    async def _page(self, cursor: int, end: int, size: int) -> tuple[list[Row], int | None]:
        """This worker's rows from the page after `cursor`, and the next cursor if there is one."""
        query = {"lastIdentifierSeen": None if cursor == _BEFORE_ALL else cursor, "batchSize": size}
        reply = await self._api.request("GET", "/api/ad-objects", query=query, parse=False)
        try:
            rows, link = parse_page(reply.content)
            following = _following(cursor, rows, link)
        except ValueError as error:
            raise ToolError(
                f"TIE sent a page of objects that cannot be used: {error}.", "api_error"
            ) from None
        reached = max((row.id for row in rows), default=cursor) if following is None else following
        # A page can run past its window. What nobody has claimed yet is taken, which skips gaps.
        claimed, self._claimed = self._claimed, max(self._claimed, reached)
        self._end_seen |= following is None
        return [r for r in rows if cursor < r.id <= reached and not end < r.id <= claimed], following

    def _keep(self, builder: "DirectoryBuilder", rows: list[Row]) -> None:
        builder.add(rows)
        self.rows += len(rows)
        self.pages += 1
        if self.pages > MAX_PAGES:
            raise ToolError(f"The list of objects has not ended after {MAX_PAGES:,} pages.", "api_error")
        self._on_page()


def _following(cursor: int, rows: list[Row], link: str | None) -> int | None:
    """Rows are unsorted and pages may be short, so only the link tells where the list goes on."""
    highest = max((row.id for row in rows), default=None)
    if highest is not None and highest <= cursor:
        raise ValueError(f"it was asked for the ids above {cursor}, and repeats earlier ones")
    if not link:
        return None
    linked = parse_qs(urlsplit(link).query).get("lastIdentifierSeen", [""])[0]
    return int(linked) if linked.isdecimal() and int(linked) > cursor else highest


def _new_builder() -> "DirectoryBuilder":
    from ..directory.build import DirectoryBuilder

    return DirectoryBuilder()
