"""Small reads that give ids their names. They are kept for a while, and one that fails spoils no answer."""

import asyncio
import time
from collections.abc import Iterable

from watchword import Api, Json, ToolError

_KEPT_SECONDS = 300
_MAX_KEPT = 5000
_AT_ONCE = 5


class _Kept(dict[str, tuple[float, Json]]):
    """By path: when the reply came, and its data."""


def drop_look_ups(api: Api) -> None:
    api.state(_Kept).clear()


async def look_up(api: Api, paths: Iterable[str]) -> dict[str, Json]:
    """Each path's data, or None where it cannot be read."""
    kept, now, found = api.state(_Kept), time.monotonic(), dict[str, Json]()
    failures: list[str] = []

    async def read(path: str) -> None:
        route, _, staged = path.partition("?staged=")
        try:
            found[path] = (await api.request("GET", route, query={"staged": staged or None})).data
        except ToolError as error:
            found[path] = None
            if error.status_code not in (403, 404):
                failures.append(error.message)
                return
        kept[path] = now, found[path]

    wanted = list(dict.fromkeys(paths))
    found |= {path: kept[path][1] for path in wanted if path in kept and now - kept[path][0] < _KEPT_SECONDS}
    if len(kept) > _MAX_KEPT:
        kept.clear()
    missing = [path for path in wanted if path not in found]
    for start in range(0, len(missing), _AT_ONCE):
        if not failures:
            await asyncio.gather(*map(read, missing[start : start + _AT_ONCE]))
    if failures:
        api.note(f"Some names could not be read, and are null. {failures[0]}")
    return dict.fromkeys(wanted) | found


def records_in(data: Json) -> list[Json]:
    return [row for row in (data if isinstance(data, list) else [data]) if isinstance(row, dict)]
