"""The simulated tenant is as unforgiving as the product, or the tests against it would prove little."""

import httpx
from watchword_vendors.sentinelone.sandbox.access import TOKEN
from watchword_vendors.sentinelone.sandbox.clock import DAY, ago

from support.s1 import ALERTS_PATH, V
from watchword.sandbox import RateLimiter

QUERIES = "/sdl/v2/api/queries"
LAUNCH = {
    "queryType": "PQ",
    "tenant": True,
    "startTime": "24h",
    "pq": {"query": "a=1", "resultType": "TABLE"},
}
ONE = {"filter": {"ids": ["1"]}}
REFUSED = [
    ("Bearer", "GET", f"{V}/agents", None, 401),
    ("ApiToken", "GET", f"{V}/agents?limit=1001", None, 400),
    ("ApiToken", "GET", f"{V}/agents?skip=1001", None, 400),
    ("ApiToken", "GET", f"{V}/cloud-detection/rules?nameSubstring=a&queryType=events", None, 500),
    ("ApiToken", "POST", f"{V}/agents/actions/disconnect", {"filter": {"infected": True}}, 400),
    ("ApiToken", "POST", f"{V}/agents/actions/connect", {**ONE, "extra": 1}, 400),
    ("ApiToken", "POST", f"{V}/threats/fetch-file", {"filter": {}, "data": {"password": "x"}}, 400),
    ("ApiToken", "GET", f"{V}/hyper-automate/api/v1/workflows?name__contains=a%20b", None, 502),
    ("ApiToken", "DELETE", f"{V}/hyper-automate/api/v1/workflows/1?siteId=1", None, 403),
    ("ApiToken", "POST", QUERIES, LAUNCH, 500),
    ("Bearer", "POST", QUERIES, {**LAUNCH, "queryType": None}, 400),
    ("Bearer", "POST", QUERIES, {**LAUNCH, "accountIds": ["1"]}, 400),
    ("Bearer", "POST", QUERIES, {**LAUNCH, "pq": {"query": "*"}}, 500),
    ("Bearer", "POST", QUERIES, {**LAUNCH, "siteIds": ["1"]}, 400),
    ("Bearer", "POST", QUERIES, {**LAUNCH, "tenant": False, "accountIds": ["1"]}, 500),
    ("Bearer", "POST", QUERIES, {**LAUNCH, "pq": {"query": "a=1", "resultType": "LOG"}}, 400),
    ("Bearer", "POST", "/v1/indicators", {}, 403),
    ("Bearer", "GET", f"{QUERIES}/gone", None, 404),
    ("Bearer", "POST", "/services/collector/event", {"event": "without a scope"}, 400),
    ("Bearer", "POST", "/v1/alerts", {"not": "compressed"}, 400),
]


def send(http, scheme, method, target, body):
    return http.request(method, target, json=body, headers={"Authorization": f"{scheme} {TOKEN}"})


def test_what_the_product_refuses_is_refused(tenant):
    tenant.lake.limit = RateLimiter(1000, 1)
    with httpx.Client(base_url=tenant.url, trust_env=False) as http:
        answers = [send(http, *request) for *request, _ in REFUSED]
    assert [answer.status_code for answer in answers] == [status for *_, status in REFUSED]
    assert not any("simulated tenant failed" in answer.text for answer in answers)


def test_alert_filters_that_the_product_rejects_are_rejected(tenant):
    new = '{fieldId: "status", stringEqual: {value: "NEW"}}'
    with httpx.Client(base_url=tenant.url, trust_env=False) as http:
        for arguments, said in [
            ('filters: [{fieldId: "*", match: {values: ["a"]}}]', "does not exist"),
            (f"filters: [{new}], orFilter: {{or: [{{and: [{new}]}}]}}", "together"),
        ]:
            body = {"query": f"{{ alerts({arguments}) {{ totalCount }} }}"}
            assert said in send(http, "ApiToken", "POST", ALERTS_PATH, body).json()["errors"][0]["message"]


def test_an_empty_filter_hits_the_whole_fleet(tenant):
    body = {"filter": {"ids": []}, "data": {"shouldReboot": False}}
    with httpx.Client(base_url=tenant.url, trust_env=False) as http:
        answer = send(http, "ApiToken", "POST", f"{V}/agents/actions/disable-agent", body)
    assert answer.json() == {"data": {"affected": 56}}


async def test_changes_to_exclusions_and_the_blocklist_are_logged(client):
    scope = {"tenant": True}
    path = {"type": "path", "osType": "linux", "value": "/opt/backup/"}
    [made] = (await client.data("s1_create_exclusion", body={"data": path, "filter": scope}))["data"]
    await client.data("s1_delete_exclusions", body={"data": {"ids": [made["id"]]}})
    file = {"type": "black_hash", "osType": "linux", "value": "a" * 64}
    misplaced = await client.call("s1_block_hash", body={"data": file, "filter": scope})
    assert "goes in sha256Value" in misplaced["error"]["message"]
    await client.data("s1_block_hash", body={"data": file | {"value": "a" * 40}, "filter": scope})
    logged = await client.data("s1_list_activities", select="data[2:].primaryDescription")
    assert "added the exclusion D:" in logged[0]
    assert logged[1:] == [
        "The user watchword added the exclusion /opt/backup/.",
        "The user watchword deleted the exclusion /opt/backup/.",
        f"The user watchword added the blocklist entry {'a' * 40}.",
    ]


async def test_a_time_filter_compares_times(client):
    recent = await client.data("s1_list_activities", createdAt__gte=ago(2 * DAY)[:10])
    assert [activity["activityType"] for activity in recent["data"]] == [19, 3001]
    assert (await client.call("s1_list_activities", createdAt__gte="yesterday"))["status_code"] == 400
