"""`confirm` asks the caller's own person, through the SDK's client, in both versions of the protocol."""

from contextlib import asynccontextmanager

import pytest
from mcp import Client, types
from mcp.shared.exceptions import MCPError

from support.fleets import EVERY_TIER

RULE = "defaultRole: OrgAdmin\nrules: [{name: ask-me, tools: [put_host], then: confirm, say: Look twice.}]\n"
PUT = {"id": "1", "body": {"name": "a"}}
NEWER = "2026-07-28"


@pytest.fixture
def person(serve_fleet, tmp_path):
    """A client whose person gives `action`, or one that cannot ask."""
    (tmp_path / "policy.yaml").write_text(RULE)

    @asynccontextmanager
    async def connect(mode, action):
        async def answer(_context, params):
            connect.questions.append(params.message)
            return types.ElicitResult(action=action, content={} if action == "accept" else None)

        async with (
            serve_fleet(**EVERY_TIER, WATCHWORD_POLICY=str(tmp_path / "policy.yaml")) as served,
            Client(served.server, mode=mode, elicitation_callback=answer if action else None) as client,
        ):
            yield client

    connect.questions = []
    return connect


@pytest.mark.parametrize("mode", ["legacy", NEWER])
@pytest.mark.parametrize(
    ("action", "why"),
    [("accept", None), ("decline", "did not give it"), (None, "does not offer elicitation")],
)
async def test_only_a_yes_sends_the_request(person, fleet, mode, action, why):
    async with person(mode, action) as client:
        result = (await client.call_tool("put_host", PUT)).structured_content
    if why:
        assert why in result["error"]["message"]
    assert fleet.lines == ([] if why else ["PUT /v1/hosts/1"])
    assert [("PUT /v1/hosts/1" in each and "Look twice." in each) for each in person.questions] == [
        True
    ] * bool(action)


async def test_an_answer_is_good_once_and_for_its_own_request(person, fleet):
    yes = {"confirmation": types.ElicitResult(action="accept", content={})}
    async with person(NEWER, "accept") as client:

        def put(arguments, **answer):
            return client.session.call_tool("put_host", arguments, allow_input_required=True, **answer)

        assert isinstance(await put(PUT, input_responses=yes), types.InputRequiredResult)
        state = (await put(PUT)).request_state
        with pytest.raises(MCPError, match="requestState"):
            await put(PUT | {"id": "2"}, input_responses=yes, request_state=state)
        results = [await put(PUT, input_responses=yes, request_state=state) for _ in "ab"]
    assert [each.is_error for each in results] == [False, True]
    assert fleet.lines == ["PUT /v1/hosts/1"]


async def test_asking_never_repeats_an_earlier_change(person, fleet):
    async with person(NEWER, "accept") as client:
        result = (await client.call_tool("rename_hosts", {"hostIds": ["1", "2"]})).structured_content
    assert "singly" in result["error"]["message"]
    assert fleet.lines == ["PUT /v1/hosts/1"]


async def test_an_older_client_over_http_cannot_be_asked(team, fleet):
    async with team.serving(RULE):
        assert "over HTTP" in (await team.call("put_host", **PUT))["error"]["message"]
    assert fleet.lines == []
