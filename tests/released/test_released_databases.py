"""Databases that the last release wrote still open, verify and grow. `databases/make.py` made them."""

import json
import shutil
import sqlite3
from pathlib import Path

import pytest
from click.testing import CliRunner

from support.postgres import postgres  # noqa: F401
from watchword.cli.main import watchword
from watchword.gate.audit import Record, Trail

FOLDER = Path(__file__).with_name("databases")
EXPECTED = json.loads((FOLDER / "expected.json").read_text())


def restore(name, request, tmp_path):
    if name.endswith(".sqlite"):
        return f"sqlite:///{shutil.copy(FOLDER / name, tmp_path)}"
    url = request.getfixturevalue("postgres").new_database()
    with pytest.importorskip("psycopg").connect(url) as connection:
        connection.execute((FOLDER / name).read_text(encoding="utf-8"))
    return url


@pytest.mark.parametrize("name", EXPECTED)
async def test_it_reads_the_same_before_and_after_migrating(name, request, tmp_path):
    url, expected = restore(name, request, tmp_path), EXPECTED[name]
    env = {"WATCHWORD_DATABASE_URL": url, "AUDIT_SIGNING_KEY": expected["key"]}

    def run(*words):
        result = CliRunner().invoke(watchword, words, env=env, catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return result.stdout

    def new_records():
        for checkpoint in expected["checkpoints"]:
            run("audit", "verify", "--checkpoint", checkpoint)
        assert run("policy", "export") == expected["policy"]
        records, old = json.loads(run("audit", "list", "--json")), expected["records"]
        assert records[: len(old)] == old
        return records[len(old) :]

    assert new_records() == []
    trail = Trail(url, expected["key"])
    await trail.write(Record("ann", fields={"justification": "new"}))
    await trail.close()
    assert [record["justification"] for record in new_records()] == ["new"]
    assert "Pruned 6 records" in run("audit", "prune", "--before", "2999-01-01", "--yes")
    run("audit", "verify")


async def test_an_old_record_cannot_be_given_fields_or_followed_without_its_key(request, tmp_path):
    url = restore("signed.sqlite", request, tmp_path)
    for key, healthy in ((None, False), ("another", False), ("the-released-key", True)):
        trail = Trail(url, key)
        assert await trail.healthy() is healthy
        await trail.close()
    with sqlite3.connect(tmp_path / "signed.sqlite") as connection:
        connection.execute("""UPDATE audit_records SET fields = '{"approved_by":"sue"}' WHERE seq = 4""")
    connection.close()
    env = {"WATCHWORD_DATABASE_URL": url, "AUDIT_SIGNING_KEY": key}
    assert "record 4 was edited" in CliRunner().invoke(watchword, ["audit", "verify"], env=env).stdout
