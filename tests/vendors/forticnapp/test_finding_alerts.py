from datetime import timedelta

import pytest
from watchword_vendors.forticnapp.mentions import address_of, host_named, mentions, user_named
from watchword_vendors.forticnapp.periods import stamp

from watchword.sandbox import faults
from watchword.sandbox.company import INCIDENT
from watchword.testing import connect

FIND = "forticnapp_alerts_find"
INCIDENT_TYPES = ["PotentiallyCompromisedAwsKeys", "LoginFromNewLocation", "NewAwsApi"]


@pytest.fixture
async def client(env, tenant):
    tenant.spec = None  # checking every one of these many requests again would only cost time
    async with connect(env) as client:
        yield client


def types(data):
    return [alert["alertType"] for alert in data["data"]]


async def test_a_user_is_found_however_another_product_spells_her(client, tenant):
    user = INCIDENT.user
    for spelling in (user.logon, user.email.upper(), user.cloud_arn, f" {user.account} "):
        found = await client.data(FIND, user=spelling)
        assert (types(found), found["unchecked"]) == (INCIDENT_TYPES, 0)
    assert [alert["matched"][0]["in"] for alert in found["data"]] == [
        "entityMap.CT_User.KEY.username",
        "alertInfo.description",
        "entityMap.CT_User.KEY.username",
    ]
    opened = [request.path for request in tenant.requests("GET", "/api/v2/Alerts/48*")]
    assert len(opened) == len(set(opened)) == found["alertsInPeriod"] - 1


async def test_hosts_addresses_and_status_select_the_right_alerts(client):
    assert types(await client.data(FIND, ip=INCIDENT.ip)) == INCIDENT_TYPES[2:]
    assert types(await client.data(FIND, ip=INCIDENT.attacker_ip, host="nowhere")) == INCIDENT_TYPES[:2]
    by_name = await client.data(FIND, host="WEB-01.larkspur.example")
    assert types(by_name) == ["NewExternalServerDns"] * 4
    assert types(await client.data(FIND, host="198.51.100.11")) == types(by_name)
    assert len((await client.data(FIND, host="web-01", status="Closed"))["data"]) == 1
    assert types(await client.data(FIND, user="dana")) == []


@pytest.mark.parametrize(
    ("subject", "text", "is_named"),
    [
        (address_of("192.0.2.4"), "from 192.0.2.42", False),
        (address_of("192.0.2.4"), "to 192.0.2.4:443.", True),
        (address_of("2001:DB8:0::1"), "[2001:db8::1]:22", True),
        (address_of("2001:db8::1"), "2001:db8::1:5", False),
        (user_named("dana.reyes"), "by dana.reyes.", True),
        (user_named("dana.reyes"), "jordana.reyes and dana.reyes2", False),
        (user_named("reyes"), "dana.reyes", False),
        (user_named("a+b"), "aab", False),
        (host_named("web-01"), "web-010 and old-web-01", False),
        (host_named("LT-0142$"), "lt-0142.larkspur.example", True),
    ],
)
def test_only_a_whole_name_or_address_matches(subject, text, is_named):
    assert bool(mentions([subject], [("here", text)])) is is_named


async def test_alerts_left_unopened_are_reported_and_reached_by_paging(client):
    page = await client.call(FIND, user=INCIDENT.user.account, maxDetails=2)
    assert page["data"]["unchecked"] == 42
    assert "42 alerts" in page["notes"][0]
    found = types(page["data"])
    while link := page["pagination"]["next_page_url"]:
        page = await client.call(FIND, page_url=link)
        found += types(page["data"])
    assert sorted(found) == sorted(INCIDENT_TYPES)


async def test_a_spent_rate_limit_keeps_what_was_found(client, tenant):
    tenant.access.limiter.limit = 11
    page = await client.call(FIND, user=INCIDENT.user.account)
    assert types(page["data"]) == INCIDENT_TYPES
    assert (page["data"]["unchecked"], page["pagination"]["has_more"]) == (34, True)
    assert "Stopped early" in page["notes"][0]


async def test_an_alert_that_cannot_be_opened_is_never_passed_over_silently(client, tenant):
    tenant.inject(faults.status(404), faults.status(403), path="/api/v2/Alerts/48159")
    result = await client.call(FIND, user="nobody")
    assert result["data"]["withoutDetails"] == [48159] and result["pagination"]["has_more"]
    assert (await client.call(FIND, user="nobody"))["status_code"] == 403


async def test_a_long_period_is_split_into_weeks(client, tenant):
    period = {"startTime": stamp(tenant.now - timedelta(days=40)), "endTime": stamp(tenant.now)}
    assert (await client.data(FIND, host="web-01", **period))["alertsInPeriod"] == 60
    assert len(tenant.requests("GET", "/api/v2/Alerts")) == 6


@pytest.mark.parametrize(
    ("arguments", "advice"),
    [
        ({}, "at least one"),
        ({"user": "LARKSPUR\\"}, "holds no name"),
        ({"ip": "192.0.2.0/24"}, "not an IP address"),
        ({"user": "a", "startTime": "2020-01-01"}, "92 days"),
        ({"user": "a", "startTime": "last week"}, "not a time"),
    ],
)
async def test_bad_arguments_send_nothing(client, tenant, arguments, advice):
    assert advice in (await client.call(FIND, **arguments))["error"]["message"]
    assert tenant.log == []
