"""Long-running queries and schema discovery."""

import anyio
import pytest
from watchword_vendors.sentinelone.sandbox import access
from watchword_vendors.sentinelone.sandbox.lake.queries import ROUTING_TAG
from watchword_vendors.sentinelone.tools.lake import long_query

from support.s1 import refusal
from watchword.sandbox import RateLimiter, Response, faults

PROCESSES = "event.type='Process Creation' | columns tgt.process.name"
DEPOT_SCOPE = f"{access.ACCOUNT_ID}:{access.DEPOT_SITE_ID}"


def finished(**fields):
    return faults.status(200, json={"stepsCompleted": 1, "stepsTotal": 1, **fields})


async def test_a_query_runs_reports_progress_and_is_deleted(client, tenant, quick_polls):
    tenant.lake.steps, progress = 3, []

    async def on_progress(done, total, _message):
        progress.append((done, total))

    result = await client.mcp.call_tool("powerquery_run", {"query": PROCESSES}, progress_callback=on_progress)
    table = result.structured_content["data"]
    assert table.keys() == {"columns", "rows", "rowCount", "totalRows", "matchCount", "queryId"}
    assert [row["tgt.process.name"] for row in table["rows"]] == [
        "WinRAR.exe",
        "powershell.exe",
        "lsadump64.exe",
    ]
    assert table["matchCount"] == 3
    assert progress == [(1, 3), (2, 3), (3, 3)]
    assert [request.query["lastStepSeen"] for request in tenant.requests("GET")] == ["0", "1", "2"]
    assert tenant.lake.running == {}


async def test_queries_keep_to_the_vendors_rate(client, tenant):
    # Unpaced requests would overrun even this window, and a busy machine cannot squeeze paced ones into it.
    tenant.lake.limit = RateLimiter(3, 0.25)
    for _ in range(2):
        sources = await client.data("powerquery_enumerate_sources")
    assert sources["rows"][0]["UniqueDataSourceNames"] == ["Edge firewall", "SentinelOne"]
    assert {line.status for line in tenant.log} == {200, 204}


@pytest.mark.parametrize(
    ("given", "start", "end"),
    [
        (
            {"endTime": "2026-03-02T10:00:00.5+02:00", "hours": 1.5},
            "2026-03-02T06:30:00Z",
            "2026-03-02T08:00:00Z",
        ),
        ({"startTime": "2020-01-01"}, "2020-01-01T00:00:00Z", None),
        ({"startTime": "48h"}, "48h", None),
    ],
)
async def test_each_time_bound_has_its_own_default(client, tenant, given, start, end):
    await client.data("powerquery_run", query=PROCESSES, **given)
    launch = tenant.requests("POST")[0].json
    assert (launch["startTime"], launch["endTime"]) == (start, end or launch["endTime"])
    assert launch["endTime"].endswith("Z") and launch["tenant"] is True


async def test_rows_that_are_cut_or_partial_say_so(client, tenant, quick_polls):
    data = {"columns": [{"name": "n"}], "values": [[1], [2]], "partialResultsDueToTimeLimit": True}
    tenant.inject(finished(data=data, matchCount=7), method="GET")
    envelope = await client.call("powerquery_run", query=PROCESSES, maxRows=1)
    table = envelope["data"]
    assert (table["rows"], table["totalRows"], table["matchCount"]) == ([{"n": 1}], 2, 7)
    assert table["partialResultsDueToTimeLimit"] and envelope["pagination"]["has_more"]
    assert "partial" in envelope["notes"][0] and "first 1 of 2" in envelope["notes"][1]


async def test_a_column_hidden_by_its_namesake_is_noted(client, tenant, quick_polls):
    tenant.inject(finished(data={"columns": [{"name": "n"}] * 2, "values": [[1, 2]]}), method="GET")
    assert "share a name" in (await client.call("powerquery_run", query=PROCESSES))["notes"][0]


async def test_polling_outlasts_errors_and_replies_without_steps(client, tenant, quick_polls):
    tenant.inject(faults.status(429), faults.status(503), method="GET", times=2)
    tenant.inject(faults.status(200, json={}), method="GET")
    assert (await client.data("powerquery_run", query=PROCESSES))["rowCount"] == 3


@pytest.mark.parametrize(
    ("fault", "said"),
    [
        (finished(error={"message": "Out of memory"}, data={"values": []}), "Out of memory"),
        (finished(data=None), "does not hold"),
        (faults.status(400, json={"message": "Bad tag"}), "Bad tag"),
        (faults.status(404, json={"code": "not_found"}), "expired"),
    ],
)
async def test_a_failed_query_is_an_error_and_is_deleted(client, tenant, fault, said):
    tenant.inject(fault, method="GET")
    assert said in refusal(await client.call("powerquery_run", query=PROCESSES))
    assert [line.method for line in tenant.log] == ["POST", "GET", "DELETE"]
    assert tenant.lake.running == {}


async def test_a_cancelled_query_is_deleted(client, tenant):
    tenant.inject(poll := faults.Hold(), method="GET")
    tenant.inject(delete := faults.Hold(), method="DELETE")
    async with anyio.create_task_group() as group:
        group.start_soon(lambda: client.call("powerquery_run", query=PROCESSES))
        assert await anyio.to_thread.run_sync(poll.arrived.wait, 10)
        group.cancel_scope.cancel()
    assert await anyio.to_thread.run_sync(delete.arrived.wait, 10)
    assert tenant.requests("DELETE")[0].headers[ROUTING_TAG] == "tag-query-1"
    poll.release.set()
    delete.release.set()


async def test_a_query_cancelled_during_its_launch_is_deleted(client, tenant):
    tenant.inject(launch := faults.Hold(), method="POST")
    tenant.inject(delete := faults.Hold(), method="DELETE")
    ended = anyio.Event()
    client.runtime.observers.append(lambda _record: ended.set())
    async with anyio.create_task_group() as group:
        group.start_soon(lambda: client.call("powerquery_run", query=PROCESSES))
        assert await anyio.to_thread.run_sync(launch.arrived.wait, 10)
        group.cancel_scope.cancel()
    await ended.wait()
    launch.release.set()
    assert await anyio.to_thread.run_sync(delete.arrived.wait, 10)
    assert tenant.requests("DELETE")[0].headers[ROUTING_TAG] == "tag-query-1"
    delete.release.set()


async def test_a_deletion_that_must_wait_outlives_the_call(client, tenant, monkeypatch):
    monkeypatch.setattr(long_query, "CLEAN_UP_SECONDS", 0)
    tenant.inject(faults.status(429, {"Retry-After": "0.1"}), delete := faults.Hold(), method="DELETE")
    await client.data("powerquery_run", query=PROCESSES)
    assert await anyio.to_thread.run_sync(delete.arrived.wait, 10)
    delete.release.set()


async def test_a_query_that_outlasts_the_call_is_deleted(serve, tenant):
    tenant.lake.steps = 1000
    async with serve(WATCHWORD_CALL_TIMEOUT="0.9") as client:
        refusal(await client.call("powerquery_run", query=PROCESSES), "timeout")
    assert tenant.log[-1].method == "DELETE" and tenant.lake.running == {}


async def test_savelookup_needs_the_write_tier(serve, tenant):
    query = f"{PROCESSES} | savelookup 'seen'"
    async with serve("read") as client:
        assert "savelookup" in refusal(await client.call("powerquery_run", query=query), "permission_denied")
    assert tenant.log == []
    async with serve("read,write") as client:
        await client.data("powerquery_run", query=query)
    assert tenant.files.files[-1]["name"] == "/datatables/seen"


@pytest.mark.parametrize(
    ("arguments", "sources"),
    [({}, ["Edge firewall"]), ({"scope": None}, ["Edge firewall", "SentinelOne"])],
)
async def test_the_scope_goes_with_every_step_unless_null(serve, tenant, arguments, sources):
    async with serve(S1_SCOPE=DEPOT_SCOPE) as client:
        found = await client.data("powerquery_enumerate_sources", **arguments)
    assert found["rows"][0]["UniqueDataSourceNames"] == sources
    assert {request.headers.get("S1-Scope") for request in tenant.requests()} == {
        arguments.get("scope", DEPOT_SCOPE)
    }


async def test_bad_arguments_are_refused_before_any_request(client, tenant):
    for scope in ("Head office", "1:2:3", "1\r\nX: y"):
        assert "ACCOUNT_ID[:SITE_ID]" in refusal(
            await client.call("powerquery_run", query="a=1", scope=scope)
        )
    assert "needs a filter" in refusal(await client.call("powerquery_run", query=" * "))
    assert tenant.log == []


async def test_a_filter_on_site_name_is_warned_about(client):
    assert "site.id" in (await client.call("powerquery_run", query="site.name='Depots'"))["notes"][0]


async def test_schema_discovery_escapes_the_name_and_caps_the_sample(client, tenant):
    name = "Bob's \\ logs"
    tenant.lake.events.append({**tenant.lake.events[-1], "dataSource.name": name, "extra": 1})
    found = await client.data("powerquery_schema_discover", dataSourceName=name, maxEvents=500)
    sent = tenant.requests()[0]
    assert (sent.json["filter"], sent.json["maxCount"]) == ("dataSource.name=='Bob\\'s \\\\ logs'", 50)
    assert found["sampleEventCount"] == 1 and "extra" in found["confirmedFields"]
    nothing = await client.data("powerquery_schema_discover", dataSourceName="absent")
    assert nothing.keys() == {"dataSourceName", "message", "result"}


async def test_an_error_inside_a_200_is_not_no_events(client, tenant):
    tenant.inject(faults.status(200, json={"status": "error/client/badParam", "message": "Bad filter"}))
    assert "Bad filter" in refusal(await client.call("powerquery_schema_discover", dataSourceName="x"))
    tenant.inject(faults.reply(Response.json({"status": "error/server/backoff"})))
    assert (await client.data("powerquery_schema_discover", dataSourceName="Edge firewall"))[
        "sampleEventCount"
    ]


async def test_a_refused_key_is_followed_by_the_next(serve, tenant):
    keys = {"SDL_LOG_READ_KEY": "revoked-key", "SDL_CONFIG_WRITE_KEY": access.CONFIG_WRITE_KEY}
    async with serve(SDL_XDR_URL=tenant.url, **keys) as client:
        await client.data("powerquery_schema_discover", dataSourceName="SentinelOne")
    assert [(line.path, line.status) for line in tenant.log] == [
        ("/api/query", code) for code in (401, 403, 200)
    ]
