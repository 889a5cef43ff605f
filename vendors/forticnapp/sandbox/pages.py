"""Long results, handed out a page at a time behind opaque links."""

import base64
import uuid

from watchword import Json
from watchword.sandbox import Refusal


class Pages:
    def __init__(self, size: int) -> None:
        self.size = size
        self._waiting: dict[str, tuple[str, list[Json], int]] = {}

    def __contains__(self, token: str) -> bool:
        return token in self._waiting

    def first(self, url: str, rows: list[Json]) -> Json:
        """Gives None when there are no rows, which the tenant answers with 204."""
        return self._page(url, rows, 0) if rows else None

    def next(self, token: str) -> Json:
        if token not in self._waiting:
            raise Refusal(404, "This page link has expired")
        return self._page(*self._waiting[token])

    def _page(self, url: str, rows: list[Json], offset: int) -> Json:
        end, link = offset + self.size, None
        if end < len(rows):
            result_id = uuid.UUID(int=len(self._waiting))
            token = base64.urlsafe_b64encode(f"{result_id},{end},500000,0".encode()).decode().rstrip("=")
            self._waiting[token] = (url, rows, end)
            link = f"{url}/{token}"
        page = rows[offset:end]
        return {
            "paging": {"rows": len(page), "totalRows": len(rows), "urls": {"nextPage": link}},
            "data": page,
        }
