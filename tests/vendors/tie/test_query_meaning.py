"""A condition finds what its author meant, or is refused. It never succeeds with a wrong total."""

import asyncio
import json
import threading

import pytest
from watchword_vendors.tie.query import search
from watchword_vendors.tie.sandbox import Tenant
from watchword_vendors.tie.sandbox.domain import days_ago
from watchword_vendors.tie.sandbox.rows import as_row

from support.domains import Domain, allow, dn

CORP = Domain()
DOCK = CORP.group("dock", distinguishedname="CN=Dock\\, North,DC=corp,DC=example", cn="Dock, North")
ANN = CORP.user(
    "ann",
    groups=[CORP.admins, DOCK],
    distinguishedname="CN=Lee\\, Ann,DC=corp,DC=example",
    cn="Lee, Ann",
    enabled=True,
    admincount=1,
    useraccountcontrol="NORMAL DONT_EXPIRE",
    lastlogontimestamp=days_ago(2),
    pwdlastset=days_ago(400),
    whencreated="2024-03-11T09:30:00.0000000Z",
    homedirectory="\\\\files\\ann",
    description="**do not touch**",
)
BOB = CORP.user(
    "adm-bob",
    groups=[DOCK],
    manager=dn(ANN),
    enabled=False,
    admincount=10,
    useraccountcontrol="ACCOUNTDISABLE NORMAL",
    lastlogontimestamp=days_ago(100),
    pwdlastset=days_ago(400),
    description="touch",
)
EVE = CORP.user("eve", lastlogontimestamp="NEVER", pwdlastset=days_ago(3))
ANN["ntsecuritydescriptor"] += allow(EVE)
CORP.computer("PC7", cn="PC7", operatingsystem="Windows Server 2022 Standard", ms_mcs_admpwd="secret")
CORP.group("empty")
for name in ("ann", "gone"):
    CORP.user(name, isdeleted=True, admincount=1, distinguishedname=f"CN={name}\\0ADEL:1,DC=corp,DC=example")
    CORP.objects[-1]["objectguid"] = f"deleted-{name}"
CORP.child(["top", "attributeSchema"], "CN=badge", ldapdisplayname="corpBadge")


@pytest.fixture(scope="module")
async def client(serve):
    with Tenant(CORP.rows()) as tenant:
        async with serve(tenant) as connected:
            yield connected


async def accounts(client, expression):
    answer = await client.data("query_ad_objects", expression=expression, attributes=["samaccountname"])
    return " ".join(json.loads(each["value"]) for item in answer["objects"] for each in item["attributes"])


MEANINGS = {
    "samaccountname=adm*": "adm-bob",
    "samaccountname=*O* AND objectclass=user": "adm-bob",
    "samaccountname=a_n*": "",
    "manager=*": "adm-bob",
    'memberof="Domain Users"': "ann adm-bob eve",
    "samaccountname!=a* AND primarygroupid=513": "eve",
    'description:"*"': "ann",
    "description:*touch*": "ann adm-bob",
    "useraccountcontrol&2": "adm-bob",
    "useraccountcontrol&0x10000": "ann",
    "useraccountcontrol&4194304": "",
    "useraccountcontrol=66048": "ann",
    "useraccountcontrol=DONT_EXPIRE": "ann",
    "useraccountcontrol:DONT_EXPIRE_PASSWORD": "ann",
    "useraccountcontrol:SMARTCARD_REQUIRED": "",
    "grouptype=-2147483646 AND samaccountname=dock": "dock",
    "enabled=yes": "ann",
    "enabled=0": "adm-bob",
    'admincount>"2"': "adm-bob",
    'memberof="Domain Admins"': "ann",
    'memberof="CN=Domain Admins"': "ann",
    'memberof="Domain Adm*"': "ann",
    'memberof!="Domain Admins"': "adm-bob",
    'memberof="Dock, North"': "ann adm-bob",
    "memberof=empty": "",
    'memberof="CN=nothing,DC=corp,DC=example"': "",
    "manager=ann": "adm-bob",
    f'manager="{dn(ANN)}"': "adm-bob",
    r'manager="CN=Lee\\, Ann,DC=corp,DC=example"': "adm-bob",
    r'manager="CN=Lee\2C Ann, DC=corp, DC=example"': "adm-bob",
    r'memberof:"CN=Dock\, North,"': "ann adm-bob",
    r'cn="Lee\, Ann"': "ann",
    r'homedirectory="\\files\ann"': "ann",
    "samaccountname=PC7": "PC7$",
    "dnshostname=PC7": "PC7$",
    "cn=pc7.corp.example": "PC7$",
    "cn=pc7.other.example": "",
    "samaccountname=CORP\\ann": "ann",
    'samaccountname="CORP\\ann"': "ann",
    "samaccountname=PC7\\ann": "",
    "samaccountname=bob": "",
    "lastlogontimestamp<90d": "adm-bob",
    "lastlogontimestamp>now-1w": "ann",
    "whencreated=2024-03-11": "ann",
    "whencreated=2024-04": "",
    "admincount=1": "ann",
    "admincount=1 AND isdeleted=true": "ann gone",
    "NOT admincount=10 AND admincount>0": "ann",
    'msDS-AllowedToDelegateTo:"" OR isweak=true OR corpbadge=1 OR extensionAttribute7=x': "",
    "objectclass=trustedDomain": "",
    'ms-mcs-admpwd:""': "PC7$",
    "tier0=true AND pwdlastset<1y": "ann",
    "tier0=true AND objectclass=user": "ann eve",
    "tier0=false AND objectclass=user": "adm-bob PC7$",
}
MISTAKES = {
    "isbreachd=true": "'isbreached'?",
    "NOT passwordlastset<90d": "no attribute",
    "enabled=maybe": "true or false",
    "admincount=true": "holds numbers",
    "useraccountcontrol:NEVER_EXPIRES": "DONT_EXPIRE",
    "description&2": "holds text",
    "lastlogontimestamp<06/10/2026": "holds dates",
    "lastlogontimestamp<6M": "holds dates",
    "lastlogontimestamp=90d": "holds dates",
    "lastlogontimestamp<999999y": "holds dates",
    'memberof="Domain Admin"': "no object is known as",
    'operatingsystem="Windows Server"': 'operatingsystem:"Windows Server"',
    "objectclass=users": "'user'",
    "type=user": "objectclass=user",
    "ms-mcs-admpwd=s*": "masked",
    "cn == zzz (": "A valid expression",
}


@pytest.mark.parametrize("expression", MEANINGS)
async def test_what_was_meant(client, expression):
    assert await accounts(client, expression) == MEANINGS[expression]


@pytest.mark.parametrize("expression", MISTAKES)
async def test_what_cannot_be_meant(client, expression):
    error = (await client.call("query_ad_objects", expression=expression))["error"]
    assert error["category"] == "validation_error"
    assert MISTAKES[expression] in error["message"]


async def test_the_result_says_how_it_read_the_query(client):
    expression = "useraccountcontrol&2 OR admincount=1"
    answer = await client.data("query_ad_objects", expression=expression, attributes=["Tier0"])
    assert answer["readAs"] == {"useraccountcontrol&2": "any of the flags ACCOUNTDISABLE"}
    assert answer["deletedLeftOut"] == 2
    assert [item["derived"]["tier0"] for item in answer["objects"]] == [True, False]
    misspelt = await client.call("query_ad_objects", expression="admincount=1", attributes=["mial"])
    assert "no attribute 'mial'" in misspelt["error"]["message"]


async def test_a_name_means_the_live_object(client):
    for lookup in ({"samAccountName": "ann"}, {"distinguishedName": dn(ANN).replace("\\", "\\\\")}):
        assert (await client.data("get_ad_object", **lookup))["object"]["id"] == CORP.id_of(ANN)
    assert (await client.data("get_blast_radius", principal="ann"))["principal"]["name"] == "ann"
    assert (await client.data("get_ad_object", samAccountName="gone"))["deleted"] is True


async def test_a_flag_name_that_we_do_not_know_hides_nothing(serve):
    domain = Domain()
    domain.computer("DC1", useraccountcontrol="SRV_TRUST", primarygroupid=516)
    domain.computer("RODC", useraccountcontrol="WKS_TRUST", primarygroupid=521)
    with Tenant(domain.rows()) as tenant:
        async with serve(tenant) as client:
            tier0 = await client.data("get_tier0")
            by_bit = await client.call("query_ad_objects", expression="useraccountcontrol&8192")
    assert {"DC1$", "RODC$"} <= {entry["node"]["name"] for entry in tier0["builtin"]}
    assert tier0["coverage"]["unknownFlags"] == {"useraccountcontrol": ["SRV_TRUST", "WKS_TRUST"]}
    assert "SRV_TRUST" in by_bit["error"]["message"]


async def test_a_query_ends_with_its_call_and_leaves_the_loops_threads_alone(client, monkeypatch):
    began, go_on, threads, match = threading.Event(), threading.Event(), [], search._match

    def slow(*arguments):
        threads.append(threading.current_thread().name)
        began.set()
        go_on.wait(20)
        return match(*arguments)

    monkeypatch.setattr(search, "_match", slow)
    call = asyncio.create_task(client.call("query_ad_objects", expression=" OR ".join(["cn=x"] * 1000)))
    assert await asyncio.to_thread(began.wait, 20)
    call.cancel()
    await client.data("get_about")
    go_on.set()
    await client.data("get_ad_object", samAccountName="ann")
    assert [name.partition("_")[0] for name in threads] == ["worker"]


@pytest.mark.parametrize("case", ["ad-deleted-namesake", "ad-escaped-comma"])
async def test_field_case(serve, shared, case):
    lab = json.loads((shared / "data" / "field-cases" / case / "lab.json").read_text(encoding="utf-8"))
    with Tenant([as_row(number, item) for number, item in enumerate(lab["objects"], 1)]) as tenant:
        async with serve(tenant) as client:
            if "live" in lab:
                assert await accounts(client, "admincount=1") == "ann"
                view = await client.data("get_identity_360", samAccountName="ann@depot.example")
                assert view["identity"]["sid"] == lab["live"]
            for field, operator, value, expected in lab.get("queries", ()):
                for written in (value, value.replace("\\", "\\\\")):
                    assert await accounts(client, f'{field}{operator}"{written}"') == " ".join(expected)
