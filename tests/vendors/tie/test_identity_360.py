import asyncio
import json

import pytest
from watchword_vendors.tie.sandbox import Tenant

from support.domains import Domain, dn
from watchword.sandbox import faults

CORP, OTHER = Domain(), Domain("other.example", 2)
OUTER = CORP.group("outer")
INNER = CORP.group("inner", groups=[OUTER])
MAIL = CORP.group("mail", grouptype="UNIVERSAL_GROUP")
UNIT = CORP.ou("unit")
ANN = CORP.user("ann", groups=[INNER, MAIL], under=UNIT, mail="ann@mail.example")
BOB, VICTIM = CORP.user("bob"), CORP.user("victim")
ROOT_DSE = OTHER.add(["top"], "")
CRITICITIES = {1: 80, 2: 79, 3: 60, 4: 34, 5: 33, 6: None, 7: 99}  # by checker; 7 is disabled
COSTS = {1: 67, 2: 66, 3: 33, 4: 34, 5: 1, 6: None, 7: 1}


def deviance(number, item, checker=5, attributes=(), **more):
    return {
        "id": number,
        "directoryId": 1,
        "profileId": 1,
        "checkerId": checker,
        "reasonId": 1,
        "adObjectId": CORP.id_of(item) if item in CORP.objects else OTHER.id_of(item),
        "createdEventId": 1,
        "eventDate": "2025-01-01T00:00:00.000Z",
        "resolvedEventId": None,
        "ignoreUntil": None,
        "attributes": [{"name": name, "value": value} for name, value in dict(attributes).items()],
        "description": {"template": "<%= Cn %> is <%=State%>"},
    } | more


def aces(*trustees):
    entries = [{"Item2": sid, "Item3": name, "Item4": [{"Item1": f"right {name}"}]} for sid, name in trustees]
    return {"DangerousAceList": json.dumps(entries), "ObjectName": "The victim"}


def option(checker, codename, value, profile=1, directory=None):
    keys = {"checkerId": checker, "profileId": profile, "directoryId": directory, "staged": False}
    return keys | {"id": 1, "codename": codename, "value": json.dumps(value)}


DEVIANCES = [
    *(deviance(checker, ANN, checker, {"Cn": '"ann"', "State": "bare"}) for checker in CRITICITIES),
    deviance(10, ANN, resolvedEventId=5),
    deviance(11, ANN, ignoreUntil="2999-01-01T00:00:00Z"),
    deviance(12, ANN, ignoreUntil="2001-01-01T00:00:00Z"),
    deviance(13, ANN, 7, resolvedAt="2001-01-01T00:00:00Z"),
    deviance(14, ANN, 1, profileId=2),
    deviance(
        20,
        VICTIM,
        attributes=aces((BOB["objectsid"], "b"), (ANN["objectsid"], "a"), (OUTER["objectsid"], "o")),
    ),
    deviance(
        21,
        VICTIM,
        attributes={name: json.dumps(text) for name, text in aces((OUTER["objectsid"], "o")).items()},
    ),
    deviance(22, VICTIM, attributes={"MemberDn": dn(ANN).upper()}),
    deviance(23, VICTIM, attributes=aces(("", "corp.example\\ann"))),
    deviance(24, VICTIM, attributes=aces(("S-1-5-11", "Authenticated Users"))),
    deviance(25, VICTIM, attributes=aces((BOB["objectsid"], "corp.example\\ann"), (MAIL["objectsid"], "m"))),
    deviance(
        26, OTHER.admins, attributes=aces(("S-1-5-11", "Authenticated Users"), ("", "other.example\\ann"))
    ),
    deviance(27, VICTIM, attributes={"DangerousAceList": "[not json"}),
    deviance(30, UNIT),
    deviance(31, CORP.head),
    *(deviance(number, BOB) for number in range(100, 700)),
]


def plant(tenant):
    lists = tenant.store.lists
    lists["deviances"] = list(DEVIANCES)
    lists["profiles"][0]["name"] = "Tier 0/EU"
    lists["checkers"] = [
        {"id": n, "codename": f"C-{n}", "categoryId": 1, "remediationCost": COSTS[n]} for n in COSTS
    ]
    lists["checker-options"] = [
        *(
            option(checker, "O-CRITICITY", value)
            for checker, value in CRITICITIES.items()
            if value and checker != 1
        ),
        option(1, "O-CRITICITY", 80, directory=1),
        option(1, "O-CRITICITY", 5),
        option(1, "O-CRITICITY", 10, profile=2),
        option(7, "O-ENABLED", False),
        option(2, "O-ENABLED", False, directory=9),
    ]
    return tenant


@pytest.fixture(scope="module")
async def client(serve):
    with plant(Tenant(CORP.rows() + OTHER.rows())) as tenant:
        async with serve(tenant, "tie-mcp-server") as connected:
            yield connected


@pytest.fixture
def tenant():
    with plant(Tenant(CORP.rows() + OTHER.rows())) as running:
        yield running


async def layer(client, name, **arguments):
    view = await client.data("get_identity_360", samAccountName="ann", **arguments)
    return {entry["devianceId"]: entry for entry in view["deviances"] if entry["layer"] == name}


async def test_bands_and_order(client):
    entries = await layer(client, "target")
    assert [
        (number, entry["severity"]["band"], entry["remediation"]["band"]) for number, entry in entries.items()
    ] == [
        (1, "Critical", "High"),
        (2, "High", "Medium"),
        (3, "High", "Low"),
        (4, "Medium", "Medium"),
        (5, "Low", "Low"),
        (12, "Low", "Low"),
        (6, "Unknown", "Unknown"),
    ]
    assert entries[1]["description"] == "ann is bare"
    page = "/profile/tier%200%2Feu/indicators-of-exposure/ad/details/1-C-1/deviant-objects"
    assert (entries[1]["deeplink"].endswith(page), entries[1]["deeplinkFilterHint"]) == (
        True,
        f'id:"{CORP.id_of(ANN)}"',
    )


async def test_trustees_by_sid_dn_name_and_group(client):
    entries = await layer(client, "trustee")
    assert list(entries) == [20, 21, 22, 23, 24]
    assert entries[20]["counterpart"] == {
        "role": "target",
        "name": "The victim",
        "objectId": CORP.id_of(VICTIM),
        "dn": dn(VICTIM),
        "resolvedFrom": "DangerousAceList[1]",
        "grantedRights": ["right a", "right o"],
    }
    assert "throughGroups" not in entries[20]
    assert [group["name"] for group in entries[21]["throughGroups"]] == ["inner", "outer"]


async def test_everyone_is_a_trustee_though_no_descriptor_names_it(serve, tenant):
    tenant.store.lists["deviances"] = [
        deviance(1, VICTIM, attributes=aces(("S-1-1-0", "Everyone"))),
        deviance(2, VICTIM, attributes=aces(("S-1-5-32-545", "Users"))),
        deviance(3, VICTIM, attributes=aces(("S-1-5-32-546", "Guests"))),
    ]
    async with serve(tenant) as client:
        assert list(await layer(client, "trustee")) == [1, 2]


async def test_containers_up_to_the_domain_head(client):
    entries = await layer(client, "inherited")
    assert [
        (entry["counterpart"]["name"], entry["counterpart"]["resolvedFrom"]) for entry in entries.values()
    ] == [
        ("OU:unit", "container-inheritance (depth 1)"),
        ("corp.example", "container-inheritance (depth 2)"),
    ]


@pytest.mark.parametrize(
    ("filters", "total", "suppressed"),
    [
        ({}, 14, 1),
        ({"includeResolved": True}, 15, 2),
        ({"includeIgnored": True}, 15, 1),
        ({"includeDisabledCheckers": "flag"}, 15, 0),
        ({"minSeverityBand": "High"}, 3, 1),
        ({"includeTarget": False, "includeInherited": False}, 5, 0),
        ({"profileId": 2}, 1, 0),
    ],
)
async def test_the_summary_agrees_with_the_detail(client, filters, total, suppressed):
    detail = await client.data("get_identity_360", objectId=CORP.id_of(ANN), **filters)
    summary = detail["summary"]
    assert (len(detail["deviances"]), summary["suppressed"]["count"]) == (total, suppressed)
    assert (
        summary["total"]
        == sum(summary["bySeverityBand"].values())
        == sum(summary["byLayer"].values())
        == total
    )
    names = [
        CORP.id_of(ANN),
        str(CORP.id_of(ANN)),
        ANN["objectsid"],
        dn(ANN),
        "CORP\\ann",
        "ann@mail.example",
    ]
    batch = await client.data("get_identity_360_summary", identities=names, **filters)
    head = {"resolved": True, "name": "ann", "objectId": CORP.id_of(ANN), "sid": ANN["objectsid"]}
    assert batch["identities"] == [head | summary] * len(names)


async def test_an_empty_dn_has_no_containers(client):
    assert (await client.data("get_identity_360", objectId=OTHER.id_of(ROOT_DSE)))["deviances"] == []


async def test_unresolved_names_do_not_fail_a_batch(client):
    batch = await client.data("get_identity_360_summary", identities=["nobody", "Domain Admins", 7, "bob"])
    nobody, shared, _, bob = batch["identities"]
    assert (batch["unresolved"], nobody["input"], len(shared["candidates"])) == (3, "nobody", 2)
    assert bob["byLayer"]["target"] == 600  # more than a page


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({}, "exactly one"),
        ({"sid": "S-1-1-0", "objectId": 1}, "exactly one"),
        ({"objectId": 1, "profileId": 9}, "no profile 9"),
    ],
)
async def test_bad_arguments(client, arguments, message):
    assert message in (await client.call("get_identity_360", **arguments))["error"]["message"]


async def test_each_profile_has_its_own_index_and_refresh_reloads_only_that(serve, tenant):
    async with serve(tenant) as client:
        first, again, second = await asyncio.gather(
            *(layer(client, "target", profileId=n) for n in (1, 1, 2))
        )
        assert (first, len(first), second[14]["severity"]["criticity"]) == (again, 7, 10)
        assert len(tenant.requests("GET", "/api/checkers")) == 2
        tenant.store.lists["deviances"].append(deviance(900, ANN))
        tenant.forget()
        assert 900 not in await layer(client, "target")
        assert 900 in await layer(client, "target", refresh=True)
    assert not tenant.requests("GET", "/api/ad-objects")


async def test_a_failed_read_is_an_error_and_is_not_kept(serve, tenant):
    tenant.inject(faults.status(500), method="GET", path="*/deviances", times=1)
    async with serve(tenant) as client:
        assert (await client.call("get_identity_360", samAccountName="ann"))["status_code"] == 500
        assert len(await layer(client, "target")) == 7


async def test_a_severity_that_cannot_be_read_is_said_and_not_filtered_out(serve, tenant):
    tenant.inject(faults.status(403), method="GET", path="*/checkers/1/checker-options", times=1)
    async with serve(tenant) as client:
        envelope = await client.call("get_identity_360", samAccountName="ann", minSeverityBand="Critical")
    assert "checker 1" in envelope["notes"][0]
    assert [entry["devianceId"] for entry in envelope["data"]["deviances"]] == [1]


async def test_pages_that_stop_short_are_an_error(serve, tenant):
    tenant.inject(faults.status(200, json=DEVIANCES[:3]), method="GET", path="*/deviances", times=2)
    async with serve(tenant) as client:
        assert (await client.call("get_identity_360", samAccountName="ann"))["success"] is False


async def test_our_own_changes_show_at_once(serve, tenant):
    tenant.store.lists["deviances"] = [dict(each) for each in DEVIANCES[:3]]
    ignore = {"body": {"ignoreUntil": "2999-01-01T00:00:00Z"}}
    async with serve(tenant, TIE_ALLOWED_SAFETY="read,write") as client:
        assert len(await layer(client, "target")) == 3
        await client.data("update_deviance", infrastructureId=1, directoryId=1, id=1, **ignore)
        assert len(await layer(client, "target")) == 2
        ids = {"profileId": 1, "checkerId": 2, "adObjectId": CORP.id_of(ANN)}
        await client.data("update_deviances_by_ad_object", **ids, **ignore)
        assert len(await layer(client, "target")) == 1
    assert len(tenant.requests("GET", "/api/ad-objects")) == 1
