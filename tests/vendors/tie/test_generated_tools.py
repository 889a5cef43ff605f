import json

import pytest
from watchword_vendors.tie.sandbox import API_KEY

from watchword import MASK, dig
from watchword.sandbox import SpecCheck, faults

EVERY_TIER = {"WATCHWORD_ALLOWED_SAFETY": "read,write,destructive"}
PASSWORD = "Simulated-passw0rd"
SAMPLES = {
    "dateStart": "2000-01-01T00:00:00Z",
    "dateEnd": "2100-01-01T00:00:00Z",
    "ignoreUntil": "2100-01-01T00:00:00Z",
    "email": "grace.okafor@larkspur.example",
    "password": PASSWORD,
    "oldPassword": PASSWORD,
    "newPassword": PASSWORD,
    "name": "Sample",
}


def sample(schema, name=""):
    schema = schema.get("anyOf", [schema])[0]
    kind = schema["type"]
    if name in SAMPLES or "enum" in schema:
        return SAMPLES.get(name) or schema["enum"][0]
    if kind == "object":
        wanted = {*schema.get("required", ())} | ({"checkers", "profiles"} & {*schema.get("properties", ())})
        return {key: sample(schema["properties"][key], key) for key in wanted}
    return [sample(schema["items"])] if kind == "array" else {"string": "1", "boolean": True}.get(kind, 1)


async def test_every_operation_is_served_and_obeys_the_vendors_own_description(serve, tenant, shared):
    tenant.spec = SpecCheck(json.loads((shared / "specs" / "tie.openapi.json").read_text(encoding="utf-8")))
    tenant.as_specified = lambda request: request
    deviance = tenant.store.lists["deviances"][0]
    ids = {name: deviance[name] for name in ("checkerId", "adObjectId", "profileId")}
    ids["eventId"] = deviance["createdEventId"]
    failures = {}
    async with serve(tenant, "tie-mcp-server", TIE_ALLOWED_SAFETY="read,write,destructive") as client:
        tools = {
            name: tool
            for name, tool in (await client.tools()).items()
            if "path" in tool["_meta"]["watchword"]
        }
        for name, tool in sorted(tools.items(), key=lambda item: item[0] == "create_api_key"):
            path, schema = tool["_meta"]["watchword"]["path"], tool["inputSchema"]
            required = [
                key for key in schema["properties"] if key in ("body", "resourceType", "resourceValue")
            ]
            required += [key for key in schema["properties"] if f"{{{key}}}" in path]
            arguments = {key: ids.get(key) or sample(schema["properties"][key], key) for key in required}
            records = tenant.store.lists.get(path.partition("/{id}")[0].rpartition("/")[2])
            if "id" in arguments and records:
                arguments["id"] = deviance["adObjectId"] if "ad-objects" in path else records[0]["id"]
            if name == "set_widget_options":
                arguments["body"]["series"] = []
            kept = {key: list(rows) for key, rows in tenant.store.lists.items()}
            if not (envelope := await client.call(name, **arguments))["success"]:
                failures[name] = envelope["error"]["message"]
            tenant.store.lists.update(kept)
    assert (len(tools), failures) == (131, {})


@pytest.mark.parametrize(
    ("tool", "arguments", "rows", "records", "counted"),
    [
        ("list_ad_objects", {"batchSize": 9}, "_embedded.ad-objects", "ad-objects", False),
        ("list_changed_deviances", {"batchSize": 2}, "_embedded.deviance", "deviances", False),
        ("list_deviances_by_directory", {"perPage": 2}, ".", "deviances", True),
        ("list_deviances_by_directory", {"perPage": 2, "lastIdentifierSeen": 0}, ".", "deviances", False),
    ],
)
async def test_a_list_can_be_followed_to_its_end(serve, tenant, tool, arguments, rows, records, counted):
    if rows == ".":
        arguments = arguments | {"infrastructureId": 1, "directoryId": 1}
    async with serve(tenant) as client:
        pages = [await client.call(tool, **arguments)]
        while link := pages[-1]["pagination"]["next_page_url"]:
            pages.append(await client.call(tool, page_url=link))
    expected = sorted(row["id"] for row in tenant.store.lists[records])
    assert sorted(row["id"] for page in pages for row in dig(page["data"], rows)) == expected
    assert len(pages) > 1
    assert pages[0]["pagination"]["total_rows"] == (len(expected) if counted else None)


async def test_a_search_sends_its_body_with_every_page(serve, tenant):
    first = tenant.store.lists["deviances"][0]
    tenant.store.lists["deviances"] = [first | {"id": number} for number in (1, 2, 3)]
    scope = {"profileId": first["profileId"], "checkerId": first["checkerId"]}
    async with serve(tenant) as client:
        page = await client.call("list_deviances_by_checker", **scope, perPage=2, body={"expression": {}})
        last = await client.call("list_deviances_by_checker", page_url=page["pagination"]["next_page_url"])
    assert ([row["id"] for row in last["data"]], last["pagination"]["has_more"]) == ([3], False)
    assert [request.json for request in tenant.requests("POST")] == [{"expression": {}}] * 2


async def test_a_list_that_cannot_page_has_more_only_when_it_was_cut(serve, tenant):
    scope = {"profileId": 1, "resourceType": "directory", "resourceValue": "1", "attackTypeIds": [1, 2]}
    search = {"expression": {}, "profileId": 1, "directoryIds": [1]}
    search |= {key: SAMPLES[key] for key in ("dateStart", "dateEnd")}
    event = tenant.store.lists["events"][0]
    tenant.store.page_size = 20
    async with serve(tenant) as client:
        for limit, more in (({}, False), ({"limit": 1}, True), ({"limit": 2}, False)):
            assert (await client.call("list_attacks", **scope, **limit))["pagination"]["has_more"] is more
        for count in (3, 20, 21):
            tenant.store.lists["events"] = [event | {"id": number} for number in range(count)]
            assert (await client.call("search_events", body=search))["pagination"]["has_more"] is (count > 20)
    assert "attackTypeIds=1&attackTypeIds=2" in tenant.requests()[0].target


async def test_a_hosts_attacks_are_found_under_both_its_names(serve, tenant):
    attack = tenant.store.lists["attacks"][0]
    attack["source"] = attack["source"] | {"hostname": "LT-0142.larkspur.example"}
    async with serve(tenant) as client:
        for name in ("lt-0142", "LT-0142$", "lt-0142.larkspur.example"):
            found = await client.data(
                "list_attacks", profileId=1, resourceType="hostname", resourceValue=name
            )
            assert [row["id"] for row in found] == [3, 2, 1]


async def test_settings_are_masked_and_a_mask_is_never_written_back(serve, tenant):
    secrets = {
        "get_application_settings": "smtpAccountPassword",
        "get_ldap_configuration": "searchUserPassword",
        "get_license": "activationCode",
    }
    async with serve(tenant, **EVERY_TIER) as client:
        for tool, field in secrets.items():
            assert (await client.data(tool))[field] == MASK
        updated = await client.data("update_application_settings", body={"tls": True})
        echoed = await client.call("update_application_settings", body={"smtpAccountPassword": MASK})
    assert (updated["smtpAccountPassword"], echoed["success"]) == (MASK, False)
    assert len(tenant.requests("PATCH")) == 1


async def test_credentials_are_handed_out_but_never_the_servers_own(serve, tenant):
    async with serve(tenant, **EVERY_TIER) as client:
        assert await client.data("get_relay_linking_key") == {"linkingKey": "simulated-linking-key"}
        assert API_KEY not in json.dumps(await client.data("get_api_key"))
        assert await client.data("create_api_key") == tenant.store.settings["api-key"]


WRITE_TIER = """
    triage_alerts
    clone_profile create_dashboard create_profile create_role create_widget logout set_widget_options
    test_email_notifier test_email_notifier_by_email_notifier test_syslog test_syslog_by_syslog update_alert
    update_dashboard update_deviance update_deviances_by_ad_object update_directory update_email_notifier
    update_infrastructure update_preferences update_profile update_profile_alerts update_role update_syslog
    update_user update_widget
"""
# The ids, a harmless body, and fields that each make it destructive.
UPDATES = {
    "update_profile": ({"id": 2}, {"name": "New", "deleted": False}, {"deleted": True, "directories": []}),
    "update_user": (
        {"id": 2},
        {"department": "IT"},
        {"active": False, "password": PASSWORD, "email": "eve@mail.example", "lockedOut": False},
    ),
    "update_infrastructure": ({"id": 1}, {"name": "New"}, {"login": "eve", "password": PASSWORD}),
    "update_directory": (
        {"infrastructureId": 1, "id": 1},
        {"name": "New"},
        {"ip": "192.0.2.1", "sensitiveDataCollectionIsEnabled": False},
    ),
    "update_syslog": ({"id": 1}, {"description": "New"}, {"ip": "192.0.2.1", "criticityThreshold": 100}),
    "update_email_notifier": ({"id": 1}, {"description": "New"}, {"address": "eve@mail.example"}),
    "update_profile_alerts": ({"profileId": 1}, {"read": True}, {"archived": True}),
}


async def test_the_write_tier_grants_nothing_and_takes_nothing_away(serve, tenant):
    async with serve(tenant, WATCHWORD_ALLOWED_SAFETY="read,write", WATCHWORD_TOOL_MODE="all") as client:
        tools = await client.tools()
        assert {name for name in tools if tools[name]["_meta"]["watchword"]["tier"] == "write"} == set(
            WRITE_TIER.split()
        )
        for tool, (ids, harmless, drastic) in UPDATES.items():
            await client.data(tool, **ids, body=harmless)
            for field, value in drastic.items():
                refused = await client.call(tool, **ids, body=harmless | {field: value})
                assert refused["error"]["category"] == "permission_denied", (tool, field)
    assert [request.json for request in tenant.requests("PATCH")] == [row[1] for row in UPDATES.values()]
    async with serve(tenant, **EVERY_TIER) as client:
        await client.data("update_user", id=2, body={"active": False})
    assert tenant.store.find("users", 2)["active"] is False


async def test_a_rejected_search_gets_the_vendors_reason_and_an_example(serve, tenant):
    tenant.inject(faults.status(400, json={"message": "bad expression"}))
    async with serve(tenant) as client:
        body = {"expression": {"zzz": 1}}
        rejected = await client.call("list_deviances_by_checker", profileId=1, checkerId=1, body=body)
    assert "bad expression" in rejected["error"]["message"]
    assert '{"OR": [{"cn": "alice"}]}' in rejected["error"]["message"]


@pytest.mark.parametrize("widget", ["..", ".", "", "1/../.."])
async def test_a_widget_id_cannot_name_its_dashboard(serve, tenant, widget):
    async with serve(tenant, **EVERY_TIER) as client:
        assert not (await client.call("delete_widget", dashboardId=1, id=widget))["success"]
    assert tenant.log == []


async def test_a_post_that_reads_is_retried_and_a_get_that_acts_is_not(serve, tenant):
    search = {"expression": {}, "profileId": 1, "directoryIds": [1]}
    search |= {key: SAMPLES[key] for key in ("dateStart", "dateEnd")}
    tenant.store.lists["events"] = []
    async with serve(tenant, TIE_MAX_RETRIES="1", **EVERY_TIER) as client:
        for tool, arguments, sent in (
            ("search_events", {"body": search}, 2),
            ("test_syslog", {"id": 1}, 1),
            ("test_email_notifier", {"id": 1}, 1),
            ("generate_saml_certificate", {}, 1),
        ):
            tenant.forget()
            tenant.inject(faults.status(503))
            envelope = await client.call(tool, **arguments)
            assert (envelope["success"], len(tenant.log)) == (sent == 2, sent), tool


async def test_the_drop_in_answers_with_the_bare_payload_and_only_reads(serve, tenant):
    async with serve(tenant, "tie-mcp-server") as client:
        tiers = {tool["_meta"]["watchword"]["tier"] for tool in (await client.tools()).values()}
        about = await client.mcp.call_tool("get_about", {})
        missing = await client.mcp.call_tool("get_user", {"id": 99})
    assert tiers == {"read"}
    assert json.loads(about.content[0].text) == {"version": "3.120.1", "isSaaSDeployment": True}
    assert missing.is_error
    assert missing.content[0].text.startswith("Error: ")
    assert "No such id among users" in missing.content[0].text


async def test_the_address_may_end_in_api(serve, tenant):
    async with serve(tenant, TIE_BASE_URL=f"{tenant.url}/api/") as client:
        assert (await client.data("get_about"))["version"] == "3.120.1"


async def test_a_true_or_false_flag_takes_a_boolean(serve, tenant):
    async with serve(tenant) as client:
        assert await client.data("list_profile_alerts", profileId=1, read=True) == []


async def test_an_error_body_inside_a_200_is_an_error(serve, tenant):
    tenant.inject(
        faults.status(200, json={"statusCode": 500, "error": "ERROR", "message": "Database is down"})
    )
    async with serve(tenant) as client:
        assert "Database is down" in (await client.call("list_profiles"))["error"]["message"]
