"""`watchword audit`, on both databases, against a trail that someone has been at."""

import csv
import io
import json
import sqlite3
import sys
import time
import tracemalloc
from contextlib import closing

import pytest
from click.testing import CliRunner

from support.terminal import Terminal
from watchword import folders
from watchword.cli.main import watchword
from watchword.errors import ConfigError
from watchword.gate.audit import Record, export
from watchword.gate.audit.chain import Chain
from watchword.gate.audit.record import encode
from watchword.gate.audit.search import Filter, in_order, parse_moment
from watchword.storage.database import Database
from watchword.storage.url import DatabaseUrl

DAY = 86400


class Operator:
    def __init__(self, url):
        self.url = DatabaseUrl.parse(url)
        self.env = {"WATCHWORD_DATABASE_URL": url, "AUDIT_SIGNING_KEY": "key", "WATCHWORD_USER": "olga"}

    def add(self, *records, key="key"):
        with Database(self.url, create=True) as database, database.writing():
            Chain(key).append(database, [encode(record) for record in records])

    def tamper(self, *statements):
        if self.url.path:
            connection = sqlite3.connect(self.url.path, isolation_level=None)
        else:
            connection = pytest.importorskip("psycopg").connect(self.url.dsn, autocommit=True)
        with closing(connection):
            for statement in statements:
                connection.execute(statement)

    def run(self, *arguments, **env):
        return CliRunner().invoke(
            watchword, ["audit", *arguments], env=self.env | env, catch_exceptions=False
        )

    def numbers(self, *filters):
        return [record["seq"] for record in json.loads(self.run("list", "--json", *filters).stdout)]

    def problem(self, *arguments, **env):
        result = self.run("verify", "--json", *arguments, **env)
        problem = json.loads(result.stdout)["problem"]
        assert result.exit_code == (1 if problem else 0)
        return problem


@pytest.fixture
def operator(database_url):
    operator, now = Operator(database_url), time.time()
    operator.add(
        Record("ann", "get_host", tier="read", at=now - 100 * DAY),
        Record("bob", "wipe_host", "edr:prod", "destructive", "role-tier", "denied", at=now - 50 * DAY),
        Record("ann", "tag_host", tier="write", outcome="sending", call_id="c3", at=now - 2 * DAY),
        Record("ann", "tag_host", tier="write", duration_ms=12.3456, call_id="c3", at=now - 2 * DAY),
        Record("bob", "get_host", tier="read"),
    )
    return operator


def test_filters(operator):
    assert operator.numbers() == [1, 2, 3, 4, 5]
    assert operator.numbers("--caller", "ann", "--tier", "Write") == [3, 4]
    assert operator.numbers("--outcome", "denied", "--tenant", "prod", "--rule", "role-tier") == [2]
    assert operator.numbers("--since", "60d", "--until", "1d", "--tool", "tag_host") == [3, 4]
    assert operator.numbers("--limit", "2") == [4, 5]
    assert operator.numbers("--caller", "' OR ''='") == []
    assert "neither an age" in operator.run("list", "--since", "01/02/2026").stderr


def test_every_kind_of_tampering_is_found(operator):
    assert operator.problem() is None
    change = "UPDATE audit_records SET {} WHERE seq = {}".format
    for column in ("time", "caller", "tool", "tenant", "tier", "rule", "outcome", "arguments", "detail"):
        operator.tamper(change(f"{column} = {column} || '!'", 2))
        assert "record 2 was edited" in operator.problem()
        operator.tamper(change(f"{column} = replace({column}, '!', '')", 2))
    swap = [change("seq = 99", 3), change("seq = 3", 4), change("seq = 4", 99)]
    operator.tamper(*swap)
    assert "record 3 does not follow record 2" in operator.problem()
    operator.tamper(*swap)
    assert operator.problem() is None
    operator.tamper("DELETE FROM audit_records WHERE seq = 3")
    assert "record 3 is missing" in operator.problem()
    operator.tamper("DELETE FROM audit_records WHERE seq <= 3")
    assert "record 1 is missing" in operator.problem()


def test_a_record_slipped_in_under_a_taken_number_is_found(operator):
    operator.tamper(
        "ALTER TABLE audit_records RENAME TO keyed",
        "CREATE TABLE audit_records AS SELECT * FROM keyed",
        "INSERT INTO audit_records SELECT * FROM keyed WHERE seq = 5",
    )
    assert "two records have the number 5" in operator.problem()


def test_a_cut_tail_is_found_from_a_checkpoint_even_once_it_has_regrown(operator, tmp_path):
    saved = tmp_path / "yesterday.txt"
    saved.write_text(operator.run("verify").stdout)
    operator.add(Record("ann"))
    assert operator.problem("--checkpoint", str(saved)) is None
    operator.tamper("DELETE FROM audit_records WHERE seq > 3")
    assert "the tail was cut" in operator.problem("--checkpoint", saved.read_text().split()[-1])
    operator.add(*[Record("ann")] * 3)
    assert "cut and written anew" in operator.problem("--checkpoint", str(saved))


def test_without_the_key_a_chain_can_be_neither_vouched_for_nor_forged(operator):
    assert "another AUDIT_SIGNING_KEY" in operator.problem(AUDIT_SIGNING_KEY="other")
    assert "set AUDIT_SIGNING_KEY" in operator.problem(AUDIT_SIGNING_KEY="")
    operator.tamper("DELETE FROM audit_records")
    operator.add(Record("forged"), key=None)
    assert operator.problem(AUDIT_SIGNING_KEY="") is None
    operator.add(Record("ann"))
    assert "record 1 is not signed" in operator.problem()
    assert operator.problem().endswith("set AUDIT_SIGNED_FROM=2")
    assert operator.problem(AUDIT_SIGNED_FROM="2") is None


def test_a_failed_export_leaves_the_earlier_one(operator, tmp_path):
    file = tmp_path / "audit.jsonl"
    operator.run("export", "-o", str(file))
    (tmp_path / "damaged.db").write_text("not a database" * 100)
    with pytest.raises(ConfigError):
        operator.run("export", "-o", str(file), WATCHWORD_DATABASE_URL=f"sqlite:///{tmp_path / 'damaged.db'}")
    assert [json.loads(line)["seq"] for line in file.read_text().splitlines()] == [1, 2, 3, 4, 5]


def test_an_export_to_a_stream_adds_to_it(operator, tmp_path):
    with (tmp_path / "all.jsonl").open("a") as stream:
        print("old", file=stream, flush=True)
        operator.run("export", "-o", f"/dev/fd/{stream.fileno()}")
    old, *records = (tmp_path / "all.jsonl").read_text().splitlines()
    assert (old, len(records)) == ("old", 5)


def test_a_capital_m_is_not_taken_for_minutes(operator):
    assert "neither an age" in operator.run("prune", "--yes", "--before", "6M").stderr
    assert operator.numbers("--since", "120D") == [1, 2, 3, 4, 5]


def test_a_denial_is_listed_by_its_reason_alone(operator):
    reason = {"reason": "Members may only read"}
    operator.add(Record("bob", "wipe_host", outcome="denied", detail="A long message", fields=reason))
    assert operator.run("list", "--limit", "1").stdout.rstrip().endswith("  Members may only read")


def test_pruning_leaves_a_trail_that_verifies_and_still_shows_deletions(operator):
    assert "No record is that old" in operator.run("prune", "--yes", "--before", "365d").stdout
    assert "Pruned 2 records" in operator.run("prune", "--yes", "--before", "30d").stdout
    assert (operator.numbers(), operator.problem()) == ([3, 4, 5, 6], None)
    assert json.loads(operator.run("verify", "--json").stdout)["pruned_through"] == 2
    assert operator.numbers("--action", "prune", "--caller", "olga") == [6]
    assert "Pruned 4 records" in operator.run("prune", "--yes", "--before", "2999-01-01").stdout
    operator.add(Record("ann", at=0), Record("ann"))
    assert (operator.numbers(), operator.problem()) == ([7, 8, 9], None)
    operator.tamper("DELETE FROM audit_records WHERE seq = 7")
    with pytest.raises(ConfigError, match=r"Nothing was pruned.*is missing"):
        operator.run("prune", "--yes", "--before", "1d")
    assert operator.numbers() == [8, 9]


def test_names_stay_text_in_a_spreadsheet_and_on_a_terminal(operator):
    operator.add(Record("=cmd|'/c calc'!A1", "x\n7 forged\x1b[2J[red]", detail=" @SUM(1)"))
    *_, last = csv.DictReader(io.StringIO(operator.run("export", "--format", "csv").stdout))
    assert (last["caller"], last["detail"]) == ("'=cmd|'/c calc'!A1", "' @SUM(1)")
    assert json.loads(operator.run("export").stdout.splitlines()[-1])["caller"] == "=cmd|'/c calc'!A1"
    table = operator.run("list").stdout.splitlines()
    assert len(table) == 7
    assert r"x\n7 forged\x1b[2J[red]" in table[-1]


def test_a_mistyped_path_is_not_a_sound_empty_trail(tmp_path):
    operator = Operator(f"sqlite:///{tmp_path}/typo.db")
    assert operator.numbers() == []
    with pytest.raises(ConfigError, match="no audit trail"):
        operator.run("verify")


@pytest.mark.parametrize("key", [None, "another"])
def test_without_the_trails_key_nothing_can_be_added_to_it(operator, key):
    with pytest.raises(ConfigError, match="AUDIT_SIGNING_KEY"):
        operator.add(Record("ann"), key=key)
    env = operator.env | {"AUDIT_SIGNING_KEY": key}
    for words in (["policy", "import", "read-only"], ["call", "--demo", "get_topology"]):
        assert "is signed" in str(CliRunner().invoke(watchword, words, env=env).exception)
    assert (operator.numbers(), operator.problem()) == ([1, 2, 3, 4, 5], None)


def test_an_edited_last_record_does_not_stop_the_recording(operator):
    operator.tamper("UPDATE audit_records SET caller = 'eve' WHERE seq = 5")
    operator.add(Record("ann"))
    assert (operator.numbers()[-1], operator.problem()[:19]) == (6, "record 5 was edited")


def test_a_demo_has_a_trail_of_its_own_and_is_marked_in_a_chosen_one(tmp_path, monkeypatch):
    def call_demo(**env):
        assert CliRunner().invoke(watchword, ["call", "--demo", "get_topology"], env=env).exit_code == 0

    monkeypatch.setenv("HOME", str(tmp_path))
    url = f"sqlite:///{folders.state_folder() / 'watchword.db'}"
    usual = Operator(url)
    usual.add(Record("ann"))
    usual.env.pop("WATCHWORD_DATABASE_URL")
    call_demo(AUDIT_SIGNING_KEY="key")
    call_demo()
    assert (usual.numbers(), usual.problem()) == ([1], None)
    assert (usual.numbers("--demo"), usual.problem("--demo")) == ([1, 2], None)
    call_demo(AUDIT_SIGNING_KEY="key", WATCHWORD_DATABASE_URL=url)
    assert json.loads(usual.run("list", "--json").stdout)[-1]["detail"] == "simulated"


@pytest.mark.skipif(sys.platform == "win32", reason="needs a pseudo-terminal")
@pytest.mark.parametrize(("answer", "left"), [("", [1, 2, 3, 4, 5]), ("y", [3, 4, 5, 6])])
def test_a_terminal_is_asked_before_pruning_while_servers_can_still_write(operator, answer, left):
    with Terminal("audit", "prune", "--before", "30d", env=operator.env) as terminal:
        terminal.wait_for("[y/N]")
        operator.add()
        terminal.type(answer)
        assert terminal.process.wait(60) == (0 if answer else 1)
    assert "Delete 2 records" in terminal.screen
    assert (operator.numbers(), operator.problem()) == (left, None)


def test_further_fields_are_signed_exported_and_searched(operator):
    targets = [{"kind": "host", "id": "17", "name": "DC-01"}]
    operator.add(Record("Zoë", fields={"targets": targets, "justification": "=1+1"}), Record("zoË"))
    assert json.loads(operator.run("export").stdout.splitlines()[5])["targets"] == targets
    first, *_, row, _ = csv.DictReader(io.StringIO(operator.run("export", "--format", "csv").stdout))
    assert (json.loads(row["targets"]), row["justification"], first["targets"]) == (targets, "'=1+1", "")
    assert operator.numbers("--target", "dc-01") == operator.numbers("--target", "17", "--limit", "1") == [6]
    assert (operator.numbers("--target", "1"), operator.numbers("--caller", "ZOË")) == ([], [6, 7])
    for edit in ("replace(fields, '17', '18')", "NULL"):
        operator.tamper(f"UPDATE audit_records SET fields = {edit} WHERE seq = 6")
        assert "record 6 was edited" in operator.problem()


def test_pruning_with_no_terminal_needs_yes(operator):
    with pytest.raises(ConfigError, match="--yes"):
        operator.run("prune", "--before", "30d")
    assert operator.numbers() == [1, 2, 3, 4, 5]


def test_pruning_passes_a_record_dated_in_the_future_but_never_a_recent_one(database_url):
    operator, now = Operator(database_url), time.time()
    days = (-100, 9000, -99, 9000, -1, -98)
    operator.add(*(Record("ann", at=now + day * DAY) for day in days))
    said = operator.run("prune", "--yes", "--before", "30d").stdout
    assert "1 record dated in the future" in said
    assert "Keeping 1 record of that age after record 5" in said
    assert (operator.numbers(), operator.problem()) == ([4, 5, 6, 7], None)


def json_lines(database, wanted):
    return export.json_lines(in_order(database, wanted))


@pytest.mark.parametrize("lines", [json_lines, export.csv_lines])
def test_an_export_is_of_one_moment(operator, lines):
    operator.add(*[Record("ann")] * 2500)
    with Database(operator.url) as database:
        reading = lines(database, Filter())
        read = [next(reading), next(reading)]
        operator.run("prune", "--yes", "--before", "2999-01-01")
        assert len([*read, *reading]) == 2505 + (lines is export.csv_lines)


def test_a_period_is_read_in_one_pass_and_little_memory(operator, monkeypatch):
    operator.add(*[Record("ann", arguments={"text": "x" * 10_000})] * 3000)
    period = Filter(since=parse_moment("1d"), until=parse_moment("2999-01-01"))
    with Database(operator.url) as database:
        queries, stream = [], database.stream
        monkeypatch.setattr(database, "stream", lambda query: queries.append(query) or stream(query))
        tracemalloc.start()
        size = sum(map(len, export.json_array(in_order(database, period))))
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
    assert (len(queries), size > 30_000_000, peak < size / 5) == (1, True, True)


OWN_FILES = {
    "policy.yaml": "globallyDisabled: [wipe]\n",
    "tokens.json": '{"ann": "a-plain-token", "bob": [{"sha256": "00"}]}',
    "key.json": '{"keyId": "1", "secret": "2", "port": 443}',
    "prod": "ACME_URL=https://acme.example\nexport ACME_API_KEY=1\n",
    "named.txt": "only-a-variable-says-what-this-is",
    "given.conf": "LOG_LEVEL=INFO\n",
}


@pytest.mark.parametrize(
    "command", [["audit", "export", "-o"], ["policy", "export", "--policy", "read-only"]]
)
def test_no_export_writes_over_one_of_our_own_files(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    operator = Operator(f"sqlite:///{tmp_path}/audit.db")
    operator.add(Record("ann"))
    Operator(f"sqlite:///{tmp_path}/another.db").add(Record("ann"))
    (tmp_path / "link").symlink_to("audit.db")
    for name, text in (OWN_FILES | {"notes.txt": "old"}).items():
        (tmp_path / name).write_text(text)
    env = operator.env | {"ACME_KEY_FILE": "named.txt", "WATCHWORD_POLICY": "policy.yaml"}

    def export_to(name):
        return CliRunner().invoke(watchword, [*command, name, "--env-file", "given.conf"], env=env)

    for name in ("audit.db", "audit.db-wal", "link", "another.db", *OWN_FILES):
        assert "would be lost" in str(export_to(name).exception), name
    assert [export_to("notes.txt").exit_code for _ in range(2)] == [0, 0]
    assert operator.numbers() == [1]
