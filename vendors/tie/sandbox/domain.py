"""The company's Active Directory domain, with the extra rows that TIE makes of it."""

from collections import defaultdict
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from watchword import Json
from watchword.sandbox import company

from .certificates import certificate_objects
from .findings import planted_rows
from .rows import COMPUTER, CONTAINER, GROUP, OU, USER, ad_object, as_row, attributes_of, guid_of, sid

BASE = company.DOMAIN_DN
DOMAIN_ADMINS = f"CN=Domain Admins,CN=Users,{BASE}"
LOCAL_ADMIN_PASSWORD = "simulated-laps-password"

_ADMINISTRATORS = f"CN=Administrators,CN=Builtin,{BASE}"
_BREACHED = {"svc-backup", "ivan.petrov"}
_WEAK = {*_BREACHED, "luis.ortega"}
_SHARING_A_PASSWORD = {"ivan.petrov", "luis.ortega"}


def domain_rows() -> list[Json]:
    objects = [*_containers(), *_groups(), *_users(), *_computers()]
    objects += _analysis_rows(objects)
    rows = [as_row(3 * number + 1, attributes) for number, attributes in enumerate(objects)]  # ids are sparse
    rows += planted_rows(rows[-1]["id"] + 1)
    rows += [as_row(row_id, item) for row_id, item in enumerate(certificate_objects(), rows[-1]["id"] + 1)]
    return _with_back_links(rows)


def days_ago(days: float) -> str:
    return f"{datetime.now(UTC) - timedelta(days=days):%Y-%m-%dT%H:%M:%S}.0000000Z"


def _containers() -> Iterator[dict[str, Json]]:
    policy = f"CN={{31B2F340-016D-11D2-945F-00C04FB984F9}},CN=Policies,CN=System,{BASE}"
    yield ad_object(
        ["top", "domain", "domainDNS"], BASE, objectsid=company.DOMAIN_SID, gplink=f"[LDAP://{policy};0]"
    )
    for name in ("Users", "Builtin", "Computers", "System", "Policies,CN=System", "AdminSDHolder,CN=System"):
        yield ad_object(CONTAINER, f"CN={name},{BASE}")
    for name in ("Staff", "Service Accounts", "Laptops", "Servers", "Domain Controllers"):
        yield ad_object(OU, f"OU={name},{BASE}")
    yield ad_object(
        [*CONTAINER, "groupPolicyContainer"], policy, displayname="Default Domain Policy", flags=0
    )


def _groups() -> Iterator[dict[str, Json]]:
    def group(name: str, group_sid: str, parent: str = "CN=Users", **more: Json) -> dict[str, Json]:
        facts = {
            "samaccountname": name,
            "objectsid": group_sid,
            "grouptype": "ACCOUNT_GROUP SECURITY_ENABLED",
        }
        return ad_object(GROUP, f"CN={name},{parent},{BASE}", **facts, **more)

    yield group("Administrators", "S-1-5-32-544", "CN=Builtin", admincount=1)
    yield group("Domain Admins", sid(512), admincount=1, memberof=[_ADMINISTRATORS])
    yield group("Domain Users", sid(513))
    yield group("Domain Computers", sid(515))
    yield group("Domain Controllers", sid(516), admincount=1)
    yield group("Schema Admins", sid(518), admincount=1)
    yield group("Enterprise Admins", sid(519), admincount=1, memberof=[_ADMINISTRATORS])
    for rid, department in enumerate(sorted({person.department for person in company.PEOPLE}), 1401):
        yield group(department, sid(rid))


def _account(name: str, rid: int) -> dict[str, Json]:
    return {
        "samaccountname": name,
        "objectsid": sid(rid),
        "enabled": True,
        "useraccountcontrol": "NORMAL",
        "primarygroupid": 513,
        "badpwdcount": 0,
        "accountexpires": "NEVER",
        "lastlogontimestamp": days_ago(rid % 5),
        "pwdlastset": days_ago(20 + rid % 60),
    }


def _users() -> Iterator[dict[str, Json]]:
    def user(name: str, rid: int, parent: str, cn: str = "", **more: Json) -> dict[str, Json]:
        return ad_object(USER, f"CN={cn or name},{parent},{BASE}", **_account(name, rid) | more)

    admin: dict[str, Json] = {"admincount": 1, "memberof": [DOMAIN_ADMINS]}
    never_expires: dict[str, Json] = {"useraccountcontrol": "NORMAL DONT_EXPIRE", "pwdlastset": days_ago(900)}
    disabled: dict[str, Json] = {"enabled": False, "useraccountcontrol": "NORMAL ACCOUNTDISABLE"}
    yield user("Administrator", 500, "CN=Users", **admin, **never_expires, lastlogontimestamp=days_ago(400))
    yield user("krbtgt", 502, "CN=Users", admincount=1, **disabled, lastlogontimestamp="NEVER")
    for rid, person in enumerate(company.PEOPLE, 1101):
        facts: dict[str, Json] = {
            "userprincipalname": person.email,
            "mail": person.email,
            "displayname": person.name,
            "title": person.title,
            "department": person.department,
            "memberof": [f"CN={person.department},CN=Users,{BASE}"],
        }
        if person.title == "Directory administrator":
            facts |= {"admincount": 1, "memberof": [*facts["memberof"], DOMAIN_ADMINS]}
        if person == company.INCIDENT.user:
            facts["badpwdcount"] = 6
        yield user(person.account, rid, "OU=Staff", person.name, **facts)
    services = "OU=Service Accounts"
    backup, database = f"backup/files01.{company.DOMAIN}", f"MSSQLSvc/sql01.{company.DOMAIN}:1433"
    yield user("svc-backup", 1301, services, serviceprincipalname=[backup], **admin, **never_expires)
    yield user("svc-sql", 1302, services, serviceprincipalname=[database], **never_expires)


def _computers() -> Iterator[dict[str, Json]]:
    units = {"laptop": "Laptops", "server": "Servers", "domain_controller": "Domain Controllers"}
    hosts = (*company.HOSTS, *company.HOSTS_WITHOUT_AGENT)
    for rid, host in enumerate((host for host in hosts if host.os == "windows"), 1201):
        is_controller = host.kind == "domain_controller"
        facts: dict[str, Json] = _account(f"{host.name}$", rid) | {
            "useraccountcontrol": "SERVER_TRUST_ACCOUNT" if is_controller else "WORKSTATION_TRUST_ACCOUNT",
            "primarygroupid": 516 if is_controller else 515,
            "dnshostname": host.fqdn,
            "serviceprincipalname": [f"HOST/{host.fqdn}"],
            "operatingsystem": "Windows 11 Enterprise" if host.kind == "laptop" else "Windows Server 2022",
        }
        if host.kind == "laptop":
            facts["ms-mcs-admpwd"] = LOCAL_ADMIN_PASSWORD
        yield ad_object(COMPUTER, f"CN={host.name},OU={units[host.kind]},{BASE}", **facts)


def _analysis_rows(objects: list[dict[str, Json]]) -> list[dict[str, Json]]:
    """A password scan for each user, a reuse cluster, and the empty shell of a computer."""
    users = {item["samaccountname"]: item for item in objects if item["objectclass"] == list(USER)}
    scans = [
        {
            "objectclass": ["passwordHashScan"],
            "distinguishedname": user["distinguishedname"],
            "retrievalstate": "Retrieved",
            "isbreached": name in _BREACHED,
            "islmblank": True,
            "isntblank": False,
            "isweak": {"1": name in _BREACHED, "2": name in _WEAK},
        }
        for name, user in users.items()
    ]
    sharing = [users[name]["objectguid"] for name in sorted(_SHARING_A_PASSWORD)]
    shell = f"CN={company.INCIDENT.host.name},CN=Computers,{BASE}"
    return [
        *scans,
        {"objectclass": ["passwordHashReuse"], "prefix": "8A3F1", "reusedwithindomain": {"1": sharing}},
        {"objectclass": list(COMPUTER), "distinguishedname": shell, "objectguid": guid_of(shell)},
    ]


def _with_back_links(rows: list[Json]) -> list[Json]:
    """AD keeps `member` and `memberof` in step, so the objects above state only one of them."""
    objects = {row["id"]: attributes_of(row) for row in rows}
    links: dict[tuple[str, str], set[str]] = defaultdict(set)
    for item in objects.values():
        for name, reverse in (("member", "memberof"), ("memberof", "member")):
            for other in item.get(name, ()):
                links[item["distinguishedname"], name].add(other)
                links[other, reverse].add(item["distinguishedname"])
    for item in objects.values():
        for name in ("member", "memberof"):
            if "objectsid" in item and (linked := links.get((item["distinguishedname"], name))):
                item[name] = sorted(linked)
    return [
        row | {"objectAttributes": as_row(row["id"], objects[row["id"]])["objectAttributes"]} for row in rows
    ]
