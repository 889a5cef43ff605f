"""The trail as text for other programs."""

import csv
import io
import json
from collections.abc import Callable, Iterable, Iterator

from ...storage.database import Database
from .record import COLUMNS, Entry
from .search import Filter, in_order

_FORMULA_STARTS = ("=", "+", "-", "@", "\uff1d", "\uff0b", "\uff0d", "\uff20")
_readable = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False).encode


def json_lines(entries: Iterable[Entry], as_json: Callable[[Entry], object] = Entry.as_json) -> Iterator[str]:
    for entry in entries:
        yield json.dumps(as_json(entry)) + "\n"


def json_array(entries: Iterable[Entry]) -> Iterator[str]:
    """One array, with a record on each line."""
    separator = "[\n"
    for entry in entries:
        yield separator + json.dumps(entry.as_json())
        separator = ",\n"
    yield "[]\n" if separator == "[\n" else "\n]\n"


def csv_lines(database: Database, wanted: Filter, after: int = 0) -> Iterator[str]:
    """The columns that every record has, then one for each further field. A first pass finds their names."""
    with database.snapshot():
        names = sorted(
            {name for entry in in_order(database, wanted, after or None) for name in entry.further_fields()}
        )
        yield _csv_line([*COLUMNS, *names])
        for entry in in_order(database, wanted, after or None):
            fields = entry.further_fields()
            columns = entry._replace(arguments=_readable(entry.as_json()["arguments"]))[: len(COLUMNS)]
            yield _csv_line([*columns, *(_as_cell(fields.get(name)) for name in names)])


def _as_cell(value: object) -> object:
    return _readable(value) if isinstance(value, dict | list | bool) else value


def _csv_line(cells: Iterable[object]) -> str:
    line = io.StringIO()
    # Quoting all keeps a cell whole in spreadsheets that also split at semicolons.
    csv.writer(line, quoting=csv.QUOTE_ALL).writerow(map(_as_text, cells))
    # A further field can hold a lone surrogate, which UTF-8 cannot.
    return line.getvalue().encode(errors="backslashreplace").decode()


def _as_text(cell: object) -> object:
    """A leading apostrophe stops a spreadsheet from running a cell as a formula."""
    if isinstance(cell, str) and (cell[:1].isspace() or cell.startswith(_FORMULA_STARTS)):
        return "'" + cell
    return cell
