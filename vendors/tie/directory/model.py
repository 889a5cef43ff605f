"""The consolidated directory, as queries and the control graph read it."""

import threading
from collections.abc import Callable, Collection, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, TypeVar, cast

import numpy as np

from ..columns.arrays import Mask
from ..columns.column import Column
from ..columns.decoding import Descriptors, attribute_column, identity_column
from ..columns.table import Table
from ..columns.values import Value, decode

T = TypeVar("T")


@dataclass(frozen=True)
class ReuseCluster:
    """Accounts whose password hashes share a prefix. Those in one group share the password."""

    object_id: str
    directory_id: int
    prefix: str
    groups: dict[str, list[str]]  # lower-cased objectguids


class Directory:
    """Immutable. Rows are numbered from 0 in the order of TIE's ids."""

    def __init__(self, table: Table, raw_count: int, reuse_clusters: list[ReuseCluster]) -> None:
        self.table = table
        self.raw_count = raw_count
        self.reuse_clusters = reuse_clusters
        self.ids = table.ids
        self.directory_ids = table.directory_ids
        self._identity = {
            "id": table.ids,
            "directoryid": table.directory_ids,
            "objectid": table.object_ids,
            "type": table.types,
        }
        self._made: dict[Hashable, Any] = {}
        self._making: dict[Hashable, threading.RLock] = {}

    def __len__(self) -> int:
        return len(self.table)

    @cached_property
    def names(self) -> frozenset[str]:
        """The lower-cased fields that at least one object has."""
        used = np.zeros(len(self.table.fields), bool)
        used[self.table.cell_fields] = True
        attributes = (self.table.fields[number].name.lower() for number in np.flatnonzero(used))
        return frozenset([*attributes, *self._identity])

    @cached_property
    def is_deleted(self) -> Mask:
        return self.column("isdeleted").equals("true") | self.column("isrecycled").equals("true")

    def has(self, name: str) -> bool:
        return name in self.names

    def column(self, name: str) -> Column:
        if name in self._identity:
            return self._once(name, lambda: identity_column(self._identity[name]))
        name = name if self.has(name) else ""  # misspelt names must not fill the cache
        return self._once(name, lambda: attribute_column(self.table, name))

    def descriptors(self, name: str = "ntsecuritydescriptor") -> Descriptors:
        return self._once((Descriptors, name), lambda: Descriptors(self.table, name))

    def derived(self, factory: Callable[["Directory"], T]) -> T:
        """`factory(self)`, computed once however many threads ask."""
        return self._once(factory, lambda: factory(self))

    def peek(self, factory: Callable[["Directory"], T]) -> T | None:
        return cast(T | None, self._made.get(factory))

    def _once(self, key: Hashable, make: Callable[[], T]) -> T:
        with self._making.setdefault(key, threading.RLock()):
            if key not in self._made:
                self._made[key] = make()
            return cast(T, self._made[key])

    def row_of_id(self, tie_id: int) -> int | None:
        if not len(self) or not int(self.ids[0]) <= tie_id <= int(self.ids[-1]):
            return None
        row = int(np.searchsorted(self.ids, tie_id))
        return row if self.ids[row] == tie_id else None

    def object_id(self, row: int) -> str:
        return str(self.table.object_ids[row].as_py())

    def values(self, row: int) -> dict[str, Value]:
        return {
            field.name.lower(): decode(self.table.text(number, code), field.value_type)
            for field, number, code in self.table.cells_of_row(row)
        }

    def get(self, row: int, name: str) -> Value | None:
        for field, number, code in self.table.cells_of_row(row):
            if field.name.lower() == name:
                return decode(self.table.text(number, code), field.value_type)
        return None

    def describe(self, row: int, only: Collection[str] | None = None) -> dict[str, Any]:
        """An object as results show it: its attributes as TIE sent them, and the folded facts."""
        attributes, derived = [], {}
        for field, number, code in self.table.cells_of_row(row):
            if field.folded:
                derived[field.name] = decode(self.table.text(number, code), field.value_type)
            elif only is None or field.name.lower() in only:
                text = self.table.text(number, code)
                attributes.append({"name": field.name, "value": text, "valueType": field.value_type})
        return {
            "id": int(self.ids[row]),
            "objectId": self.object_id(row),
            "type": self.table.types[row].as_py(),
            "directoryId": int(self.directory_ids[row]),
            "attributes": attributes,
            **({"derived": derived} if derived else {}),
        }

    @cached_property
    def schema_names(self) -> dict[str, str]:
        """The names of classes, attributes and extended rights, by lower-cased GUID."""
        names: dict[str, str] = {}
        for attribute in ("schemaidguid", "rightsguid"):
            column = self.column(attribute)
            guids = column.folded.to_pylist()
            for row, code in zip(column.rows.tolist(), column.codes.tolist(), strict=True):
                labels = (self.get(row, label) for label in ("ldapdisplayname", "cn", "name"))
                if name := next(filter(None, labels), None):
                    names.setdefault(guids[code].strip("{}"), str(name))
        return names
