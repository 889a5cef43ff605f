"""Proof that the trail is as it was written, and pruning that keeps the proof."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from pypika_tortoise.functions import Count, Max, Min
from pypika_tortoise.queries import Query

from ...errors import ConfigError
from ...storage.database import Database
from .chain import GENESIS, RECORDS, SIGNED, Entry, append, head, seal
from .record import Record
from .search import Filter, in_order, newest


@dataclass(frozen=True)
class Checkpoint:
    """A place in the chain. Kept somewhere else, it shows later that the tail was not cut."""

    seq: int
    hash: str

    @classmethod
    def find_in(cls, text: str) -> "Checkpoint":
        """The last one in the text, so that saved output of `verify` serves as it is."""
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
    whole: bool


def verify(
    database: Database,
    key: str | None,
    earlier: Checkpoint | None = None,
    signed_from: int = 0,
    at_most: int | None = None,
) -> Verdict:
    """Walk the chain, or only its newest records. With a key, all from `signed_from` must be signed."""
    with database.snapshot():
        start = pruned = _start(database)
        if at_most and (skipped := head(database)[0] - at_most) > pruned.seq:
            for entry in newest(database, Filter(), limit=1, before=skipped + 1):
                start = Checkpoint(entry.seq, entry.hash)
        last, problem = start, None
        for entry in in_order(database, Filter(), after=None if start is pruned else start.seq):
            problem = _fault(entry, last, key) or _departure(earlier, last)
            if not problem and key and entry.scheme != SIGNED and entry.seq >= signed_from:
                problem = _unsigned(database, entry)
            if problem:
                break
            last = Checkpoint(entry.seq, entry.hash)
        if not problem and start is pruned:
            problem = _stowaways(database, last.seq - start.seq)
    problem = problem or _departure(earlier, last)
    if not problem and earlier and earlier.seq > last.seq:
        problem = (
            f"the tail was cut: the trail ends at record {last.seq}, "
            f"but the checkpoint is of record {earlier.seq}"
        )
    return Verdict(problem, last.seq - start.seq, last, pruned.seq, whole=start is pruned)


def prune(
    database: Database,
    key: str | None,
    before: datetime,
    caller: str,
    signed_from: int = 0,
    approve: Callable[[int, Entry], None] | None = None,
) -> tuple[int, Checkpoint]:
    """Delete old records, and seal into the chain where it now starts. Returns how many went.

    `approve` is told how many would go and the newest of them, and raises to keep them.
    """
    verdict = verify(database, key, signed_from=signed_from)
    if verdict.problem:
        raise ConfigError(f"Nothing was pruned, since that could hide this: {verdict.problem}")
    [(first_kept,)] = database.run(Filter(since=before).query().select(Min(RECORDS.seq)))
    bound = min(first_kept or verdict.head.seq + 1, verdict.head.seq + 1)
    # Before the lock, which every server's writes would wait for while a person thinks.
    if approve and (doomed := newest(database, Filter(), limit=1, before=bound)):
        approve(doomed[0].seq - verdict.pruned_through, doomed[0])
    with database.writing():
        start = _start(database)
        doomed = newest(database, Filter(), limit=1, before=bound)
        if not doomed:
            return 0, start
        through = Checkpoint(doomed[0].seq, doomed[0].hash)
        removed = through.seq - start.seq
        facts = {"checkpoint": str(through), "removed": removed}
        append(database, [Record(caller, arguments=facts, action="prune", entity="AuditTrail")], key)
        database.run(Query.from_(RECORDS).delete().where(RECORDS.seq <= through.seq))
    return removed, through


def _start(database: Database) -> Checkpoint:
    """Where the last prune says the chain starts. The walk checks that record like any other."""
    for entry in newest(database, Filter({"action": "prune"}), limit=1):
        try:
            return Checkpoint.find_in(str(entry.arguments))
        except ValueError:
            break
    return Checkpoint(0, GENESIS)


def _fault(entry: Entry, last: Checkpoint, key: str | None) -> str | None:
    signed = entry.scheme == SIGNED
    if entry.seq != last.seq + 1:
        return f"record {last.seq + 1} is missing: record {entry.seq} stands in its place"
    if entry.previous != last.hash:
        return f"record {entry.seq} does not follow record {last.seq}: one was moved or replaced"
    if signed and not key:
        return f"record {entry.seq} is signed: set AUDIT_SIGNING_KEY to check it"
    if entry.hash != seal(entry[:-1], key if signed else None):
        other_key = ", or signed under another AUDIT_SIGNING_KEY" if signed else ""
        return f"record {entry.seq} was edited{other_key}"
    return None


def _unsigned(database: Database, entry: Entry) -> str:
    [(last,)] = database.run(Query.from_(RECORDS).select(Max(RECORDS.seq)).where(RECORDS.scheme != SIGNED))
    return (
        f"record {entry.seq} is not signed: it was forged, or written before AUDIT_SIGNING_KEY was set."
        f" If you trust the unsigned records, which end at {last}, set AUDIT_SIGNED_FROM={last + 1}"
    )


def _stowaways(database: Database, walked: int) -> str | None:
    """The walk pages by number, so it can step over a second record with the same one."""
    [(held,)] = database.run(Query.from_(RECORDS).select(Count("*")))
    return None if held == walked else f"the trail holds {held} records, but its chain only {walked}"


def _departure(earlier: Checkpoint | None, here: Checkpoint) -> str | None:
    if earlier and earlier.seq == here.seq and earlier != here:
        return f"record {here.seq} is not the checkpoint's: the trail was cut and written anew"
    return None
