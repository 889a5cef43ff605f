"""Hyperautomation."""

import base64
import io
import json
import zipfile

from watchword_vendors.sentinelone.sandbox.access import ACCOUNT_ID, OFFICE_SITE_ID, TOKEN

from support.s1 import V, changes, refusal
from watchword import MASK
from watchword.sandbox import Response, faults

TRANSFER = f"{V}/hyper-automate/api/public/workflow-import-export"


async def test_workflows_are_summarised_and_paged(client):
    first = await client.call("ha_list_workflows", limit=1, sortBy="name", sortOrder="asc")
    (workflow,) = first["data"]["workflows"]
    assert workflow["triggerTypes"] == ["singularity_response_trigger"]
    assert (workflow["actionTypes"], workflow["integrationIds"]) == (
        ["http_request", "send_email"],
        ["pager"],
    )
    last = await client.call("ha_list_workflows", page_url=first["pagination"]["next_page_url"])
    assert (last["data"]["workflows"][0]["name"], last["pagination"]["has_more"]) == (
        "Weekly agent report",
        False,
    )
    assert (await client.data("ha_list_workflows", limit=999))["limit"] == 200


async def test_the_revision_is_found_beyond_the_first_page(client, tenant):
    oldest = tenant.workflows.rows[0]["workflow"]
    oldest["updated_at"] = "2020-01-01T00:00:00Z"
    for number in range(210):
        tenant.workflows.add(f"Filler {number}", "draft", [])
    assert (await client.data("ha_get_workflow", workflowId=oldest["id"]))["name"] == oldest["name"]
    assert "not among" in refusal(await client.call("ha_get_workflow", workflowId="absent"))


async def test_an_id_cannot_leave_its_segment(client, tenant):
    escape = "../../../../../agents/passphrases"
    refusal(await client.call("ha_get_workflow", workflowId=escape, revisionId="1"))
    refusal(await client.call("ha_get_workflow", workflowId="1", revisionId=escape))
    refusal(await client.call("ha_delete_workflow", workflowIds=["1", escape], siteIds="1"))
    assert tenant.log == []


async def test_a_delete_that_partly_fails_is_an_error_with_each_outcome(client, tenant):
    ids = [row["id"] for row in tenant.workflows.rows]
    envelope = await client.call("ha_delete_workflow", workflowIds=ids, accountIds=ACCOUNT_ID, siteIds="9")
    assert "1 of 2" in refusal(envelope) and "Active workflows" in refusal(envelope)
    assert envelope["affected"] == {"requested": 2, "changed": 1}
    assert [outcome["status"] for outcome in envelope["data"]["deleted"]] == ["error", "deleted"]
    assert [(request.method, request.query) for request in tenant.requests()] == [
        ("DELETE", {"accountIds": ACCOUNT_ID})
    ] * 2


async def test_a_delete_needs_a_scope_and_keeps_to_the_limit(client, tenant):
    assert "accountIds or siteIds" in refusal(await client.call("ha_delete_workflow", workflowIds=["1"]))
    many = [str(number) for number in range(26)]
    assert "26 workflows" in refusal(await client.call("ha_delete_workflow", workflowIds=many, siteIds="1"))
    plan = await client.call("ha_delete_workflow", workflowIds=many[:3], siteIds="1", dry_run=True)
    assert "3 workflows" in plan["notes"][0]
    assert changes(tenant) == []


async def test_an_import_is_a_draft_and_a_scope_error_is_explained(client, tenant):
    text = json.dumps({"name": "Imported", "description": "", "actions": []})
    assert "accountIds or siteIds" in refusal(await client.call("ha_import_workflow", workflowJson=text))
    made = await client.call("ha_import_workflow", workflowJson=text, siteIds=OFFICE_SITE_ID)
    assert made["data"]["state"] == "draft" and "publish" in made["notes"][0]


async def test_the_exported_zip_comes_back(client, tenant):
    result = await client.mcp.call_tool("ha_export_workflow", {})
    (attached,) = [block.resource for block in result.content if block.type == "resource"]
    content, data = base64.b64decode(attached.blob), result.structured_content["data"]
    assert len(zipfile.ZipFile(io.BytesIO(content)).namelist()) == 2
    assert (data["sizeBytes"], data["base64Preview"]) == (len(content), attached.blob[:200])
    one = await client.data("ha_export_workflow", workflowIds=[tenant.workflows.rows[0]["id"]])
    assert one["sizeBytes"] < data["sizeBytes"]


async def test_failures_are_errors(client, tenant):
    for tool in ("ha_list_workflows", "ha_export_workflow"):
        tenant.inject(faults.status(403, json={"detail": "No licence"}))
        result = await client.mcp.call_tool(tool, {})
        assert result.is_error and "No licence" in refusal(result.structured_content)


async def test_an_exported_workflow_is_imported_published_activated_and_removed(client, tenant):
    scope, rows = {"siteIds": OFFICE_SITE_ID}, tenant.workflows.rows
    exported = await client.data("ha_export_workflow", workflowIds=[rows[0]["id"]])
    made = await client.data("ha_import_workflow", workflowJson=json.dumps(exported["workflows"][0]), **scope)
    assert rows[-1]["actions"] == rows[0]["actions"] and made["id"] != rows[0]["id"]
    for step, state in (("publish", "inactive"), ("activate", "active"), ("deactivate", "deactivated")):
        await client.data(f"ha_{step}_workflow", workflowId=made["id"], **scope)
        assert rows[-1]["workflow"]["state"] == state
    await client.data("ha_delete_workflow", workflowIds=[made["id"]], **scope)
    _, archive = await export(client)
    both = await client.call("ha_import_workflow", workflowJson=archive, **scope)
    assert both["affected"] == {"requested": 2, "changed": 2} and len(rows) == 4


async def export(client):
    result = await client.mcp.call_tool("ha_export_workflow", {})
    return result.structured_content, next(
        one.resource.blob for one in result.content if one.type == "resource"
    )


async def test_no_secret_leaves_in_an_export(client, tenant):
    row = tenant.workflows.rows[0]
    row["actions"][1]["data"] = {
        "proxy_password": "hunter-1",
        "headers": {"authorization": "hunter-2", "Accept": "kept"},
        "curl": "curl -H 'Authorization: hunter-2'",
        "payload": f"token={TOKEN}",
        "variables": [{"name": "a", "value": "hunter-3", "is_secret": True}],
    }
    envelope, attached = await export(client)
    archive = zipfile.ZipFile(io.BytesIO(base64.b64decode(attached)))
    one = await client.data("ha_get_workflow", workflowId=row["id"])
    raw = await client.data(
        "s1_api_get", path=f"{TRANSFER}/export/{row['id']}/{row['workflow']['version_id']}"
    )
    for text in map(str, (envelope, archive.read(archive.namelist()[0]), one, raw)):
        assert "hunter" not in text and TOKEN not in text and "kept" in text
    assert "withheld" in refusal(await client.call("s1_api_get", path=f"{TRANSFER}/export"))
    assert MASK in refusal(await client.call("ha_import_workflow", workflowJson=attached, siteIds="1"))
    assert changes(tenant) == []


async def test_an_export_that_is_damaged_or_short_is_an_error(client, tenant):
    tenant.inject(faults.reply(Response.content(b"PK\x03\x04 hunter", "application/zip")))
    assert "withheld" in refusal(await client.call("ha_export_workflow"), "api_error")
    ids = [tenant.workflows.rows[0]["id"], "gone"]
    assert "1 of the 2" in refusal(await client.call("ha_export_workflow", workflowIds=ids))


async def test_json_text_keeps_to_the_limits_on_arguments(client, tenant):
    for actions, said in (
        ([0] * 100_000, "100,000 values"),
        (json.loads("[" * 200 + "]" * 200), "40 levels"),
    ):
        text = json.dumps({"name": "a", "actions": actions})
        assert said in refusal(await client.call("ha_import_workflow", workflowJson=text, siteIds="1"))
    assert tenant.log == []
