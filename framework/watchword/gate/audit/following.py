"""Reads the trail as it grows. Records are numbered in the order of their commits, so none is passed over."""

import time
from collections.abc import Callable, Iterator

from ...errors import ConfigError
from ...storage.database import Database
from ...storage.errors import DatabaseUnavailable
from ...storage.sql import fn
from .chain import RECORDS
from .record import Entry
from .search import Filter, in_order

POLL_SECONDS = 0.25

Warn = Callable[[str], object]


def newest_number(database: Database, after: int, warn: Warn) -> int:
    """Also says so if the trail cannot go on from record `after` without a gap."""
    is_number = RECORDS.seq < 2**62  # In SQLite, an edited record can have text there.
    ends = (RECORDS.select(end(RECORDS.seq)).where(is_number) for end in (fn.MIN, fn.MAX))
    [(oldest,)], [(newest,)] = map(database.rows, ends)
    if after > (newest or 0):
        raise ConfigError(
            f"The trail ends at record {newest or 0}, before record {after}. It is another trail, or was cut"
        )
    if after and oldest > after + 1:
        warn(f"Records {after + 1} to {oldest - 1} were pruned before they could be exported.")
    return int(newest or 0)


def follow(database: Database, wanted: Filter, after: int, warn: Warn) -> Iterator[Entry]:
    """Never ends. While the database is away, it waits."""
    problem = None
    while True:
        try:
            if (newest := newest_number(database, after, warn)) > after:
                for entry in in_order(database, wanted, after):
                    yield entry
                    after = entry.seq
                after = max(after, newest)  # A filter may have left the newest out.
            problem = None
        except DatabaseUnavailable as error:
            if str(error) != problem:
                warn(f"Waiting for the trail: {error}")
            problem = str(error)
        time.sleep(POLL_SECONDS)
