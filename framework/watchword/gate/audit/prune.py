"""Deleting old records, so that the rest still verifies."""

from dataclasses import dataclass
from datetime import UTC, datetime, timedelta
from typing import Any

from ...errors import ConfigError
from ...storage.database import Database
from ...storage.sql import SQL, fn
from .chain import RECORDS, Chain
from .record import Record, encode, timestamp
from .verify import Checkpoint, chain_start, verify

_CLOCK_SKEW = timedelta(minutes=5)


@dataclass(frozen=True)
class Plan:
    """What a prune would delete. Only the start of a chain can go."""

    count: int = 0
    through: Checkpoint | None = None
    """The last record to delete."""
    last_time: str = ""
    future_dated: int = 0
    """How many of them are dated in the future. An old record follows each, so its date is wrong."""
    held_back: int = 0
    """Records that are old enough, and stay because a newer one stands before them."""
    first_kept: tuple[int, str] | None = None
    """The number and time of that newer one."""


def plan(database: Database, key: str | None, before: datetime, signed_from: int = 0) -> Plan:
    """It takes no lock, so a person can think about the plan while servers go on writing."""
    verdict = verify(database, key, signed_from=signed_from)
    if verdict.problem:
        raise ConfigError(f"Nothing was pruned, since that could hide this: {verdict.problem}")
    seq, time = RECORDS.seq, RECORDS.time

    def first(condition: Any, order: Any) -> tuple[Any, ...] | None:
        query = RECORDS.select(seq, time, RECORDS.hash).where(condition, seq <= verdict.head.seq)
        return next(iter(database.rows(query.order_by(order).limit(1))), None)

    def count(condition: Any) -> int:
        return int(database.rows(RECORDS.select(fn.COUNT(SQL("*"))).where(condition))[0][0])

    with database.snapshot():
        now = datetime.fromtimestamp(database.now(), UTC)
        is_old, is_future = time < timestamp(before), time > timestamp(now + _CLOCK_SKEW)
        kept = first(~is_old & ~is_future, seq)
        held_back = count(is_old & (seq > kept[0])) if kept else 0
        first_kept = kept and (kept[0], kept[1])
        last = first(is_old & (seq < kept[0]) if kept else is_old, seq.desc())
        if last is None:
            return Plan(held_back=held_back, first_kept=first_kept)
        going = seq <= last[0]
        through = Checkpoint(last[0], last[2])
        return Plan(count(going), through, last[1], count(going & is_future), held_back, first_kept)


def prune(database: Database, key: str | None, through: Checkpoint, caller: str) -> int:
    """Deletes up to a record, and records where the chain now starts. Returns how many went."""
    with database.writing():
        removed = through.seq - chain_start(database).seq
        if removed <= 0:  # Another prune came first.
            return 0
        facts = {"checkpoint": str(through), "removed": removed}
        record = Record(caller, arguments=facts, action="prune", entity="AuditTrail")
        Chain(key).append(database, [encode(record)])
        database.change(RECORDS.delete().where(RECORDS.seq <= through.seq))
    return removed
