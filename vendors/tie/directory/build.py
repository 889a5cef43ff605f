"""Gathers pages into a table, so that no more than a page exists as Python objects."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import Any

import msgspec
import numpy as np
import pyarrow as pa

from watchword import MASK

from ..columns.arrays import Ints, Texts, dictionary_code, offsets_of, release_memory, text_array
from ..columns.table import Field, Table
from ..columns.values import to_json
from .consolidate import MAX_FOLDED_FIELDS, consolidate
from .model import Directory
from .pages import Attribute, Row
from .passwords import PASSWORD_ATTRIBUTES

_WORTH_RELEASING = 1_000_000  # bytes


def directory_from_rows(rows: Sequence[Mapping[str, Any]]) -> Directory:
    builder = DirectoryBuilder()
    builder.add(msgspec.convert(rows, list[Row], strict=False))
    return builder.finish()


class DirectoryBuilder:
    """Takes pages in any order, overlapping or not. One thread at a time may use it."""

    def __init__(self) -> None:
        self._numbers: list[Ints] = [np.empty((0, 3), np.int64)]  # id, directory, cell count
        self._object_ids = [text_array([])]
        self._types = [text_array([])]
        # An entry is an attribute that is distinct within its page. Cells point at entries.
        self._cells: list[Ints] = [np.empty(0, np.int32)]
        self._entry_count = 0
        self._entries: dict[Field, list[Ints]] = defaultdict(list)
        self._texts: dict[Field, list[Texts]] = defaultdict(list)

    def add(self, rows: list[Row]) -> None:
        if not rows:
            return
        numbers = [(row.id, row.directory_id, len(row.object_attributes)) for row in rows]
        self._numbers.append(np.array(numbers, np.int64))
        self._object_ids.append(text_array([row.object_id for row in rows]))
        self._types.append(text_array([row.type for row in rows]))

        entries: dict[Attribute, int] = {}
        cells = [entries.setdefault(a, len(entries)) for row in rows for a in row.object_attributes]
        self._cells.append(np.array(cells, np.int32) + self._entry_count)

        by_field: dict[tuple[str, str], dict[int, str]] = defaultdict(dict)
        for entry, attribute in enumerate(entries, self._entry_count):
            text = "null" if attribute.value is None else attribute.value
            by_field[attribute.name, attribute.value_type][entry] = text
        self._entry_count += len(entries)
        for (name, value_type), by_entry in by_field.items():
            field, texts = Field(name, value_type), list(by_entry.values())
            if name.lower() in PASSWORD_ATTRIBUTES:
                field, texts = Field(name, "string"), [to_json(MASK)] * len(texts)
            self._entries[field].append(np.fromiter(by_entry, np.int32, len(texts)))
            self._texts[field].append(text_array(texts))

    def finish(self) -> Directory:
        table = self._table()
        _, first_of_each_id = np.unique(table.ids, return_index=True)
        table = table.take(first_of_each_id)
        release_memory()
        directory = consolidate(table)
        del table
        release_memory()
        return directory

    def _table(self) -> Table:
        fields, texts = list(self._texts), []
        entry_fields = np.empty(self._entry_count, np.min_scalar_type(len(fields) + MAX_FOLDED_FIELDS))
        entry_codes = np.empty(self._entry_count, np.int32)
        for number, field in enumerate(fields):
            distinct, codes = dictionary_code(self._texts.pop(field))
            entries = np.concatenate(self._entries.pop(field))
            entry_fields[entries], entry_codes[entries] = number, codes
            texts.append(distinct)
            if distinct.nbytes > _WORTH_RELEASING:
                release_memory()
        ids, directory_ids, lengths = np.concatenate(self._numbers).T
        cells = np.concatenate(self._cells)
        self._cells.clear()
        return Table(
            ids=ids,
            directory_ids=directory_ids,
            object_ids=pa.concat_arrays(self._object_ids),
            types=pa.concat_arrays(self._types),
            offsets=offsets_of(lengths),
            cell_fields=entry_fields[cells],
            cell_codes=entry_codes[cells],
            fields=fields,
            texts=texts,
        )
