"""Next links, guards' requests, resources and the search tools take the same checks, and are on record."""

import asyncio
import json
import re
import time

import pytest
from click.testing import CliRunner
from mcp import Client
from mcp.shared.exceptions import MCPError

from support.fleets import EVERY_TIER, KEY
from watchword import folders
from watchword.calls.enforcement.checks import CHECKS
from watchword.cli.main import watchword
from watchword.sandbox import Response
from watchword.testing import connect

MANIFEST = """
version: 1
name: dock
settings: {url: {env: [DOCK_URL]}}
apis:
  main: {url: url}
safety:
  - {method: POST, path: /search, tier: read, raw_only: true}
  - method: POST
    tier: write
    destructive_if:
      - {field: rule.enabled, not: [true], why: it switches a rule off}
      - {field: user, other_keys_than: [name]}
      - {field: force, in: query}
guards:
  - {path: /old, run: "code:to_new", raw_only: true}
  - {path: /new, run: "code:refuse", raw_only: true}
  - {path: /grow, run: "code:grow", raw_only: true}
  - {path: /loop, run: "code:read_again", reads: true, raw_only: true}
affected: [{path: /bulk, count: changed, ids: ids, required: true, raw_only: true}]
hints: [{path: /search, say: Try name:a., raw_only: true}]
caches: [{path: /bulk, drop: "code:forget", raw_only: true}]
tools: [code]
resources: [{uri: "dock://guide", name: Guide, run: "code:guide"}]
prompts: [{name: begin, run: "code:guide"}]
"""
CODE = '''
from dataclasses import replace
from watchword import Api, Json, ToolError, tool

@tool(tier="read", max_tier="destructive", uses=["GET /**", "POST /**"], passthrough=True)
async def send(api: Api, *, path: str, method: str = "POST", body: Json = None):
    """Sends anything."""
    return await api.request(method, path, json=body)

@tool(tier="write", uses=["POST /tag"])
async def tag_then_fail(api: Api):
    """Has a bug."""
    for done in (1, 1, 0, 2):
        await api.progress(done, 2)
    await api.request("POST", "/tag")
    raise KeyError

@tool(tier="read", uses=[])
async def calls(api: Api):
    """Counts its calls in a cache."""
    api.state(list).append(1)
    return len(api.state(list))

def forget(api): api.state(list).clear()
def guide(settings): return "Moor on the left."
async def to_new(api, request, tier): return replace(request, path="/new")
async def refuse(api, request, tier): raise ToolError("Not there.", "permission_denied")
async def grow(api, request, tier): return replace(request, query=(*request.query, ("a", "1")))
async def read_again(api, request, tier): await api.request("GET", "/loop")
'''


@pytest.fixture(scope="module")
def dock_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("vendors") / "dock"
    folder.mkdir()
    (folder / "manifest.yaml").write_text(MANIFEST)
    (folder / "code.py").write_text(CODE)
    assert CliRunner().invoke(watchword, ["generate", str(folder)]).exit_code == 0
    return folder


@pytest.fixture
def serve_dock(dock_folder, fleet, fleet_env):
    env = fleet_env | {"WATCHWORD_VENDORS": "dock", "WATCHWORD_VENDOR_PATH": str(dock_folder)}
    return lambda **more: connect(env | EVERY_TIER | {"DOCK_URL": fleet.url} | more)


@pytest.fixture
def policy(tmp_path):
    def write(text):
        (tmp_path / "policy.yaml").write_text(text)
        return {"WATCHWORD_POLICY": str(tmp_path / "policy.yaml")}

    return write


@pytest.fixture
def trail(fleet_env):
    """The records, oldest first, once the server has stopped."""

    def read():
        listed = CliRunner().invoke(watchword, ["audit", "export"], env=fleet_env)
        return [json.loads(line) for line in listed.stdout.splitlines()]

    return read


async def test_guards_cannot_be_passed_by_rewriting_or_by_depth(serve_dock, fleet):
    async with serve_dock() as client:
        for method, path, why in [
            ("POST", "/old", "Not there."),
            ("POST", "/grow", "Guards keep rewriting"),
            ("GET", "/loop", "Guards keep making requests"),
        ]:
            assert why in (await client.call("send", method=method, path=path))["error"]["message"]
    assert fleet.lines == []


async def test_a_field_can_make_a_change_destructive(serve_dock, fleet):
    async with serve_dock() as client:
        for path, body, tier in [
            ("/x", {"rule": {"enabled": True}, "user": {"name": "a"}}, "write"),
            ("/x", {"rule": {"enabled": False}}, "destructive"),
            ("/x", {"rule": {"enabled": 1}}, "destructive"),
            ("/x", {"rule": {"enabled": None}}, "destructive"),
            ("/x", [{"Rule": [{"enabled": True}, {"ENABLED": False}]}], "destructive"),
            ("/x", {"rule": '{"enabled": false}'}, "destructive"),
            ("/x", {"user": {"name": "a", "role": "admin"}}, "destructive"),
            ("/x?Force=1", {}, "destructive"),
        ]:
            assert (await client.data("send", path=path, body=body, dry_run=True))["tier"] == tier, body


async def test_a_change_says_how_many_it_reached_and_drops_stale_caches(serve_dock, fleet):
    async with serve_dock() as client:
        assert [await client.data("calls") for _ in "ab"] == [1, 2]
        fleet.answers["/bulk"] = {"changed": 2}
        partial = await client.call("send", path="/bulk", body={"ids": [1, 2, 3, 3]})
        assert partial["affected"] == {"requested": 3, "changed": 2}
        assert "Only 2 of the 3" in partial["notes"][0]
        assert await client.data("calls") == 1
        assert "notes" not in await client.call("send", path="/bulk", body={"ids": [1, 2]})
        fleet.answers["/bulk"] = {}
        assert "may have happened" in (await client.call("send", path="/bulk"))["error"]["message"]


async def test_a_rejected_request_gets_the_manifests_hint(serve_dock, fleet):
    fleet.answers["/search"] = Response.json({"message": "bad filter"}, 400)
    async with serve_dock() as client:
        message = (await client.call("send", path="/search"))["error"]["message"]
    assert "bad filter" in message and message.endswith("Try name:a.")


async def test_progress_rises_and_a_bug_after_a_change_names_the_change(serve_dock):
    heard = []

    async def listen(done, *_):
        heard.append(done)

    async with serve_dock() as client:
        result = (await client.mcp.call_tool("tag_then_fail", progress_callback=listen)).structured_content
    assert len(heard) == 4 and heard == sorted(set(heard))
    assert result["notes"] == ["Before this error, the vendor accepted: POST /tag."]


async def test_a_next_link_is_judged_as_the_operation_that_it_leads_to(serve_fleet, fleet, policy):
    async with serve_fleet(**policy("globallyDisabled: [get_report, get_host, count_hosts]")) as client:
        for link, is_allowed in [("/v1/report", False), ("/v1/hosts/count", False), ("/v1/hosts/x9", True)]:
            fleet.answers |= {"/v1/hosts": {"data": [1], "next": link}, link: {"data": [2]}}
            url = (await client.call("list_hosts"))["pagination"]["next_page_url"]
            assert (await client.call("list_hosts", page_url=url))["success"] is is_allowed
            assert (await client.call("all_hosts"))["success"] is is_allowed
    assert set(fleet.lines) == {"GET /v1/hosts", "GET /v1/hosts/x9"}


async def test_a_change_that_waits_is_judged_by_the_policy_of_that_moment(serve_fleet, fleet, policy):
    def slow_down(_request):
        policy("defaultRole: Viewer")
        return Response.json({}, 429)

    fleet.answers["/v1/hosts/1"] = slow_down
    async with serve_fleet(**EVERY_TIER, **policy("defaultRole: OrgAdmin")) as client:
        assert (await client.call("put_host", id="1", body={}))["error"]["category"] == "permission_denied"
    assert fleet.lines == ["PUT /v1/hosts/1"]


async def test_a_name_in_another_case_is_the_same_member(serve_fleet, policy):
    narrowed = policy("groups: {desk: {allowedTools: [get_host]}}\nmembers: {sam: {groups: [desk]}}")
    async with serve_fleet(**narrowed, WATCHWORD_USER="Sam") as client:
        assert list(await client.tools()) == ["run_sql", "get_host", "whoami"]


async def test_resources_and_prompts_are_reads_under_the_policy(serve_dock, trail):
    async with serve_dock(WATCHWORD_POLICY="read-only") as client:
        assert (await client.mcp.read_resource("dock://guide")).contents[0].text == "Moor on the left."
    async with serve_dock(WATCHWORD_POLICY="strict-allowlist") as client:
        assert (
            (await client.mcp.list_resources()).resources == (await client.mcp.list_prompts()).prompts == []
        )
        with pytest.raises(MCPError, match="not found") as resource:
            await client.mcp.read_resource("dock://guide")
        with pytest.raises(MCPError, match="not found") as prompt:
            await client.mcp.get_prompt("begin")
        async with Client(client.server, mode="2026-07-28") as newer:
            with pytest.raises(MCPError, match="not found") as newer_resource:
                await newer.read_resource("dock://other")
    assert [each.value.code for each in (resource, prompt, newer_resource)] == [-32002, -32602, -32602]
    assert [(each["tool"], each["tenant"], each["outcome"]) for each in trail()] == [
        ("dock://guide", "dock", "ok"),
        ("dock://guide", "dock", "denied"),
        ("begin", "dock", "denied"),
        ("dock://other", None, "error"),
    ]


async def test_searches_and_unknown_tools_are_on_record(serve_fleet, trail):
    async with serve_fleet() as client:
        await client.data("search_tools", query="list hosts")
        await client.data("describe_tool", name="get_host")
        await client.call("call_read_tool", name="nothing")
        await client.data("call_read_tool", name="get_host", arguments={"id": "1"})
        with pytest.raises(MCPError):
            await client.call("nothing")
    assert [(each["tool"], each["outcome"], each["arguments"]) for each in trail()] == [
        ("search_tools", "ok", {"query": "list hosts"}),
        ("describe_tool", "ok", {"name": "get_host"}),
        ("call_read_tool", "error", {"name": "nothing"}),
        ("get_host", "ok", {"id": "1"}),
        ("nothing", "error", {}),
    ]


async def test_what_is_sent_is_on_record_whole(serve_fleet, trail):
    body = {f"k{number}": "x" * 70 for number in range(1500)} | {"filter": {"ids": ["77"]}}
    async with serve_fleet(**EVERY_TIER) as client:
        await client.data("put_host", id="1", body=body | {"password": "planted-secret"})
    assert trail()[0]["request"]["body"] == body | {"password": "[masked]"}


async def test_a_page_is_recorded_as_the_call_that_it_continues(serve_fleet, fleet, trail):
    fleet.answers |= {"/v1/hosts": {"data": [1], "next": "/v1/hosts/2"}, "/v1/hosts/2": {"data": [2]}}
    async with serve_fleet() as client:
        url = (await client.call("list_hosts", state="online"))["pagination"]["next_page_url"]
        await client.data("list_hosts", page_url=url, state="offline")
    first, second = trail()
    assert (second["arguments"], second["continues"]) == ({"state": "online"}, first["call_id"])


async def test_a_link_from_a_replica_whose_clock_is_ahead_works(operator, fleet, monkeypatch):
    fleet.answers |= {"/v1/hosts": {"data": [1], "next": "/v1/hosts/2"}, "/v1/hosts/2": {"data": [2]}}
    with monkeypatch.context() as ahead:
        ahead.setattr(time, "time", lambda now=time.time: now() + 30)
        url = (await operator.call("list_hosts"))["pagination"]["next_page_url"]
    assert await operator.data("list_hosts", page_url=url) == {"data": [2]}


async def test_a_denied_call_leaves_a_small_record(serve_fleet, trail):
    async with serve_fleet() as client:
        await client.call("put_host", id="1", body={"note": "x" * 200_000})
        await client.call("put_host", **{f"k{number}" * 50: "x" * 900 for number in range(500)})
    assert trail()[0]["arguments"]["id"] == "1"
    assert [len(json.dumps(record)) < 2500 for record in trail()] == [True, True]


async def test_a_secret_that_the_vendor_quotes_is_in_no_result_or_record(serve_fleet, fleet, trail):
    secret = 'pl"anté-0123456'
    fleet.answers["/v1/change"] = lambda request: Response.json(
        {"message": f"No: {json.dumps(request.json)}"}, 400
    )
    async with serve_fleet(**EVERY_TIER) as client:
        result = await client.call("raw_post", path="/v1/change", body={"newPassword": secret, "k": KEY})
    assert "0123456" not in json.dumps([result, trail()])


async def test_a_secret_under_any_usual_name_or_form_is_in_no_result_or_record(serve_fleet, fleet, trail):
    names = ("pwd", "pass", "pin", "passcode", "otp", "psk", "bindPw", "Authorization", "signingKey")
    bodies = [
        *({name: "planted-value"} for name in names),
        {"credentials": {"value": "planted-value"}},
        {"headers": [{"name": "X-Api-Key", "value": "planted-value"}]},
        {"feed": "https://ann:planted-value@feeds.example/"},
        {"file": f"-----BEGIN PRIVATE KEY-----\n{'planted' * 4}\n-----END PRIVATE KEY-----"},
    ]
    fleet.answers["/v1/hosts/1"] = lambda request: Response.json({"message": json.dumps(request.json)}, 400)
    async with serve_fleet(**EVERY_TIER) as client:
        results = [await client.call("put_host", id="1", body=body) for body in bodies]
    assert [request.json for request in fleet.requests()] == bodies
    assert "planted" not in json.dumps([results, trail()])


async def test_a_value_is_not_kept_off_the_record_by_also_calling_it_a_password(serve_fleet, trail):
    body = {"run": "wipe --all", "password": ["wipe --all", "4711"]}
    async with serve_fleet(**EVERY_TIER) as client:
        await client.data("put_host", id="4711", body=body)
    request = trail()[0]["request"]
    assert (request["path"], request["body"]) == ("/v1/hosts/4711", body | {"password": "[masked]"})


async def test_shutting_down_answers_a_change_that_is_still_at_the_vendor(operator, fleet):
    arrived, loop = asyncio.Event(), asyncio.get_running_loop()

    def hang(_request):
        loop.call_soon_threadsafe(arrived.set)
        time.sleep(0.3)
        return {}

    fleet.answers["/v1/hosts/1"] = hang
    calling = asyncio.create_task(operator.call("put_host", id="1", body={}))
    await arrived.wait()
    operator.runtime.stop_calls()
    error = (await calling)["error"]
    assert "shutting down" in error["message"] and "may have happened" in error["message"]
    assert not error["retryable"]


def test_the_manual_lists_every_check_in_its_order():
    page = (folders.VENDORS.parent / "docs" / "architecture.md").read_text(encoding="utf-8")
    section = page.partition("## The checks on a request")[2].partition("\n## ")[0]
    assert re.findall(r"(?m)^\| `(\w+)` \|", section) == [check.__name__ for check in CHECKS]
