"""Masks secret columns and rows in CSV exports."""

import csv
import io
import re

from ...values import MASK
from .masks import Masks
from .names import plain

_WORD = re.compile(r"[\w-]+")
_SPREADSHEET_HINT = re.compile(r"\ufeff?(sep=.\r?\n)?")


def looks_like_table(text: str) -> bool:
    header, line_break, _ = text.partition("\n")
    return bool(line_break) and any(delimiter in header for delimiter in ",;\t")


def mask_table(text: str, masks: Masks) -> str | None:
    """None if the text is no table, or if it is known to hold secrets and no column is named as one."""
    start = hint.end() if (hint := _SPREADSHEET_HINT.match(text)) else 0
    first_line = text[start:].partition("\n")[0]
    delimiter = max(",;\t", key=first_line.count)
    try:
        header, *rows = csv.reader(io.StringIO(text[start:], newline=""), delimiter=delimiter)
    except (csv.Error, ValueError):
        return None
    columns = {index for index, name in enumerate(header) if masks.is_secret_name(name.rpartition(".")[2])}
    # An export may call a secret column something else than the JSON does.
    if masks.expects_secrets and not (columns or masks.pair_names):
        return None
    # A table of names and values may have no header, and then every row is judged alike.
    masked = [header if columns else _mask_row(header, set(), masks)]
    masked += [_mask_row(row, columns, masks, len(header)) for row in rows]
    if masked == [header, *rows]:
        return text
    written = io.StringIO()
    ending = "\r\n" if first_line.endswith("\r") else "\n"
    csv.writer(written, delimiter=delimiter, lineterminator=ending).writerows(masked)
    return text[:start] + written.getvalue()


def _mask_row(row: list[str], columns: set[int], masks: Masks, width: int = 0) -> list[str]:
    others = [cell for index, cell in enumerate(row) if index not in columns]
    # Any cell may be the secret, in a row that names one or whose cells have shifted.
    if (columns and len(row) != width) or _names_secret(others, masks):
        return [cell if not cell or masks.is_secret_name(cell) else MASK for cell in row]
    return [MASK if cell and index in columns else masks.text(cell) for index, cell in enumerate(row)]


def _names_secret(cells: list[str], masks: Masks) -> bool:
    text = "\n".join(cells)
    content = text.encode(errors="replace")
    return masks.may_occur_in(content) and (
        any(map(masks.is_secret_name, cells))
        or masks.is_given_value_in(content)
        or any(plain(word) in masks.pair_names for word in _WORD.findall(text))
    )
