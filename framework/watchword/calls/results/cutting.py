"""Cuts data into parts of the same shape: between rows, between lines, and within a row only if need be."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

from ...fairness.workers import in_pieces, pause
from ...values import Json, compact

T = TypeVar("T")

_MIN_BUDGET = 60


def cut(value: Json, budget: int) -> list[Json]:
    """Parts of at most `budget` bytes of JSON each. An object's small scalars come along with every part."""
    if budget < _MIN_BUDGET or _size_up_to(value, budget) <= budget:
        return [value]
    if isinstance(value, str):
        return ["".join(lines) for lines in packed(_lines(value, budget), budget)]
    if isinstance(value, list):
        return _cut_list(value, budget)
    return _cut_object(value, budget) if isinstance(value, dict) else [value]


def _cut_list(rows: list[Json], budget: int) -> list[Json]:
    def pieces() -> Iterator[tuple[Json, int]]:
        for row in rows:
            if (size := _size(row) + 1) <= budget - 2:
                yield row, size
            else:
                # Each piece of an oversized row fills a part, so that it is never taken for a row beside it.
                yield from ((piece, budget) for piece in cut(row, budget - 2))

    return list(packed(pieces(), budget))


def _cut_object(members: dict[str, Json], budget: int) -> list[Json]:
    sizes = {key: _size(key) + _size_up_to(member, budget) + 2 for key, member in members.items()}
    repeated, room = {}, budget - 2
    for key in sorted(members, key=sizes.__getitem__):
        if sizes[key] > room - 0.75 * budget:
            break
        if not _holds_rows(members[key]):
            repeated[key] = members[key]
            room -= sizes[key]

    whole = {key: sizes[key] for key in members if key not in repeated and sizes[key] <= room - 2}
    # The first part should hold both a summary and the first rows, so the first long member leaves room.
    taken = sum(whole.values()) if sum(whole.values()) <= room // 2 else 0

    def pieces() -> Iterator[tuple[tuple[str, Json], int]]:
        yield from (((key, members[key]), size) for key, size in whole.items())
        for number, key in enumerate(key for key in members if key not in repeated and key not in whole):
            left = room - 2 - (0 if number else taken)
            for index, piece in enumerate(cut(members[key], left - _size(key) - 2)):
                yield (key, piece), room if index or number else left

    return [repeated | dict(part) for part in packed(pieces(), room)]


def _holds_rows(value: Json) -> bool:
    """Rows are never repeated, or they would be counted twice."""
    return any(map(_holds_rows, value.values())) if isinstance(value, dict) else isinstance(value, list)


def _lines(text: str, budget: int) -> Iterator[tuple[str, int]]:
    # No character takes more than six bytes in JSON.
    step = (budget - 2) // 6
    for line in text.splitlines(keepends=True):
        if (size := _size(line) - 2) <= budget - 2:
            yield line, size
        else:
            yield from (
                (line[n : n + step], _size(line[n : n + step]) - 2) for n in range(0, len(line), step)
            )


def packed(items: Iterable[tuple[T, int]], budget: int) -> Iterator[list[T]]:
    part: list[T] = []
    used = 2
    for item, size in items:
        if part and used + size > budget:
            yield part
            part, used = [], 2
        part.append(item)
        used += size
    yield part


def _size_up_to(value: Json, limit: int) -> int:
    """Past the limit, it may stop counting."""
    size = 0
    for piece in in_pieces(value, compact):
        if (size := size + len(piece)) > limit:
            break
    return size


def _size(value: Json) -> int:
    pause()
    return len(compact(value))
