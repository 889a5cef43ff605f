"""What the server that Watchword replaces got wrong. The mode of its `.env` is tested with `setup`."""

import base64
import json
import re

import pytest
from watchword_vendors.forticnapp.sandbox import Tenant
from watchword_vendors.forticnapp.sandbox.access import KEY_ID, SECRET
from watchword_vendors.forticnapp.sandbox.configuration import EXTERNAL_ID
from watchword_vendors.forticnapp.sandbox.telemetry_routes import PDF

from watchword import MASK, ConfigError
from watchword.sandbox import Response, faults
from watchword.testing import connect

ALERT = 48159
CHANNEL = "LARKSPUR_00000001"


@pytest.fixture
async def client(all_tiers):
    async with connect(all_tiers) as client:
        yield client


async def test_a_made_up_page_url_sends_nothing(client, tenant):
    forged = base64.b64encode(
        json.dumps({"method": "DELETE", "path": "/api/v2/Policies/x"}).encode()
    ).decode()
    with Tenant() as elsewhere:
        for link in (
            f"{elsewhere.url}/api/v2/Alerts/x",
            f"{tenant.url}/api/v2/TeamUsers",
            f"LOCALPAGE:{forged}",
        ):
            assert not (await client.call("forticnapp_alerts_list", page_url=link))["success"]
        assert elsewhere.log == tenant.log == []


async def test_a_page_url_serves_only_the_tool_that_gave_it(client):
    link = (await client.call("forticnapp_alerts_list"))["pagination"]["next_page_url"]
    assert not (await client.call("forticnapp_policies_list", page_url=link))["success"]
    assert (await client.call("forticnapp_alerts_list", page_url=link))["pagination"]["rows"] == 16


async def test_a_next_link_to_another_origin_gets_no_token(client, tenant):
    with Tenant() as elsewhere:
        moved = faults.rewrite(
            lambda reply: Response.json(json.loads(reply.body.decode().replace(tenant.url, elsewhere.url)))
        )
        tenant.inject(moved, path="/api/v2/Alerts")
        first = await client.call("forticnapp_alerts_list")
        assert first["pagination"]["has_more"]
        await client.call("forticnapp_alerts_list", page_url=first["pagination"]["next_page_url"])
        assert elsewhere.log == []


@pytest.mark.parametrize("value", ["..", ".", ""])
async def test_a_path_value_cannot_leave_its_segment(client, tenant, value):
    envelope = await client.call("forticnapp_policies_get", policyId=value)
    assert envelope["error"]["category"] == "validation_error"
    assert tenant.log == []


@pytest.mark.parametrize("fault", [faults.status(503, after=True), faults.drop(after=True)])
async def test_a_write_goes_out_once(client, tenant, fault):
    tenant.inject(fault, path="*/comment", times=3)
    envelope = await client.call("forticnapp_alerts_comment", alertId=ALERT, body={"comment": "Seen"})
    assert "may have happened" in envelope["error"]["message"]
    assert len(tenant.accounts["larkspur"].alerts[ALERT].timeline) == 1


async def test_a_spent_rate_limit_is_not_hammered_and_says_when_to_return(client, tenant):
    tenant.access.limiter.limit = 1
    await client.data("forticnapp_policies_list")
    envelope = await client.call("forticnapp_policies_list")
    assert (envelope["status_code"], envelope["error"]["retryable"]) == (429, True)
    assert re.search(r"in 3,?(600|5\d\d) s", envelope["error"]["message"])
    assert [line.status for line in tenant.log] == [201, 200, 429]


async def test_a_read_is_repeated_after_500_and_a_short_429(client, tenant):
    tenant.inject(faults.status(500), faults.status(429, {"RateLimit-Reset": "0"}), path="*/search")
    assert len((await client.data("forticnapp_entities_machines_search"))["data"]) == 4


async def test_every_failure_is_an_error_envelope_with_the_reason(client):
    missing = await client.mcp.call_tool("forticnapp_alerts_entities_get", {"alertId": "7"})
    assert missing.is_error
    assert "There is no alert 7" in missing.structured_content["error"]["message"]
    wrong = await client.mcp.call_tool("forticnapp_alerts_get", {"alertId": "7", "scope": "Everything"})
    assert wrong.is_error
    assert "Details" in json.loads(wrong.content[0].text)["error"]["message"]


async def test_a_failed_handshake_keeps_its_reason(env):
    async with connect(env | {"FORTICNAPP_API_SECRET": "not-the-secret"}) as client:
        error = (await client.call("forticnapp_alerts_list"))["error"]
    assert error["category"] == "auth_error"
    assert "The key id or its secret is wrong" in error["message"]


@pytest.mark.parametrize(
    ("arguments", "meant"),
    [({"timeFilters": {}}, "timeFilter"), ({"timeFilter": {"starttime": "2025-01-01"}}, "startTime")],
)
async def test_an_unknown_argument_does_not_vanish(client, tenant, arguments, meant):
    envelope = await client.call("forticnapp_alerts_search", **arguments)
    assert f"'{meant}'" in envelope["error"]["message"]
    assert tenant.log == []


async def test_an_empty_search_has_a_body_and_null_is_left_out(client, tenant):
    await client.data("forticnapp_alerts_search", filters=None)
    assert tenant.log[-1].request.body == b"{}"


async def test_patch_can_send_null(client, tenant):
    tenant.spec = None  # no document declares null, so only a tenant can refuse it
    await client.data("forticnapp_policies_update", policyId="lacework-global-50", alertProfile=None)
    assert tenant.log[-1].request.json == {"alertProfile": None}


async def test_tools_describe_their_arguments_and_their_risk(client):
    tools = await client.tools()
    for name, tool in tools.items():
        assert all(schema.get("description") for schema in tool["inputSchema"]["properties"].values()), name
        assert tool["annotations"]["readOnlyHint"] is (tool["_meta"]["watchword"]["tier"] == "read")
    condition = tools["forticnapp_alerts_search"]["inputSchema"]["properties"]["filters"]["items"]
    assert "severity" in condition["properties"]["field"]["enum"]
    assert tools["forticnapp_alerts_close"]["annotations"]["destructiveHint"]
    assert (await client.data("forticnapp_alerts_get", alertId=ALERT, scope="Details"))["data"][
        "alertId"
    ] == ALERT


async def test_page_url_alone_is_enough_where_arguments_are_required(client, tenant):
    tenant.pages.size = 3
    name = "forticnapp_configs_compliance_evaluations_search"
    link = (await client.call(name, dataset="AwsCompliance"))["pagination"]["next_page_url"]
    assert [row["id"] for row in (await client.data(name, page_url=link))["data"]] == ["lacework-global-53"]
    assert (tenant.log[-1].method, tenant.log[-1].request.body) == ("GET", b"")


async def test_the_three_unusable_tools_work(client, tenant):
    kind = {"type": "ContVulnCfg", "subtype": "V2_REGISTRY"}
    registries = await client.data("forticnapp_container_registries_by_type_subtype_get", **kind)
    assert [row["name"] for row in registries["data"]] == ["Images"]
    template = {"name": "Second", "eventName": "e", "subject": "s", "description": "d"}
    profile = await client.data(
        "forticnapp_alert_profiles_alert_templates_create", id="LARKSPUR_SIGN_INS", **template
    )
    assert profile["data"]["alerts"][-1] == template
    issued = await client.data("forticnapp_access_tokens_create", keyId=KEY_ID, expiryTime=60)
    assert issued["token"] in tenant.access.tokens


async def test_no_content_is_an_empty_list(client):
    envelope = await client.call("forticnapp_inventory_search", csp="GCP")
    assert (envelope["status_code"], envelope["data"]) == (204, {"data": []})


async def test_a_pdf_arrives_intact_and_an_html_report_as_text(client):
    result = await client.mcp.call_tool("forticnapp_reports_list", {"reportType": "AWS_CIS_14"})
    assert base64.b64decode(result.content[-1].resource.blob) == PDF
    assert "<html>" in await client.data("forticnapp_reports_list", reportType="AWS_CIS_14", format="html")


async def test_a_sign_in_page_is_no_success(client, tenant):
    tenant.inject(faults.html_error(200), path="/api/v2/Alerts", times=9)
    assert (await client.call("forticnapp_alerts_list"))["error"]["category"] == "api_error"


async def test_secrets_are_masked_wherever_they_are_listed(client):
    for name in ("cloud_accounts", "alert_channels", "container_registries", "agent_access_tokens"):
        for action in ("list", "search"):
            text = json.dumps(await client.data(f"forticnapp_{name}_{action}"))
            assert MASK in text
            assert "simulated-" not in text
            assert "c0ffee" not in text
    inventory = await client.data("forticnapp_inventory_search", csp="AWS")
    assert inventory["data"][0]["apiKey"] == "describe-instances"


@pytest.mark.parametrize(
    "field", ["data.crossAccountCredentials.externalId", 'data."crossAccountCredentials"', "data"]
)
async def test_a_secret_cannot_be_spelt_out_with_filters(client, tenant, field):
    guess = [{"field": field, "expression": "like", "value": f"%{EXTERNAL_ID[:4]}%"}]
    assert not (await client.call("forticnapp_cloud_accounts_search", filters=guess))["success"]
    assert tenant.log == []


async def test_a_mask_is_not_written_back(client, tenant):
    channel = (await client.data("forticnapp_alert_channels_by_intg_guid_get", intgGuid=CHANNEL))["data"]
    body = {key: channel[key] for key in ("name", "type", "enabled", "data")}
    assert not (await client.call("forticnapp_alert_channels_replace", intgGuid=CHANNEL, body=body))[
        "success"
    ]
    assert tenant.requests("PUT") == []


async def test_the_size_cap_holds_and_the_rest_is_not_requested_again(env, tenant):
    async with connect(env | {"MAX_RESPONSE_BYTES": "12000"}, "forticnapp-mcp") as client:
        alert_ids, arguments = [], {}
        while True:
            result = await client.mcp.call_tool("forticnapp_alerts_list", arguments)
            assert len(result.model_dump_json(exclude_none=True).encode()) <= 12000
            alert_ids += [row["alertId"] for row in result.structured_content["data"]["data"]]
            if not (link := result.structured_content["pagination"]["next_page_url"]):
                break
            arguments = {"page_url": link}
    assert alert_ids == list(range(ALERT, ALERT - 41, -1))
    assert len(tenant.requests("GET")) == 2


async def test_a_sub_account_is_reached_and_org_access_overrides_it(env):
    sub = env | {"FORTICNAPP_SUBACCOUNT": "larkspur-labs"}
    async with connect(sub) as client:
        assert await client.data("forticnapp_cloud_accounts_list") == {"data": []}
    async with connect(sub | {"FORTICNAPP_ORG_ACCESS": "true"}) as client:
        assert len((await client.data("forticnapp_cloud_accounts_list"))["data"]) == 2


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("FORTICNAPP_API_SECRET", " "),
        ("FORTICNAPP_KEY_ID", ""),
        ("FORTICNAPP_API_BASE_URL", ""),
        ("FORTICNAPP_API_BASE_URL", "ftp://acme"),
        ("FORTICNAPP_ENABLED_TAGS", "Alerts,Alrets"),
        ("FORTICNAPP_TOKEN_EXPIRY_SECONDS", "86401"),
        ("FORTICNAPP_AUTH_MODE", "password"),
    ],
)
async def test_a_bad_setting_stops_the_start_and_names_itself(env, variable, value):
    with pytest.raises(ConfigError, match=variable) as raised:
        async with connect(env | {variable: value}, "forticnapp-mcp"):
            pass
    assert SECRET not in str(raised.value)
