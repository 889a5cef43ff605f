"""Rows as TIE sent them, with each distinct attribute text stored once."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from .arrays import Ints, Texts, expand, offsets_of


class Field(NamedTuple):
    """An attribute in one of its types: TIE sends some as `date` on one row, `string` on the next."""

    name: str
    value_type: str
    folded: bool = False  # a password fact that came from a companion row


@dataclass(frozen=True)
class Table:
    """Row `r` owns the cells `offsets[r]:offsets[r + 1]`. A cell is a field and a text's code."""

    ids: Ints
    directory_ids: Ints
    object_ids: Texts
    types: Texts
    offsets: Ints
    cell_fields: Ints
    cell_codes: Ints
    fields: list[Field]
    texts: list[Texts]  # by field

    def __len__(self) -> int:
        return len(self.ids)

    def take(self, rows: Ints) -> "Table":
        lengths = np.diff(self.offsets)[rows]
        cells = expand(self.offsets[rows], lengths)
        return replace(
            self,
            ids=self.ids[rows],
            directory_ids=self.directory_ids[rows],
            object_ids=self.object_ids.take(rows),
            types=self.types.take(rows),
            offsets=offsets_of(lengths),
            cell_fields=self.cell_fields[cells],
            cell_codes=self.cell_codes[cells],
        )

    def with_field(self, field: Field, texts: Texts, rows: Ints, codes: Ints) -> "Table":
        """A table in which `rows`, which are distinct and ascending, end with one more cell."""
        lengths = np.diff(self.offsets)
        lengths[rows] += 1
        ends = self.offsets[rows + 1]
        return replace(
            self,
            offsets=offsets_of(lengths),
            cell_fields=np.insert(self.cell_fields, ends, len(self.fields)),
            cell_codes=np.insert(self.cell_codes, ends, codes),
            fields=[*self.fields, field],
            texts=[*self.texts, texts],
        )

    def cells_of_row(self, row: int) -> Iterator[tuple[Field, int, int]]:
        """Each of a row's fields, with the field's number and the code of its text."""
        cells = slice(self.offsets[row], self.offsets[row + 1])
        pairs = zip(self.cell_fields[cells].tolist(), self.cell_codes[cells].tolist(), strict=True)
        return ((self.fields[number], number, code) for number, code in pairs)

    def text(self, number: int, code: int) -> str:
        return str(self.texts[number][code].as_py())

    def cells_named(self, name: str) -> Iterator[tuple[int, Ints, Ints]]:
        """For each field of this lower-case name: its number, its rows and their codes."""
        for number, field in enumerate(self.fields):
            if field.name.lower() == name:
                cells = np.flatnonzero(self.cell_fields == number)
                rows = np.searchsorted(self.offsets, cells, side="right") - 1
                yield number, rows.astype(np.int32), self.cell_codes[cells]
