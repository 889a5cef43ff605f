"""Replies that could pass for an answer, or for one within the size limit."""

import pytest
from watchword_vendors.forticnapp.sandbox import Tenant

from watchword.sandbox import Response, faults
from watchword.testing import connect
from watchword.values import compact

REPORT = {"primaryQueryId": "111122223333", "reportType": "AWS_CIS_14"}


@pytest.fixture
def cloud():
    with Tenant() as tenant:
        yield tenant


@pytest.mark.parametrize(
    ("wanted", "reply", "accepted"),
    [
        ("html", faults.html_error(200), True),
        ("pdf", faults.html_error(200), False),
        ("json", faults.reply(Response.content('{"data":[{"re', "application/json")), False),
    ],
)
async def test_a_report_is_what_was_asked_for_or_an_error(cloud, wanted, reply, accepted):
    cloud.inject(reply, path="*/Reports", times=9)
    async with connect(cloud.env() | {"WATCHWORD_RETRY_WAIT": "0"}) as client:
        result = await client.call("forticnapp_reports_list", format=wanted, **REPORT)
    assert (result["status_code"], result["success"]) == (200, accepted)


async def test_only_a_204_means_no_rows(cloud):
    cloud.inject(faults.reply(Response(200)), faults.reply(Response(204)), path="*/Alerts")
    async with connect(cloud.env() | {"FORTICNAPP_HTTP_MAX_RETRIES": "0"}) as client:
        assert not (await client.call("forticnapp_alerts_list"))["success"]
        assert await client.data("forticnapp_alerts_list") == {"data": []}


async def test_the_drop_ins_cap_covers_the_whole_message(cloud):
    cloud.inject(faults.status(200, json={"data": [{"a": '"' * 20}] * 1500}), path="*/Alerts")
    async with connect(cloud.env() | {"MAX_RESPONSE_BYTES": "100000"}, "forticnapp-mcp") as client:
        result = await client.mcp.call_tool("forticnapp_alerts_list", {})
    assert result.structured_content["pagination"]["has_more"]
    assert 50_000 < len(compact(result.model_dump(mode="json"))) <= 100_000


@pytest.mark.parametrize(("size", "error"), [(70_000, None), (80_000, "response_too_large")])
async def test_the_drop_ins_cap_counts_an_attached_file(cloud, size, error):
    cloud.inject(
        faults.reply(Response.content(b"%PDF" + b"\xff" * size, "application/pdf")), path="*/Reports"
    )
    async with connect(cloud.env() | {"MAX_RESPONSE_BYTES": "100000"}, "forticnapp-mcp") as client:
        result = await client.mcp.call_tool("forticnapp_reports_list", REPORT)
    assert (result.structured_content["error"] or {}).get("category") == error
    assert len(compact(result.model_dump(mode="json"))) <= 100_000


async def test_an_lql_result_at_its_limit_is_not_called_whole(client):
    query = {"queryText": "{ source { CloudTrailRawEvents } return { EVENT_NAME } }"}
    for limit, has_more in ((1, True), (3, False)):
        body = {"query": query, "options": {"limit": limit}}
        result = await client.call("forticnapp_queries_execute_by_post_create", body=body)
        assert result["pagination"]["has_more"] is has_more
