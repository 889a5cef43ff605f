"""Replays of the simulated tenant, with the network off."""

from watchword import MASK
from watchword.testing import connect


async def test_a_search_pages_and_an_alert_opens(cassette):
    with cassette("forticnapp", "alerts") as env:
        async with connect(env) as client:
            first = await client.call("forticnapp_alerts_search", returns=["alertId"])
            rest = await client.call(
                "forticnapp_alerts_search", page_url=first["pagination"]["next_page_url"]
            )
            critical = [{"field": "severity", "expression": "eq", "value": "Critical"}]
            (alert,) = (await client.data("forticnapp_alerts_search", filters=critical))["data"]
            entities = await client.data("forticnapp_alerts_entities_get", alertId=alert["alertId"])
    assert [first["pagination"]["rows"], rest["pagination"]["rows"], rest["pagination"]["has_more"]] == [
        25,
        16,
        False,
    ]
    assert entities["data"][0]["entities"] == [
        {"contextEntityType": "IpAddress", "entityValue": "203.0.113.66"}
    ]


async def test_secrets_empty_results_and_errors(cassette):
    with cassette("forticnapp", "configuration") as env:
        async with connect(env) as client:
            accounts = await client.data("forticnapp_cloud_accounts_list")
            nothing = await client.data("forticnapp_inventory_search", csp="GCP")
            missing = await client.call("forticnapp_policies_get", policyId="absent")
    assert accounts["data"][1]["data"]["credentials"] == {"clientId": "audit", "clientSecret": MASK}
    assert nothing == {"data": []}
    assert "Nothing has the policyId absent" in missing["error"]["message"]


async def test_a_comment_and_a_closure(cassette):
    with cassette("forticnapp", "triage", WATCHWORD_ALLOWED_SAFETY="read,write,destructive") as env:
        async with connect(env) as client:
            await client.data("forticnapp_alerts_comment", alertId=48159, body={"comment": "A planned test"})
            await client.data("forticnapp_alerts_close", alertId=48159, body={"reason": 4})
            timeline = await client.data("forticnapp_alerts_get", alertId=48159, scope="Timeline")
    assert [entry["entryType"] for entry in timeline["data"][-2:]] == ["Comment", "StatusChange"]
