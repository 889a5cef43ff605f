"""One question to several tenants."""

import asyncio
import json
import threading

import pytest

from support.customers import asked, customer, customers_env, records
from support.fleets import EVERY_TIER, every_page
from watchword.calls import fan_out
from watchword.fairness import shares
from watchword.sandbox import Response, faults

pytestmark = pytest.mark.anyio


@pytest.mark.parametrize(
    ("given", "names"),
    [
        ("*", ["alder", "birch", "cedar"]),
        ("Cedar, alder,", ["alder", "cedar"]),
        (["birch", "cedar"], ["birch", "cedar"]),
    ],
)
async def test_each_tenant_has_its_own_answer_and_record(serve, env, given, names):
    async with serve() as client:
        result = await client.call("list_hosts", tenant=given, select="data[].owner")
    assert result["success"] and "tenant" not in result and result["pagination"] is None
    assert {name: each["data"] for name, each in result["data"]["tenants"].items()} == {n: [n] for n in names}
    assert all(each["success"] and each["error"] is None for each in result["data"]["tenants"].values())
    assert sorted((r.tenant, r.outcome) for r in records(env)) == [(f"fleet:{name}", "ok") for name in names]


async def test_tenants_are_asked_side_by_side(serve, fleet):
    everyone = threading.Barrier(3, timeout=20)
    fleet.fault_hook = lambda _: lambda *_: Response.json({"count": everyone.wait()})
    async with serve() as client:
        answers = (await client.data("count_hosts", tenant="*"))["tenants"]
    assert sorted(each["data"]["count"] for each in answers.values()) == [0, 1, 2]


async def test_a_failure_is_counted_and_is_no_empty_list(serve, fleet):
    expired = Response.json({"message": "expired"}, status=401)
    fleet.answers["/v1/hosts"] = lambda request: expired if customer(request) == "birch" else {"data": []}
    fleet.answers["/v1/report"] = expired
    async with serve() as client:
        some = await client.call("list_hosts", tenant="*", select="data")
        every = await client.call("get_report", tenant="*")
    alder, birch, _ = some["data"]["tenants"].values()
    assert some["success"] and (alder["success"], alder["data"]) == (True, [])
    assert (birch["success"], birch["status_code"]) == (False, 401) and birch["data"] != []
    assert some["notes"][0].startswith("1 of 3 tenants (birch) failed")
    assert "Every tenant failed" in every["error"]["message"] and len(every["data"]["tenants"]) == 3


@pytest.mark.parametrize(("patience", "timeout"), [(0.3, "300"), (30, "1")])
async def test_a_silent_tenant_hides_no_others_answer(serve, fleet, monkeypatch, patience, timeout):
    monkeypatch.setattr(fan_out, "STRAGGLER_SECONDS", patience)
    hold = faults.Hold()
    fleet.fault_hook = lambda request: hold if customer(request) == "birch" else None
    async with serve(WATCHWORD_CALL_TIMEOUT=timeout) as client:
        answers = (await client.data("count_hosts", tenant="*"))["tenants"]
    hold.release.set()
    assert [each["success"] for each in answers.values()] == [True, False, True]
    assert answers["birch"]["error"]["category"] == "timeout"


async def test_it_only_reads_and_a_wrong_name_stops_it(serve, fleet):
    async with serve(**EVERY_TIER) as client:
        for tenant in ("*", "alder,birch"):
            result = await client.call("put_host", id="1", body={}, tenant=tenant)
            assert "takes one tenant" in result["error"]["message"]
        raw = await client.call("raw_get", path="/v1/reset", tenant="*")
        assert "several tenants" in raw["error"]["message"]
        mistyped = await client.call("list_hosts", tenant="alder,brich")
        assert "Did you mean 'birch'?" in mistyped["error"]["message"]
    assert asked(fleet) == []


@pytest.mark.parametrize(("count", "results"), [(4, 1), (20, 5)])
async def test_large_answers_share_the_size_limit_and_lose_no_row(serve, fleet, count, results):
    names = [f"c{n:02}" for n in range(count)]
    variables = customers_env(fleet, *names)
    rows = {
        name: [f"{name} {row} {'x' * 80}" for row in range(10 * 4 ** (n % 4))] for n, name in enumerate(names)
    }
    fleet.answers["/v1/hosts"] = lambda request: {"data": rows[customer(request)]}
    async with serve(**variables, WATCHWORD_MAX_RESULT_BYTES="12000") as client:
        pages, found = await every_page(client, "list_hosts", tenant="*"), {}
        for page in pages:
            assert len(json.dumps(page, separators=(",", ":"))) <= 12000 and page["pagination"]["has_more"]
            for name, entry in page["data"]["tenants"].items():
                url = entry["pagination"]["next_page_url"]
                rest = await every_page(client, "list_hosts", page_url=url, tenant=name) if url else []
                assert name not in found and entry["data"]["data"] and len(rest) < 8
                found[name] = [row for each in (entry, *rest) for row in each["data"]["data"]]
    assert found == rows
    assert 1 <= len(pages) <= results
    assert asked(fleet) == names


async def test_a_callers_inner_calls_keep_within_their_share(serve, fleet, monkeypatch):
    monkeypatch.setattr(shares, "MAX_INNER_CALLS", 2)
    pair, running, most = threading.Barrier(2, timeout=20), [], []

    def counted(_request, proceed):
        running.append(1)
        most.append(len(running))
        pair.wait()
        running.pop()
        return proceed()

    fleet.fault_hook = lambda _: counted
    async with serve() as client:
        await asyncio.gather(*(client.data("list_hosts", tenant="*") for _ in range(2)))
        source = {"hosts": {"tool": "list_hosts"}}
        joined = await client.data(
            "run_sql", tenant="alder,birch", sources=source, sql="FROM hosts ORDER BY 1"
        )
    assert (len(most), max(most)) == (8, 2)
    assert joined["rows"] == [{"tenant": name, "owner": name} for name in ("alder", "birch")]
