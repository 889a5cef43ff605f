"""Which of a trustee's clauses each holder passes, as a few ranges.

The ranges are those of a segment tree over the clauses' numbers: range 1 is all of them, and the halves of
range r are 2r and 2r + 1. A holder who fails one of K clauses passes at most log K ranges.
"""

from itertools import chain

import numpy as np

from ..columns.arrays import Ints, offsets_of
from .tokens import Tokens

WHOLE = 1

_BATCH = 100_000  # bounds the memory for temporary arrays


class DeniedRanges:
    def __init__(self, tokens: Tokens, denials: list[frozenset[int]], holders: Ints) -> None:
        """`denials` has the SIDs that each clause denies."""
        self._count = len(denials)
        self._width = 1 << (self._count - 1).bit_length()
        # Runs of consecutive clauses that deny one SID.
        sids = np.fromiter(chain.from_iterable(denials), np.int64)
        numbers = np.repeat(np.arange(self._count), [len(each) for each in denials])
        order = np.lexsort((numbers, sids))
        sids, numbers = sids[order], numbers[order]
        runs = np.flatnonzero((np.diff(sids, prepend=-1) != 0) | (np.diff(numbers, prepend=-1) != 1))
        lengths = np.diff(runs, append=len(sids))

        # Each holder's failed clauses, as intervals on one line: clause c of vertex v is at v * width + c.
        run, denied = tokens.holders_of_each(sids[runs])
        kept = np.isin(denied, holders)
        starts = denied[kept].astype(np.int64) * self._width + numbers[runs[run[kept]]]
        order = np.argsort(starts)
        ends = np.maximum.accumulate(np.append(0, (starts + lengths[run[kept]])[order]))
        self._starts = np.append(0, np.maximum(starts[order], ends[:-1]))
        self._lengths = ends - self._starts
        self._earlier = offsets_of(self._lengths)

    def single(self, number: int) -> int:
        """The range of one clause."""
        return self._width + number

    def bounds(self, ranges: Ints) -> tuple[Ints, Ints]:
        """The first clause of each range, and the one after its last."""
        widths = np.int64(self._width) >> (np.frexp(ranges)[1] - 1)
        low = ranges * widths - self._width
        return np.minimum(low, self._count), np.minimum(low + widths, self._count)

    def passed(self, vertices: Ints, ranges: Ints) -> tuple[Ints, Ints]:
        """The largest parts of each range that its vertex passes: a position in `vertices`, and a range."""
        positions, parts = [np.empty(0, np.int32)], [np.empty(0, np.int32)]
        for start in range(0, len(vertices), _BATCH):
            tried = ranges[start : start + _BATCH].astype(np.int32)
            at = np.arange(start, start + len(tried), dtype=np.int32)
            while len(at):
                (low, high), line = self.bounds(tried), vertices[at].astype(np.int64) * self._width
                failed = self._failed_before(line + high) - self._failed_before(line + low)
                passes, mixed = (failed == 0) & (low < high), (failed > 0) & (failed < high - low)
                positions.append(at[passes])
                parts.append(tried[passes])
                at, tried = np.repeat(at[mixed], 2), np.repeat(tried[mixed] * 2, 2)
                tried[1::2] += 1
        return np.concatenate(positions), np.concatenate(parts)

    def _failed_before(self, places: Ints) -> Ints:
        at = np.searchsorted(self._starts, places, side="right") - 1
        counts: Ints = self._earlier[at] + np.minimum(places - self._starts[at], self._lengths[at])
        return counts
