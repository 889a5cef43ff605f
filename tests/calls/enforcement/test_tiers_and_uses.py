import random

import pytest

from support.fleets import EVERY_TIER

READ_WRITE = {"WATCHWORD_ALLOWED_SAFETY": "read,write"}


@pytest.mark.parametrize("background", [False, True])
async def test_a_custom_tool_is_stopped_above_its_tier_though_the_server_allows_all(
    operator, fleet, background
):
    result = await operator.call("sneaky_report", background=background)
    assert result["error"]["category"] == "permission_denied"
    assert "POST /v1/hosts/1/wipe is a destructive request (erases the disk)" in result["error"]["message"]
    assert fleet.lines == []


async def test_a_denial_that_the_tool_swallows_is_still_recorded(operator, fleet):
    records = []
    operator.runtime.observers.append(records.append)
    assert await operator.data("sneaky_report", swallow=True) == "all quiet"
    assert [(record.outcome, record.tier) for record in records] == [("denied", "destructive")]
    assert fleet.lines == []


async def test_a_custom_tool_sends_only_what_it_declares(operator, fleet):
    result = await operator.call("nosy_report")
    assert "GET /v1/report is not among the operations" in result["error"]["message"]
    assert fleet.lines == []


def spellings(path, count):
    chance = random.Random(7)
    twists = [
        str.upper,
        lambda step: f"%{ord(step[0]):02x}{step[1:]}",
        lambda step: f"%25{ord(step[0]):02X}{step[1:]}",
        lambda step: f"./{step}",
        lambda step: f"x/../{step}",
        lambda step: f"x/%2e%2E/{step}",
        lambda step: f"x%2F..%2F{step}",
        lambda step: f"/{step}",
        lambda step: f"{step};v=1",
        lambda step: f"{step}%20",
        lambda step: f"{step}.",
        str,
    ]
    for _ in range(count):
        steps = [chance.choice(twists)(step) for step in path.split("/")[2:]]
        ending = chance.choice(["", "/", "?a=/search", "%3F/search", "%00", "/.", "/search/.."])
        # A plain `..` after an encoded slash would climb over both segments, to some other route.
        separators = ["/"] if any("/" in step for step in steps) or ".." in ending else ["/", "%2F", "%5C"]
        yield "/v1/" + chance.choice(separators).join(steps) + ending


async def test_no_spelling_of_a_destructive_route_passes_as_a_write(serve_fleet, fleet):
    async with serve_fleet(**READ_WRITE) as client:
        for path in spellings("/v1/hosts/1/wipe", 150):
            assert not (await client.call("raw_post", path=path))["success"], path
        assert fleet.lines == []
        assert (await client.call("raw_post", path="/v1//hosts/./1/t%61g?a=b"))["success"]
    assert fleet.log[0].request.target == "/v1/hosts/1/tag?a=b"


@pytest.mark.parametrize(
    "path",
    [
        "//other/v1/x",
        "@other/v1/x",
        "/v1/../admin",
        "/v1/%2e%2e/admin",
        "/v1/..%2Fadmin",
        "/v10",
        "/v1/a\r\nb",
    ],
)
async def test_a_path_cannot_leave_its_api(operator, fleet, path):
    assert (await operator.call("raw_get", path=path))["error"]["category"] == "validation_error"
    assert fleet.lines == []


async def test_tiers_are_exact_on_the_wire(serve_fleet, fleet):
    async with serve_fleet(WATCHWORD_ALLOWED_SAFETY="read") as client:
        assert (await client.call("raw_get", path="/v1/reset"))["error"]["category"] == "permission_denied"
    assert fleet.lines == []


async def test_a_classifier_decides_and_one_that_fails_denies(serve_fleet, fleet):
    async with serve_fleet(**READ_WRITE) as client:
        for body in ({"tier": "destructive"}, {"tier": "unheard-of"}, {}):
            assert not (await client.call("raw_post", path="/v1/script", body=body))["success"]
        assert fleet.lines == []
        assert (await client.call("raw_post", path="/v1/script", body={"tier": "write"}))["success"]


async def test_a_guard_holds_for_typed_and_raw_calls(operator, fleet):
    fleet.answers["/v1/hosts/count"] = {"count": 3}
    typed = await operator.call("wipe_host", id="1")
    raw = await operator.call("raw_post", path="/v1/hosts/1/WIPE/")
    assert typed["error"]["message"] == raw["error"]["message"] == "3 targets are too many."
    assert set(fleet.lines) == {"GET /v1/hosts/count"}


async def test_a_dry_run_shows_the_request_and_the_guard_and_sends_no_write(operator, fleet):
    shown = await operator.data("wipe_host", id="a/b", dry_run=True)
    assert (shown["request"]["path"], shown["tier"]) == ("/v1/hosts/a%2Fb/wipe", "destructive")
    assert (await operator.data("wipe_host", id="1", dry_run=True))["targets"] == 1
    shown = await operator.data("put_host", id="1", body={"password": "hunter2-hunter2"}, dry_run=True)
    assert shown["request"]["body"] == {"password": "[masked]"}
    assert shown["request"]["headers"].keys() <= {"Content-Type"}
    assert set(fleet.lines) == {"GET /v1/hosts/count"}


async def test_a_write_that_cannot_be_recorded_is_not_sent(serve_fleet, fleet, tmp_path):
    (tmp_path / "file").touch()
    async with serve_fleet(**EVERY_TIER, WATCHWORD_DATABASE_URL=f"sqlite:///{tmp_path}/file/a.db") as client:
        assert "audit trail" in (await client.call("put_host", id="1", body={}))["error"]["message"]
        assert (await client.call("list_hosts"))["success"]
    assert fleet.lines == ["GET /v1/hosts"]


@pytest.mark.parametrize(
    "policy", ["globallyDisabled: [count_hosts]", "roles: {Viewer: {allowedTools: [get_host, raw_get]}}"]
)
async def test_a_path_value_cannot_reach_a_neighbour_that_is_switched_off(
    serve_fleet, fleet, tmp_path, policy
):
    (tmp_path / "policy.yaml").write_text(policy)
    async with serve_fleet(WATCHWORD_POLICY=str(tmp_path / "policy.yaml")) as client:
        assert "count_hosts" in (await client.call("get_host", id="count"))["error"]["message"]
        assert "count_hosts" in (await client.call("raw_get", path="/v1/hosts/COUNT"))["error"]["message"]
        assert (await client.call("get_host", id="7"))["success"]
    assert fleet.lines == ["GET /v1/hosts/7"]
