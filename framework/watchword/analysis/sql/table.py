"""A source's rows, as JSON lines in a temporary file."""

import os
import tempfile
import time
import weakref
from itertools import chain, count
from typing import IO

import msgspec

from ...calls.results.json_safety import portable
from ...errors import ToolError
from ...values import Json
from ..receipts import Receipt
from .columns import NULL, Column, by_field, is_usable_name

MAX_COLUMNS = 2000
MAX_ROW_BYTES = 16_000_000

_encode_lines = msgspec.json.Encoder().encode_lines


def temporary_file(owner: object) -> IO[bytes]:
    """Closed along with its owner. It has no name, so nothing is left even if the server is killed."""
    file = tempfile.TemporaryFile()  # noqa: SIM115
    weakref.finalize(owner, file.close)
    return file


class Table:
    def __init__(self) -> None:
        self.file = temporary_file(self)
        self.rows = self.size = 0
        self.read_at = time.monotonic()
        self.receipts: list[Receipt] = []
        self.notes: dict[str, None] = {}
        self.period: Json = None
        self.shortfalls: list[str] = []
        self.lists_to_read = 0
        self._row = Column()
        self._taken = set[str]()
        self._column_of: dict[str, str] = {}

    @property
    def path(self) -> str:
        """For a child process that inherits the file."""
        return f"/dev/fd/{self.file.fileno()}" if os.name == "posix" else self.file.name

    @property
    def is_whole(self) -> bool:
        return not (self.lists_to_read or self.shortfalls)

    def add(self, rows: list[Json], tenant: str | None) -> None:
        """With `tenant`, each row gets a column that names it."""
        if set(map(type, rows)) != {dict}:
            rows = [dict(row) if isinstance(row, dict) else {"value": row} for row in rows]
        try:
            self._write(rows, tenant)
        except (UnicodeEncodeError, TypeError):
            self._write([portable(row) for row in rows], tenant)

    def _write(self, rows: list[dict[str, Json]], tenant: str | None) -> None:
        fields = by_field(rows, MAX_COLUMNS)
        if fields is None or len(fields.keys() | self._column_of) > MAX_COLUMNS:
            message = f"The rows have more than the limit of {MAX_COLUMNS:,} fields. Use select."
            raise ToolError(message, "response_too_large")
        own = {"tenant": tenant} if tenant else {}
        self._taken.update(own)
        names = {field: self._column_name(field) for field in fields}
        if any(field != name for field, name in names.items()):
            rows = [{names[field]: value for field, value in row.items()} for row in rows]
        lines = _encode_lines([own | row for row in rows] if own else rows)
        if len(lines) > MAX_ROW_BYTES and max(map(len, lines.split(b"\n"))) > MAX_ROW_BYTES:
            raise ToolError(f"A row is over the limit of {MAX_ROW_BYTES:,} bytes.", "response_too_large")
        self._row.add_fields({name: [value] for name, value in own.items()})
        self._row.add_fields({names[field]: values for field, values in fields.items()})
        self.file.write(lines)
        self.file.flush()
        self.rows += len(rows)
        self.size += len(lines)

    def _column_name(self, field: str) -> str:
        """SQL ignores letter case, so `name` after `Name` becomes `name_1`."""
        if field not in self._column_of:
            stem = field if is_usable_name(field) else "column"
            names = chain([stem], (f"{stem}_{number}" for number in count(1)))
            self._column_of[field] = name = next(each for each in names if each.lower() not in self._taken)
            self._taken.add(name.lower())
        return self._column_of[field]

    def columns(self, time_type: str = "TIMESTAMPTZ") -> dict[str, str]:
        """Each column's SQL type. SQL wants at least one column, even of a table with no rows."""
        types = {name: column.sql_type(time_type) for name, column in self._row.fields.items()}
        return types or {"tenant": NULL}
