"""Goes through parsed JSON by rows. A row is an object in a list, with all below it but other rows."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

from ...values import MASK, Json, compact

_SCALARS = frozenset((str, int, float, bool, type(None)))
# Shorter values, and plain words such as "notconfigured", also turn up as ordinary data.
_DISTINCTIVE = re.compile(r"(?=.*[\d/+=])(?=.*[A-Za-z]).{10}", re.DOTALL)
_MOST_REPEATS_SOUGHT = 100


class Level:
    """The objects and lists at one depth of many rows. Taken together, they need a quarter of the time."""

    def __init__(self, values: Iterable[Json]) -> None:
        nested = [value for value in values if type(value) not in _SCALARS]
        self.objects = [value for value in nested if isinstance(value, dict)]
        self.lists = [value for value in nested if isinstance(value, list)]

    def below(self, inner_rows: list[Json]) -> "Level":
        """The rows that begin there are added to `inner_rows` instead."""
        items = Level(chain.from_iterable(self.lists))
        members = Level(chain.from_iterable(map(dict.values, self.objects)))
        inner_rows += items.objects
        members.lists += items.lists
        return members


def members_of(node: Json) -> Iterable[tuple[Json, Json]]:
    return node.items() if isinstance(node, dict) else enumerate(node)


def objects_of(row: Json) -> Iterator[Json]:
    """The row and the objects within it, apart from other rows."""
    waiting = [row] if isinstance(row, dict) else []
    while waiting:
        yield (node := waiting.pop())
        waiting += [member for member in node.values() if isinstance(member, dict)]


def mask_repeats(row: Json, hidden: list[Json]) -> None:
    """A row often quotes its own secret, as a webhook's last error quotes its URL."""
    secrets = [value for value in hidden if isinstance(value, str) and _DISTINCTIVE.match(value)]
    secrets = sorted(secrets[:_MOST_REPEATS_SOUGHT], key=len, reverse=True)
    text = compact(row) if secrets else b""
    waiting = [row] if any(compact(secret)[1:-1] in text for secret in secrets) else []
    while waiting:
        node = waiting.pop()
        for key, item in members_of(node):
            if isinstance(item, str):
                for secret in secrets:
                    if secret in item:
                        node[key] = node[key].replace(secret, MASK)
            elif isinstance(item, dict | list):
                waiting.append(item)
