"""Array types and the few operations on them that NumPy and Arrow lack."""

from collections.abc import Iterable
from typing import Any, TypeAlias

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.integer[Any]]
Mask: TypeAlias = NDArray[np.bool_]
Texts: TypeAlias = pa.Array

# Arrow's default allocator holds on to freed memory, which doubles the peak of a scan.
pa.set_memory_pool(pa.system_memory_pool())


def release_memory() -> None:
    """Hands freed memory back to the system, which the allocator would otherwise keep for reuse."""
    pa.system_memory_pool().release_unused()


def text_array(texts: Iterable[str]) -> Texts:
    return pa.array(texts, pa.large_string())


def as_mask(flags: pa.Array) -> Mask:
    mask: Mask = flags.to_numpy(zero_copy_only=False)
    return mask


def dictionary_code(chunks: list[Texts]) -> tuple[Texts, Ints]:
    """The distinct texts of all chunks, and each text's position among them."""
    coded = pc.dictionary_encode(pa.chunked_array(chunks, pa.large_string())).chunks
    if not coded:
        return text_array([]), np.empty(0, np.int32)
    return coded[-1].dictionary, np.concatenate([chunk.indices.to_numpy() for chunk in coded])


def offsets_of(lengths: Ints) -> Ints:
    return np.concatenate([[0], np.cumsum(lengths)]).astype(np.int64)


def expand(starts: Ints, lengths: Ints) -> Ints:
    """`range(start, start + length)` for each pair, joined."""
    offsets = offsets_of(lengths)
    positions: Ints = np.repeat((starts - offsets[:-1]).astype(np.int32), lengths)
    positions += np.arange(offsets[-1], dtype=np.int32)
    return positions


def distinct(numbers: Ints) -> Ints:
    """Ascending. Several times faster than `np.unique` on large arrays of integers."""
    ordered = np.sort(numbers)
    is_first: Mask = np.append(True, ordered[1:] != ordered[:-1])
    return ordered[is_first[: len(ordered)]]
