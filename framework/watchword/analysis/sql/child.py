"""The program that runs one query. It imports nothing of Watchword's, so that it starts quickly.

It reads a job from stdin, writes the rows to stdout, and ends with one line of JSON on stderr.
"""

import csv
import json
import math
import os
import queue
import re
import sys
import threading
from collections.abc import Callable, Iterator
from itertools import chain, count
from typing import Any

THREADS = 2

_HARMLESS_TABLE_FUNCTIONS = {"unnest", "json_each", "json_tree"}
_FIRST_WORDS = ("select", "with", "from", "values", "pivot", "unpivot", "describe", "summarize", "(")
_WORD = re.compile(rb'"[^"]*"|[\w\x80-\xff]+|.', re.DOTALL)
_ZONED = "TIMESTAMP WITH TIME ZONE"
_FORMULA = re.compile(r"[\t\r\n]|\s*[=+\-@\uff1d\uff0b\uff0d\uff20]")


class Refused(Exception):
    pass


class TooLarge(Exception):
    pass


def main(library_folder: str, memory_bytes: int) -> None:
    jobs: queue.Queue[bytes] = queue.Queue()
    threading.Thread(target=_listen, args=(jobs,), daemon=True).start()
    if sys.platform == "linux":
        import resource

        if (inherited := resource.getrlimit(resource.RLIMIT_DATA)[1]) != resource.RLIM_INFINITY:
            memory_bytes = min(memory_bytes, inherited)
        resource.setrlimit(resource.RLIMIT_DATA, (memory_bytes, memory_bytes))
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    sys.path.append(library_folder)
    import duckdb

    outcome: dict[str, Any]
    try:
        engine = _connect(memory_bytes)
        forbidden = _forbidden_functions(engine)
        outcome = _run(engine, json.loads(jobs.get()), forbidden)
    except (MemoryError, duckdb.OutOfMemoryException):
        outcome = {"failure": "memory"}
    except TooLarge:
        outcome = {"failure": "size"}
    except OSError as error:
        outcome = {"failure": "disk", "message": error.strerror}
    except (Refused, duckdb.Error, TypeError, ValueError, OverflowError, RecursionError) as error:
        outcome = {"failure": "sql", "message": str(error)[:1500]}
    except Exception as error:
        outcome = {"failure": "crash", "message": repr(error)}
    print("\n" + json.dumps(outcome), file=sys.stderr, flush=True)
    os._exit(0)  # Closing the engine takes time, and it has nothing to save.


def _listen(jobs: "queue.Queue[bytes]") -> None:
    """Stdin closes when the server ends, however it ends."""
    for line in sys.stdin.buffer:
        jobs.put(line)
    os._exit(1)


def _connect(memory_bytes: int) -> Any:
    import duckdb

    engine = duckdb.connect(
        config={
            "threads": THREADS,
            "memory_limit": f"{memory_bytes * 3 // 4}B",
            "temp_directory": "",
            "autoinstall_known_extensions": False,
            "autoload_known_extensions": False,
            "python_enable_replacements": False,
        }
    )
    engine.execute("SET TimeZone = 'UTC'; SET enable_progress_bar = false")
    return engine


def _forbidden_functions(engine: Any) -> set[str]:
    """Table functions read files and settings, or run other SQL. A new release's are refused too."""
    query = "SELECT function_name FROM duckdb_functions() GROUP BY 1 HAVING bool_and(function_type = 'table')"
    names = {name for (name,) in engine.execute(query).fetchall()}
    return (names | {"current_setting", "getenv"}) - _HARMLESS_TABLE_FUNCTIONS


def _run(engine: Any, job: dict[str, Any], forbidden: set[str]) -> dict[str, Any]:
    import duckdb

    paths = ", ".join(_text(table["path"]) for table in job["tables"])
    engine.execute(
        f"SET allowed_paths = [{paths}]; SET enable_external_access = false; SET lock_configuration = true"
    )
    sql = _one_select(engine, job["sql"], forbidden)
    try:
        result = _bind(engine, job, sql, "columns")
    except duckdb.BinderException as error:
        # A query may treat a time as the text that the vendor sent, as with LIKE.
        if _ZONED not in str(error):
            raise
        result = _bind(engine, job, sql, "columns_with_times_as_text")
    columns, rows = _distinct(result.columns), _rows(engine, sql, result.types)
    return {"columns": columns, "rows": _write(rows, columns, job["format"], job["max_bytes"])}


def _one_select(engine: Any, sql: str, forbidden: set[str]) -> str:
    import duckdb

    text = sql.encode()
    starts = [start for start, kind in duckdb.tokenize(sql) if kind.name != "comment"]
    words = [match[0].decode().lower() for start in starts if (match := _WORD.match(text, start))]
    while words and words[-1] == ";":
        words.pop()
        text = text[: starts.pop()]
    kinds = [statement.type.name for statement in engine.extract_statements(text.decode())]
    if kinds not in (["SELECT"], ["MULTI"]) or ";" in words or words[0] not in _FIRST_WORDS:
        raise Refused("sql must be one SELECT statement.")
    for before, word, after in zip(["", *words], words, words[1:], strict=False):
        if after == "(" and word.strip('"') in forbidden:
            raise Refused(f"{word}() is not available: a query reads only its sources.")
        if before == "(" and word == "copy" and after not in (",", ")"):
            raise Refused("COPY is not available. The argument `export` writes a file.")
    # A PIVOT is parsed as several statements. In brackets, only a query is valid.
    return text.decode() if kinds == ["SELECT"] else f"FROM ({text.decode()}\n)"


def _bind(engine: Any, job: dict[str, Any], sql: str, which_columns: str) -> Any:
    """A view costs nothing until it is read, and then only the columns that the query names are built."""
    for table in job["tables"]:
        columns = ", ".join(f"{_text(name)}: {_text(kind)}" for name, kind in table[which_columns].items())
        engine.execute(
            f'CREATE OR REPLACE VIEW "{table["name"]}" AS FROM read_json({_text(table["path"])},'
            f" format = 'newline_delimited', records = true, auto_detect = false, columns = {{{columns}}})"
        )
    return engine.sql(sql)


def _text(value: str) -> str:
    return "'" + value.replace("'", "''") + "'"


def _distinct(names: list[str]) -> list[str]:
    kept: dict[str, None] = {}
    for name in names:
        others = (other for number in count(1) if (other := f"{name}_{number}") not in names)
        kept[next(each for each in chain([name], others) if each not in kept)] = None
    return list(kept)


def _rows(engine: Any, sql: str, types: list[Any]) -> Iterator[list[Any]]:
    # The client needs another library for times with a zone, and ours are all UTC.
    places = (
        f"#{place}::{str(kind).replace(_ZONED, 'TIMESTAMP')}" if _ZONED in str(kind) else f"#{place}"
        for place, kind in enumerate(types, 1)
    )
    result = engine.execute(f"SELECT {', '.join(places)} FROM ({sql}\n)")
    changes = [(place, change) for place, kind in enumerate(types) if (change := _to_json(kind))]
    while batch := result.fetchmany(2048):
        for row in map(list, batch):
            for place, change in changes:
                if row[place] is not None:
                    row[place] = change(row[place])
            yield row


def _to_json(kind: Any) -> Callable[[Any], Any] | None:
    """What makes a value of this type JSON, or None if it is already."""
    if str(kind) == "JSON":
        return json.loads
    if kind.id.startswith("timestamp"):
        return lambda moment: moment.isoformat() + "Z"
    if kind.id == "decimal":
        return lambda number: int(number) if number == int(number) else float(number)
    if kind.id in ("float", "double"):
        return lambda number: number if math.isfinite(number) else str(number)
    if kind.id in ("list", "array") and (each := _to_json(kind.children[0][1])):
        return lambda items: [item if item is None else each(item) for item in items]
    if kind.id == "struct":
        fields = {name: change for name, child in kind.children if name and (change := _to_json(child))}
        if fields:
            return lambda row: row | {n: change(row[n]) for n, change in fields.items() if row[n] is not None}
    return None


def _write(rows: Iterator[list[Any]], columns: list[str], file_format: str, max_bytes: int) -> int:
    encode = json.JSONEncoder(separators=(",", ":"), ensure_ascii=False, default=str).encode
    written = 0
    with open(sys.stdout.fileno(), "w", encoding="utf-8", newline="", closefd=False) as out:
        sheet = csv.writer(out)
        size = sheet.writerow(_cell(name, encode) for name in columns) if file_format == "csv" else 0
        for row in rows:
            if file_format == "csv":
                size += sheet.writerow(_cell(value, encode) for value in row)
            else:
                size += out.write(encode(dict(zip(columns, row, strict=True))) + "\n")
            if size > max_bytes:
                raise TooLarge
            written += 1
    return written


def _cell(value: Any, encode: Callable[[Any], str]) -> Any:
    if isinstance(value, dict | list | tuple | bool):
        return encode(value)
    # A spreadsheet would run such text as a formula.
    return f"'{value}" if isinstance(value, str) and _FORMULA.match(value) else value


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]))
