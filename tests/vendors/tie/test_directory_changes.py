"""What changed on an object, in Tier 0, or anywhere."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from watchword_vendors.tie.changes import events
from watchword_vendors.tie.sandbox import Tenant
from watchword_vendors.tie.sandbox.rows import as_row

from support.domains import Domain, dn

TOOL = "get_directory_changes"


def event(number, object_id, hours=1.0, kind="Attribute changed"):
    date = (datetime.now(UTC) - timedelta(hours=hours)).isoformat(timespec="milliseconds")
    return {"id": number, "adObjectId": object_id, "directoryId": 1, "type": kind, "date": date}


async def every_page(client, **arguments):
    pages = [await client.call(TOOL, **arguments)]
    while link := pages[-1]["pagination"]["next_page_url"]:
        pages.append(await client.call(TOOL, page_url=link))
    return pages


async def test_the_companys_week(serve, tenant):
    async with serve(tenant) as client:
        everywhere = await client.data(TOOL, since="70h")
        tier0 = await client.data(TOOL, since="70h", tier0=True)
        admins = await client.data(TOOL, object="LARKSPUR\\Domain Admins")
    assert [change["summary"] for change in everywhere["changes"]][:4] == [
        "Failed logon: dana.reyes (badpwdcount from 0 to 6).",
        "UAC changed: svc-sql (useraccountcontrol gained DONT_EXPIRE).",
        "ACL change: svc-deploy (ntsecuritydescriptor gained Allow Service Desk ControlAccess on"
        " User-Force-Change-Password).",
        "New member: Domain Admins (member gained adm-servers).",
    ]
    names = {change["object"]["name"] for change in tier0["changes"]}
    assert ({"dana.reyes", "svc-deploy", "Domain Admins"} <= names, "svc-sql" in names) == (True, False)
    [change] = admins["changes"]
    added = ["CN=adm-servers,OU=Service Delivery,DC=larkspur,DC=example"]
    assert (change["attributes"], admins["byType"]) == (
        [{"name": "member", "added": added}],
        {"New member": 1},
    )


async def test_whose_events_count(serve):
    domain, folder = Domain(), "{11111111-2222-3333-4444-555555555555}"
    ann, anna = domain.user("ann", cn="ann", groups=[domain.admins]), domain.user("anna", cn="anna")
    gone, policy = domain.user("gone", isdeleted=True), domain.gpo(folder, cn=folder, gpcfilesyspath="x")
    domain.computer("dc", primarygroupid=516)
    domain.head["gplink"] = f"[LDAP://{dn(policy)};0]"
    file = as_row(7, {"globalpath": f"\\\\corp\\sysvol\\Policies\\{folder}\\GPT.INI"}) | {"type": "SYSVOL"}
    with Tenant([*domain.rows(), file]) as tenant:
        ids = [*map(domain.id_of, (ann, anna, gone)), 7, 8]
        tenant.store.lists["events"] = [event(n, one, hours=n) for n, one in enumerate(ids, 1)]
        async with serve(tenant) as client:
            for name, ids in (("ann", [1]), ("gone", [3]), (dn(policy), [4])):
                assert [one["eventId"] for one in (await client.data(TOOL, object=name))["changes"]] == ids
            tenant.store.lists["ad-objects"].append(as_row(8, {"samaccountname": "newcomer"}))
            found = await client.call(TOOL, tier0=True)
            assert (await client.data(TOOL, object="nobody"))["found"] is False
            twin = {key: ann[key] for key in ("objectguid", "distinguishedname")}
            tenant.store.lists["ad-objects"].append(as_row(9, twin))
            tenant.store.lists["events"].append(event(9, 9, hours=9))
            both = await client.data(TOOL, object="ann", refresh=True)
    assert [one["eventId"] for one in both["changes"]] == [1, 9]
    judged = [(one["eventId"], one["tier0"]) for one in found["data"]["changes"]]
    assert judged == [(1, True), (3, None), (4, True), (5, None)]
    assert found["data"]["changes"][-1]["object"]["name"] == "newcomer"
    assert "2 changes have tier0 null" in found["notes"][0]


async def test_a_period_with_more_events_than_tie_returns_is_read_whole(serve, tenant):
    subject = tenant.store.lists["ad-objects"][0]["id"]
    tenant.store.lists["events"] = [event(n, subject, hours=(n * 37 % 70) + 0.5) for n in range(1, 71)]
    tenant.store.page_size = 12
    async with serve(tenant) as client:
        pages = await every_page(client, limit=40)
    changes = [change for page in pages for change in page["data"]["changes"]]
    assert sorted(change["eventId"] for change in changes) == list(range(1, 71))
    assert [change["time"] for change in changes] == sorted((one["time"] for one in changes), reverse=True)
    assert {page["pagination"]["total_rows"] for page in pages} == {70}


async def test_a_period_too_long_for_one_call_goes_on_in_the_next(serve, tenant, monkeypatch):
    monkeypatch.setattr(events, "MAX_SEARCHES", 5)
    subject = tenant.store.lists["ad-objects"][0]["id"]
    tenant.store.lists["events"] = [event(n, subject, hours=n * 4) for n in range(1, 41)]
    tenant.store.page_size = 12
    async with serve(tenant, "tie-mcp-server") as client:
        pages = await every_page(client, limit=50)
    assert [change["eventId"] for page in pages for change in page["data"]["changes"]] == list(range(1, 41))
    assert (pages[0]["pagination"]["total_rows"], pages[-1]["pagination"]["has_more"]) == (None, False)


async def test_events_that_cannot_all_be_read_never_pass_for_all(serve, tenant):
    first = event(1, tenant.store.lists["ad-objects"][0]["id"])
    tenant.store.lists["events"] = [first | {"id": number} for number in range(15)]
    tenant.store.page_size = 12
    async with serve(tenant) as client:
        found = await client.call(TOOL, since="2h")
    assert (found["pagination"]["has_more"], found["pagination"]["total_rows"]) == (True, None)
    assert "some are missing" in " ".join(found["notes"])


async def test_a_changed_password_is_not_shown(serve, tenant):
    values = {"before": '"old-secret"', "after": '"new-secret"', "current": '"new-secret"'}
    tenant.store.changes[20_004] = [
        {"attributeName": "ms-Mcs-AdmPwd", "valueType": "string", "values": values}
    ]
    async with serve(tenant) as client:
        found = await client.data(TOOL, object="svc-sql", since="30h")
    assert found["changes"][0]["attributes"] == [{"name": "ms-mcs-admpwd", "masked": True}]
    assert "-secret" not in json.dumps(found)


@pytest.mark.parametrize(
    "arguments", [{"since": "Monday"}, {"since": "1d", "until": "2d"}, {"object": "ann", "tier0": True}]
)
async def test_bad_arguments_are_refused_before_any_request(serve, tenant, arguments):
    async with serve(tenant) as client:
        assert (await client.call(TOOL, **arguments))["error"]["category"] == "validation_error"
    assert tenant.log == []
