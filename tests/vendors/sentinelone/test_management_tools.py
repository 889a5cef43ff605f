"""The typed and the raw tools of the Management API."""

import json

import pytest
from watchword_vendors.sentinelone.sandbox.access import (
    ACCOUNT_ID,
    DEPOT_SITE_ID,
    OFFICE_SITE_ID,
    SINGLE_SCOPE_TOKEN,
    TOKEN,
)
from watchword_vendors.sentinelone.sandbox.fleet import SERVERS

from support.s1 import V, changes, refusal
from watchword import MASK
from watchword.sandbox import Response, faults


def sample_calls(fleet):
    """Arguments for the typed tools that need some, in an order in which each finds its object."""
    agent, threat, rule = fleet.agents[0]["id"], fleet.threats[0]["id"], fleet.rules[0]["id"]
    alert, scope = fleet.rule_alerts[0]["alertInfo"]["alertId"], {"siteIds": [OFFICE_SITE_ID]}
    fleet.notes.append(note := fleet.record(threatId=threat, text="first"))
    definition = {"name": "r", "queryType": "events", "severity": "Low", "status": "Draft"}
    definition["expirationMode"] = "Permanent"
    application = {"applicationName": "WinRAR", "applicationVendor": "RARLAB"}
    password = {"password": "Correct-Horse-9"}

    def on(target, data=None):
        return {"body": {"filter": {"ids": [target]}, **({"data": data} if data else {})}}

    plain = "isolate_agents reconnect_agents start_scan abort_scan fetch_agent_logs restart_machines"
    return {
        **{
            name: on(agent)
            for name in f"{plain} shut_down_machines decommission_agents uninstall_agents".split()
        },
        **{
            name: {"threat_id": threat}
            for name in ("get_threat_timeline", "list_threat_events", "list_threat_notes")
        },
        "list_agent_applications": {"ids": [agent]},
        "fetch_agent_files": {"agent_id": agent, "body": {"data": {"files": ["/a"], **password}}},
        "disable_agents": on(agent, {"shouldReboot": False}),
        "enable_agents": on(agent, {"shouldReboot": False}),
        "move_agents_to_group": {"group_id": SERVERS, **on(agent)},
        "move_agents_to_site": on(agent, {"targetSiteId": DEPOT_SITE_ID}),
        "tag_agents": on(agent, [{"operation": "add", "tagId": fleet.tags[0]["id"]}]),
        "message_agents": on(agent, {"message": "Please call the service desk."}),
        "mitigate_threats": {"action": "kill", **on(threat)},
        "set_threat_status": on(threat, {"incidentStatus": "resolved"}),
        "set_threat_verdict": on(threat, {"analystVerdict": "true_positive"}),
        "set_threat_ticket": on(threat, {"externalTicketId": "SEC-1"}),
        "block_threats": on(threat, {"targetScope": "site"}),
        "exclude_threats": on(threat, {"targetScope": "site", "type": "hash"}),
        "fetch_threat_file": on(threat, password),
        "add_threat_note": on(threat, {"text": "seen"}),
        "update_threat_note": {"threat_id": threat, "note_id": note["id"], "body": {"data": {"text": "x"}}},
        "delete_threat_note": {"threat_id": threat, "note_id": note["id"]},
        "set_rule_alert_status": on(alert, {"incidentStatus": "RESOLVED"}),
        "set_rule_alert_verdict": on(alert, {"analystVerdict": "SUSPICIOUS"}),
        "create_rule": {"body": {"data": definition, "filter": scope}},
        "update_rule": {"rule_id": rule, "body": {"data": definition, "filter": scope}},
        **{name: on(rule) for name in ("enable_rules", "disable_rules", "delete_rules")},
        "get_hash_verdict": {"hash": fleet.threats[0]["threatInfo"]["sha1"]},
        "create_exclusion": {
            "body": {"data": {"osType": "linux", "type": "path", "value": "/x"}, "filter": scope}
        },
        "block_hash": {
            "body": {"data": {"osType": "linux", "type": "black_hash", "value": "0" * 40}, "filter": scope}
        },
        "validate_exclusion": {"body": {"data": {"exclusionType": "path", "osType": "linux", "value": "/"}}},
        "delete_exclusions": {"body": {"data": {"ids": [fleet.exclusions[0]["id"]]}}},
        "unblock_hashes": {"body": {"data": {"ids": [fleet.blocklist[0]["id"]]}}},
        "get_site": {"site_id": OFFICE_SITE_ID},
        "get_group": {"group_id": SERVERS},
        "get_account": {"account_id": ACCOUNT_ID},
        "add_iocs": {"body": {"data": [{"source": "SOC", "type": "DNS", "value": "bad.example"}]}},
        "delete_iocs": {"body": {"filter": {"value": "bad.example"}}},
        "list_application_cves": application,
        "list_vulnerable_endpoints": application,
        "run_script": on(
            agent, {"scriptId": fleet.scripts[0]["id"], "taskDescription": "t", "outputDestination": "None"}
        ),
    }


async def test_each_of_the_76_typed_tools_does_something(serve, tenant):
    calls = {f"s1_{name}": arguments for name, arguments in sample_calls(tenant.fleet).items()}
    async with serve(WATCHWORD_TOOL_MODE="all") as client:
        typed = [
            name for name, tool in (await client.tools()).items() if "method" in tool["_meta"]["watchword"]
        ]
        assert len(typed) == 76
        for name, arguments in (calls | {name: {} for name in typed if name not in calls}).items():
            envelope = await client.call(name, **arguments)
            assert envelope["success"] and "notes" not in envelope, envelope
            assert envelope["status_code"] == 204 or envelope["data"]["data"], name
    assert tenant.violations == []


@pytest.mark.parametrize(
    ("tool", "arguments", "count"),
    [
        ("s1_list_agents", {"limit": 25}, 56),
        ("s1_list_agents", {"limit": 25, "skip": 10}, 46),
        ("s1_list_sites", {"limit": 1}, 2),
        (
            "s1_api_get",
            {"path": f"{V}/agents?limit=20", "params": {"osTypes": ["windows"], "query": None}},
            49,
        ),
        ("inventory_list_assets", {"surface": "identity", "limit": 3}, 8),
    ],
)
async def test_page_links_reach_every_row_once(client, tool, arguments, count):
    page, ids = await client.call(tool, **arguments), []
    while True:
        rows = page["data"]["data"]
        ids += [row["id"] for row in (rows["sites"] if isinstance(rows, dict) else rows)]
        if not page["pagination"]["has_more"]:
            break
        page = await client.call(tool, page_url=page["pagination"]["next_page_url"])
    assert len(ids) == len(set(ids)) == count


async def test_scheduled_rules_are_listed_unless_the_caller_says_otherwise(client, tenant):
    rules = f"{V}/cloud-detection/rules"
    assert len((await client.data("s1_list_rules"))["data"]) == 2
    assert len((await client.data("s1_api_get", path=rules))["data"]) == 2
    assert len((await client.data("s1_api_get", path=f"{rules}?isLegacy=true"))["data"]) == 1
    assert len((await client.data("s1_api_get", path=rules, params={"isLegacy": True}))["data"]) == 1
    assert [request.query_items for request in tenant.requests()[2:]] == [[("isLegacy", "true")]] * 2
    assert "name__contains" in refusal(
        await client.call("s1_list_rules", nameSubstring="a", queryType=["events"])
    )


async def test_everyday_lists_hide_their_secrets(client):
    for tool in ("s1_list_agents", "s1_list_sites", "s1_list_groups"):
        text = json.dumps(await client.data(tool))
        assert MASK in text and "simulated-" not in text
    refusal(
        await client.call("s1_api_get", path=f"{V}/sites", params={"registrationToken": "a"}),
        "permission_denied",
    )


@pytest.mark.parametrize(
    ("path", "field"),
    [
        ("/settings/smtp", "password"),
        ("/settings/syslog", "clientKeyContent"),
        ("/settings/syslog", "token"),
        ("/cloud-funnel/onboarding", "secretAccessKey"),
        ("/ranger/cred-groups", "groupPassphrase"),
        ("/remote-ops/data-exporter/destination-profiles/7", "apiKey"),
        ("/remote-scripts/pending-executions", "apiKey"),
        ("/update/agent/latest-packages", "registrationToken"),
        ("/threats/7/download-from-cloud", "downloadUrl"),
        ("/agents/7", "licenseKey"),
        ("/private/sites", "registrationToken"),
        ("/hyper-automate/api/public/workflow-import-export/export/7/8", "proxy_password"),
        ("/hyper-automate/api/v1/workflows/single/7/8", "proxy_password"),
        ("/hyper-automate/api/v1/workflows/single/7/8", "Authorization"),
    ],
)
async def test_raw_reads_hide_secrets_too(client, tenant, path, field):
    tenant.inject(faults.status(200, json={"data": [{field: "hunter2"}]}))
    assert await client.data("s1_api_get", path=V + path) == {"data": [{field: MASK}]}


async def test_passphrases_come_only_from_their_own_destructive_tool(client, tenant):
    refusal(await client.call("s1_api_get", path=f"{V}/agents/passphrases"), "permission_denied")
    assert tenant.log == []
    revealed = await client.data("s1_get_agent_passphrases", computerName="LT-0142")
    assert revealed["data"][0]["passphrase"] == "SIMULATED PASSPHRASE LT-0142"


@pytest.mark.parametrize("fault", [faults.status(502, after=True), faults.drop(after=True)])
async def test_a_write_in_doubt_is_sent_once(client, tenant, fault):
    tenant.inject(fault)
    body = {"filter": {"ids": [tenant.fleet.threats[0]["id"]]}, "data": {"text": "once"}}
    assert "may have happened" in refusal(
        await client.call("s1_api_post", path=f"{V}/threats/notes", body=body)
    )
    assert len(tenant.log) == len(tenant.fleet.notes) == 1


async def test_a_post_that_only_reads_is_retried(client, tenant):
    tenant.inject(faults.status(503), faults.drop())
    body = {"data": {"value": "C:\\"}}
    checked = await client.data("s1_api_post", path=f"{V}/exclusions/validate", body=body)
    assert (checked["data"]["status"], len(tenant.log)) == ("Not allowed", 3)


@pytest.mark.parametrize(
    "headers", [{}, {"Retry-After": "Wed, 21 Oct 2015 07:28:00 GMT"}, {"Retry-After": "soon"}]
)
async def test_a_429_page_is_waited_out(client, tenant, headers):
    throttled = tenant.error(429, "")
    throttled.headers.update(headers)
    tenant.inject(faults.reply(throttled))
    assert (await client.data("s1_count_agents"))["data"] == {"total": 56}


async def test_a_huge_retry_after_is_reported_and_not_waited_for(client, tenant):
    tenant.inject(faults.status(429, {"Retry-After": "3600"}))
    assert "in 3600 s" in refusal(await client.call("s1_count_agents"), "rate_limited")


async def test_a_silent_vendor_ends_in_a_timeout(serve, tenant):
    tenant.inject(hold := faults.Hold())
    async with serve(WATCHWORD_CALL_TIMEOUT="0.2") as client:
        refusal(await client.call("s1_count_agents"), "timeout")
    hold.release.set()


async def test_errors_keep_the_vendors_reason(client, tenant):
    assert "colour: Unknown field" in refusal(await client.call("s1_api_get", path=f"{V}/agents?colour=red"))
    tenant.inject(faults.status(200, json={"data": [], "errors": [{"title": "Half of the sites failed"}]}))
    assert "Half of the sites failed" in refusal(await client.call("s1_list_agents"))


async def test_the_single_scope_token_goes_only_to_the_ioc_calls(serve, tenant):
    tenant.token.spans_accounts = True
    async with serve() as client:
        assert "403" in refusal(await client.call("s1_list_iocs"))
    async with serve(S1_CONSOLE_API_TOKEN_SINGLE_SCOPE=SINGLE_SCOPE_TOKEN) as client:
        await client.data("s1_api_get", path=f"{V}/threat-intelligence/iocs")
        assert await client.data("s1_delete_iocs", body={"filter": {"type": "IPV4"}}) == {
            "data": {"affected": 1}
        }
        await client.data("s1_count_agents")
    sent = [request.headers["Authorization"].removeprefix("ApiToken ") for request in tenant.requests()]
    assert sent == [TOKEN, *[SINGLE_SCOPE_TOKEN] * 3, TOKEN]


async def test_an_export_comes_back_as_text(client, tenant):
    tenant.inject(faults.reply(Response.content("name\nLT-0142\n", "text/csv")))
    assert await client.data("s1_api_get", path=f"{V}/export/agents") == "name\nLT-0142\n"


async def test_a_dry_run_one_level_too_deep_sends_nothing(client, tenant):
    selection = {"ids": [tenant.fleet.agents[0]["id"]]}
    for body in ({"filter": selection, "dry_run": True}, {"filter": selection | {"dry_run": True}}):
        assert "dry_run" in refusal(await client.call("s1_isolate_agents", body=body))
        raw = await client.call("s1_api_post", path=f"{V}/agents/actions/disconnect", body=body)
        assert "dry_run" in refusal(raw)
    assert changes(tenant) == []


async def test_the_first_page_is_not_counted_as_the_fleet(client):
    for tool, arguments in (("s1_list_agents", {}), ("s1_api_get", {"path": f"{V}/agents"})):
        assert "one page" in refusal(await client.call(tool, **arguments, select="length(data)"))
    assert await client.data("s1_list_agents", limit=100, select="length(data)") == 56


@pytest.mark.parametrize(
    "reply",
    [
        Response.content("Request blocked by policy", "text/plain"),
        Response.content("Request blocked by policy", "application/json"),
        Response.content("Bad gateway", "text/plain; charset=idna", 502),
        Response.content("[" * 900 + "]" * 900, "application/json"),
    ],
)
async def test_an_isolation_that_a_gateway_answers_is_in_doubt(client, tenant, reply):
    tenant.inject(faults.reply(reply), method="POST")
    body = {"filter": {"ids": [tenant.fleet.agents[0]["id"]]}}
    assert "may have happened" in refusal(await client.call("s1_isolate_agents", body=body))
