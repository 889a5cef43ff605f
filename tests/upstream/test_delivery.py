"""What `Endpoint.send` tells the checks around it: when it is about to write, and how far a change got."""

import asyncio

import pytest

from support.fleets import Scripted
from watchword import Request, ToolError
from watchword.sandbox import Response, faults
from watchword.upstream.delivery import ChangeFailed
from watchword.upstream.transport import Transport

TOKEN_MODE = {"FLEET_MODE": "token", "FLEET_USER": "ann"}


def put(client, before_attempt=None, on_delivery=None):
    upstream = next(iter(client.runtime.tenants.values()))[0].upstream
    checked = upstream.classify(Request("main", "PUT", "/v1/hosts/1", json={}), is_next_page=False)
    return upstream.endpoint("main").send(
        checked, checked.route.masks, None, True, before_attempt, on_delivery
    )


@pytest.mark.parametrize(
    ("fault", "delivery"),
    [
        (faults.status(404), "refused"),
        (faults.status(429), "refused"),
        (faults.status(408), "in doubt"),
        (faults.status(502), "in doubt"),
        (faults.drop(after=True), "in doubt"),
        (faults.reply(Response.content("Bad gateway", "text/plain; charset=idna", 502)), "in doubt"),
        (faults.reply(Response.content("Bad gateway", "text/plain; charset=zlib", 502)), "in doubt"),
    ],
)
async def test_a_failed_change_says_how_far_it_got(operator, fleet, fault, delivery):
    fleet.inject(fault, times=9)
    with pytest.raises(ChangeFailed) as failure:
        await put(operator)
    assert failure.value.delivery == delivery
    assert ("may have happened" in failure.value.message) == (delivery == "in doubt")


async def test_a_change_never_left_if_the_host_is_away_or_the_sign_in_is_refused(serve_fleet, fleet):
    with Scripted() as gone:
        away = {"FLEET_URL": gone.url}
    fleet.answers["/token"] = Response.json({}, 403)
    for variables in (away, TOKEN_MODE):
        async with serve_fleet(**variables) as client:
            with pytest.raises(ChangeFailed) as failure:
                await put(client)
        assert failure.value.delivery == "never left"


@pytest.mark.parametrize("error", [ToolError("Frozen.", retryable=True), TimeoutError()])
async def test_each_attempt_is_allowed_anew_and_a_refusal_goes_up_unchanged(serve_fleet, fleet, error):
    fleet.answers["/token"] = {"token": "fetched-token"}
    fleet.inject(faults.status(429), method="PUT")
    seen, deliveries = [], []

    async def allow_once():
        seen.append(fleet.lines)
        if len(seen) > 1:
            raise error

    async with serve_fleet(**TOKEN_MODE) as client:
        with pytest.raises(type(error)) as failure:
            await put(client, allow_once, deliveries.append)
    assert failure.value is error
    assert seen == [["POST /token"], ["POST /token", "PUT /v1/hosts/1"]]
    assert (fleet.lines, deliveries) == (seen[1], ["in doubt", "refused"])


@pytest.mark.parametrize(("held", "deliveries"), [("/token", []), ("/v1/hosts/1", ["in doubt"])])
async def test_a_cancelled_change_is_in_doubt_only_once_it_was_written(serve_fleet, fleet, held, deliveries):
    fleet.answers["/token"] = {"token": "fetched-token"}
    fleet.inject(hold := faults.Hold(), path=held)
    told = []
    async with serve_fleet(**TOKEN_MODE) as client:
        sending = asyncio.create_task(put(client, on_delivery=told.append))
        await asyncio.to_thread(hold.arrived.wait, 10)
        sending.cancel()
        await asyncio.wait([sending])
    hold.release.set()
    assert told == deliveries


@pytest.mark.parametrize(("status", "times_sent"), [(400, 1), (429, 2)])
async def test_a_refusal_whose_body_is_cut_is_still_that_refusal(operator, fleet, status, times_sent):
    fleet.inject(faults.reply(Response(status, b'{"message": "No."}', cut_at=5)))
    result = await operator.call("put_host", id="1", body={})
    assert len(fleet.log) == times_sent
    if status == 400:
        assert (result["status_code"], result["error"]["retryable"]) == (400, False)


async def test_one_call_that_ends_with_a_shared_error_leaves_the_others_running(
    serve_fleet, fleet, monkeypatch
):
    """Both wait for one sign-in, which fails. One is still closing its connection as the other ends."""
    fleet.answers["/token"] = Response.json({}, 403)
    fleet.inject(faults.stall(0.2))
    closings = iter([0.05, 0.2])

    async def slow_to_close(*arguments, exchange=Transport.exchange):
        try:
            return await exchange(*arguments)
        except ToolError:
            await asyncio.sleep(next(closings, 0))
            raise

    monkeypatch.setattr(Transport, "exchange", slow_to_close)
    async with serve_fleet(**TOKEN_MODE) as client:
        results = await asyncio.gather(*(client.call("get_host", id=id_) for id_ in "12"))
    assert [result["error"]["category"] for result in results] == ["auth_error"] * 2
