"""All 169 tools keep their names and arguments, and send what the vendor's own document accepts."""

import pytest

from support.compiler import listed_types
from watchword.compiler.openapi.overlay import apply_overlay
from watchword.folders import VENDORS
from watchword.sandbox import SpecCheck, read_document
from watchword.testing import connect

ADDED_BY_WATCHWORD = {"page_url", "select", "dry_run", "justification"}
MENDED = {
    "forticnapp_container_registries_by_type_subtype_get": {"subtype": "string"},
    "forticnapp_alert_profiles_alert_templates_create": {"name": "string"},
}
ON = {"name": "n", "enabled": 1}
ROLE = {"externalId": "external", "roleArn": "arn:aws:iam::111122223333:role/audit"}
RULE = {"operator": "include", "values": ["x"]}
CONDITION = {"filters": {"a": {"field": "Region", "operation": "EQUALS", "values": ["x"]}}}
# Where what is required depends on a type, which our schemas leave open.
BODIES = {
    "alert_channels": ON | {"type": "PagerDutyApi", "data": {"apiIntgKey": "k"}},
    "cloud_accounts": ON | {"type": "AwsCfg", "data": {"crossAccountCredentials": ROLE}},
    "container_registries": ON | {"type": "ContVulnCfg", "data": {"registryType": "INLINE_SCANNER"}},
    "resource_groups": {
        "name": "n",
        "resourceType": "AWS",
        "query": CONDITION | {"expression": {"operator": "AND", "children": [{"filterName": "a"}]}},
    },
    "team_users": {"type": "ServiceUser", "name": "n"},
    "vulnerability_exceptions": {
        "exceptionName": "n",
        "exceptionType": "Host",
        "exceptionReason": "Other",
        "vulnerabilityCriteria": {"cve": ["CVE-2024-6387"]},
        "props": {"description": "d"},
    },
    "vulnerability_policies": {
        "policyType": "DockerFile",
        "policyName": "n",
        "severity": "Low",
        "state": 1,
        "filter": {"rule": RULE},
        "props": {},
    },
}
TEXTS = {
    "startTime": "2025-03-01",
    "endTime": "2025-03-02",
    "tokenEnabled": "1",
    "intgGuid": "LARKSPUR_00000001",
}


def example(schema, root, name=""):
    while "$ref" in schema:
        schema = root["$defs"][schema["$ref"].rpartition("/")[2]]
    if "enum" in schema:
        return schema["enum"][-1]
    if schema.get("type") == "object":
        return {key: example(schema["properties"][key], root, key) for key in schema.get("required", ())}
    if schema.get("type") == "array":
        return [example(schema["items"], root)]
    return {"string": TEXTS.get(name, "AwsCfg"), "boolean": True}.get(schema.get("type"), 1)


def arguments_for(name, tool):
    arguments = example(tool["inputSchema"], tool["inputSchema"])
    resource, _, action = name.removeprefix("forticnapp_").rpartition("_")
    if resource in BODIES and action in ("create", "replace", "update"):
        arguments["body"] = BODIES[resource]
    if name == "forticnapp_inventory_search":
        arguments["csp"] = "AWS"
    return arguments


@pytest.fixture(scope="module")
def vendors_spec(shared):
    return shared / "specs/forticnapp.openapi.yaml"


async def test_names_and_arguments_are_the_old_servers_and_no_tier_is_lower(all_tiers, old_tools):
    async with connect(all_tiers) as client:
        tools = await client.tools()
    ours = {name for name in tools if name.startswith("forticnapp_")}
    added = {f"forticnapp_alerts_{name}" for name in ("find", "close_many", "comment_many")}
    assert ours - {old["name"] for old in old_tools} == added
    for old in old_tools:
        tool = tools[old["name"]]
        meta = dict(tool["_meta"]["watchword"])
        assert meta.pop("tier") in (old["safety"], old["safety"].replace("write", "destructive"))
        assert meta == {"vendor": "forticnapp", "method": old["method"], "path": old["path"]}
        offered, wanted = tool["inputSchema"]["properties"], old["arguments"] | MENDED.get(old["name"], {})
        assert wanted.keys() <= offered.keys() <= wanted.keys() | ADDED_BY_WATCHWORD, old["name"]
        for name, kind in wanted.items():
            assert kind in listed_types(offered[name]), (old["name"], name)


async def test_every_tool_sends_what_the_vendors_document_accepts(tenant, all_tiers, vendors_spec):
    document = apply_overlay(VENDORS / "forticnapp/overlay.yaml", read_document(vendors_spec))
    for parameter in document["components"]["parameters"].values():
        parameter["required"] = parameter["in"] != "header" and parameter.get("required", False)
    async with connect(all_tiers) as client:
        tools = {
            n: tool for n, tool in (await client.tools()).items() if "path" in tool["_meta"]["watchword"]
        }
        for name, tool in tools.items():
            envelope = await client.call(name, **arguments_for(name, tool))
            assert envelope["status_code"] not in (None, 405, 500), envelope
            assert tenant.log[-1].method == tool["_meta"]["watchword"]["method"]
    check = SpecCheck(document)
    held = filter(None, map(tenant.as_specified, tenant.requests()))
    problems = {f"{request.method} {request.path}": check.problems(request) for request in held}
    assert {route: found for route, found in problems.items() if found} == {}


async def test_the_vendors_own_spec_lists_the_same_tools_and_serves_calls(all_tiers, vendors_spec):
    def outline(tools):
        return {name: (tool["_meta"], set(tool["inputSchema"]["properties"])) for name, tool in tools.items()}

    async with connect(all_tiers) as client:
        ours = await client.tools()
    async with connect(all_tiers | {"FORTICNAPP_OPENAPI_SPEC": str(vendors_spec)}) as client:
        assert outline(await client.tools()) == outline(ours)
        buckets = [{"field": "service", "expression": "eq", "value": "s3"}]
        inventory = await client.data("forticnapp_inventory_search", csp="AWS", filters=buckets)
        assert [row["resourceId"] for row in inventory["data"]] == ["larkspur-manifests", "larkspur-backups"]
        report = await client.data(
            "forticnapp_reports_list", reportType="HIPAA", severity="high,low", format="json"
        )
        assert len(report["data"][0]["recommendations"]) == 3
        group = await client.data("forticnapp_resource_groups_create", body=BODIES["resource_groups"])
        assert group["data"]["query"]["filters"] == CONDITION["filters"]
        assert len((await client.data("forticnapp_alerts_find", ip="203.0.113.66"))["data"]) == 2


async def test_each_default_search_finds_rows_in_the_simulated_tenant(env):
    needs = {
        "forticnapp_inventory_search": {"csp": "AWS"},
        "forticnapp_configs_compliance_evaluations_search": {"dataset": "AwsCompliance"},
    }
    async with connect(env) as client:
        for name, tool in (await client.tools()).items():
            if name.endswith("_search"):
                body = {"body": {}} if "body" in tool["inputSchema"]["properties"] else {}
                assert (await client.data(name, **needs.get(name, body)))["data"], name
