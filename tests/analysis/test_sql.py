import csv
import json
import os
import subprocess
import sys
import uuid
from pathlib import Path

import anyio
import psutil
import pytest

from support.customers import customers_env, records
from support.fleets import EVERY_TIER, every_page
from support.guarded import GuardedTeam
from support.team import bearer
from watchword.analysis.sql import sources
from watchword.sandbox import Response
from watchword.testing import connect

HOSTS = {"hosts": {"tool": "list_hosts"}}
ENDLESS = "SELECT count(*) FROM range(1000000000000) a WHERE hash(a.range) = 1"


def holding(fleet, rows, total=None):
    """The vendor's pages have 10 rows, unless more are asked for."""

    def page(request):
        start, size = int(request.query.get("at", 0)), int(request.query.get("limit", 10))
        following = f"/v1/hosts?at={start + size}&limit={size}" if start + size < len(rows) else None
        return {"data": rows[start : start + size], "next": following, "total": total or len(rows)}

    fleet.answers["/v1/hosts"] = page


def engines():
    return [child for child in psutil.Process().children() if "child.py" in " ".join(child.cmdline())]


@pytest.fixture
async def client(serve_fleet, tmp_path):
    async with serve_fleet(WATCHWORD_EXPORT_DIR=str(tmp_path / "out"), **EVERY_TIER) as client:
        yield client
    assert engines() == []


async def rows_of(client, sql, **arguments):
    return (await client.data("run_sql", **{"sources": HOSTS, "sql": sql, **arguments}))["rows"]


async def error_of(client, sql="FROM hosts", **arguments):
    return (await client.call("run_sql", **{"sources": HOSTS, "sql": sql, **arguments}))["error"]


async def test_every_page_is_read_at_the_largest_size_and_with_progress(client, fleet):
    holding(fleet, [{"n": n} for n in range(250)])
    seen = []

    async def on_progress(done, total, _message):
        seen.append((done, total))

    source = {"hosts": {"tool": "list_hosts", "arguments": {"limit": 5}}}
    arguments = {"sources": source, "sql": "SELECT count(*) AS n, sum(n) AS sum FROM hosts;"}
    result = await client.mcp.call_tool("run_sql", arguments, progress_callback=on_progress)
    data = result.structured_content["data"]
    assert (data["rows"], data["sources"]["hosts"]["rows"]) == ([{"n": 250, "sum": 31125}], 250)
    assert (len(fleet.log), seen) == (3, [(100, 250), (200, 250), (250, 250)])


async def test_values_come_back_as_the_vendor_sent_them(client, fleet):
    first = {
        "id": 2200000000000000001,
        "huge": 10**25,
        "hex": uuid.UUID(int=7).hex,
        "digits": "0012",
        "day": "2026-01-31",
        "at": "2026-01-31T08:00:00Z",
        "deep": {"a b": [{"c": 1.5, "at": "2026-01-31T08:00:00Z"}], 'it\'s "x"': True},
        "cases": {"a": 1, "A": 2},
        "either": [1],
        "nothing": None,
        "empty": {},
        "text": "é\u2028\n\x00",
    }
    last = {
        "late": 1,
        "either": {"a": 1},
        "ID": "other",
        "": 3,
        "digits": 5,
        "at": "2026-01-31T10:00:00+02:00",
    }
    holding(fleet, [first, *[{}] * 150, last])
    rows = await rows_of(client, "FROM hosts")
    absent = {"late": None, "ID_1": None, "column": None}
    assert rows[0] == first | absent | {"id": "2200000000000000001", "huge": str(10**25)}
    given = {name: value for name, value in rows[-1].items() if value is not None}
    assert given == {
        "late": 1,
        "either": {"a": 1},
        "ID_1": "other",
        "column": 3,
        "digits": "5",
        "at": first["at"],
    }
    sql = """SELECT deep."a b"[1].c AS c, id::BIGINT - 1 AS id, id, id FROM hosts WHERE "at" LIKE '%T08%'"""
    [row] = await rows_of(client, sql)
    assert list(row.values()) == [1.5, "2200000000000000000", *["2200000000000000001"] * 2]


@pytest.mark.parametrize(
    ("sql", "rows"),
    [
        ("PIVOT hosts ON os USING count(*); -- by system", [{"linux": 2, "mac": 1}]),
        ("/* é */ WITH a AS (FROM hosts) SELECT ';' AS s, 1.5 AS d FROM a LIMIT 1", [{"s": ";", "d": 1.5}]),
        ("SELECT column_name FROM (DESCRIBE hosts)", [{"column_name": "os"}]),
        ("SELECT 'nan'::DOUBLE AS x, DATE '2026-01-31' AS d", [{"x": "nan", "d": "2026-01-31"}]),
    ],
)
async def test_any_one_query_is_taken(client, fleet, sql, rows):
    holding(fleet, [{"os": "linux"}, {"os": "linux"}, {"os": "mac"}])
    assert await rows_of(client, sql) == rows


async def test_anything_else_is_refused_and_leaves_nothing(client, fleet, tmp_path):
    holding(fleet, [{"os": "linux"}])
    (secret := tmp_path / "secret.csv").write_text("word\nPRIVATE\n")
    made = tmp_path / "made.csv"
    errors = []

    async def attempt(sql):
        errors.append(await error_of(client, sql))

    async with anyio.create_task_group() as group:
        for sql in (
            *(f"FROM '{secret}'", f"FROM \"read_text\" ('{secret}')", "SELECT current_setting('threads')"),
            *(
                f"COPY hosts TO '{made}'",
                f"WITH x AS (COPY hosts TO '{made}') SELECT 1",
                "SELECT 1; SELECT 2",
            ),
            *("CREATE TABLE t AS PIVOT hosts ON os", "PRAGMA version", "INSTALL httpfs", "-- nothing"),
        ):
            group.start_soon(attempt, sql)
    assert [error["category"] for error in errors] == ["validation_error"] * 10
    assert "PRIVATE" not in str(errors)
    assert not made.exists()


async def test_an_error_lists_the_columns_and_its_correction_asks_the_vendor_nothing(
    client, fleet, fleet_env
):
    holding(fleet, [{"name": "a", "password": "hunter2-hunter2"}])
    assert (
        "The columns of hosts: name VARCHAR" in (await error_of(client, "SELECT nmae FROM hosts"))["message"]
    )
    data = await client.data("run_sql", sources=HOSTS, sql="FROM hosts")
    assert (data["rows"], len(fleet.log)) == ([{"name": "a", "password": "[masked]"}], 1)
    assert data["sources"]["hosts"].keys() == {"rows", "age_seconds", "cached"}
    await client.runtime.trail.flush()
    read, reused = (entry.as_json() for entry in records(fleet_env) if entry.tool == "list_hosts")
    assert reused["reuses"] == read["call_id"]

    await rows_of(client, "FROM hosts", refresh=True)
    await client.data("put_host", id="1", body={})
    await rows_of(client, "FROM hosts")
    assert fleet.lines.count("GET /v1/hosts") == 3


async def test_a_source_with_no_rows_is_an_empty_table(client, fleet):
    holding(fleet, [])
    assert await rows_of(client, "SELECT count(*) AS n FROM hosts") == [{"n": 0}]
    assert "hosts has no rows" in (await error_of(client, "SELECT name FROM hosts"))["message"]


async def test_a_source_that_stops_short_fails_unless_that_is_allowed(client, fleet):
    holding(fleet, [{"n": 1}] * 150, total=400)
    assert "150 of 400 rows" in (await error_of(client))["message"]
    whole = fleet.answers["/v1/hosts"]
    fleet.answers["/v1/hosts"] = lambda request: Response(500) if "at" in request.query else whole(request)
    assert (await error_of(client))["category"] == "api_error"
    result = await client.call(
        "run_sql", sources=HOSTS, sql="SELECT count(*) n FROM hosts", allow_partial=True
    )
    assert (result["data"]["rows"], result["data"]["sources"]["hosts"]["partial"]) == ([{"n": 100}], True)
    assert "hosts is not whole. It stopped after 100 of 400 rows" in result["notes"][0]
    assert (await error_of(client))["category"] == "api_error"


@pytest.mark.parametrize(
    ("source", "complaint"),
    [
        ({"tool": "wipe_host", "arguments": {"id": "1"}}, "only reads"),
        ({"tool": "run_sql"}, "another tool"),
        ({"tool": "list_host"}, "Did you mean 'list_hosts'"),
        ({"tool": "count_hosts"}, "not one list of rows"),
        ({"tool": "list_hosts", "arguments": {"stat": "online"}}, "Did you mean 'state'"),
    ],
)
async def test_a_source_must_be_a_read_that_lists(client, fleet, source, complaint):
    assert complaint in (await error_of(client, sources={"hosts": source}))["message"]
    assert all(line.method == "GET" for line in fleet.log)


async def test_a_raw_tool_cannot_change_anything_as_a_source(client, fleet):
    raw = next(
        tool.name for tool in client.runtime.tools.values() if tool.passthrough and tool.tier == "read"
    )
    source = {"tool": raw, "arguments": {"path": "/v1/reset"}}
    assert (await error_of(client, sources={"hosts": source}))["category"] == "permission_denied"
    assert fleet.log == []


async def test_each_limit_has_its_error(serve_fleet, fleet, monkeypatch):
    holding(fleet, [{"n": 1}] * 300)
    async with serve_fleet(WATCHWORD_SQL_MEMORY_MB="400") as client:
        assert "400 MB" in (await error_of(client, "SELECT range(200000000)"))["message"]
        assert "use `export`" in (await error_of(client, "SELECT repeat('x', 99999) FROM hosts"))["message"]
        monkeypatch.setattr(sources, "MAX_ROWS", 200)
        fleet.forget()
        assert "limit of 200 rows" in (await error_of(client, refresh=True))["message"]
        assert len(fleet.log) == 1
    async with serve_fleet(WATCHWORD_SQL_TIMEOUT="0.5") as client:
        assert (await error_of(client, ENDLESS, sources={}))["category"] == "timeout"
    assert engines() == []


async def test_the_engine_has_no_secrets_lets_others_be_served_and_ends_with_its_call(client, monkeypatch):
    monkeypatch.setenv("SOME_KEY", "PRIVATE")
    async with anyio.create_task_group() as group:
        group.start_soon(error_of, client, ENDLESS)
        while not engines():
            await client.data("count_hosts")
        [engine] = engines()
        assert "SOME_KEY" not in engine.environ()
        group.cancel_scope.cancel()
    with anyio.fail_after(10):
        while engine.is_running():
            await client.data("count_hosts")


async def test_a_long_answer_is_cut_with_the_summary_first(client, fleet):
    holding(fleet, [{"n": n, "text": "x" * 300} for n in range(400)])
    pages = await every_page(client, "run_sql", sources=HOSTS, sql="FROM hosts ORDER BY n DESC")
    assert (len(pages) > 1, pages[0]["data"]["sources"]["hosts"]["rows"]) == (True, 400)
    assert pages[0]["data"]["rows"][0]["n"] == 399
    assert [row["n"] for page in pages for row in page["data"]["rows"]] == list(range(399, -1, -1))


async def test_an_export_is_a_new_private_file_in_which_text_stays_text(client, fleet, tmp_path):
    rows = [{"=a": "=1+1", "n": -1, "tags": ["x"]}, {"=a": " @é,\n", "n": None, "tags": []}]
    holding(fleet, rows)
    sheet, lines = [
        await client.data("run_sql", sources=HOSTS, sql="FROM hosts", export=e) for e in ("csv", "jsonl")
    ]
    assert (sheet["row_count"], "rows" in sheet) == (2, False)
    with Path(sheet["file"]).open(encoding="utf-8", newline="") as file:
        assert list(csv.reader(file)) == [
            ["'=a", "n", "tags"],
            ["'=1+1", "-1", '["x"]'],
            ["' @é,\n", "", "[]"],
        ]
    assert list(map(json.loads, Path(lines["file"]).read_bytes().splitlines())) == rows
    assert await error_of(client, "SELECT nope", export="csv")
    assert [oct(path.stat().st_mode)[-3:] for path in (tmp_path / "out").iterdir()] == ["600"] * 2


async def test_links_and_kept_sources_are_the_callers_alone_and_follow_the_policy(fleet, fleet_env, tmp_path):
    holding(fleet, [{"n": 1}])
    team = GuardedTeam(fleet_env, tmp_path)
    async with team.serving("") as http:
        link = (await team.call("run_sql", sources=HOSTS, sql="FROM hosts", export="csv"))["data"]["url"]

        async def fetch(name):
            return await http.get(
                link.removeprefix("https://team.example"), headers=bearer(team.agent.get(name))
            )

        assert (await fetch("kim")).text == "n\r\n1\r\n"
        assert [(await fetch(name)).status_code for name in ("lou", "nobody")] == [404, 401]
        await team.call("run_sql", by="lou", sources=HOSTS, sql="FROM hosts")
        assert len(fleet.log) == 2
        long = await team.call("run_sql", sources=HOSTS, sql="FROM hosts, range(9000)")
        rest = long["pagination"]["next_page_url"]
        assert (await team.call("run_sql", page_url=rest))["success"]
        team.set_policy("globallyDisabled: [list_hosts]\n")
        with anyio.fail_after(10):
            while (await team.call("run_sql", page_url=rest))["success"]:
                await anyio.sleep(0.05)
        for policy in (
            "globallyDisabled: [list_hosts]\n",
            "rules: [{name: no, tools: [list_hosts], then: deny}]\n",
        ):
            team.set_policy(policy)
            with anyio.fail_after(10):
                while (await team.call("list_hosts"))["success"]:
                    await anyio.sleep(0.05)
            assert (await fetch("kim")).status_code == 403
            refused = await team.call("run_sql", sources=HOSTS, sql="FROM hosts")
            assert refused["error"]["category"] == "permission_denied"
    fetches = [row for row in team.trail() if row.get("export") and row.get("continues")]
    assert [row["outcome"] for row in fetches] == ["ok", "denied", "denied"]


async def test_with_several_tenants_each_row_names_its_own(fleet, fleet_env):
    async with connect(fleet_env | customers_env(fleet, "alder", "birch")) as client:
        assert await rows_of(client, "FROM hosts ORDER BY 1", tenant="*") == [
            {"tenant": name, "owner": name} for name in ("alder", "birch")
        ]
        for name in ("alder", "birch"):
            assert await rows_of(client, "FROM hosts", tenant=name) == [{"owner": name}]
        other = {"hosts": {"tool": "list_hosts", "arguments": {"tenant": "birch"}}}
        assert "must be among" in (await error_of(client, sources=other, tenant="alder"))["message"]


async def test_drop_in_commands_and_platforms_without_duckdb_do_not_list_it(serve_fleet, monkeypatch):
    async with serve_fleet("fleet-mcp") as client:
        assert "run_sql" not in await client.tools()
    monkeypatch.setitem(sys.modules, "duckdb", None)
    async with serve_fleet() as client:
        assert "run_sql" not in await client.tools()


def test_the_server_never_imports_duckdb(fleet, fleet_env):
    holding(fleet, [{"n": 1}])
    arguments = json.dumps({"sources": HOSTS, "sql": "FROM hosts"})
    command = [sys.executable, "-X", "importtime", "-m", "watchword", "call", "run_sql", "--args", arguments]
    done = subprocess.run(command, env=os.environ | fleet_env, capture_output=True, text=True, check=True)
    assert (json.loads(done.stdout)["data"]["rows"], "duckdb" in done.stderr) == ([{"n": 1}], False)


@pytest.mark.slow
async def test_half_a_million_rows(client, fleet):
    rows = [{"n": n, "site": n % 7} for n in range(500_000)]
    fleet.answers["/v1/by-offset"] = lambda request: {
        "data": rows[(start := int(request.query.get("offset", 0))) : start + 10_000],
        "total": len(rows),
    }
    found = await rows_of(
        client, "SELECT count(DISTINCT n) AS n FROM t", sources={"t": {"tool": "by_offset"}}
    )
    assert found == [{"n": 500_000}]


def test_a_rule_that_names_run_sql_is_said_never_to_apply(fleet_env, tmp_path):
    team = GuardedTeam(fleet_env, tmp_path)
    team.set_policy("globallyDisabled: [run_sql]\nrules: [{name: stop, tools: [run_sql], then: deny}]\n")
    assert team.command("policy", "check").output.count("'run_sql'") == 1
