"""What clients and models do to arguments is forgiven, but never so that a change gets wider."""

import pytest

from watchword.testing import connect

SPEC = """
openapi: 3.0.3
info: {title: Yard, version: "1"}
paths:
  /vans:
    get:
      operationId: list_vans
      parameters:
        - {name: parked, in: query, schema: {type: boolean}}
        - {name: tonnes, in: query, schema: {type: number}}
        - {name: seats, in: query, schema: {type: integer}}
        - {name: driver, in: query, schema: {type: string}}
        - {name: ids, in: query, schema: {type: array, items: {type: string}}}
      responses: &ok {"200": {description: ok}}
    delete:
      operationId: scrap_vans
      parameters: [{name: driver, in: query, schema: {type: string}}]
      responses: *ok
    post:
      operationId: add_van
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {parked: {type: boolean}, note: {type: string}}}
      responses: *ok
    put:
      operationId: plan_route
      requestBody:
        content:
          application/json:
            schema: {type: object, properties: {dry_run: {type: boolean}}}
      responses: *ok
"""


@pytest.fixture
async def yard(fleet, tmp_path):
    (tmp_path / "spec.yaml").write_text(SPEC)
    env = {"WATCHWORD_BASE_URL": fleet.url, "WATCHWORD_ALLOWED_SAFETY": "read,write,destructive"}
    async with connect(env, spec=tmp_path / "spec.yaml") as client:
        yield client


async def test_a_read_takes_values_as_clients_spell_them(yard, fleet):
    for given, query in [
        ({"parked": "True", "tonnes": "2.5", "seats": " 3 "}, "parked=true&tonnes=2.5&seats=3"),
        ({"ids": "a"}, "ids=a"),
        ({"ids": 7}, "ids=7"),
        ({"parked": "", "tonnes": " ", "seats": None, "driver": "", "ids": [], "select": ""}, ""),
        ({"seats": 2, "toolCallId": "call_1", "tool": "list_vans", "wait_for_previous": True}, "seats=2"),
        ({"sessionId": "s", "action": "sendMessage", "chatInput": "hello", "random_string": "x"}, ""),
    ]:
        await yard.data("list_vans", **given)
        assert fleet.requests()[-1].target.partition("?")[2] == query


async def test_a_blank_that_was_left_out_is_named(yard):
    assert (await yard.call("list_vans", driver=""))["notes"] == [
        "Left out because blank, so narrowing nothing: driver."
    ]


async def test_a_change_keeps_its_blank_text_and_takes_dry_run_as_text(yard, fleet):
    assert (await yard.data("add_van", body={}, dry_run="true"))["dry_run"] is True
    await yard.data("add_van", body={"parked": "false", "note": ""}, dry_run="false")
    assert [request.json for request in fleet.requests()] == [{"parked": False, "note": ""}]


async def test_a_vendors_own_dry_run_field_is_sent(yard, fleet):
    await yard.data("plan_route", body={"dry_run": True})
    assert fleet.requests()[0].json == {"dry_run": True}


async def test_what_could_widen_a_call_is_refused(yard, fleet):
    for tool, given, advice in [
        ("scrap_vans", {"driver": " "}, "blank value"),
        ("scrap_vans", {"action": "undo"}, "Unknown argument 'action'"),
        ("scrap_vans", {"sessionId": "7"}, "Unknown argument 'sessionId'"),
        ("scrap_vans", {"dry_run": ""}, "true or false"),
        ("list_vans", {"ids": ["a", ""]}, "blank value"),
        ("list_vans", {"ids": "a,b"}, "must be of type array"),
        ("list_vans", {"parked": "yes"}, "must be of type boolean"),
        ("add_van", {"body": {"dry_run": True}}, "body.dry_run is in the wrong place"),
        ("add_van", {"body": '{"dryRun": true}'}, "body.dryRun is in the wrong place"),
        ("add_van", {"body": {"a": [{"Dry-Run": "true"}]}}, "body.a[0].Dry-Run is in the wrong place"),
        ("add_van", {"body": {"tenant": "prod"}}, "Give tenant beside"),
        ("call_destructive_tool", {"name": "scrap_vans", "dry_run": True}, "belongs inside arguments"),
        ("call_destructive_tool", {"name": "scrap_vans", "dryRun": True}, "Unknown argument"),
        ("call_destructive_tool", {"name": "add_van", "arguments": {"body": {"dry_run": True}}}, "wrong"),
    ]:
        assert advice in (await yard.call(tool, **given))["error"]["message"]
    assert fleet.lines == []


async def test_a_raw_call_with_a_misplaced_dry_run_is_refused(operator, fleet):
    for given in (
        {"path": "/v1/tags", "body": {"filter": {"ids": [1]}, "dry_run": True}},
        {"path": "/v1/tags", "body": '{"dry_run": true}'},
        {"path": "/v1/tags?a=1&dry_run=true"},
    ):
        assert "wrong place" in (await operator.call("raw_post", **given))["error"]["message"]
    assert fleet.lines == []
