"""One attribute across the directory: its distinct values, and which row holds which."""

from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

from .arrays import Ints, Mask, Texts, as_mask, offsets_of, text_array
from .values import Scalar, as_instant, as_number

TEXT, NUMBER, BOOLEAN = range(3)
INT64 = range(-(2**63), 2**63)


def fold(text: str) -> str:
    """Lower case as Arrow has it, which differs from `str.lower` for a few letters."""
    return str(pc.utf8_lower(text.encode(errors="replace").decode()).as_py())


@dataclass(frozen=True, eq=False)
class Column:
    """Lists are flattened: element `i` belongs to row `rows[i]` and is the value `codes[i]`.

    So a condition is tested once per distinct value, and `mask` carries the result to the rows.
    """

    row_count: int
    rows: Ints
    codes: Ints
    texts: Texts
    kinds: Ints  # TEXT, NUMBER or BOOLEAN, by code

    @cached_property
    def folded(self) -> Texts:
        return pc.utf8_lower(self.texts)

    @cached_property
    def offsets(self) -> Ints:
        return offsets_of(np.bincount(self.rows, minlength=self.row_count))

    @cached_property
    def first(self) -> Ints:
        """The code of each row's first value; -1 where it has none."""
        present = np.flatnonzero(np.diff(self.offsets))
        first = np.full(self.row_count, -1, np.int32)
        first[present] = self.codes[self.offsets[present]]
        return first

    @cached_property
    def numbers(self) -> tuple[Ints, NDArray[Any]]:
        """The codes that are numbers, and their exact values."""
        codes = np.flatnonzero(self.kinds == NUMBER)
        values = [_typed(text, NUMBER) for text in self.texts.take(codes).to_pylist()]
        fits = all(isinstance(value, int) and value in INT64 for value in values)
        return codes, np.array(values, np.int64 if fits else object)

    @cached_property
    def instants(self) -> tuple[Ints, Ints]:
        """The codes that are dates, and their microseconds since 1970."""
        likely = np.flatnonzero(as_mask(pc.match_substring_regex(self.texts, r"^\d{4}-\d\d-\d\d")))
        parsed = [as_instant(text) for text in self.texts.take(likely).to_pylist()]
        valid = np.array([instant is not None for instant in parsed], bool)
        return likely[valid], np.array([i for i in parsed if i is not None], np.int64)

    @cached_property
    def holds_dates(self) -> bool:
        return self._mostly(r"^(\d{4}-\d\d-\d\d($|[t ]\d)|never$)")

    @cached_property
    def holds_dns(self) -> bool:
        return self._mostly(r"^(\w+=.*,\s*)?dc=")

    def _mostly(self, pattern: str) -> bool:
        sample = as_mask(pc.match_substring_regex(self.folded[:200], pattern))
        return bool(sample.sum() * 2 > len(sample))

    def value(self, code: int) -> Scalar:
        return _typed(self.texts[code].as_py(), int(self.kinds[code]))

    def distinct(self) -> list[Scalar]:
        return list(map(_typed, self.texts.to_pylist(), self.kinds.tolist()))

    def of(self, row: int) -> list[Scalar]:
        return [self.value(code) for code in self.codes[self.offsets[row] : self.offsets[row + 1]]]

    def integers(self, default: int = 0) -> Ints:
        """Each row's first value, where that is an integer or spells one."""
        numbers = map(as_number, self.texts.to_pylist())
        by_code = [n if isinstance(n, int) and n in INT64 else default for n in numbers]
        return np.array([*by_code, default], np.int64)[self.first]

    def mask(self, hits: Mask) -> Mask:
        """The rows that hold any value marked in `hits`."""
        mask = np.zeros(self.row_count, bool)
        mask[np.compress(hits.take(self.codes), self.rows)] = True
        return mask

    def equals(self, text: str) -> Mask:
        return self.mask(as_mask(pc.equal(self.folded, fold(text))))

    def contains(self, text: str) -> Mask:
        return self.mask(as_mask(pc.match_substring(self.folded, fold(text))))

    def starting_with(self, text: str) -> Mask:
        return self.mask(as_mask(pc.starts_with(self.folded, fold(text))))

    def rows_with(self, text: str) -> Ints:
        return np.flatnonzero(self.equals(text))

    def locate(self, folded_texts: Texts | list[str], among: Mask | None = None) -> Ints:
        """The first row, of those in `among`, that holds each lower-cased text; -1 where none does."""
        wanted = text_array(folded_texts) if isinstance(folded_texts, list) else folded_texts
        wanted = wanted.cast(pa.large_string())
        # Codes that differ only in case share the position of the first of them.
        found = pc.index_in(pa.concat_arrays([self.folded, wanted]), self.folded)
        positions = found.fill_null(-1).to_numpy()
        first_row = np.full(len(self.texts) + 1, self.row_count, np.int32)
        kept = slice(None) if among is None else among[self.rows]
        np.minimum.at(first_row, positions[self.codes[kept]], self.rows[kept])
        first_row[first_row == self.row_count] = -1
        rows: Ints = first_row[positions[len(self.texts) :]]
        return rows


def _typed(text: str, kind: int) -> Scalar:
    if kind == TEXT:
        return text
    if kind == BOOLEAN:
        return text == "true"
    return int(text) if text.lstrip("-").isdigit() else float(text)
