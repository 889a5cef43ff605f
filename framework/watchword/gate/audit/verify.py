"""Checks that the trail is as it was written."""

import re
from contextlib import suppress
from dataclasses import dataclass

from ...storage.database import Database
from ...storage.sql import fn
from .chain import GENESIS, RECORDS, SIGNED_SCHEMES, hash_of, select_entries
from .record import Entry
from .search import Filter, newest


@dataclass(frozen=True)
class Checkpoint:
    """A place in the chain. Kept somewhere else, it shows later that the tail was not cut."""

    seq: int
    hash: str

    @classmethod
    def find_in(cls, text: str) -> "Checkpoint":
        """The last one in the text, so that a user can pass saved output of `verify` as it is."""
        found = re.findall(r"\bv1:(\d{1,18}):([0-9a-f]{64})\b", text.lower())
        if not found:
            raise ValueError("no checkpoint (v1:NUMBER:HASH) in it")
        return cls(int(found[-1][0]), found[-1][1])

    def __str__(self) -> str:
        return f"v1:{self.seq}:{self.hash}"


@dataclass(frozen=True)
class Verdict:
    problem: str | None
    records: int
    """How many were found sound."""
    head: Checkpoint
    pruned_through: int


def verify(
    database: Database,
    key: str | None,
    earlier: Checkpoint | None = None,
    signed_from: int = 0,
) -> Verdict:
    """Walks the whole chain. With a key, all from `signed_from` must be signed."""
    with database.snapshot():
        start = chain_start(database)
        last, problem, unsigned = start, None, False
        for row in database.stream(select_entries().order_by(RECORDS.seq)):
            entry = Entry(*row)
            if problem := _fault(entry, last, key) or _differs(earlier, last):
                break
            if unsigned := bool(key) and entry.scheme not in SIGNED_SCHEMES and entry.seq >= signed_from:
                break
            last = Checkpoint(entry.seq, entry.hash)
    if unsigned:
        problem = _unsigned(database, last.seq + 1)
    problem = problem or _differs(earlier, last)
    if not problem and earlier and earlier.seq > last.seq:
        problem = (
            f"the tail was cut: the trail ends at record {last.seq}, "
            f"but the checkpoint is of record {earlier.seq}"
        )
    return Verdict(problem, last.seq - start.seq, last, start.seq)


def chain_start(database: Database) -> Checkpoint:
    """Where the last prune says that the chain starts. `verify` checks that record like any other."""
    for entry in list(newest(database, Filter({"action": "prune"}), limit=1)):
        with suppress(ValueError, LookupError, TypeError):
            return Checkpoint.find_in(str(entry.as_json()["arguments"]["checkpoint"]))
    return Checkpoint(0, GENESIS)


def _fault(entry: Entry, last: Checkpoint, key: str | None) -> str | None:
    signed = entry.scheme in SIGNED_SCHEMES
    if entry.seq == last.seq:
        return f"two records have the number {entry.seq}"
    if entry.seq != last.seq + 1:
        return f"record {last.seq + 1} is missing: record {entry.seq} stands in its place"
    if entry.previous != last.hash:
        return f"record {entry.seq} does not follow record {last.seq}: one was moved or replaced"
    if signed and not key:
        return f"record {entry.seq} is signed: set AUDIT_SIGNING_KEY to check it"
    if was_edited(entry, key):
        other_key = ", or signed under another AUDIT_SIGNING_KEY" if signed else ""
        return f"record {entry.seq} was edited{other_key}"
    return None


def was_edited(entry: Entry, key: str | None) -> bool:
    """What one record shows by itself."""
    return entry.hash != hash_of(entry, key if entry.scheme in SIGNED_SCHEMES else None)


def _unsigned(database: Database, seq: int) -> str:
    unsigned = RECORDS.scheme.not_in(SIGNED_SCHEMES)
    [(last,)] = database.rows(RECORDS.select(fn.MAX(RECORDS.seq)).where(unsigned))
    return (
        f"record {seq} is not signed: it was forged, or written before AUDIT_SIGNING_KEY was set."
        f" If you trust the unsigned records, which end at {last}, set AUDIT_SIGNED_FROM={(last or seq) + 1}"
    )


def _differs(earlier: Checkpoint | None, here: Checkpoint) -> str | None:
    if earlier and earlier.seq == here.seq and earlier != here:
        return f"record {here.seq} is not the checkpoint's: the trail was cut and written anew"
    return None
