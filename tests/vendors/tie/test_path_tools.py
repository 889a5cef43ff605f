"""Names, limits and result shapes of the attack-path tools."""

import asyncio
import json
import queue
import re
import subprocess
import sys
from logging.handlers import QueueHandler
from pathlib import Path

import pytest
from watchword_vendors.tie.graph import loading
from watchword_vendors.tie.graph.kinds import KINDS
from watchword_vendors.tie.sandbox import Tenant
from watchword_vendors.tie.sandbox.rows import as_row

from support.domains import RESET, Domain, allow, dn
from watchword.sandbox import company

MARKUP = 'x"] --> y["<img src=a>`#;%%\n'

CORP, LAB = Domain(), Domain("lab.example", 2)
DESK = CORP.group("desk")
ANN = CORP.user("ann", groups=[DESK], userprincipalname="ann@corp.example", mail="Ann.Lee@mail.example")
CORP.user(MARKUP, groups=[DESK], distinguishedname="CN=odd,DC=corp,DC=example")
BOSS = CORP.user("boss", allow(DESK, "CR", RESET) + allow(DESK, "WD"), groups=[CORP.admins])
PC = CORP.computer("PC7", memberof=["CN=gone,DC=corp,DC=example"])
CORP.computer("DC1", useraccountcontrol="SERVER_TRUST_ACCOUNT")
CORP.user("krbtgt", objectsid=f"{CORP.sid}-502")
CORP.group("Backup Operators", objectsid="S-1-5-32-551")
CORP.child(["container"], "CN=AdminSDHolder", under=CORP.child(["container"], "CN=System"))
CORP.child(["top", "crossRef"], "CN=OLDNAME", netbiosname="OLDNAME", dnsroot=["corp.example"])
CORP.ou("Sales\\, EMEA", ou="Sales, EMEA", ntsecuritydescriptor="O:DAD:(A;;")
CROWD = CORP.group("crowd")
for number in range(2100):
    CORP.group(f"g{number}", member=[dn(CROWD)])
LAST = CORP.user("last", allow(CORP.objects[-1]))
CORP.user("twice")
LAB.user("twice")
CORP.user("sql01", distinguishedname="CN=sql service,DC=corp,DC=example")
CORP.computer("SQL01", ms_mcs_admpwdexpirationtime=1)
TWIN = {key: ANN[key] for key in ("objectclass", "objectsid", "samaccountname")} | {"memberof": [dn(CROWD)]}


@pytest.fixture(scope="module")
async def client(serve):
    with Tenant([*CORP.rows(), *LAB.rows(), as_row(99_999, TWIN)]) as tenant:
        async with serve(tenant, "tie-mcp-server") as connected:
            yield connected


async def path(client, source, target, **more):
    return await client.data("get_control_paths", **{"from": source, "to": target}, **more)


@pytest.mark.parametrize(
    ("name", "meant"),
    [
        *((name, ANN) for name in (" ANN ", "oldname\\ann", "corp.example\\ann", "ann@CORP.example")),
        *((name, ANN) for name in ("ann.lee@mail.example", ANN["objectsid"].lower(), ANN["objectguid"])),
        ("cn=ann, dc=corp, dc=example", ANN),
        *((name, PC) for name in ("pc7", "PC7$", "pc7.corp.example", "pc7.corp.example.", "OLDNAME\\PC7")),
        ("boss@corp.example", BOSS),
        ("corp.example", CORP.head),
        ("LAB\\Domain Admins", LAB.admins),
    ],
)
async def test_any_identifier_names_a_node(client, name, meant):
    found = await client.data("get_blast_radius", principal=name, maxNodes=1)
    assert found["principal"]["key"] == meant["objectsid"].lower()


async def test_a_result_s_keys_and_names_can_be_asked_for(client):
    for node in [
        entry["node"] for entry in (await client.data("get_blast_radius", principal="PC7"))["reachable"]
    ]:
        assert (await client.data("get_blast_radius", principal=node["key"]))["principal"] == node
    unit = (await client.data("get_blast_radius", principal="OU:Sales, EMEA"))["principal"]
    assert (await client.data("get_blast_radius", principal=unit["key"]))["principal"][
        "name"
    ] == "OU:Sales, EMEA"


async def test_a_shared_name_returns_the_candidates(client):
    found = await path(client, "ann", "twice")
    assert (found["found"], found["to"]) == (False, "twice")
    assert [candidate["domain"] for candidate in found["candidates"]] == ["corp.example", "lab.example"]
    assert len((await path(client, "ann", "S-1-5-11"))["candidates"]) == 2


@pytest.mark.parametrize("name", ["SQL01", "corp.example\\sql01"])
async def test_a_host_s_name_is_not_taken_for_a_user_s(client, name):
    found = await path(client, name, "boss")
    assert [candidate["name"] for candidate in found["candidates"]] == ["sql01", "SQL01$"]


async def test_laps_is_said_to_be_unseen_without_the_schema(client):
    unseen = (await path(client, "boss", "lab.example"))["coverage"]["kindsWithoutSource"]
    assert ("ReadLAPSPassword" in unseen, "SyncLAPSPassword" in unseen) == (True, False)


async def test_a_local_account_is_not_taken_for_the_domain_s(client):
    found = await client.data("get_blast_radius", principal="PC7\\boss")
    assert (found["found"], found["candidates"][0]["dn"]) == (False, dn(BOSS))


async def test_unknown_targets_are_reported(client):
    envelope = await client.call("get_asset_exposure", targets=["boss", "nobody"])
    assert envelope["data"]["targets"] == ["boss"]
    assert [target["input"] for target in envelope["data"]["unresolvedTargets"]] == ["nobody"]
    assert "nobody" in envelope["notes"][0]
    for tool in ("get_asset_exposure", "get_choke_points"):
        assert (await client.data(tool, targets=["nobody"]))["found"] is False


async def test_a_path_through_a_twin_row_and_past_2000_nodes(client):
    assert (await path(client, "ann", "last"))["hops"] == 3


async def test_steps_say_what_grants_them(client):
    steps = (await path(client, "ann", "boss"))["path"]
    assert [(step["via"], step["detail"]) for step in steps] == [
        ("member", {"attribute": "member"}),
        ("dacl", {"entry": allow(DESK, "CR", RESET), "inherited": False}),
    ]


@pytest.mark.parametrize(
    ("limits", "count", "truncated"),
    [
        ({"maxDepth": 1}, 3, "depth"),
        ({"maxDepth": 2, "maxNodes": 4}, 4, "nodes"),
        ({"maxNodes": 2}, 2, "nodes"),
    ],
)
async def test_limits_that_leave_something_out(client, limits, count, truncated):
    found = await client.data("get_asset_exposure", targets=[dn(CORP.admins)], **limits)
    assert (found["exposedCount"], found["truncated"]) == (count, truncated)


async def test_no_depth_limit_unless_one_is_asked_for(serve):
    domain = Domain()
    group = domain.admins
    for level in range(12):
        group = domain.group(f"level{level}", groups=[group])
    domain.user("deep", groups=[group])
    with Tenant(domain.rows()) as tenant:
        async with serve(tenant, "tie-mcp-server") as client:
            assert (await path(client, "deep", "Domain Admins"))["hops"] == 13
            for tool, key in (("get_tier0", "derived"), ("get_asset_exposure", "exposedPrincipals")):
                assert "deep" in [entry["node"]["name"] for entry in (await client.data(tool))[key]]
            blast = await client.data("get_blast_radius", principal="deep")
    assert blast["summary"]["tier0"]["nearest"][0]["depth"] == 13


async def test_a_long_list_is_counted_whole_and_comes_in_pages(client):
    first = await client.call("get_blast_radius", principal="crowd")
    rest = await client.call("get_blast_radius", page_url=first["pagination"]["next_page_url"])
    keys = {entry["node"]["key"] for page in (first, rest) for entry in page["data"]["reachable"]}
    assert len(keys) == first["data"]["reachableCount"] == first["data"]["summary"]["total"] > 2100
    assert first["data"]["summary"]["byType"] == {"group": 2101, "user": 1, "other": 1}
    assert (first["data"]["truncated"], rest["data"]["truncated"]) == ("nodes", None)


async def test_limits_that_are_just_enough(client):
    whole = await client.data("get_asset_exposure", targets=["boss"], maxDepth=50)
    limits = {"maxDepth": whole["exposedPrincipals"][-1]["depth"], "maxNodes": whole["exposedCount"]}
    exact = await client.data("get_asset_exposure", targets=["boss"], **limits)
    assert (exact["exposedPrincipals"], exact["truncated"]) == (whole["exposedPrincipals"], None)


async def test_no_path_is_told_from_a_long_one(client):
    long, none = await path(client, "ann", "boss", maxDepth=1), await path(client, "PC7", "boss", maxDepth=1)
    assert (long["reachable"], long["truncated"], "maxDepth 2" in long["note"]) == (False, "depth", True)
    assert (none["reachable"], none["truncated"], none["graph"]["dangling"]) == (False, None, 1)
    assert none["coverage"]["malformedDescriptors"] == 1
    unseen = set(none["coverage"]["kindsWithoutSource"])
    assert {"ReadLAPSPassword", "SameForestTrust", "ReusedPassword"} <= unseen
    assert unseen.isdisjoint({"MemberOf", "GenericAll"})


async def test_tier0_has_all_seeds_and_paths_in_attack_order(client):
    found = await client.data("get_tier0")
    seeds = {
        "Domain Admins",
        "Backup Operators",
        "krbtgt",
        "DC1$",
        "AdminSDHolder",
        "corp.example",
        "lab.example",
    }
    assert {entry["node"]["name"] for entry in found["builtin"]} == seeds
    [steps] = [entry["escalationPath"] for entry in found["derived"] if entry["node"]["name"] == "ann"]
    assert [step["to"]["name"] for step in steps] == ["desk", "boss", "Domain Admins"]
    exposed = (await client.data("get_asset_exposure"))["exposedPrincipals"]
    assert [entry["path"] for entry in exposed if entry["node"]["name"] == "ann"] == [steps[::-1]]


async def test_a_choke_point_lists_every_parallel_right(client):
    first, second, *_ = (await client.data("get_choke_points"))["chokePoints"]
    assert (first["cutOff"], first["change"]) == (4, "Take boss out of Domain Admins.")
    assert (second["cutOff"], second["cutOffByType"]) == (3, {"group": 1, "user": 2})
    assert [grant["kind"] for grant in second["grants"]] == ["ForceChangePassword", "WriteDacl"]


async def test_names_stay_text_in_a_diagram(client):
    header, *lines = (await path(client, "CN=odd,DC=corp,DC=example", "boss", mermaid=True))["mermaid"].split(
        "\n"
    )
    assert (header, len(lines)) == ("flowchart LR", 5)
    assert all(re.fullmatch(r'  n\d(\["([\w .,-]|#\d+;)+"\]| -->\|\w+\| n\d)', line) for line in lines)
    assert re.sub(r"#(\d+);", lambda code: chr(int(code[1])), lines[0]) == f'  n0["{MARKUP}"]'
    assert "mermaid" not in await path(client, "ann", "boss")
    large = await client.data("get_blast_radius", principal="crowd", maxNodes=250, mermaid=True)
    assert large["mermaid"].endswith('["50 more steps are not drawn"]')


async def test_a_protected_user_under_a_controlled_ou_gets_a_warning(serve):
    domain = Domain()
    domain.user("boss", under=domain.ou("unit", allow(domain.user("admin"))), protected=True)
    with Tenant(domain.rows()) as tenant:
        async with serve(tenant) as client:
            assert "does control OU:unit" in (await path(client, "admin", "boss"))["note"]


async def test_forests_with_one_name_stay_apart(serve):
    first, second = Domain(), Domain(number=2)
    second.user("ann", groups=[second.admins])
    with Tenant(first.rows() + second.rows()) as tenant:
        async with serve(tenant) as client:
            reached = [
                (await path(client, "ann", each.admins["objectsid"]))["reachable"] for each in (first, second)
            ]
    assert reached == [False, True]


@pytest.mark.parametrize(
    "rows", [[], [as_row(1, {"globalpath": "x"}) | {"type": "SYSVOL"}], [as_row(1, TWIN)]]
)
async def test_a_directory_with_next_to_nothing(serve, rows):
    with Tenant(rows) as tenant:
        async with serve(tenant) as client:
            assert (await client.data("get_tier0"))["tier0Total"] == 0
            assert (await client.data("get_choke_points"))["chokePoints"] == []


async def test_the_company_s_planted_path_and_decoy(serve, tenant):
    async with serve(tenant) as client:
        found = await path(client, company.INCIDENT.user.logon, "Domain Admins")
        assert (await path(client, "temp.desk", "Domain Admins"))["reachable"] is False
    kinds = [step["kind"] for step in found["path"]]
    assert kinds == ["MemberOf", "ForceChangePassword", "AddMember", "GenericAll", "MemberOf"]


async def test_a_cut_blast_radius_leads_with_its_summary_and_first_rows(serve, tenant):
    async with serve(tenant, WATCHWORD_MAX_RESULT_BYTES="12000") as client:
        first = await client.call("get_blast_radius", principal=company.INCIDENT.user.logon)
        host = await client.data("get_blast_radius", principal=company.INCIDENT.host.name)
    assert first["pagination"]["has_more"]
    assert first["data"]["summary"]["tier0"]["nearest"][0]["name"] == "Domain Admins"
    assert first["data"]["reachable"][0]["depth"] == 1
    assert (host["summary"]["tier0"]["count"], "lookup_entity" in host["note"]) == (0, True)


async def test_the_graph_is_built_at_start_on_request(serve, tenant, caplog, monkeypatch):
    logged = queue.Queue()
    caplog.set_level("INFO", loading.logger.name)
    monkeypatch.setattr(loading.logger, "handlers", [QueueHandler(logged)])
    async with serve(tenant, TIE_WARM_CACHE="true", TIE_BUILD_GRAPH="true"):
        record = await asyncio.to_thread(logged.get, timeout=30)
    assert re.match(r"Built the control graph: \d+ nodes", record.getMessage())


def test_the_manual_has_every_kind():
    manual = (Path(__file__).parents[3] / "docs" / "attack-paths.md").read_text(encoding="utf-8")
    assert [kind for kind in KINDS if f"`{kind}`" not in manual] == []


@pytest.mark.skipif(sys.platform != "linux", reason="the scorer reads /proc")
def test_every_answer_on_the_samba_lab_is_right(shared):
    server = Path(sys.executable).with_name("tie-mcp-server")
    command = [
        sys.executable,
        shared / "tools" / "tie_bench.py",
        "lab",
        shared / "data" / "ad-lab",
        "--",
        server,
    ]
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    assert run.returncode == 0, run.stderr
    assert json.loads(run.stdout.splitlines()[-1])["pathsFound"] == "28/28"
