"""Each call and each answer names its tenant."""

import pytest

from support.customers import asked, customer, customers_env
from support.fleets import EVERY_TIER
from watchword.sandbox import Response

pytestmark = pytest.mark.anyio


async def test_results_errors_dry_runs_and_parts_name_their_tenant(serve, fleet):
    fleet.answers["/v1/report"] = Response.json({"message": "no"}, status=400)
    fleet.answers["/v1/unpaged"] = ["x" * 100] * 100
    async with serve(**EVERY_TIER, WATCHWORD_MAX_RESULT_BYTES="4000") as client:
        results = [
            await client.call("list_hosts", tenant=" Birch "),
            await client.call("get_report", tenant="birch"),
            await client.call("list_hosts", tenant="birch", limt=1),
            await client.call("list_hosts", tenant="birch", page_url="made up"),
            await client.call("put_host", tenant="birch", id="1", body={}, dry_run=True),
            await client.call("call_read_tool", name="list_hosts", arguments={"tenant": "birch"}),
            first := await client.call("unpaged", tenant="birch"),
            await client.call("unpaged", page_url=first["pagination"]["next_page_url"]),
        ]
    assert [result["success"] for result in results] == [True, False, False, False, True, True, True, True]
    assert {result["tenant"] for result in results} == set(asked(fleet)) == {"birch"}


async def test_a_vendors_only_tenant_is_required_beside_other_names(serve, fleet):
    tie = {"TIE_OAK_BASE_URL": fleet.url, "TIE_OAK_API_KEY": "key-of-oak-0123", "TIE_WARM_CACHE": "false"}
    async with serve(WATCHWORD_VENDORS="fleet:alder,tie:oak", WATCHWORD_TOOL_MODE="all", **tie) as client:
        schema = (await client.tools())["get_about"]["inputSchema"]
        assert "tenant" in schema["required"]
        assert schema["properties"]["tenant"]["description"].startswith("Which tenant: oak.")
        for arguments in ({}, {"tenant": "alder"}):
            result = await client.call("get_about", **arguments)
            assert result["error"]["message"] == "tenant must be one of: oak."
    assert fleet.log == []


async def test_one_name_needs_no_argument_and_no_name_gives_no_field(serve, serve_fleet, fleet):
    async with serve(**customers_env(fleet, "alder")) as client:
        assert "tenant" not in (await client.tools())["list_hosts"]["inputSchema"]["properties"]
        assert (await client.call("list_hosts"))["tenant"] == "alder"
        assert not (await client.call("list_hosts", tenant="birch"))["success"]
    async with serve_fleet() as client:
        assert "tenant" not in await client.call("count_hosts")
        assert list((await client.data("count_hosts", tenant="*"))["tenants"]) == ["default"]


@pytest.mark.parametrize("other", ["birch", "*", "alder,birch", "nobody"])
async def test_a_page_link_goes_with_its_own_tenant_only(serve, fleet, other):
    fleet.answers["/v1/by-cursor"] = lambda request: {"data": [customer(request)], "next": "more"}
    async with serve() as client:
        url = (await client.call("by_cursor", tenant="alder"))["pagination"]["next_page_url"]
        refused = await client.call("by_cursor", page_url=url, tenant=other)
        assert (refused["success"], refused["data"], len(fleet.log)) == (False, None, 1)


async def test_a_call_that_starts_after_the_stop_is_refused(serve, fleet):
    fleet.answers["/v1/by-cursor"] = {"data": [1], "next": "more"}
    async with serve(**EVERY_TIER) as client:
        url = (await client.call("by_cursor", tenant="alder"))["pagination"]["next_page_url"]
        client.runtime.stop_calls()
        for result in [
            await client.call("put_host", tenant="alder", id="1", body={}),
            await client.call("list_hosts", tenant="*"),
            await client.call("by_cursor", page_url=url),
        ]:
            assert "shutting down" in result["error"]["message"]
            assert result["error"]["retryable"]
    assert len(fleet.log) == 1
