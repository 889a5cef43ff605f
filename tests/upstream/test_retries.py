import asyncio
import time
from email.utils import formatdate

import anyio
import pytest

from support.fleets import EVERY_TIER, Scripted
from watchword.sandbox import Response, faults
from watchword.upstream import transport

LOST = {
    "500": faults.status(500),
    "html 502": faults.html_error(502),
    "dropped": faults.drop(after=True),
    "cut": faults.cut_body(),
    "broken json": faults.reply(Response.content('{"data": [1,', "application/json")),
}


@pytest.mark.parametrize("fault", LOST.values(), ids=LOST)
async def test_a_read_is_repeated_whatever_its_method_and_a_write_never(operator, fleet, fault):
    fleet.inject(fault, path="*/search")
    fleet.inject(fault, method="PUT")
    assert (await operator.call("search_hosts", body={}))["success"]
    error = (await operator.call("put_host", id="1", body={}))["error"]
    assert "may have happened" in error["message"]
    assert not error["retryable"]
    assert fleet.lines == ["POST /v1/hosts/search"] * 2 + ["PUT /v1/hosts/1"]


async def test_retries_end_and_the_error_keeps_the_reason(operator, fleet):
    fleet.inject(faults.status(503, json={"message": "down for repairs"}), times=9)
    result = await operator.call("list_hosts")
    assert result["error"] == {
        "message": "The vendor answered 503: down for repairs.",
        "category": "api_error",
        "retryable": True,
    }
    assert (result["status_code"], result["data"], len(fleet.log)) == (
        503,
        {"message": "down for repairs"},
        4,
    )


async def test_a_429_waits_as_asked_even_for_a_write(operator, fleet):
    fleet.inject(faults.status(429, {"RateLimit-Reset": "0.2"}))
    began = time.monotonic()
    await operator.data("put_host", id="1", body={})
    assert time.monotonic() - began >= 0.2
    assert [line.status for line in fleet.log] == [429, 200]


@pytest.mark.parametrize(
    "spell", [str, lambda s: formatdate(time.time() + s), lambda s: str(int(time.time() + s))]
)
async def test_a_long_wait_is_reported_not_waited(operator, fleet, spell):
    fleet.inject(faults.status(429, {"Retry-After": spell(1260)}))
    error = (await operator.call("list_hosts"))["error"]
    assert (error["category"], len(fleet.log)) == ("rate_limited", 1)
    assert "Try again in 12" in error["message"]


async def test_we_pace_ourselves_where_the_manifest_says(serve_fleet, fleet):
    async with serve_fleet(FLEET_LOGS_URL=fleet.url) as client:
        began = time.monotonic()
        await asyncio.gather(*(client.data("list_logs") for _ in range(5)))
    assert time.monotonic() - began >= 0.4


async def test_a_write_that_never_connected_is_not_in_doubt(serve_fleet):
    with Scripted() as gone:
        url = gone.url
    async with serve_fleet(**EVERY_TIER, FLEET_URL=url) as client:
        error = (await client.call("put_host", id="1", body={}))["error"]
    assert error["message"].startswith("Cannot connect")
    assert error["retryable"]


async def test_a_call_past_its_deadline_says_whether_a_write_is_in_doubt(serve_fleet, fleet):
    fleet.inject(hold := faults.Hold(), times=2)
    async with serve_fleet(**EVERY_TIER, WATCHWORD_CALL_TIMEOUT="1") as client:
        read, write = await asyncio.gather(
            client.call("list_hosts"), client.call("put_host", id="1", body={})
        )
    hold.release.set()
    assert (read["error"]["category"], read["error"]["retryable"]) == ("timeout", True)
    assert "may have happened" in write["error"]["message"]


async def test_cancelling_ends_the_call_and_is_recorded(operator, fleet):
    fleet.inject(hold := faults.Hold())
    records = asyncio.Queue()
    operator.runtime.observers.append(records.put_nowait)
    async with anyio.create_task_group() as calls:
        calls.start_soon(operator.call, "list_hosts")
        await asyncio.to_thread(hold.arrived.wait, 10)
        calls.cancel_scope.cancel()
    assert (await asyncio.wait_for(records.get(), 4)).outcome == "cancelled"
    hold.release.set()


async def test_a_failure_after_a_write_says_what_was_already_done(operator, fleet):
    fleet.inject(faults.status(404), path="*/2")
    result = await operator.call("rename_hosts", hostIds=[1, 2])
    assert result["notes"] == ["Before this error, the vendor accepted: PUT /v1/hosts/1."]


async def test_a_503_that_names_a_long_wait_is_not_hammered(operator, fleet):
    fleet.inject(faults.status(503, {"Retry-After": "120"}))
    error = (await operator.call("list_hosts"))["error"]
    assert error["retryable"]
    assert "Try again in 120 s" in error["message"]
    assert len(fleet.log) == 1


@pytest.mark.parametrize("offset", [-86400, 86400])
async def test_a_time_to_return_is_read_by_the_vendors_clock(operator, fleet, offset):
    now = int(time.time()) + offset
    for moment in (str(now + 600), str((now + 600) * 1000), formatdate(now + 600)):
        fleet.inject(faults.status(429, {"RateLimit-Reset": moment, "Date": formatdate(now)}))
        assert "Try again in 600 s" in (await operator.call("list_hosts"))["error"]["message"]


async def test_a_change_does_not_wait_for_a_connection_behind_slow_reads(operator, fleet, monkeypatch):
    monkeypatch.setattr(transport, "MAX_CONNECTIONS", 1)
    fleet.inject(hold := faults.Hold(), method="GET", times=3)
    reads = asyncio.gather(*(operator.data("list_hosts") for _ in range(3)))
    await asyncio.to_thread(hold.arrived.wait, 10)
    await operator.data("put_host", id="1", body={})
    assert fleet.lines == ["GET /v1/hosts", "PUT /v1/hosts/1"]
    hold.release.set()
    await reads
