"""Which part of a long answer is wanted, and which is given."""

from typing import NamedTuple

from watchword import Json


class Window(NamedTuple):
    """What a caller asked to have listed."""

    max_depth: int | None = None
    max_nodes: int | None = None
    offset: int = 0
    diagram: bool = False


class Page(NamedTuple):
    rows: int
    total: int
    next_offset: int | None


class Answer(NamedTuple):
    payload: dict[str, Json]
    page: Page | None = None
