"""Writing the trail, on both databases."""

import asyncio
import stat
import sys
import threading

import pytest

from support.team import run, verified_trail
from watchword.errors import ConfigError
from watchword.gate.audit import AuditUnavailable, Record, Trail, backlog
from watchword.gate.audit.record import encode
from watchword.gate.audit.search import Filter, in_order
from watchword.gate.audit.verify import verify
from watchword.storage import database as database_module
from watchword.storage.database import Database
from watchword.storage.sql import Table
from watchword.storage.url import DatabaseUrl


def stored(trail):
    with Database(trail.url) as database:
        assert verify(database, trail.signing_key).problem is None
        return list(in_order(database, Filter()))


@pytest.fixture
async def trail(database_url):
    trail = Trail(database_url, "key")
    yield trail
    await trail.close()


async def test_a_record_is_there_when_write_returns_behind_those_queued_before_it(trail):
    trail.write_later(Record("ann", "list_things"))
    await trail.write(
        Record("bob", "wipe", "prod", "destructive", "default", "sending", 1.25, {"id": 7}, "c1")
    )
    first, second = stored(trail)
    assert (first.seq, first.caller, first.tenant) == (1, "ann", None)
    expected = {
        "caller": "bob",
        "tool": "wipe",
        "tenant": "prod",
        "tier": "destructive",
        "rule": "default",
        "outcome": "sending",
        "duration_ms": 1.25,
        "arguments": {"id": 7},
        "call_id": "c1",
        "previous": first.hash,
    }
    assert expected.items() <= second.as_json().items()


async def test_closing_writes_what_waits_and_refuses_more(trail):
    for number in range(2500):
        trail.write_later(Record("ann", f"tool_{number}"))
    await trail.close()
    assert [entry.tool for entry in stored(trail)] == [f"tool_{number}" for number in range(2500)]
    with pytest.raises(AuditUnavailable):
        await trail.write(Record("ann"))


async def test_a_cancelled_caller_is_still_recorded(trail):
    writing = asyncio.create_task(trail.write(Record("ann", outcome="denied")))
    await asyncio.sleep(0)
    writing.cancel()
    await trail.flush()
    assert writing.cancelled()
    assert [entry.outcome for entry in stored(trail)] == ["denied"]


async def test_servers_that_start_together_share_one_chain(database_url):
    trails = [Trail(database_url, "key") for _ in range(4)]

    async def burst(index, trail):
        for number in range(15):
            await trail.write(Record(f"server-{index}", str(number)))
        await trail.close()

    await asyncio.gather(*(burst(index, trail) for index, trail in enumerate(trails)))
    assert len({(entry.caller, entry.tool) for entry in stored(trails[0])}) == 60


async def test_odd_text_and_huge_arguments_neither_fail_a_batch_nor_hide_the_target(trail):
    nested = []
    nested.append(nested)
    trail.write_later(Record("a\0b\ud800", "t'; --%s?", arguments={"x": "\0\ud800", "n": float("nan")}))
    trail.write_later(Record("ann", arguments={"padding": "x" * 1_000_000, "agent": "host-7"}))
    trail.write_later(Record("ann", arguments={"deep": nested}))
    await trail.flush()
    odd, huge, deep = (entry.as_json() for entry in stored(trail))
    assert (odd["caller"], odd["tool"]) == ("a\\x00b\\ud800", "t'; --%s?")
    assert odd["arguments"] == {"x": "\0\ud800", "n": "NaN"}
    assert huge["arguments"]["agent"] == "host-7"
    assert huge["arguments"]["padding"]["characters"] == 1_000_002
    assert deep["arguments"] == {"unrecordable": "ValueError"}


async def test_a_superadmins_record_says_that_policy_was_bypassed(trail):
    await trail.write(Record("root", rule="superadmin"))
    assert stored(trail)[0].detail == "policy bypassed"


async def test_writes_are_refused_while_postgres_is_away_and_the_rest_is_kept(postgres):
    trail = Trail(postgres.new_database(), None)
    await trail.write(Record("ann", "before"))
    postgres.stop()
    try:
        trail.write_later(Record("ann", "read"))
        for outcome in ("sending", "denied"):
            with pytest.raises(AuditUnavailable):
                await trail.write(Record("ann", outcome, outcome=outcome))
        assert not await trail.healthy()
    finally:
        postgres.start()
    await trail.write(Record("ann", "after"))
    postgres.stop()
    postgres.start()
    await trail.write(Record("ann", "after an unnoticed restart"))
    await trail.close()
    tools = [entry.tool for entry in stored(trail)]
    assert tools == ["before", "read", "denied", "after", "after an unnoticed restart"]


async def test_records_lost_to_a_full_queue_are_counted_in_the_trail(tmp_path, monkeypatch):
    monkeypatch.setattr(backlog, "MAX_RECORDS", 3)
    (tmp_path / "folder").write_text("in the way")
    trail = Trail(f"sqlite:///{tmp_path}/folder/audit.db", None)
    for _ in range(10):
        trail.write_later(Record("ann"))
    assert not await trail.healthy()
    (tmp_path / "folder").unlink()
    await trail.close()
    *kept, gap = stored(trail)
    assert (len(kept), gap.action, gap.detail.split()[0]) == (3, "gap", "7")


async def test_a_locked_database_refuses_the_write(database_url, monkeypatch):
    monkeypatch.setattr(database_module, "LOCK_WAIT_SECONDS", 0.05)
    trail = Trail(database_url, None)
    with (
        Database(trail.url, create=True) as other,
        other.writing(),
        pytest.raises(AuditUnavailable, match="lock"),
    ):
        await trail.write(Record("ann", outcome="sending"))
    await trail.close()
    assert stored(trail) == []


async def test_an_unused_trail_opens_nothing(tmp_path):
    threads = set(threading.enumerate())
    await Trail(f"sqlite:///{tmp_path}/audit.db", None).close()
    assert set(threading.enumerate()) <= threads
    assert not (tmp_path / "audit.db").exists()


@pytest.mark.parametrize(
    "url", ["mysql://x/y", "audit.db", "sqlite:///:memory:", "sqlite:///no/such/audit.db"]
)
def test_a_bad_url_names_the_setting(url):
    with pytest.raises(ConfigError, match="WATCHWORD_DATABASE_URL"):
        Trail(url, None)


def test_a_database_error_never_shows_the_password(postgres):
    url = postgres.new_database().replace("watchword@", "watchword:hunter%2x@")
    with Database(DatabaseUrl.parse(url)) as database, pytest.raises(ConfigError) as refusal:
        verify(database, None)
    assert "percent-encoded" in str(refusal.value)
    assert "hunter" not in str(refusal.value)


async def test_a_keyless_server_that_was_running_first_cannot_spoil_a_trail_once_it_is_signed(
    trail, database_url
):
    keyless = Trail(database_url, None)
    keyless.check_key()
    await trail.write(Record("ann"))
    keyless.write_later(Record("bob"))
    with pytest.raises(AuditUnavailable, match="AUDIT_SIGNING_KEY is not set"):
        await keyless.write(Record("bob", outcome="sending"))
    assert not await keyless.healthy()
    await keyless.close()
    assert [entry.caller for entry in stored(trail)] == ["ann"]


async def test_further_fields_are_kept_whole(trail):
    fields = {"request": {"body": "é\0\ud800" + "x" * 3_000_000}, "targets": [{"id": 2**70}] * 2000}
    await trail.write(Record("ann", outcome="sending", fields=fields))
    assert fields.items() <= stored(trail)[0].as_json().items()


@pytest.mark.parametrize("fields", [{"caller": "sue"}, {"body": {(1, 2): 3}}])
async def test_a_record_whose_fields_cannot_be_stored_is_refused(tmp_path, fields):
    trail = Trail(f"sqlite:///{tmp_path}/audit.db", None)
    with pytest.raises(AuditUnavailable, match="cannot be stored"):
        await trail.write(Record("ann", outcome="sending", fields=fields))
    await trail.close()
    assert stored(trail) == []


@pytest.mark.parametrize(
    "arguments", [{"a": '"' * 60_000, "id": 7}, {f"key{number}": "é" * 90 for number in range(900)}]
)
def test_a_denial_takes_little_room(arguments):
    entry = encode(Record("ann", "t" * 5000, outcome="denied", arguments=arguments))
    assert sum(len(str(column).encode()) for column in entry) < 2000
    assert entry.as_json()["arguments"].get("id") == arguments.get("id")


async def test_the_backlog_is_bounded_in_bytes(tmp_path, monkeypatch):
    monkeypatch.setattr(backlog, "MAX_BYTES", 200_000)
    (tmp_path / "folder").write_text("in the way")
    trail = Trail(f"sqlite:///{tmp_path}/folder/audit.db", None)
    for size in [60_000] * 10 + [10]:
        trail.write_later(Record("ann", arguments={"text": "x" * size}))
    (tmp_path / "folder").unlink()
    await trail.close()
    *kept, gap = stored(trail)
    assert (len(kept), gap.as_json()["lost"]) == (4, 7)


async def test_a_file_that_is_moved_aside_takes_every_record_with_it(tmp_path, caplog):
    file, aside = tmp_path / "audit.db", tmp_path / "aside.db"
    trail, other = Trail(f"sqlite:///{file}", None), Trail(f"sqlite:///{file}", None)
    for _ in range(20):
        await trail.write(Record("ann"))
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    file.rename(aside)
    for each in (other, trail, trail):
        with pytest.raises(AuditUnavailable, match="Put it back"):
            await each.write(Record("ann", outcome="sending"))
    assert "was moved, replaced or deleted while in use" in caplog.text
    assert len(verified_trail(f"sqlite:///{aside}")) == 20
    aside.rename(file)
    for each in (other, trail):
        await each.write(Record("ann"))
        await each.close()
    assert len(stored(trail)) == 22


async def test_deleting_the_write_ahead_log_loses_nothing(tmp_path):
    trail = Trail(f"sqlite:///{tmp_path}/audit.db", None)
    await trail.write(Record("first"))
    (tmp_path / "audit.db-wal").unlink()
    await trail.write(Record("second"))
    assert [entry.caller for entry in stored(trail)] == ["first", "second"]
    await trail.close()


async def test_a_running_server_stops_writing_once_a_newer_release_has_migrated(trail):
    await trail.write(Record("ann"))
    with Database(trail.url) as newer, newer.writing():
        newer.change(Table("watchword_schema", ["version"]).insert(version=99))
    with pytest.raises(AuditUnavailable, match=r"schema version 99.*upgrade"):
        await trail.write(Record("ann", outcome="sending"))
    assert not await trail.healthy()
    with pytest.raises(ConfigError, match="schema version 99"):
        stored(trail)


async def test_a_read_only_postgres_is_not_healthy(postgres):
    url = postgres.new_database()
    for options, healthy in (("", True), ("?options=-c%20default_transaction_read_only%3Don", False)):
        trail = Trail(url + options, None)
        assert await trail.healthy() is healthy
        await trail.close()


def test_sqlite_is_used_without_loading_the_postgres_driver():
    program = "import sys, watchword.cli.audit; assert 'psycopg' not in sys.modules; import psycopg"
    run(sys.executable, "-c", program)
