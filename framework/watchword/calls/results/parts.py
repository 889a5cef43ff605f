"""Results over the size limit: the first part goes out, and the rest wait here for their `page_url`."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from ...errors import ToolError
from ...values import Json, compact, dig, from_json
from .cutting import cut
from .envelope import Envelope, pagination

if TYPE_CHECKING:
    from cachetools import TTLCache

MAX_STORED_BYTES = 128_000_000
LIFE_SECONDS = 30 * 60
_NOTE_ROOM = 400
_SPREAD = "A row too large for one part is spread over several, each with its small fields. Count it once."

Sign = Callable[[Json], str]


@dataclass(frozen=True)
class _Cut:
    frame: Envelope
    """The whole result, without its data."""
    parts: list[bytes]
    rows: int | None


class Parts:
    def __init__(self, *, whole_message: bool) -> None:
        """With `whole_message`, a limit covers the envelope and its escaped copy in the text block."""
        self._whole_message = whole_message

    @cached_property
    def _waiting(self) -> "TTLCache[str, _Cut]":
        from cachetools import TTLCache

        return TTLCache(MAX_STORED_BYTES, LIFE_SECONDS, getsizeof=lambda held: sum(map(len, held.parts)))

    def fit(self, envelope: Envelope, limit: int, sign: Sign) -> Envelope:
        size = len(envelope.json)
        attached = len(envelope.blob.content) * 4 // 3 if envelope.blob else 0  # as base64
        if self._whole_message and attached and attached + 3 * size + _NOTE_ROOM > limit > 0:
            message = (
                f"The vendor answered with a file that would take {attached:,} bytes, over the limit of"
                f" {limit:,}, and a file cannot be cut. Ask for less, or for a text format such as JSON."
            )
            return Envelope.failed(envelope.tool, ToolError(message, "response_too_large"), envelope.request)
        if self._whole_message and 3 * size > limit > 0:
            # Escaping at most doubles the text, so a third of the limit always fits.
            fits = size + len(compact(envelope.json.decode())) + _NOTE_ROOM <= limit
            limit = limit if fits else limit // 3
        if size <= limit or not limit:
            return envelope
        envelope = replace(envelope, data=envelope.fields["data"])
        key = secrets.token_urlsafe(9)
        frame = replace(envelope, data=None, rows_path=envelope.rows_path or _longest_list(envelope.data))
        budget = limit - len(frame.json) - len(sign([key, 0])) - _NOTE_ROOM
        parts = cut(envelope.data, max(budget - len(_SPREAD), limit // 4))
        if len(parts) == 1:
            return envelope
        rows = _row_count(envelope.data, frame.rows_path)
        if rows and sum(_row_count(part, frame.rows_path) or 0 for part in parts) > rows:
            frame.notes = [*frame.notes, _SPREAD]
        try:
            self._waiting[key] = _Cut(frame, [compact(part) for part in parts], rows)
        except ValueError:
            message = f"The result is over the limit of {MAX_STORED_BYTES:,} bytes. Narrow the request."
            return Envelope.failed(envelope.tool, ToolError(message, "response_too_large"), envelope.request)
        return self.part([key, 0], sign)

    def part(self, place: Json, sign: Sign) -> Envelope:
        key, index = place
        held = self._waiting.get(key)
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
        )


def _longest_list(data: Json) -> str | None:
    if isinstance(data, list):
        return "."
    members = data.items() if isinstance(data, dict) else ()
    lengths = {key: len(member) for key, member in members if isinstance(member, list)}
    return max(lengths, key=lengths.__getitem__, default=None)


def _row_count(data: Json, path: str | None) -> int | None:
    return None if path is None else len(dig(data, path) or ())
