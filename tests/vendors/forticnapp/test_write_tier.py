"""The write tier grants nothing, takes no protection away and loses nothing."""

import pytest

from watchword import MASK
from watchword.testing import connect

WRITE_TOOLS = """
    agent_access_tokens_update ai_assistants_rate_replace ai_assistants_replace ai_assistants_start_create
    alert_channels_test alert_channels_update alert_profiles_alert_templates_create alert_profiles_create
    alert_rules_create alert_rules_update alerts_comment alerts_comment_many
    cloud_accounts_update container_registries_update
    data_export_rules_update exceptions_create exceptions_update inventory_scan policies_create
    policies_update
    queries_create report_configurations_create report_configurations_generate_create
    report_configurations_update report_rules_create report_rules_update resource_groups_create
    resource_groups_update team_users_update vulnerabilities_containers_scan vulnerability_exceptions_create
    vulnerability_exceptions_update vulnerability_policies_create vulnerability_policies_update
    webhooks_server_tokens_create webhooks_signatures_create
"""
ID = "LARKSPUR_00000001"
CVE, HOST = {"cve": ["CVE-2024-6387"]}, {"hostname": ["web-01"]}
GATE = {"policyType": "CVE", "policyName": "n", "severity": "Low", "state": 1, "filter": {}, "props": {}}


def policy_exception(*constraints):
    listed = [{"fieldKey": key, "fieldValues": values} for key, values in constraints]
    return "exceptions_create", {"policyId": "lacework-global-50", "constraints": listed}


def vulnerability_exception(criteria, scope=None):
    body = {"exceptionName": "n", "exceptionType": "Host", "exceptionReason": "Other"}
    body |= {"props": {"description": "d"}, "vulnerabilityCriteria": criteria}
    return "vulnerability_exceptions_create", {"body": body | ({"resourceScope": scope} if scope else {})}


WRITES = [
    ("cloud_accounts_update", {"intgGuid": ID, "body": {"type": "AwsCfg", "name": "n", "enabled": 1}}),
    ("policies_update", {"policyId": "p", "enabled": True, "title": "t"}),
    ("alert_rules_update", {"mcGuid": ID, "filters": {"description": "d"}}),
    ("team_users_update", {"id": ID, "body": {"type": "StandardUser", "name": "n"}}),
    ("agent_access_tokens_update", {"id": ID, "props": {"description": "d"}}),
    ("exceptions_update", {"exceptionId": ID, "policyId": "p", "description": "d"}),
    ("vulnerability_policies_create", {"body": GATE | {"failOnViolation": 0}}),
    policy_exception(("accountIds", ["*"]), ("resourceNames", ["larkspur-www"])),
    vulnerability_exception(CVE, HOST),
]
DESTRUCTIVE = [
    ("cloud_accounts_update", {"intgGuid": ID, "body": {"enabled": 0}}),
    ("cloud_accounts_update", {"intgGuid": ID, "body": {"Enabled": 0}}),
    ("cloud_accounts_update", {"intgGuid": ID, "body": {"data": {"awsAccountId": "1"}}}),
    ("container_registries_update", {"intgGuid": ID, "body": {"enabled": 0}}),
    ("alert_channels_update", {"intgGuid": ID, "body": {"enabled": 0}}),
    ("alert_channels_update", {"intgGuid": ID, "body": {"data": {"slackUrl": "https://other.example"}}}),
    ("policies_update", {"policyId": "p", "enabled": False}),
    ("policies_update", {"policyId": "p", "alertEnabled": False}),
    ("policies_update", {"policyId": "p", "severity": "info"}),
    ("alert_rules_update", {"mcGuid": ID, "filters": {"enabled": 0}}),
    ("report_rules_update", {"mcGuid": ID, "intgGuidList": ["other"]}),
    ("data_export_rules_update", {"mcGuid": ID, "filters": {"enabled": 0}}),
    ("report_configurations_update", {"reportConfigGuid": ID, "alertChannels": ["other"]}),
    ("team_users_update", {"id": ID, "body": {"userEnabled": 0}}),
    ("team_users_update", {"id": ID, "body": {"userEnabled": 1}}),
    ("resource_groups_update", {"resourceGuid": ID, "body": {"enabled": 0}}),
    ("agent_access_tokens_update", {"id": ID, "tokenEnabled": "0"}),
    ("exceptions_update", {"exceptionId": ID, **policy_exception(("accountIds", ["*"]))[1]}),
    (
        "vulnerability_exceptions_update",
        {"exceptionGuid": ID, "body": {"expiryTime": "2999-01-01T00:00:00Z"}},
    ),
    ("vulnerability_policies_update", {"policyGuid": ID, "body": {"state": 0}}),
    ("vulnerability_policies_create", {"body": GATE | {"failOnViolation": 1}}),
    policy_exception(("accountIds", ["111122223333"])),
    policy_exception(("resourceNames", ["larkspur-*"])),
    policy_exception(("resourceNames", ["a", "b"])),
    policy_exception(("resourceNames", ["a,b"])),
    policy_exception(("resourceNames", ["a"]), ("resourceNames", ["b"])),
    vulnerability_exception(CVE),
    vulnerability_exception(CVE, {"clusterName": ["prod"]}),
    vulnerability_exception(CVE, {"externalIp": ["0.0.0.0/0"]}),
    vulnerability_exception(CVE, HOST | {"namespace": ["ubuntu:22.04"]}),
    vulnerability_exception({"severity": ["Critical"]}, HOST),
]


@pytest.fixture
async def writer(env):
    async with connect(env | {"WATCHWORD_ALLOWED_SAFETY": "read,write"}) as client:
        yield client


async def test_only_the_reviewed_tools_are_writes(writer):
    tools = await writer.tools()
    writes = {name for name, tool in tools.items() if tool["_meta"]["watchword"]["tier"] == "write"}
    assert writes == {f"forticnapp_{name}" for name in WRITE_TOOLS.split()}


async def test_a_harmless_change_is_a_write(writer):
    for name, arguments in WRITES:
        assert (await writer.data(f"forticnapp_{name}", **arguments, dry_run=True))["tier"] == "write"


async def test_a_body_that_grants_or_takes_away_is_not_sent_at_the_write_tier(writer, tenant):
    for name, arguments in DESTRUCTIVE:
        error = (await writer.call(f"forticnapp_{name}", **arguments))["error"]
        assert error and "destructive" in error["message"], (name, arguments, error)
    assert tenant.log == []


async def test_a_new_agent_token_is_handed_out_once(all_tiers):
    async with connect(all_tiers) as client:
        made = await client.data("forticnapp_agent_access_tokens_create", tokenAlias="new", tokenEnabled="1")
        listed = await client.data("forticnapp_agent_access_tokens_list")
    assert made["data"]["accessToken"] != MASK
    assert [row["accessToken"] for row in listed["data"]] == [MASK, MASK]
