"""What other systems are told: the stream of records, OCSF, and policy files that were changed by hand."""

import json
import os
import subprocess
from contextlib import contextmanager

import anyio
import jsonschema
import pytest
from click.testing import CliRunner
from ocsf_json_schema import OcsfJsonSchemaEmbedded, get_ocsf_schema

from support.guarded import GuardedTeam
from support.team import COMMANDS, Notebook, bearer
from watchword.cli.main import watchword
from watchword.gate.audit import Record, ocsf
from watchword.gate.audit.chain import Chain
from watchword.gate.audit.record import OUTCOMES, encode
from watchword.storage.database import Database
from watchword.storage.url import DatabaseUrl


def add(url, *records):
    with Database(DatabaseUrl.parse(url), create=True) as database, database.writing():
        Chain(None).append(database, [encode(record) for record in records])


def audit(url, *words):
    return CliRunner().invoke(watchword, ["audit", *words], env={"WATCHWORD_DATABASE_URL": url})


@contextmanager
def following(url, *words):
    command = [COMMANDS / "watchword", "audit", "export", "--follow", *words]
    with subprocess.Popen(
        command, env=os.environ | {"WATCHWORD_DATABASE_URL": url}, stdout=subprocess.PIPE
    ) as feed:
        try:
            yield (json.loads(line)["seq"] for line in feed.stdout)
        finally:
            feed.terminate()


def test_a_feed_misses_and_repeats_nothing_across_a_restart(database_url):
    with following(database_url) as numbers:
        for number in (1, 2, 3):
            add(database_url, Record("ann"))
            assert next(numbers) == number
    add(database_url, Record("ann"), Record("bob"))
    with following(database_url, "--after", "3", "--caller", "ann") as numbers:
        assert next(numbers) == 4
        add(database_url, Record("bob"), Record("ann"))
        assert next(numbers) == 7


def test_a_gap_is_never_silent(tmp_path):
    url = f"sqlite:///{tmp_path / 'audit.db'}"
    add(url, *(Record("ann", at=number) for number in range(5)), Record("bob"))
    assert "ends at record 6" in str(audit(url, "export", "--after", "7", "--follow").exception)
    assert len(audit(url, "export", "--after", "4", "--format", "csv").stdout.splitlines()) == 3
    audit(url, "prune", "--before", "1d", "--yes")
    assert "Records 3 to 5 were pruned" in audit(url, "export", "--after", "2").stderr


def test_every_kind_of_record_is_valid_ocsf(tmp_path):
    url = f"sqlite:///{tmp_path / 'audit.db'}"
    fields = {"subject": "sub-ann", "targets": [{"kind": "host", "id": 7, "name": None}]}
    add(
        url,
        *(
            Record("ann", "isolate", "edr:prod", "destructive", outcome=each, fields=fields)
            for each in OUTCOMES
        ),
        *(Record("ann", action=each, entity="Token") for each in ("create", "revoke", "sign-in", "gap")),
        Record("", "no such tool", outcome="error", duration_ms=1.6),
    )
    events, records = (
        [json.loads(line) for line in audit(url, "export", "--format", kind).stdout.splitlines()]
        for kind in ("ocsf", "jsonl")
    )
    schema = OcsfJsonSchemaEmbedded(get_ocsf_schema(ocsf.OCSF_VERSION)).get_class_schema("api_activity")
    validator = jsonschema.Draft202012Validator(schema)
    assert [error.message for event in events for error in validator.iter_errors(event)] == []
    assert not validator.is_valid(events[0] | {"actor": {"user": {"nme": "ann"}}})
    assert [event["unmapped"] for event in events] == records
    denied = events[OUTCOMES.index("denied")]
    assert (denied["type_uid"], denied["status"], denied["api"]["operation"]) == (
        600303,
        "Failure",
        "isolate",
    )
    assert (denied["actor"]["user"]["uid"], denied["resources"]) == (
        "sub-ann",
        [{"uid": "7", "type": "host"}],
    )


@pytest.mark.anyio
async def test_a_hand_edit_is_recorded_once_and_a_save_is_not_taken_for_one(
    notebook_env, tmp_path, monkeypatch
):
    monkeypatch.setattr("watchword.calls.runtime.STARTUP_DELAY_SECONDS", 0)

    async def settle(*replicas):
        for http in replicas * 2:
            await anyio.wait_all_tasks_blocked()
            await http.get("/api/approvals", headers=bearer(team.admin["kim"]))

    with Notebook() as tenant:
        team = GuardedTeam(notebook_env | tenant.env(), tmp_path)
        async with team.serving("org: a") as one, team.serving() as other:
            await settle(one, other)
            team.set_policy("org: b")
            await settle(one, other)
            await one.put("/api/mcp/policy", json={"org": "c"}, headers=bearer(team.admin["kim"]))
            await settle(one, other)
        async with team.serving("org: d") as one:
            await settle(one)
        team.set_policy("org: e")
        await anyio.to_thread.run_sync(team.command, "policy", "freeze")
    changes = [each for each in team.trail() if each["entity"] == "McpToolPolicy"]
    assert [(each["detail"].rpartition(": ")[2], "by_hand" in each) for each in changes] == [
        ("org = b", True),
        ("org = c", False),
        ("org = d", True),
        ("org = e", True),
        ("frozen = true", False),
    ]
