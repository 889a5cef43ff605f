"""What the lists of alerts and events share: their period, and a first part that fits in 8 KB."""

from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from ..declare import Result
from ..errors import ToolError
from ..times import parse_time
from ..values import Json, compact

DEFAULT_PERIOD = timedelta(days=7)
MAX_TEXT_LENGTH = 240
DATA_BYTES = 6500
"""With the envelope and its page link, a default answer then fits in 8 KB."""


def period(since: str | None, until: str | None) -> tuple[datetime, datetime]:
    end = (
        _moment("until", until) if until else datetime.now(UTC).replace(microsecond=0) + timedelta(seconds=1)
    )
    start = _moment("since", since) if since else end - DEFAULT_PERIOD
    if start > end:
        raise ToolError(f"since ({stamp(start)}) is after until ({stamp(end)}), so nothing could match.")
    return start, end


def _moment(name: str, text: str) -> datetime:
    try:
        return max(parse_time(text, ages=True), datetime.fromtimestamp(0, UTC) + DEFAULT_PERIOD)
    except ValueError:
        message = f"{name} must be an age such as 24h or 7d, or a time such as 2026-01-31T08:00:00Z."
        raise ToolError(message) from None


def stamp(moment: datetime) -> str:
    return moment.astimezone(UTC).isoformat(timespec="seconds").replace("+00:00", "Z")


def shortened(text: str) -> str:
    return text if len(text) <= MAX_TEXT_LENGTH else f"{text[: MAX_TEXT_LENGTH - 3]}..."


def first_rows(summary: dict[str, Json], rows: Sequence[Json], limit: int | None) -> list[Json]:
    """With no `limit`, as many as fit beside the summary, and at least one."""
    if limit:
        return list(rows[:limit])
    kept: list[Json] = []
    room = DATA_BYTES - len(compact(summary))
    for row in rows:
        room -= len(compact(row)) + 1
        if room < 0 and kept:
            break
        kept.append(row)
    return kept


def page(summary: dict[str, Json], key: str, rows: list[Json], total: int, following: Json) -> Result:
    """`following` is what the next page's arguments change. They keep the period that ages stood for."""
    onward = following and summary["period"] | following
    return Result(summary | {key: rows}, rows=len(rows), total=total, next_arguments=onward)
