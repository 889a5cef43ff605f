"""Long-running queries and schema discovery."""

from functools import partial

import anyio
import pytest
from watchword_vendors.sentinelone.sandbox import access
from watchword_vendors.sentinelone.sandbox.lake.events import metering_row
from watchword_vendors.sentinelone.sandbox.lake.queries import ROUTING_TAG
from watchword_vendors.sentinelone.tools.lake import long_query
from watchword_vendors.sentinelone.tools.lake.query_text import within_site

from support.s1 import refusal
from watchword.sandbox import RateLimiter, Response, faults

PROCESSES = "event.type='Process Creation' | columns tgt.process.name"
SOURCES = "| group names=array_agg_distinct(dataSource.name)"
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
    envelope = await client.call("powerquery_run", query=PROCESSES, **given)
    assert envelope["period"]["endTime"] == tenant.requests("POST")[0].json["endTime"]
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


async def test_columns_of_one_name_are_all_kept(client, tenant, quick_polls):
    columns = [{"name": name} for name in ("n", "n", "n_2")]
    tenant.inject(finished(data={"columns": columns, "values": [[1, 2, 3]]}), method="GET")
    table = await client.data("powerquery_run", query=PROCESSES)
    assert table["rows"] == [{"n": 1, "n_3": 2, "n_2": 3}]
    assert [column["name"] for column in table["columns"]] == ["n", "n_3", "n_2"]


@pytest.mark.parametrize("reply", [{"fullResultUrl": "x?sig=1"}, {"data": {"fullResultUrl": "x?sig=1"}}])
async def test_a_result_that_is_kept_elsewhere_is_partial_and_not_empty(client, tenant, reply):
    tenant.inject(finished(**reply), method="GET")
    envelope = await client.call("powerquery_run", query=PROCESSES)
    assert envelope["pagination"]["has_more"] and envelope["data"]["totalRows"] is None
    assert (
        "partial" in envelope["notes"][0] and "No rows" not in str(envelope) and "sig=" not in str(envelope)
    )


async def test_a_malformed_query_is_not_retried_and_a_gateways_failure_is(client, tenant, quick_polls):
    failed = await client.call("powerquery_run", query="zzz ~~ 1")
    assert "Don't understand" in refusal(failed) and "powerquery_schema_discover" in refusal(failed)
    assert len(tenant.log) == 1 and not failed["error"]["retryable"]
    tenant.inject(faults.status(502))
    assert (await client.data("powerquery_run", query=PROCESSES))["rowCount"] == 3


async def test_a_lost_query_is_launched_once_more_unless_it_writes(client, tenant, quick_polls):
    lost = faults.status(404, json={"code": "not_found"})
    tenant.inject(lost, method="GET")
    assert (await client.data("powerquery_run", query=PROCESSES))["rowCount"] == 3
    tenant.inject(lost, method="GET")
    assert "expired" in refusal(await client.call("powerquery_run", query=f"{PROCESSES} | savelookup 'x'"))
    assert len(tenant.requests("POST")) == 3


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
        (finished(data={"columns": [{"name": "a"}], "values": [[1, 2]]}), "a value for each column"),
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


async def test_a_filter_on_site_name_is_refused(client, tenant):
    assert "site.id" in refusal(await client.call("powerquery_run", query="site.name='Depots'"))
    assert tenant.log == []
    await client.data("powerquery_run", query="message contains 'site.name=' | columns site.name")


@pytest.mark.parametrize(
    ("scope", "query", "sources"),
    [
        (None, SOURCES, ["Edge firewall", "SentinelOne", "Subsidiary proxy"]),
        (access.ACCOUNT_ID, SOURCES, ["Edge firewall", "SentinelOne"]),
        (DEPOT_SCOPE, f"action='allow' || event.type='Login' // any | thing\n{SOURCES}", ["Edge firewall"]),
        (
            DEPOT_SCOPE,
            f"| union (event.type='Login'), (action='allow' | limit 5) {SOURCES}",
            ["Edge firewall"],
        ),
    ],
)
async def test_the_scope_holds_for_a_token_that_spans_accounts(client, tenant, scope, query, sources):
    tenant.token.spans_accounts = True
    assert (await client.data("powerquery_run", query=query, scope=scope))["rows"] == [{"names": sources}]


async def test_a_sites_own_token_is_tried_without_its_account(client, tenant, quick_polls):
    tenant.token.only_site = access.DEPOT_SITE_ID
    table = await client.data("powerquery_run", query=SOURCES, scope=DEPOT_SCOPE)
    assert table["rows"] == [{"names": ["Edge firewall"]}]
    assert [launch.json["tenant"] for launch in tenant.requests("POST")] == [False, True]
    assert "Not allowed" in refusal(
        await client.call("powerquery_run", query=SOURCES, scope=access.ACCOUNT_ID)
    )


@pytest.mark.parametrize(
    ("query", "sent"),
    [
        ("a=1 or b='|' | limit 1", "site.id='7' and (a=1 or b='|'\n) | limit 1"),
        ("| group count()", "site.id='7' | group count()"),
        ("| dataset 'config://x' | limit 1", "| dataset 'config://x' | limit 1"),
        (
            "| datasource vulnerabilities | limit 1",
            "| datasource vulnerabilities \n| filter siteId='7' | limit 1",
        ),
        (
            "| sql left join a=(x=1), b=(| inputlookup t) on k",
            "| sql left join a=(site.id='7' and (x=1\n)), b=(| inputlookup t) on k",
        ),
        ("a=1 | union (| limit 1)", "site.id='7' and (a=1\n) | union (site.id='7' | limit 1)"),
        ("!(a in (| columns a))", "site.id='7' and (!(a in (site.id='7' | columns a))\n)"),
    ],
)
def test_the_site_goes_wherever_a_query_reads_events(query, sent):
    assert within_site(query, "7") == sent


async def test_a_query_that_cannot_be_kept_to_its_site_is_refused(client, tenant):
    for query, said in [
        ("| datasource alerts", "no site column"),
        ("| union (a=1), (| datasource alerts)", "no site column"),
        ("a=1) or (b=1", "do not pair up"),
        ("a='1", "never closed"),
        ("(" * 21 + ")" * 21, "limit of 20"),
    ]:
        assert said in refusal(await client.call("powerquery_run", query=query, scope=DEPOT_SCOPE))
    assert tenant.log == []


@pytest.mark.parametrize(("condition", "count"), [("", 1), ("(tag='logVolume' or action=*) and", 2)])
async def test_metering_rows_count_only_when_asked_for(client, condition, count):
    query = f"{condition} dataSource.name='Edge firewall' | group n=count()"
    assert (await client.data("powerquery_run", query=query))["rows"] == [{"n": count}]


async def test_schema_discovery_escapes_the_name_and_caps_the_sample(client, tenant, quick_polls):
    tenant.lake.v1_query_ended = True
    event = {**tenant.lake.events[0], "dataSource.name": "Bob's \\ logs", "extra": 1}
    tenant.lake.events += [metering_row(event), event]
    found = await client.data("powerquery_schema_discover", dataSourceName="Bob's \\ logs", maxEvents=500)
    assert tenant.requests()[0].json["log"]["limit"] == 50
    assert found["sampleEventCount"] == 1 and "extra" in found["confirmedFields"]
    nothing = await client.data("powerquery_schema_discover", dataSourceName="absent")
    assert nothing.keys() == {"dataSourceName", "message", "result"}


async def test_without_a_console_token_the_lakes_keys_sample_events(serve, tenant):
    keys = {"SDL_LOG_READ_KEY": access.LOG_READ_KEY, "SDL_XDR_URL": tenant.url}
    async with serve(S1_CONSOLE_API_TOKEN=None, **keys) as client:
        discover = partial(client.call, "powerquery_schema_discover", dataSourceName="Edge firewall")
        tenant.inject(faults.status(200, json={"status": "error/client/badParam", "message": "Bad filter"}))
        assert "Bad filter" in refusal(await discover())
        tenant.inject(faults.reply(Response.json({"status": "error/server/backoff"})))
        assert (await discover())["data"]["sampleEventCount"] == 1
        tenant.lake.v1_query_ended = True
        assert "S1_CONSOLE_API_TOKEN" in refusal(await discover(), "configuration_error")


async def test_a_refused_token_or_key_is_followed_by_the_next(serve, tenant):
    keys = {"SDL_LOG_READ_KEY": "revoked-key", "SDL_CONFIG_WRITE_KEY": access.CONFIG_WRITE_KEY}
    tenant.inject(faults.status(403))
    async with serve(SDL_XDR_URL=tenant.url, **keys) as client:
        await client.data("powerquery_schema_discover", dataSourceName="SentinelOne")
    assert [(line.path, line.status) for line in tenant.log[1:]] == [
        ("/api/query", code) for code in (401, 403, 200)
    ]
