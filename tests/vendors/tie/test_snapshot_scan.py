import asyncio
import random
import subprocess
import sys

import pytest
from watchword_vendors.tie.sandbox import Tenant
from watchword_vendors.tie.sandbox.rows import as_row

from watchword.sandbox import Response, faults

PAGES = "/api/ad-objects"
EVERYTHING = {"expression": "id>=0", "limit": 0, "attributes": ["id"]}


def numbered(ids):
    return [as_row(row_id, {"cn": f"object{row_id}"}) for row_id in ids]


def first_pages(tenant):
    return sum("lastIdentifierSeen" not in request.query for request in tenant.requests("GET", PAGES))


def on_later_pages(tenant, fault):
    tenant.fault_hook = lambda request: fault if "lastIdentifierSeen" in request.query else None


@pytest.fixture
def paged():
    with Tenant(numbered(range(1, 31)), page_size=10) as tenant:
        yield tenant


@pytest.mark.parametrize(("workers", "page_size"), [(1, 1000), (5, 1000), (8, 97), (0, 400)])
async def test_sparse_unsorted_pages_give_every_object_once(serve, workers, page_size):
    chance = random.Random(workers)
    ids = sorted({0, 1000, 1001, *chance.sample(range(4000), 1500), *range(90_000, 90_300), 2**40})
    with Tenant(numbered(ids), page_size=page_size) as tenant:
        settings = {"TIE_WARM_CONCURRENCY": str(workers), "TIE_WARM_CHUNK": "1000"}
        async with serve(tenant, "tie-mcp-server", **settings) as client:
            progress = []

            async def listen(done, _total, message):
                progress.append((done, message))

            result = await client.mcp.call_tool("query_ad_objects", EVERYTHING, progress_callback=listen)
    assert [item["id"] for item in result.structured_content["data"]["objects"]] == ids
    counts = [done for done, _ in progress]
    assert counts == sorted(set(counts))
    assert progress[-1][1].startswith(f"Scanning AD objects: {len(ids)} loaded")
    assert len(tenant.requests("GET", PAGES)) < len(ids) / page_size + 30


async def test_an_empty_directory_answers(serve):
    with Tenant([]) as tenant:
        async with serve(tenant) as client:
            assert (await client.data("query_ad_objects", expression="NOT cn=x"))["total"] == 0
            assert (await client.data("get_ad_object", samAccountName="x"))["found"] is False


async def test_the_documented_key_and_a_link_that_does_not_advance_are_accepted(serve, paged):
    def stuck(response):
        rows = response.data["_embedded"]["ad-objects"]
        return Response.json({"_embedded": {"ad-object": rows}, "_links": {"next": "?lastIdentifierSeen=0"}})

    paged.fault_hook = lambda _: faults.rewrite(stuck)
    async with serve(paged) as client:
        assert (await client.data("query_ad_objects", **EVERYTHING))["total"] == 30


async def test_a_snapshot_is_reused_until_a_refresh(serve, paged):
    async with serve(paged) as client:
        await client.data("query_ad_objects", **EVERYTHING)
        paged.store.lists["ad-objects"] += numbered([31])
        assert (await client.data("query_ad_objects", **EVERYTHING))["total"] == 30
        assert (await client.data("query_ad_objects", **EVERYTHING, refresh=True))["total"] == 31
        assert (await client.data("query_ad_objects", **EVERYTHING))["snapshot"]["fresh"] is True
    assert first_pages(paged) == 2


async def test_callers_share_the_warming_scan_and_other_calls_are_answered_meanwhile(serve, paged):
    on_later_pages(paged, hold := faults.Hold())
    async with serve(paged, TIE_WARM_CACHE="true") as client:
        assert await asyncio.to_thread(hold.arrived.wait, 20)
        queries = [asyncio.create_task(client.data("query_ad_objects", **EVERYTHING)) for _ in range(3)]
        assert (await client.data("get_about"))["version"] == "3.120.1"
        hold.release.set()
        assert [answer["total"] for answer in await asyncio.gather(*queries)] == [30, 30, 30]
    assert first_pages(paged) == 1


async def test_others_are_answered_during_a_refresh_and_told_of_it(serve, paged):
    async with serve(paged) as client:
        await client.data("query_ad_objects", **EVERYTHING)
        on_later_pages(paged, hold := faults.Hold())
        refresh = asyncio.create_task(client.data("query_ad_objects", **EVERYTHING, refresh=True))
        assert await asyncio.to_thread(hold.arrived.wait, 20)
        meanwhile = await client.data("query_ad_objects", **EVERYTHING)
        hold.release.set()
        assert "warning" not in (await refresh)["snapshot"]
    assert meanwhile["snapshot"]["warning"].startswith("A newer scan is under way.")


@pytest.mark.parametrize("mid_scan", [False, True])
async def test_deleting_a_domain_drops_the_snapshot_and_its_disk_copy(serve, paged, mid_scan):
    async with serve(paged, TIE_ALLOWED_SAFETY="read,destructive", TIE_DISK_CACHE="true") as client:
        on_later_pages(paged, hold := faults.Hold())
        first = asyncio.create_task(client.data("query_ad_objects", **EVERYTHING))
        assert await asyncio.to_thread(hold.arrived.wait, 20)
        if not mid_scan:
            hold.release.set()
            await first
        del paged.store.lists["ad-objects"][:5]
        await client.data("delete_directory", infrastructureId=1, id=1)
        hold.release.set()
        assert (await client.data("query_ad_objects", **EVERYTHING))["total"] == 25
        assert (await first)["total"] == (25 if mid_scan else 30)


async def test_a_refresh_does_not_settle_for_a_scan_that_began_long_before(serve, paged, monkeypatch):
    monkeypatch.setattr("watchword_vendors.tie.snapshot.current._SHARE_SECONDS", 0)
    on_later_pages(paged, hold := faults.Hold())
    async with serve(paged, TIE_WARM_CACHE="true") as client:
        assert await asyncio.to_thread(hold.arrived.wait, 20)
        del paged.store.lists["ad-objects"][:5]
        refresh = asyncio.create_task(client.data("query_ad_objects", **EVERYTHING, refresh=True))
        await client.data("get_about")
        hold.release.set()
        assert (await refresh)["total"] == 25


async def test_broken_unicode_in_one_object_does_not_fail_the_scan(serve, paged):
    paged.store.lists["ad-objects"][3]["objectAttributes"][0]["value"] = '"half \ud83d"'
    async with serve(paged) as client:
        assert (await client.data("query_ad_objects", expression='cn="half ?"'))["objects"][0]["id"] == 4


async def test_a_scan_survives_the_caller_that_began_it(serve, paged):
    on_later_pages(paged, hold := faults.Hold())
    async with serve(paged) as client:
        first = asyncio.create_task(client.call("query_ad_objects", **EVERYTHING))
        assert await asyncio.to_thread(hold.arrived.wait, 20)
        first.cancel()
        await client.data("get_about")
        hold.release.set()
        assert (await client.data("query_ad_objects", **EVERYTHING))["total"] == 30
    assert first_pages(paged) == 1


async def test_a_call_near_its_deadline_says_how_far_the_scan_is(serve, paged):
    on_later_pages(paged, hold := faults.Hold())
    async with serve(paged, WATCHWORD_CALL_TIMEOUT="1", TIE_WARM_CACHE="true") as client:
        assert await asyncio.to_thread(hold.arrived.wait, 20)
        error = (await client.call("query_ad_objects", **EVERYTHING))["error"]
        hold.release.set()
    assert "10 objects have loaded" in error["message"]
    assert "Ask again" in error["message"]
    assert error["retryable"] is True


@pytest.mark.parametrize(
    "fault",
    [
        faults.status(500),
        faults.cut_body(),
        faults.html_error(200),
        faults.reply(Response(204)),
        faults.reply(Response.json({"_embedded": {}})),
        faults.reply(Response.json({"_embedded": {"ad-objects": [{"id": 12}]}})),
        faults.reply(Response.json({"_embedded": {"ad-objects": numbered([1])}, "_links": {}})),
    ],
    ids=["500", "cut", "web page", "empty", "no list", "half a row", "cursor ignored"],
)
async def test_a_failed_scan_never_passes_for_a_whole_one(serve, paged, fault):
    async with serve(paged) as client:
        on_later_pages(paged, fault)
        failed = await client.call("query_ad_objects", **EVERYTHING)
        assert failed["error"]["message"].startswith("The directory scan failed after 10 objects.")
        paged.forget()
        assert (await client.data("query_ad_objects", **EVERYTHING))["total"] == 30


async def test_a_page_that_fails_once_is_retried(serve, paged):
    paged.inject(faults.status(429, {"Retry-After": "0"}), path=PAGES)
    async with serve(paged, TIE_MAX_RETRIES="2") as client:
        assert (await client.data("query_ad_objects", **EVERYTHING))["total"] == 30


async def test_a_failed_refresh_is_an_error_and_keeps_the_last_snapshot(serve, paged):
    async with serve(paged) as client:
        before = await client.data("query_ad_objects", **EVERYTHING)
        on_later_pages(paged, faults.status(500))
        failed = await client.call("query_ad_objects", **EVERYTHING, refresh=True)
        after = await client.data("query_ad_objects", **EVERYTHING)
    assert "The last good snapshot, 0:00:0" in failed["error"]["message"]
    assert (after["total"], after["snapshot"]["builtAt"]) == (30, before["snapshot"]["builtAt"])


async def test_an_expired_snapshot_stands_in_for_a_failed_scan_and_says_so(serve, paged):
    async with serve(paged, TIE_CACHE_TTL_MS="0") as client:
        await client.data("query_ad_objects", **EVERYTHING)
        on_later_pages(paged, faults.status(500))
        envelope = await client.call("query_ad_objects", **EVERYTHING)
    snapshot = envelope["data"]["snapshot"]
    assert (envelope["data"]["total"], snapshot["fresh"]) == (30, False)
    assert "This answer is from a snapshot 0:00:0" in snapshot["warning"]
    assert envelope["notes"] == [snapshot["warning"]]


async def test_tenants_have_their_own_keys_and_snapshots(serve, paged):
    with Tenant(numbered([7]), api_key="the-staging-key") as staging:
        env = {"WATCHWORD_VENDORS": "tie:prod,tie:staging"}
        for label, tenant in (("PROD", paged), ("STAGING", staging)):
            env |= {name.replace("TIE_", f"TIE_{label}_"): value for name, value in tenant.env().items()}
        async with serve(paged, **env) as client:
            assert (await client.data("query_ad_objects", tenant="prod", **EVERYTHING))["total"] == 30
            assert (await client.data("query_ad_objects", tenant="staging", **EVERYTHING))["total"] == 1
            assert "tenant" in (await client.call("query_ad_objects", **EVERYTHING))["error"]["message"]
            paged.inject(faults.status(429, {"Retry-After": "600"}))
            assert (await client.call("get_about", tenant="prod"))["error"]["category"] == "rate_limited"
            assert (await client.call("get_about", tenant="staging"))["success"]
    assert {request.headers["x-api-key"] for request in staging.requests()} == {"the-staging-key"}


def test_a_failed_warm_up_loads_no_columnar_library(paged, own_home):
    script = """
import asyncio, os, sys
from watchword.testing import connect
async def main():
    async with connect(dict(os.environ), "tie-mcp-server") as client:
        await client.tools()
        print((await client.call("query_ad_objects", expression="cn=x"))["status_code"])
asyncio.run(main())
print(sorted({"numpy", "pyarrow"} & set(sys.modules)))
"""
    env = paged.env() | {"TIE_API_KEY": "a-wrong-key", "HOME": str(own_home)}
    run = subprocess.run([sys.executable, "-c", script], env=env, capture_output=True, text=True, check=True)
    assert run.stdout.split() == ["401", "[]"]
