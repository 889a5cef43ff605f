"""Finds each column's SQL type from every row.

DuckDB's own detection would read the rows once more, and it changes values: long integers become floats,
and ids that look like UUIDs get dashes.
"""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from datetime import datetime
from itertools import chain, repeat
from operator import itemgetter
from types import NoneType

from ...fairness.workers import pausing
from ...values import Json

MAX_STRUCT_FIELDS = 500
MAX_STRUCT_DEPTH = 20
"""A wider or deeper object is a column of JSON."""
NULL = '"NULL"'
"""The type of a column with no values, which goes with any other."""

_TIMES = re.compile(r"(?:\d{4}-\d\d-\d\d[T ]\d\d:\d\d:\d\d(?:\.\d{1,9})?(?:Z|[+-]\d\d:?\d\d)?\n)*+", re.ASCII)


class Column:
    """What has been seen at one place in the rows. It takes a page's values at once, for speed."""

    def __init__(self, depth: int = 0) -> None:
        self.fields: dict[str, Column] = {}
        self._item: Column | None = None
        self._depth = depth
        self._types: set[type] = set()
        self._largest = 0
        self._only_times, self._is_wide = True, False

    def add(self, values: Sequence[Json]) -> None:
        types = set(map(type, values))
        for kind in types - {NoneType}:
            self._types.add(kind)
            same: Sequence[Json] = (
                values if len(types) == 1 else [value for value in values if type(value) is kind]
            )
            if kind is str:
                self._only_times = self._only_times and _are_times(same)
            elif kind is int:
                self._largest = max(self._largest, max(same), -min(same))
            elif kind is dict and self._depth < MAX_STRUCT_DEPTH and not self._is_wide:
                fields = by_field(same, MAX_STRUCT_FIELDS)
                self.add_fields(fields or {})
                self._is_wide = fields is None or len(self.fields) > MAX_STRUCT_FIELDS
            elif kind is list and self._depth < MAX_STRUCT_DEPTH:
                self._item = self._item or Column(self._depth + 1)
                self._item.add(list(chain.from_iterable(same)))

    def add_fields(self, fields: Mapping[str, Sequence[Json]]) -> None:
        for name, values in pausing(fields.items()):
            if name not in self.fields:
                self.fields[name] = Column(self._depth + 1)
            self.fields[name].add(values)

    def sql_type(self, time_type: str) -> str:
        types = self._types
        if types == {dict} and self._is_struct():
            fields = (f"{quoted(name)} {column.sql_type(time_type)}" for name, column in self.fields.items())
            return f"STRUCT({', '.join(fields)})"
        if types == {list} and self._item:
            return f"{self._item.sql_type(time_type)}[]"
        if types & {dict, list}:
            return "JSON"
        if types == {str} and self._only_times:
            return time_type
        if types == {bool}:
            return "BOOLEAN"
        if types == {int} and self._largest < 2**63:
            return "BIGINT"
        if float in types and types <= {int, float} and self._largest <= 2**53:
            return "DOUBLE"
        return "VARCHAR" if types else NULL

    def _is_struct(self) -> bool:
        """SQL cannot tell names apart by their letter case."""
        usable = {name.lower() for name in self.fields if is_usable_name(name)}
        return 0 < len(usable) == len(self.fields) and not self._is_wide


def by_field(objects: Sequence[dict[str, Json]], limit: int) -> dict[str, Sequence[Json]] | None:
    """Each field's values, or None if there are more fields than the limit."""
    names = list(objects[0]) if objects else []
    # Mostly all have the same fields, and can then be turned into columns in one step.
    if 1 < len(names) <= limit and set(map(len, objects)) == {len(names)}:
        with suppress(KeyError):
            return dict(zip(names, zip(*map(itemgetter(*names), objects), strict=True), strict=True))
    names = list(dict.fromkeys(chain.from_iterable(objects)))
    if len(names) > limit:
        return None
    return {name: list(map(dict.get, objects, repeat(name))) for name in pausing(names)}


def is_usable_name(name: str) -> bool:
    return bool(name) and name.isprintable()


def quoted(name: str) -> str:
    return '"' + name.replace('"', '""') + '"'


def _are_times(texts: Sequence[str]) -> bool:
    try:
        list(map(datetime.fromisoformat, texts))
    except ValueError:
        return False
    return bool(_TIMES.fullmatch("\n".join([*texts, ""])))
