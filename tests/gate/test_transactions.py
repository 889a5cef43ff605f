"""`Trail.transact`: its caller always learns what became of the work."""

import asyncio
import sqlite3
import threading
from contextlib import closing

import pytest

from support.relay import Relay, cut
from support.team import verified_trail
from watchword.gate.audit import AuditInDoubt, AuditUnavailable, Record, Trail
from watchword.gate.audit.chain import Chain
from watchword.gate.audit.record import encode
from watchword.gate.policy.storage.revisions import add_revision, latest_text
from watchword.gate.policy.storage.store import open_policy
from watchword.storage import database, writer
from watchword.storage.errors import DatabaseUnavailable
from watchword.storage.sql import Table
from watchword.storage.url import DatabaseUrl

REVISIONS = Table("policy_revisions", ("revision", "yaml"))


@pytest.fixture
async def trail(database_url):
    trail = Trail(database_url, None)
    yield trail
    await trail.close()


@pytest.fixture
def direct_url(postgres):
    return postgres.new_database()


@pytest.fixture
def relay(direct_url, monkeypatch):
    monkeypatch.setattr(writer, "RETRY_SECONDS", 0.02)
    with Relay(direct_url) as relay:
        yield relay


@pytest.fixture
async def relayed(relay):
    trail = Trail(relay.url, None)
    await trail.flush()
    yield trail
    await trail.close()


def callers(url):
    return [entry.caller for entry in verified_trail(url)]


def spend(transaction):
    transaction.append(Record("spent"))
    return "receipt"


def refund(transaction, receipt):
    transaction.append(Record(f"refunded {receipt}"))


async def test_replicas_never_spend_more_than_there_is(database_url):
    trails = [Trail(database_url, None) for _ in range(3)]

    def take_one(transaction):
        taken = len(transaction.rows(REVISIONS.select()))
        transaction.append(Record("ann"))
        transaction.change(REVISIONS.insert(revision=taken, yaml=str(transaction.now)))
        if taken >= 10:
            raise LookupError("none is left")
        return taken

    results = await asyncio.gather(*(each.transact(take_one) for each in trails * 8), return_exceptions=True)
    assert sorted(each for each in results if isinstance(each, int)) == list(range(10))
    assert sum(isinstance(each, LookupError) for each in results) == 14
    times = await trails[0].transact(lambda tx: tx.rows(REVISIONS.select().order_by(REVISIONS.revision)))
    assert times == sorted(times, key=lambda row: float(row[1]))
    assert (len(times), callers(database_url)) == (10, ["ann"] * 10)
    await asyncio.gather(*(each.close() for each in trails))


async def test_a_failed_statement_fails_only_its_own_transaction(trail, database_url):
    def twice(transaction):
        transaction.append(Record("lost"))
        for _ in range(2):
            transaction.change(REVISIONS.insert(revision=1, yaml=""))

    works = (spend, twice, spend)
    first, failed, last = await asyncio.gather(*map(trail.transact, works), return_exceptions=True)
    assert (first, type(failed), last) == ("receipt", AuditUnavailable, "receipt")
    assert callers(database_url) == ["spent", "spent"]


async def test_work_whose_caller_gave_up_is_rolled_back(trail, database_url, monkeypatch):
    await trail.flush()
    gave_up = threading.Event()
    with monkeypatch.context() as impatient, pytest.raises(AuditUnavailable, match="did not answer"):
        impatient.setattr(writer, "WAIT_SECONDS", 0.1)
        await trail.transact(lambda transaction: (spend(transaction), gave_up.wait(60)), refund)
    trail.write_later(Record("later"))
    gave_up.set()
    await trail.flush()
    assert callers(database_url) == ["later"]


async def test_a_commit_that_outlasts_the_time_limit_is_a_success(relayed, relay, direct_url, monkeypatch):
    monkeypatch.setattr(writer, "WAIT_SECONDS", 0.5)
    relay.at_commit = lambda client, forward: threading.Timer(0.8, forward).start()
    assert await relayed.transact(spend, refund) == "receipt"
    assert callers(direct_url) == ["spent"]


async def test_a_commit_that_its_cancelled_caller_missed_is_undone(relayed, relay, direct_url):
    held = asyncio.get_running_loop().create_future()
    relay.at_commit = lambda client, forward: held.get_loop().call_soon_threadsafe(held.set_result, forward)
    spending = asyncio.create_task(relayed.transact(spend, refund))
    forward = await held
    spending.cancel()
    await asyncio.wait([spending])
    relayed.write_later(Record("cancelled"))
    forward()
    await relayed.flush()
    assert callers(direct_url) == ["spent", "cancelled", "refunded receipt"]


async def test_a_lost_acknowledgement_writes_once(relayed, relay, direct_url):
    relay.at_commit = lambda client, forward: (cut(client), forward())
    relayed.write_later(Record("read"))
    assert await relayed.transact(spend, refund) == "receipt"
    await relayed.flush()
    assert callers(direct_url) == ["read", "spent"]


async def test_a_lost_commit_is_a_failure_and_keeps_the_backlog(relayed, relay, direct_url):
    relay.at_commit = lambda client, forward: cut(client)
    relayed.write_later(Record("read"))
    with pytest.raises(AuditUnavailable) as failure:
        await relayed.transact(spend, refund)
    assert not isinstance(failure.value, AuditInDoubt)
    await relayed.flush()
    assert callers(direct_url) == ["read"]


async def test_a_commit_that_is_never_answered_is_settled(relay, direct_url, monkeypatch):
    monkeypatch.setattr(database, "SILENCE_SECONDS", 1)
    trail = Trail(relay.url, None)
    await trail.flush()
    relay.at_commit = lambda client, forward: None
    with pytest.raises(AuditUnavailable):
        await trail.transact(spend)
    await trail.write(Record("after"))
    await trail.close()
    assert callers(direct_url) == ["after"]


async def test_a_commit_in_doubt_says_so_and_is_undone_later(relayed, relay, direct_url, monkeypatch):
    monkeypatch.setattr(writer, "WAIT_SECONDS", 0.5)
    monkeypatch.setattr(writer, "COMMIT_WAIT_SECONDS", 0)

    def go_away(client, forward):
        relay.refusing = True
        cut(client)
        forward()

    relay.at_commit = go_away
    relayed.write_later(Record("read"))
    with pytest.raises(AuditInDoubt):
        await relayed.transact(spend, refund)
    monkeypatch.setattr(writer, "WAIT_SECONDS", 60)
    relay.refusing = False
    await relayed.flush()
    assert callers(direct_url) == ["read", "spent", "refunded receipt"]


async def test_a_silent_database_holds_up_no_read_and_no_exit(relayed, relay, monkeypatch, caplog):
    monkeypatch.setattr(writer, "SILENT_SECONDS", 0.1)
    monkeypatch.setattr("watchword.gate.policy.storage.store.CONFIRM_WAIT_SECONDS", 0.1)
    await relayed.transact(lambda transaction: add_revision(transaction, "org: acme"))
    assert await relayed.transact(latest_text) == "org: acme"
    policies = open_policy("database", relay.url)
    threads = set(threading.enumerate())
    relay.answering.clear()
    assert (await policies.current()).org == "acme"
    with pytest.raises(AuditUnavailable):
        await relayed.write(Record("ann", outcome="denied"))

    # From now on nothing waits: each of these ends at its first step.
    with pytest.raises(StopIteration):
        policies.current().send(None)
    with pytest.raises(AuditUnavailable):
        relayed.write(Record("ann", outcome="denied")).send(None)
    with pytest.raises(DatabaseUnavailable):
        policies.confirmed().send(None)
    with pytest.raises(StopIteration):
        relayed.close().send(None)
    policies.close()
    assert "2 audit records were lost" in caplog.text
    assert all(thread.daemon for thread in set(threading.enumerate()) - threads)


@pytest.mark.parametrize("event", ["INSERT ON audit_records", "UPDATE ON watchword_writers"])
def test_a_failed_transaction_leaves_the_lock_to_other_processes(tmp_path, event):
    path = tmp_path / "audit.db"

    def write():
        with ours.writing():
            Chain(None).append(ours, [encode(Record("ann"))])

    with database.Database(DatabaseUrl(path), create=True) as ours:
        write()
        with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as theirs:
            theirs.execute(f"CREATE TRIGGER full BEFORE {event} BEGIN SELECT RAISE(ABORT, 'no room'); END")
            with pytest.raises(DatabaseUnavailable) as failure:
                write()
            theirs.execute("DROP TRIGGER full")
    assert "no room" in str(failure.value)
