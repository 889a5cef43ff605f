"""Results over the size limit: the first part goes out, and the rest wait here for their `page_url`."""

import secrets
import threading
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

from ...errors import ToolError
from ...fairness.workers import pausing
from ...values import Json, compact, dig, from_json, planted
from .cutting import cut, packed
from .envelope import Envelope, pagination

if TYPE_CHECKING:
    from cachetools import TTLCache

MAX_BYTES_PER_CALLER = 128_000_000
MAX_STORED_BYTES = 256_000_000
LIFE_SECONDS = 30 * 60
KEY_BYTES = 9
_NOTE_ROOM = 400
_SPREAD = "A row too large for one part is spread over several, each with its small fields. Count it once."


@dataclass(frozen=True)
class Cut:
    frame: Envelope
    """The whole result, without its data."""
    parts: list[bytes]
    rows: int | None

    @property
    def size(self) -> int:
        return sum(map(len, self.parts)) + (len(self.frame.blob.content) if self.frame.blob else 0)


def size_limit(envelope: Envelope, limit: int, whole_message: bool) -> int:
    """The size that the envelope must be cut to, or 0 if it fits.

    With `whole_message`, `limit` covers the envelope and its escaped copy in the text block.
    """
    if not limit:
        return 0
    size = len(envelope.json)
    attached = len(envelope.blob.content) * 4 // 3 if envelope.blob else 0  # as base64
    if whole_message and attached and attached + 3 * size + _NOTE_ROOM > limit:
        message = (
            f"The vendor answered with a file that would take {attached:,} bytes, over the limit of"
            f" {limit:,}, and a file cannot be cut. Ask for less, or for a text format such as JSON."
        )
        raise ToolError(message, "response_too_large")
    if whole_message and 3 * size > limit:
        # Escaping at most doubles the text, so a third of the limit always fits.
        fits = size < limit and size + len(compact(envelope.json.decode())) + _NOTE_ROOM <= limit
        limit = limit if fits else limit // 3
    return limit if size > limit else 0


def in_parts(envelope: Envelope, first_bytes: int, later_bytes: int, link_length: int) -> Cut:
    data = envelope.fields["data"]
    frame = replace(envelope, data=None, rows_path=envelope.rows_path or _longest_list(data))
    taken = len(frame.json) + link_length + _NOTE_ROOM + len(_SPREAD)
    first, later = (max(limit - taken, limit // 4) for limit in (first_bytes, later_bytes))
    if first < later and frame.rows_path:
        parts = _with_short_start(data, frame.rows_path, first, later)
    else:
        parts = cut(data, min(first, later))
    rows = _row_count(data, frame.rows_path)
    if rows and sum(_row_count(part, frame.rows_path) or 0 for part in parts) > rows:
        frame.notes = [*frame.notes, _SPREAD]
    return Cut(frame, [compact(part) for part in pausing(parts)], rows)


def _with_short_start(data: Json, path: str, first: int, later: int) -> list[Json]:
    rows, bare = dig(data, path), planted(data, path, [])
    room = first - len(compact(bare))
    if not isinstance(rows, list) or room < first // 2:
        return cut(data, first)
    count = len(next(packed(((row, len(compact(row)) + 1) for row in rows), room)))
    rest = cut(planted(data, path, rows[count:]), later) if rows[count:] else []
    return [*cut(planted(data, path, rows[:count]), first), *rest]


def between_tenants(envelope: Envelope, limit: int, link_length: int) -> Cut:
    entries = envelope.fields["data"]["tenants"].items()
    frame = replace(envelope, data=None)
    budget = limit - len(frame.json) - link_length - _NOTE_ROOM
    parts = packed(((entry, len(compact(entry))) for entry in entries), budget)
    return Cut(frame, [compact({"tenants": dict(part)}) for part in parts], None)


class Parts:
    def __init__(self) -> None:
        self._by_caller: dict[str, TTLCache[str, Cut]] = {}
        # Large results are cut in worker threads.
        self._lock = threading.Lock()

    def keep(self, caller: str, held: Cut) -> str:
        """Returns its key. Room is made among the caller's own parts, then those of whoever holds most."""
        from cachetools import TTLCache

        if held.size > MAX_BYTES_PER_CALLER:
            message = f"The result is over the limit of {MAX_BYTES_PER_CALLER:,} bytes. Narrow the request."
            raise ToolError(message, "response_too_large")
        key = secrets.token_urlsafe(KEY_BYTES)
        empty: TTLCache[str, Cut] = TTLCache(MAX_BYTES_PER_CALLER, LIFE_SECONDS, getsizeof=_size)
        with self._lock:
            # Taking a cache's length drops what has expired.
            self._by_caller = {name: cache for name, cache in self._by_caller.items() if len(cache)}
            caches = self._by_caller
            caches.setdefault(caller.casefold(), empty)[key] = held
            while sum(cache.currsize for cache in caches.values()) > MAX_STORED_BYTES:
                max(caches.values(), key=lambda cache: cache.currsize).popitem()
        return key

    def part(self, caller: str, place: Json, sign: Callable[[Json], str]) -> Envelope:
        key, index = place
        with self._lock:
            cache = self._by_caller.get(caller.casefold())
            held = cache.get(key) if cache else None
        if held is None:
            raise ToolError(
                "The rest of that result is no longer held. If the first call only read, repeat it;"
                " `select` makes a result smaller."
            )
        data, whole = from_json(held.parts[index]), held.frame.pagination or pagination(None, None, None)
        is_last = index + 1 == len(held.parts)
        next_url = whole["next_page_url"] if is_last else sign([key, index + 1])
        total = whole["total_rows"] if held.frame.pagination else held.rows
        note = f"This result was cut to fit the size limit: this is part {index + 1} of {len(held.parts)}."
        if not is_last:
            note += " Rows, text or fields that are missing here follow through pagination.next_page_url."
        return replace(
            held.frame,
            data=data,
            pagination=pagination(_row_count(data, held.frame.rows_path), total, next_url, whole["has_more"]),
            notes=[*held.frame.notes, note],
            blob=None if index else held.frame.blob,
            is_part=True,
        )


def _size(held: Cut) -> int:
    return held.size


def _longest_list(data: Json) -> str | None:
    if isinstance(data, list):
        return "."
    members = data.items() if isinstance(data, dict) else ()
    lengths = {key: len(member) for key, member in members if isinstance(member, list)}
    return max(lengths, key=lengths.__getitem__, default=None)


def _row_count(data: Json, path: str | None) -> int | None:
    return None if path is None else len(dig(data, path) or ())
