"""A document that is served as it is: failures inside a 200, and cases from other tools' bug reports."""

import pytest

from support.fleets import EVERY_TIER
from watchword.sandbox import Response
from watchword.testing import connect

SPEC = """
openapi: 3.0.3
info: {title: Depot, version: "1"}
paths:
  /crates: {get: {operationId: listCrates}, post: {operationId: addCrates}}
  /errors: {get: {operationId: listErrors}}
"""


@pytest.fixture(scope="module")
def spec(tmp_path_factory):
    (path := tmp_path_factory.mktemp("spec") / "spec.yaml").write_text(SPEC)
    return path


@pytest.fixture
def serve(fleet, tmp_path):
    env = {"WATCHWORD_BASE_URL": fleet.url, "WATCHWORD_DATABASE_URL": f"sqlite:///{tmp_path / 'audit.db'}"}
    return lambda spec: connect(env | EVERY_TIER, spec=spec)


async def test_a_reply_that_only_reports_a_failure_is_an_error(serve, spec, fleet):
    async with serve(spec) as client:
        for body in (
            {"ok": False, "error": "not_authed"},
            {"success": False, "errors": [{"code": 9}], "messages": [], "result": None},
            {"status": "Error", "message": "No access", "requestId": "7"},
            {"errors": [{"message": "No access"}], "data": None},
            {"error": {"code": 5}},
            {"action": "crates", "result": "error", "errorDetails": "No access"},
        ):
            fleet.answers["/crates"] = body
            for result in (await client.call("listCrates"), await client.call("addCrates")):
                assert "an error inside its 200" in result["error"]["message"]
                assert result["data"] == body


async def test_data_about_something_that_failed_is_no_error(serve, spec, fleet):
    async with serve(spec) as client:
        for body in (
            {"id": 7, "status": "failed", "errors": ["disk full"]},
            {"success": True, "errors": [], "result": {"name": "a", "failures": 3}},
            {"error": 0, "message": "Done", "data": {"failed_items": []}},
            {"error": "none"},
            {},
        ):
            fleet.answers["/crates"] = body
            assert [await client.data("listCrates"), await client.data("addCrates")] == [body, body]
        fleet.answers["/crates"] = {"status": "failed", "error": "disk full"}
        assert [(await client.call(tool))["success"] for tool in ("listCrates", "addCrates")] == [True, False]
        fleet.answers["/errors"] = {"errors": ["disk full"]}
        assert await client.data("listErrors") == {"errors": ["disk full"]}


@pytest.mark.parametrize(
    ("body", "field"),
    [
        ({"data": {"affected_items": [1], "failed_items": [{"id": [2]}]}, "error": 2}, "data.failed_items"),
        ({"took": 3, "errors": True, "items": []}, "errors"),
    ],
)
async def test_a_change_with_failed_parts_is_no_success(serve, spec, fleet, body, field):
    fleet.answers["/crates"] = body
    async with serve(spec) as client:
        result = await client.call("addCrates")
    assert f"lists failures under `{field}`" in result["error"]["message"]
    assert (result["data"], result["error"]["retryable"]) == (body, False)


async def test_the_reported_case_of_reply_headers(serve, fleet, shared):
    cookie = {"Set-Cookie": "s=1"}
    cases = {
        "addCrate": ("/crates", 201, {"Location": "/crates/1"}),
        "startExport": ("/exports", 202, {"Location": "/jobs/1"}),
        "addRecord": ("/records", 204, {"Entity-Id": "7"}),
    }
    async with serve(shared / "data/field-cases/reply-headers/spec.yaml") as client:
        for tool, (path, status, headers) in cases.items():
            fleet.answers[path] = Response(status, headers=headers | cookie)
            assert (await client.call(tool))["headers"] == headers


async def test_the_reported_case_of_accepted_types(serve, fleet, shared):
    def only(media_type, body):
        answer = Response.content(body, media_type)
        return lambda request: answer if media_type in request.headers["Accept"] else Response(406)

    fleet.answers = {
        "/crates": only("application/vnd.depot.v2+json", "[1]"),
        "/report": only("text/csv", "a\n"),
    }
    async with serve(shared / "data/field-cases/accept-type/spec.yaml") as client:
        assert [await client.data("listCrates"), await client.data("getReport")] == [[1], "a\n"]
