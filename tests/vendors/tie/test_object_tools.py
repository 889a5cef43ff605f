import gzip
import json

import pytest
from watchword_vendors.tie.sandbox import Tenant
from watchword_vendors.tie.sandbox.domain import LOCAL_ADMIN_PASSWORD
from watchword_vendors.tie.sandbox.rows import USER, ad_object, as_row, sid

from watchword import MASK


def value(item, name):
    return next(json.loads(each["value"]) for each in item["attributes"] if each["name"] == name)


async def test_which_admins_have_a_breached_password(serve, tenant):
    async with serve(tenant) as client:
        answer = await client.data(
            "query_ad_objects", expression="admincount>0 AND isbreached=true", attributes=[" sAMAccountName"]
        )
    [admin] = answer["objects"]
    assert admin["attributes"] == [{"name": "samaccountname", "value": '"svc-backup"', "valueType": "string"}]
    assert admin["derived"]["isbreached"] is True
    assert (answer["total"], answer["returned"], answer["truncated"]) == (1, 1, False)


async def test_a_limited_answer_can_be_followed_to_its_end_with_one_scan(serve, tenant):
    query = {"expression": "objectclass=user", "attributes": ["id"]}
    async with serve(tenant) as client:
        page = await client.call("query_ad_objects", **query, limit=7, refresh=True)
        assert page["data"]["truncated"] is True
        objects = page["data"]["objects"]
        while link := page["pagination"]["next_page_url"]:
            page = await client.call("query_ad_objects", page_url=link)
            objects += page["data"]["objects"]
        assert objects == (await client.data("query_ad_objects", **query, limit=0))["objects"]
    assert len(tenant.requests("GET", "/api/ad-objects")) == 1


async def test_a_bad_expression_is_refused_before_any_scan(serve, tenant):
    async with serve(tenant) as client:
        envelope = await client.call("query_ad_objects", expression="cn=Domain Admins")
    assert "position 10 (cn=Domain <HERE>Admins)" in envelope["error"]["message"]
    assert (envelope["data"]["position"], tenant.log) == (10, [])


async def test_a_password_attribute_can_be_neither_read_nor_guessed(serve, tenant):
    async with serve(tenant) as client:
        laptop = (await client.data("get_ad_object", samAccountName="LT-0142$"))["object"]
        guess = await client.call("query_ad_objects", expression=f"ms-mcs-admpwd:{LOCAL_ADMIN_PASSWORD[:4]}")
        ids = {"infrastructureId": 1, "directoryId": 1, "id": laptop["id"]}
        event = tenant.store.lists["events"][0]["id"]
        replies = [
            await client.data(
                "list_ad_objects", select="_embedded.*[][objectAttributes[?name=='ms-mcs-admpwd']]"
            ),
            await client.data("get_ad_object_by_infrastructure", **ids),
            await client.data("get_ad_object_changes", **ids, eventId=event),
        ]
        search = {"expression": {"OR": [{"ms-Mcs-AdmPwd": "s"}]}}
        refused = await client.call("list_deviances_by_checker", profileId=1, checkerId=1, body=search)
    assert (value(laptop, "ms-mcs-admpwd"), guess["success"]) == (MASK, False)
    for reply in map(json.dumps, replies):
        assert MASK in reply
        assert LOCAL_ADMIN_PASSWORD not in reply
    assert refused["error"]["category"] == "permission_denied"


async def test_an_object_is_found_by_any_of_its_names(serve, tenant):
    names = ("DANA.REYES", " LARKSPUR\\dana.reyes ", "dana.reyes@larkspur.example")
    lookups = [{"samAccountName": name} for name in names]
    lookups += [
        {"sid": sid(1101).lower()},
        {"distinguishedName": "cn=dana reyes,ou=staff,dc=larkspur,dc=example"},
    ]
    async with serve(tenant) as client:
        for lookup in lookups:
            assert value((await client.data("get_ad_object", **lookup))["object"], "objectsid") == sid(1101)
        missing = await client.data("get_ad_object", sid=sid(9))
        for wrong in ({}, {"sid": sid(1101), "samAccountName": "omar.haddad"}):
            assert "exactly one" in (await client.call("get_ad_object", **wrong))["error"]["message"]
    assert (missing["found"], missing["searchedBy"], missing["value"]) == (False, "sid", sid(9))


async def test_a_name_in_two_domains_gives_the_candidates(serve):
    rows = [as_row(n, ad_object(USER, f"CN=sam,DC=d{n}", samaccountname="sam"), n) for n in (1, 2)]
    with Tenant(rows) as tenant:
        async with serve(tenant) as client:
            answer = await client.data("get_ad_object", samAccountName="sam")
    assert answer["found"] is False
    assert [each["distinguishedName"] for each in answer["candidates"]] == ["CN=sam,DC=d1", "CN=sam,DC=d2"]


async def test_discovery(serve, tenant):
    tenant.store.add("infrastructures", {"name": "Empty"})
    async with serve(tenant) as client:
        topology = await client.data("get_topology")
        profile = await client.data("get_preferred_profile")
    domain = {"directoryId": 1, "directoryName": "LARKSPUR", "type": "ADDS", "dns": "larkspur.example"}
    assert [forest["domains"] for forest in topology["forests"]] == [[domain], []]
    assert topology["totals"] == {"forests": 2, "domains": 1}
    assert profile == {"preferredProfileId": 1, "preferredProfileName": "Tenable"}


@pytest.fixture
def lab(shared):
    folder = shared / "data" / "ad-lab"
    with Tenant(json.loads(gzip.decompress((folder / "objects.json.gz").read_bytes()))) as tenant:
        yield tenant, json.loads((folder / "expected.json").read_text(encoding="utf-8"))


async def test_a_samba_domain_gives_sambas_answers(serve, lab):
    tenant, expected = lab
    async with serve(tenant, "tie-mcp-server") as client:
        for case in expected["queries"]:
            answer = await client.data("query_ad_objects", expression=case["expression"], limit=0)
            assert sorted(value(item, "distinguishedname") for item in answer["objects"]) == case["dns"]
        for case in expected["descriptors"]:
            found = await client.data(
                "get_ad_object", distinguishedName=case["dn"], decodeSecurityDescriptor=True
            )
            aces = [ace for ace in found["securityDescriptor"]["aces"] if ace["effect"] != "Audit"]
            assert [ace["trustee"]["sid"] for ace in aces] == [ace["trustee"] for ace in case["dacl"]]
    counts = answer["snapshot"]["count"], answer["snapshot"]["rawCount"]
    assert counts == (expected["counts"]["consolidated"], expected["counts"]["rows"])


async def test_other_empty_answers_say_what_to_try(serve, tenant):
    async with serve(tenant) as client:

        async def notes(tool="query_ad_objects", **arguments):
            return " ".join((await client.call(tool, **arguments)).get("notes", ()))

        lacking = await notes(expression="cn=LT-0142", attributes=["CN", "mail", "directoryId"])
        assert lacking == "None of these objects has mail."
        assert await notes(expression="cn=nobody OR admincount=7") == ""
        assert "query_ad_objects" in await notes("get_ad_object", samAccountName="Domain Admin")
