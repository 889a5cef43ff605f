"""Typed columns from a table's raw texts, decoding each distinct text once."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from .arrays import Ints, Mask, Texts, as_mask, dictionary_code, expand, offsets_of, text_array
from .column import BOOLEAN, NUMBER, TEXT, Column
from .table import Table
from .values import as_text, decode

_KINDS = {str: TEXT, int: NUMBER, float: NUMBER, bool: BOOLEAN}
_BATCH = 5000  # texts that exist as Python objects at one time


def attribute_column(table: Table, name: str) -> Column:
    rows: list[Ints] = [np.empty(0, np.int32)]
    elements: list[Ints] = [np.empty(0, np.int32)]
    kinds: list[Ints] = [np.empty(0, np.int8)]
    texts: list[Texts] = []
    for number, cell_rows, codes in table.cells_named(name):
        used, codes = _compact(codes, len(table.texts[number]))
        base = sum(map(len, texts))
        lengths = [np.empty(0, np.int32)]
        for start in range(0, len(used), _BATCH):
            raw = table.texts[number].take(used[start : start + _BATCH])
            batch = _elements(raw, table.fields[number].value_type)
            texts.append(batch.texts)
            kinds.append(batch.kinds)
            lengths.append(batch.lengths.astype(np.int32))
        counts = np.concatenate(lengths)
        rows.append(np.repeat(cell_rows, counts[codes]))
        elements.append(expand(base + offsets_of(counts)[codes], counts[codes]))
    all_rows = np.concatenate(rows)
    order = np.argsort(all_rows, kind="stable")
    distinct, codes = dictionary_code(texts)
    # The number 1 and the text "1" are different values.
    keys, codes = _compact(codes * 3 + np.concatenate(kinds), len(distinct) * 3)
    if len(keys) > len(distinct):
        distinct = distinct.take(keys // 3)
    codes = codes[np.concatenate(elements)[order]]
    return Column(len(table), all_rows[order], codes, distinct, (keys % 3).astype(np.int8))


def identity_column(values: Texts | Ints) -> Column:
    """A column for a property that every row has once, such as `id` or `type`."""
    kind = NUMBER if isinstance(values, np.ndarray) else TEXT
    texts, codes = dictionary_code([pa.array(values).cast(pa.large_string())])
    rows = np.arange(len(values), dtype=np.int32)
    return Column(len(values), rows, codes, texts, np.full(len(texts), kind, np.int8))


def boolean_column(flags: Mask) -> Column:
    rows = np.arange(len(flags), dtype=np.int32)
    kinds = np.full(2, BOOLEAN, np.int8)
    return Column(len(flags), rows, flags.astype(np.int8), text_array(["false", "true"]), kinds)


class Descriptors:
    """The distinct security descriptors of an attribute. They are too large to keep twice."""

    def __init__(self, table: Table, name: str) -> None:
        self._table = table
        self._sources: list[tuple[int, int]] = []
        self.codes: Ints = np.full(len(table), -1, np.int32)
        for number, rows, codes in table.cells_named(name):
            used, codes = _compact(codes, len(table.texts[number]))
            self.codes[rows] = codes + len(self._sources)
            self._sources += [(number, code) for code in used.tolist()]

    def __len__(self) -> int:
        return len(self._sources)

    def __getitem__(self, code: int) -> str:
        number, raw_code = self._sources[code]
        value = decode(self._table.text(number, raw_code), self._table.fields[number].value_type)
        if isinstance(value, list):
            return as_text(value[0]) if value else ""
        return as_text(value)

    def __iter__(self) -> Iterator[str]:
        return map(self.__getitem__, range(len(self)))


@dataclass(frozen=True)
class _Elements:
    texts: Texts
    kinds: Ints
    lengths: Ints  # how many elements each raw text gave


def _elements(raw: Texts, value_type: str) -> _Elements:
    """Most texts hold no escape, and Arrow can unquote those without Python seeing them."""
    if value_type in ("string", "date") and _all_match(raw, r'^"[^"\\]*"$'):
        return _Elements(_trim(raw, 1), np.zeros(len(raw), np.int8), np.ones(len(raw), np.int32))
    if value_type == "array/string" and _all_match(raw, rf"^\[{_ITEM}(,{_ITEM})*\]$"):
        lists = pc.split_pattern(_trim(raw, 2), '","')
        texts = lists.flatten()
        return _Elements(texts, np.zeros(len(texts), np.int8), lists.value_lengths().to_numpy())
    values = [decode(text, value_type) for text in raw.to_pylist()]
    each = [value if isinstance(value, list) else [value] for value in values]
    flat = [item for items in each for item in items]
    return _Elements(
        text_array([as_text(item) for item in flat]),
        np.array([_KINDS[type(item)] for item in flat], np.int8),
        np.array([len(items) for items in each], np.int32),
    )


# A list item that starts with a comma would look like the separator.
_ITEM = r'"[^",\\\x00-\x1f][^"\\\x00-\x1f]*"'


def _all_match(texts: Texts, pattern: str) -> bool:
    return bool(as_mask(pc.match_substring_regex(texts, pattern)).all())


def _trim(texts: Texts, count: int) -> Texts:
    return pc.binary_slice(texts.view(pa.large_binary()), count, -count).view(pa.large_string())


def _compact(codes: Ints, limit: int) -> tuple[Ints, Ints]:
    """The codes in use, ascending, and `codes` renumbered to positions among them."""
    used = np.zeros(limit, bool)
    used[codes] = True
    return np.flatnonzero(used), (np.cumsum(used, dtype=np.int32) - 1)[codes]
