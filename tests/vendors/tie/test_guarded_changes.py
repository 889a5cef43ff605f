"""What TIE's changes act on, and what its directory says of another vendor's hosts."""

import json

import pytest
from watchword_vendors.tie.directory.build import directory_from_rows
from watchword_vendors.tie.hosts.names import HostNames
from watchword_vendors.tie.sandbox import Tenant
from watchword_vendors.tie.sandbox.rows import as_row

from support.domains import Domain
from support.guarded import GuardedTeam
from support.yards import Yard, build_yard
from watchword import MASK

EVERY_TIER = {"WATCHWORD_ALLOWED_SAFETY": "read,write,destructive"}
LATER = {"ignoreUntil": "2100-01-01T00:00:00Z"}


@pytest.mark.parametrize(
    ("tool", "arguments", "unbounded"),
    [
        ("update_alert", {"id": 1, "body": {"read": True}}, False),
        ("update_deviance", {"infrastructureId": 1, "directoryId": 1, "id": 1, "body": LATER}, False),
        ("update_profile_alerts", {"profileId": 1, "body": {"read": True}}, False),
        ("delete_dashboard", {"id": 1}, False),
        ("test_syslog", {"id": 1}, False),
        ("update_profile_alerts", {"profileId": 1, "body": {"archived": True}}, True),
        ("update_deviances_by_checker", {"profileId": 1, "checkerId": 1, "body": LATER}, True),
        ("create_role", {"body": [{"name": "New", "description": "New"}]}, True),
        ("set_user_roles", {"id": 2, "body": {"roles": [1]}}, True),
        ("delete_infrastructure", {"id": 1}, True),
        ("get_report_access_token", {}, True),
    ],
)
async def test_only_what_grants_nothing_and_has_no_scope_is_a_record(
    shared_client, tool, arguments, unbounded
):
    assert (await shared_client.data(tool, **arguments, dry_run=True))["unbounded"] is unbounded


async def test_a_dry_run_shows_what_is_there_now_without_its_secrets(shared_client):
    settings = await shared_client.data("update_application_settings", body={"tls": True}, dry_run=True)
    roles = await shared_client.data("set_user_roles", id=2, body={"roles": []}, dry_run=True)
    assert (settings["current"]["smtpAccountPassword"], roles["current"]["id"]) == (MASK, 2)


@pytest.fixture(scope="module")
async def shared_client(serve):
    with Tenant() as tenant:
        async with serve(tenant, **EVERY_TIER) as client:
            yield client


def test_a_host_is_known_by_every_name_that_an_agent_may_report():
    corp, lab = Domain(), Domain("lab.example", 2)
    corp.computer("DC01", admincount=1)
    corp.computer("A-VERY-LONG-HOS", admincount=1, dnshostname="")
    corp.computer("OLD", admincount=1, dnshostname="renamed.corp.example")
    corp.computer("GONE", admincount=1, isdeleted=True)
    corp.user("boss", admincount=1)
    lab.computer("DC01")
    directory = directory_from_rows(corp.rows() + lab.rows())
    names = HostNames(directory, directory.column("admincount").equals("1"))
    fitting = ["dc01", " DC01$", "CORP\\dc01", "DC01.corp.example.", "dc01.local", "a-very-long-host-name"]
    assert [name for name in [*fitting, "old", "renamed"] if name not in names] == []
    assert [name for name in ("dc01.lab.example", "dc0", "dc011", "gone", "boss") if name in names] == []


@pytest.fixture(scope="module")
def vendors(tmp_path_factory):
    return build_yard(tmp_path_factory.mktemp("vendors")).parent


@pytest.fixture
def team(tenant, vendors, tmp_path):
    """The company's directory beside a vendor whose hosts 1, 2 and 3 are a laptop, PKI01 and DC01."""
    with Yard() as yard:
        for host, name in zip(yard.hosts, ("LT-0142", "pki01.larkspur.example", "dc01"), strict=False):
            host |= {"name": name, "controller": None}
        env = {"WATCHWORD_VENDORS": "yard,tie", "WATCHWORD_VENDOR_PATH": str(vendors)}
        env |= {"TIE_WARM_CACHE": "false", "TIE_MAX_RETRIES": "0"}
        env |= {"WATCHWORD_DATABASE_URL": f"sqlite:///{tmp_path / 'audit.db'}"}
        yield GuardedTeam(yard.env() | tenant.env() | env, tmp_path)


def sparing(fact):
    rule = {"name": "spare", "tools": ["tier:destructive"], "then": "deny"}
    return f"rules: [{json.dumps(rule | {'when': f'targets.exists(t, t.{fact})'})}]"


async def isolated(team, *hosts):
    results = [await team.call("send", path="/isolate", body={"filter": {"ids": [host]}}) for host in hosts]
    return [host for host, result in zip(hosts, results, strict=True) if result["success"]]


@pytest.mark.parametrize(("fact", "allowed"), [("tier0", ["1", "4"]), ("domain_controller", ["1", "2", "4"])])
async def test_a_rule_spares_what_the_directory_marks(team, tenant, fact, allowed):
    async with team.serving(sparing(fact)):
        assert await isolated(team, "1", "2", "3", "4") == allowed
        scan = len(tenant.log)
        await isolated(team, "1")
    assert len(tenant.log) == scan


async def test_no_rule_means_no_scan(team, tenant):
    async with team.serving(""):
        assert await isolated(team, "3") == ["3"]
    assert tenant.log == []


async def test_a_new_snapshot_counts_at_once(team, tenant):
    controller = {"objectclass": ["computer"], "samaccountname": "LT-4$", "primarygroupid": 516}
    async with team.serving(sparing("tier0")):
        assert await isolated(team, "4") == ["4"]
        tenant.store.lists["ad-objects"].append(as_row(9000, controller))
        await team.call("query_ad_objects", expression="id=1", refresh=True)
        assert await isolated(team, "4") == []


async def test_a_directory_that_is_empty_or_out_of_date_vouches_for_no_host(team, tenant):
    rows = tenant.store.lists["ad-objects"]
    async with team.serving(sparing("tier0"), TIE_CACHE_TTL_MS="0"):
        assert await isolated(team, "1") == ["1"]
        tenant.store.lists["ad-objects"] = []
        assert await isolated(team, "1") == []
        tenant.store.lists["ad-objects"] = rows
        assert await isolated(team, "1") == ["1"]
        tenant.store.settings["api-key"] = {"key": "another"}
        assert await isolated(team, "1") == []
