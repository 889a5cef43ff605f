"""The stored form of a directory: NumPy arrays in a zip file, whose checksums expose damage."""

from typing import IO, Any

import msgspec
import numpy as np
import pyarrow as pa

from ..columns.arrays import Texts
from ..columns.table import Field, Table
from ..directory.model import Directory, ReuseCluster

FORMAT_VERSION = 1

_NUMBERS = ("ids", "directory_ids", "offsets", "cell_fields", "cell_codes")


class _Header(msgspec.Struct):
    version: int
    owner: str
    built_at: int
    raw_count: int
    fields: list[Field]
    reuse_clusters: list[ReuseCluster]


def write_archive(file: IO[bytes], owner: str, directory: Directory, built_at: int) -> None:
    table = directory.table
    header = _Header(
        FORMAT_VERSION, owner, built_at, directory.raw_count, table.fields, directory.reuse_clusters
    )
    arrays: dict[str, Any] = {"header": np.frombuffer(msgspec.json.encode(header), np.uint8)}
    arrays |= {name: getattr(table, name) for name in _NUMBERS}
    for number, texts in enumerate([table.object_ids, table.types, *table.texts]):
        _, offsets, content = texts.buffers()
        arrays[f"offsets{number}"] = np.frombuffer(offsets, np.int64, len(texts) + 1, texts.offset * 8)
        arrays[f"texts{number}"] = np.frombuffer(content or b"", np.uint8)
    np.savez(file, **arrays)


def read_archive(file: IO[bytes], owner: str) -> tuple[Directory, int]:
    with np.lib.npyio.NpzFile(file, allow_pickle=False) as arrays:
        stored = msgspec.json.decode(arrays["header"].tobytes())
        if stored["version"] != FORMAT_VERSION:
            raise ValueError(f"its format is {stored['version']!r}, and this release reads {FORMAT_VERSION}")
        header = msgspec.convert(stored, _Header)
        if header.owner != owner:
            raise ValueError("it was made for another tenant or API key")
        object_ids, types, *texts = (_texts(arrays, number) for number in range(len(header.fields) + 2))
        numbers = {name: arrays[name] for name in _NUMBERS}
    table = Table(object_ids=object_ids, types=types, fields=header.fields, texts=texts, **numbers)
    return Directory(table, header.raw_count, header.reuse_clusters), header.built_at


def _texts(arrays: Any, number: int) -> Texts:
    offsets, content = arrays[f"offsets{number}"], arrays[f"texts{number}"]
    texts = pa.LargeStringArray.from_buffers(len(offsets) - 1, pa.py_buffer(offsets), pa.py_buffer(content))
    texts.validate(full=True)
    return texts
