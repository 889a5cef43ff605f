"""Every edge rule, with a path and a decoy, put to all three searches through MCP."""

import re
from typing import NamedTuple

import pytest
from watchword_vendors.tie.graph.kinds import KINDS
from watchword_vendors.tie.sandbox import Tenant

from support.domains import (
    CHANGES,
    CHANGES_ALL,
    COMPUTER_CLASS,
    FULL,
    MEMBER,
    RESET,
    USER_CLASS,
    Domain,
    allow,
    deny,
    dn,
)

PHONE = "bf967a49-0de6-11d0-a285-00aa003049e2"
SPN = "f3a64788-5306-11d1-a9c5-0000f80367c1"
GP_LINK = "f30e3bbe-9ff0-11d1-b603-0000f80367c1"
FILTERED = "89e95b76-444d-4c62-991a-0facbeda640c"
LAPS = "7a1b5c00-1111-4222-8333-444455556666"
HAS_LAPS = {"ms_mcs_admpwdexpirationtime": 1}


class Case(NamedTuple):
    source: dict
    target: dict
    kinds: list[str] | None


DOMAINS, CASES = [], {}


def domain(dns=None):
    DOMAINS.append(Domain(dns or f"d{len(DOMAINS) + 1}.example", len(DOMAINS) + 1))
    return DOMAINS[-1]


def path(name, source, target, kinds):
    assert name not in CASES
    CASES[name] = Case(source, target, kinds.split() if kinds else None)


def decoy(name, source, target):
    path(f"not: {name}", source, target, None)


def rules(plant):
    plant(domain())


@rules
def single_rights(d):
    table = [
        ("GenericAll", FULL, "", d.group, None),
        ("GenericAll", "0xf01ff", "", d.user, None),
        ("GenericAll", "GA", "", d.ou, None),
        ("WriteDacl", "0x40000", "", d.user, None),
        ("WriteOwner", "WO", "", d.group, None),
        ("GenericWrite", "GW", "", d.user, None),
        ("GenericWrite", "RPWP", "", d.gpo, None),
        ("AllExtendedRights", "CR", "", d.user, d.group),
        ("ForceChangePassword", "CR", RESET, d.user, d.group),
        ("ForceChangePassword", "CR", "", d.computer, d.ou),
        ("AddMember", "WP", MEMBER, d.group, d.user),
        ("AddMember", FULL, MEMBER.upper(), d.group, d.user),
        ("AddMember", "WP", "bc0ac240-79a9-11d0-9020-00c04fc2d4cf", d.group, d.user),
        ("AddSelf", "SW", MEMBER, d.group, d.user),
        ("AddKeyCredentialLink", "WP", "5b47d60f-6090-40b2-9f37-2a4de88f3063", d.computer, d.group),
        ("WriteSPN", "WP", SPN, d.user, d.computer),
        ("AddAllowedToAct", "WP", "3f78c3e5-f79a-46bd-a0b8-9d18116ddc79", d.computer, d.user),
        ("WriteAccountRestrictions", "WP", "4c164200-20c0-11d0-a768-00aa006e0529", d.computer, d.group),
        ("WriteAltSecurityIdentities", "WP", "00fbf30c-91fe-11d1-aebc-0000f80367c1", d.user, d.group),
        ("WritePublicInformation", "WP", "e48d0154-bcf8-11d1-8702-00c04fb96050", d.computer, d.group),
        ("WriteGPLink", "WP", GP_LINK, d.ou, d.user),
        ("WriteGpoPath", "WP", "f30e3bc1-9ff0-11d1-b603-0000f80367c1", d.gpo, d.user),
    ]
    for n, (kind, rights, guid, right_class, wrong_class) in enumerate(table):
        holder = d.user(f"holder{n}")
        path(f"{kind} {n}", holder, right_class(f"right{n}", allow(holder, rights, guid)), kind)
        if wrong_class:
            decoy(
                f"{kind} {n} on another class", holder, wrong_class(f"wrong{n}", allow(holder, rights, guid))
            )
    eve = d.user("eve")
    decoy("reading", eve, d.group("read", allow(eve, "RP", MEMBER) + allow(eve, "GRGXLCLORC")))
    decoy("full control of one attribute", eve, d.user("phone", allow(eve, FULL, PHONE)))
    decoy("inherit-only", eve, d.user("io", allow(eve, flags="CIIO")))
    decoy("inherited for users", eve, d.computer("pc", allow(eve, flags="CIID", inherited_type=USER_CLASS)))
    inherited = allow(eve, flags="CIID", inherited_type=COMPUTER_CLASS)
    path("inherited for its class", eve, d.computer("pc2", inherited), "GenericAll")
    condition = f'(XA;;GA;;;{eve["objectsid"]};((@User.Title == "a)(b") && (Member_of {{SID(BA)}})))'
    decoy("a condition", eve, d.user("conditional", condition))
    path("an entry after a condition", eve, d.user("later", condition + allow(eve, "WD")), "WriteDacl")
    decoy("an audit entry", eve, d.user("audited", f"S:(AU;SA;GA;;;{eve['objectsid']})"))
    d.user("gone", allow(eve), groups=[d.admins], isdeleted=True)
    decoy("through a deleted object", eve, d.admins)


@rules
def denials(d):
    desk, temps = d.group("desk"), d.group("temps")
    inner, agency = d.group("inner", groups=[desk]), d.group("agency", groups=[temps])
    staff, temp = d.user("staff", groups=[inner]), d.user("temp", groups=[inner, agency])
    guarded = d.user("guarded", deny(temps) + allow(desk))
    path("allowed through nested groups", staff, guarded, "MemberOf MemberOf GenericAll")
    path("from the allowed group itself", desk, guarded, "GenericAll")
    decoy("denied through nested groups", temp, guarded)
    path("Allow before Deny", temp, d.user("late", allow(temp) + deny(temps, flags="ID")), "GenericAll")
    rest = d.user("rest", deny(temps, "CR", RESET) + allow(temp, "CRWD"))
    path("Deny of one right of two", temp, rest, "WriteDacl")
    decoy("Deny of all extended rights", temp, d.user("all", deny(temps, "CR") + allow(temp, "CR", RESET)))
    path("Deny of deletion", temp, d.user("kept", deny("WD", "SDDT") + allow(temp)), "GenericAll")
    decoy("Deny for Everyone", staff, d.user("nobody", deny("WD") + allow(desk)))
    decoy("Deny for the primary group", staff, d.user("primary", deny("DU") + allow(staff)))
    by_set = deny(temps, "WP", "bc0ac240-79a9-11d0-9020-00c04fc2d4cf") + allow(temp, "WP", MEMBER)
    decoy("Deny of the property set", temp, d.group("set", by_set))
    path("inherit-only Deny", temp, d.user("io", deny(temps, flags="CIIO") + allow(temp)), "GenericAll")
    decoy("Deny by SID history", d.user("moved", groups=[desk], sidhistory=[temps["objectsid"]]), guarded)
    boss = d.user("boss", groups=[temps])
    report = d.user("report", allow(boss, "CR", RESET), groups=[desk])
    path(
        "a Deny does not follow into another account",
        boss,
        guarded,
        "ForceChangePassword MemberOf GenericAll",
    )
    joiner, free = d.user("joiner", groups=[temps]), d.user("free")
    club = d.group("club", allow(joiner, "SW", MEMBER) + allow(free, "SW", MEMBER))
    prize = d.user("prize", deny(temps) + allow(club))
    decoy("a Deny follows who adds itself", joiner, prize)
    path("adding itself without a Deny", free, prize, "AddSelf GenericAll")
    decoy("the other way", report, boss)


@rules
def limited_joins(d):
    temps, barred, crowd = d.group("temps"), d.group("barred"), d.group("crowd")
    temp, free = d.user("temp", groups=[crowd, temps]), d.user("free", groups=[crowd])
    outcast = d.user("outcast", groups=[crowd, barred])
    club = d.group("club", deny(barred, "SW", MEMBER) + allow(crowd, "SW", MEMBER))
    prize = d.user("prize", deny(temps) + allow(club))
    path("past two Denies", free, prize, "MemberOf AddSelf GenericAll")
    decoy("denied before joining", outcast, prize)
    decoy("denied after joining", temp, prize)


@rules
def auxiliary_classes(d):
    schema = {"ldapdisplayname": "posixAccount", "schemaidguid": "ad44bb41-67d5-4d88-b575-7b20674e76d8"}
    d.child(["top", "classSchema"], "CN=PosixAccount", **schema)
    desk = d.group("desk")
    reset = allow(desk, "CR", RESET, "CIID", USER_CLASS)
    classes = ["top", "posixAccount", "person", "organizationalPerson", "user"]
    path("an auxiliary class", desk, d.principal(classes, "unix", reset), "ForceChangePassword")
    path("beside an auxiliary class", desk, d.user("plain", reset), "ForceChangePassword")
    decoy("a subclass", desk, d.principal([*classes, "inetOrgPerson"], "inet", reset))


@rules
def owners(d):
    ann, bob = d.user("ann"), d.user("bob")
    path("owner", ann, d.group("owned", deny(ann), owner=ann), "Owns")
    decoy("OWNER RIGHTS to read", ann, d.group("limited", allow("OW", "RC"), owner=ann))
    path(
        "OWNER RIGHTS for children only",
        ann,
        d.group("io", allow("OW", "RC", flags="CIIO"), owner=ann),
        "Owns",
    )
    path(
        "OWNER RIGHTS to write",
        ann,
        d.group("some", allow("S-1-3-4", "WP", MEMBER), owner=ann),
        "OwnsLimitedRights",
    )
    taken = d.group("taken", allow("OW", "WP", MEMBER) + allow(bob, "WO"))
    path("taking limited ownership", bob, taken, "WriteOwnerLimitedRights")
    decoy("taking useless ownership", bob, d.group("useless", allow("OW", "RC") + allow(bob, "WO")))
    path("owner of a computer", ann, d.computer("joined", owner=ann), "Owns")


@rules
def blocked_owners(d):
    d.child(["top", "nTDSService"], "CN=Directory Service", dsheuristics="0000000001000000000200000000" + "1")
    ann = d.user("ann")
    decoy("dSHeuristics blocks a computer's owner", ann, d.computer("joined", owner=ann))
    path("dSHeuristics spares other classes", ann, d.user("made", owner=ann), "Owns")


@rules
def broad_trustees(d):
    ann, pc = d.user("ann"), d.computer("pc")
    path("Authenticated Users", pc, d.user("a", allow("AU", "WD")), "MemberOf WriteDacl")
    path("from Domain Users", d.everybody, d.group("b", allow("AU", "WD")), "MemberOf WriteDacl")
    decoy("Local System", ann, d.group("s", allow("SY") + allow("PS") + allow("CO")))
    path("Everyone", ann, d.group("e", allow("WD", "WD")), "MemberOf MemberOf WriteDacl")
    null = d.group("null", ntsecuritydescriptor="O:DAG:DUD:NO_ACCESS_CONTROL")
    path("a null DACL", ann, null, "MemberOf MemberOf GenericAll")
    decoy("an empty DACL", ann, d.group("empty", ntsecuritydescriptor="O:DAG:DUD:"))
    decoy("a damaged descriptor", ann, d.group("damaged", ntsecuritydescriptor="O:DAG:DU?"))
    path("a domain alias", ann, d.group("du", allow("DU", "WD")), "MemberOf WriteDacl")
    claimed = d.group("ntlm", allow("S-1-5-64-10", "WD"))
    path("a special identity", ann, claimed, "MemberOf ClaimSpecialIdentity WriteDacl")
    decoy("an identity that no network logon gives", ann, d.group("console", allow("IU")))
    other = domain()
    decoy("another forest's Authenticated Users", other.user("ann"), null)
    operators, theirs = (x.group("Account Operators", objectsid="S-1-5-32-548") for x in (d, other))
    managed = d.group("managed", allow("AO"))
    path("a built-in group", d.user("op", groups=[operators]), managed, "MemberOf GenericAll")
    decoy("another forest's built-in group", other.user("op", groups=[theirs]), managed)


@rules
def groups(d):
    mail = d.group("mail", grouptype="UNIVERSAL_GROUP", groups=[d.admins])
    decoy("a distribution group", d.user("reader", groups=[mail]), d.admins)
    decoy("from a distribution group", mail, d.admins)
    keeper, owner = d.user("keeper"), d.user("owner")
    d.group("list", allow(keeper, "WP", MEMBER) + allow(owner), grouptype=8, groups=[d.admins])
    decoy("adding to a distribution group", keeper, d.admins)
    path("converting a distribution group", owner, d.admins, "GenericAll MemberOf")
    listed = d.user("listed")
    path(
        "member without a back link",
        listed,
        d.group("g", member=[dn(listed).upper()], grouptype=-2147483646),
        "MemberOf",
    )
    path("primary group", d.user("old", primarygroupid=512), d.admins, "MemberOf")
    path("SID history", d.user("moved", sidhistory=[d.admins["objectsid"]]), d.admins, "SIDHistory")
    guest, stub_admin = domain().user("guest"), d.user("stub-admin")
    local = d.group("local", grouptype="RESOURCE_GROUP SECURITY_ENABLED")
    facts = {"objectsid": guest["objectsid"], "memberof": [dn(local)]}
    d.child(["top", "foreignSecurityPrincipal"], f"CN={guest['objectsid']}", allow(stub_admin), **facts)
    path("a foreign member", guest, local, "MemberOf")
    decoy("control of a foreign member's stub", stub_admin, guest)
    decoy("a domain-local group abroad", local, DOMAINS[-1].user("abroad", allow(local)))


@rules
def replication(d):
    first, second, temps = d.group("first"), d.group("second"), d.group("temps")
    direct, extended, laps = d.user("direct"), d.user("extended"), d.user("laps")
    joiner = d.user("joiner", groups=[first])
    second["ntsecuritydescriptor"] += allow(joiner, "WP", MEMBER)
    d.head["ntsecuritydescriptor"] += (
        deny(temps, "CR", CHANGES)
        + allow(first, "CR", CHANGES)
        + allow(second, "CR", CHANGES_ALL)
        + allow(direct, "CR", CHANGES)
        + allow(direct, "CR", CHANGES_ALL)
        + allow(extended, "CR")
        + allow(laps, "CR", CHANGES)
        + allow(laps, "CR", FILTERED)
    )
    path("DCSync", direct, d.admins, "DCSync Controls")
    path("all extended rights on the domain", extended, d.head, "AllExtendedRights")
    path("DCSync split over groups", d.user("both", groups=[first, second]), d.head, "MemberOf DCSync")
    path("DCSync by joining the second group", joiner, d.head, "AddMember DCSync")
    decoy("one half", d.user("half", groups=[second]), d.head)
    decoy("a group with one half", second, d.head)
    keeper, half_keeper = d.user("keeper"), d.user("half-keeper")
    unit = d.ou("halves", allow(keeper, "WD"))
    d.group("in-first", under=unit, groups=[first])
    d.group("in-second", under=d.ou("inner", allow(half_keeper, "WD"), under=unit), groups=[second])
    path(
        "DCSync by an OU above both groups",
        keeper,
        d.head,
        "WriteDacl Contains Contains MemberOf DCSync",
    )
    decoy("an OU above one group", half_keeper, d.head)
    decoy("one half denied", d.user("temp", groups=[first, second, temps]), d.head)
    other_half = d.user("other-half", groups=[first])
    d.user("victim", allow(other_half, "CR", RESET), groups=[second])
    decoy("halves in two accounts", other_half, d.head)
    path("LAPS by replication", laps, d.computer("managed", **HAS_LAPS), "SyncLAPSPassword SyncLAPSPassword")
    decoy("LAPS replication is no DCSync", laps, d.head)
    decoy("LAPS replication without LAPS", laps, d.computer("plain"))


@rules
def containers(d):
    admin, linker = d.user("admin"), d.user("linker")
    unit = d.ou("unit", allow(admin) + allow(linker, "WP", GP_LINK))
    path("a child that inherits", admin, team := d.group("team", under=unit), "GenericAll Contains")
    decoy("a protected group", admin, d.group("safe", under=unit, protected=True))
    decoy("a protected user", admin, boss := d.user("boss", under=unit, protected=True))
    decoy("a child that denies everyone", admin, d.user("sealed", deny("WD"), under=unit))
    path(
        "a child that only denies deletion",
        admin,
        d.user("kept", deny("WD", "DTSD"), under=unit),
        "GenericAll Contains",
    )
    shielded = d.ou("shielded", under=unit, protected=True)
    decoy("a protected OU between", admin, d.group("deep", under=shielded))
    server = d.computer("server", under=unit, protected=True)
    path("policy reaches a protected computer", admin, server, "GenericAll GpoAppliesTo")
    path("a new link", linker, boss, "WriteGPLink Contains")
    decoy("a new link and a group", linker, team)
    keeper = d.user("keeper")
    d.child(
        ["top", "container"],
        "CN=AdminSDHolder",
        allow(keeper, "WD"),
        under=d.child(["container"], "CN=System"),
    )
    path("AdminSDHolder", keeper, d.admins, "WriteDacl ProtectAdminGroups")


@rules
def policies(d):
    def linked(name, options, flags=0, as_object=False):
        policy = d.gpo(name, flags=flags)
        link = [{"DistinguishedName": dn(policy), "Options": options}]
        unit = d.ou(name, gplink=link if as_object else f"[LDAP://{dn(policy).lower()};{options}]")
        blocking = d.ou("blocking", under=unit, gpoptions=1)
        return policy, unit, d.computer(name, under=unit), d.computer(f"{name}-deep", under=blocking)

    policy, unit, near, deep = linked("plain", 0)
    path("a linked policy", policy, near, "GpoAppliesTo Contains")
    decoy("blocked inheritance", policy, deep)
    decoy("an OU and its policy", unit, policy)
    decoy("a policy and a group", policy, d.group("team", under=unit))
    policy, _, _, deep = linked("enforced", 2)
    path("an enforced link", policy, deep, "GpoAppliesTo Contains Contains")
    policy, _, near, _ = linked("disabled", 3)
    decoy("a disabled link", policy, near)
    policy, unit, near, _ = linked("users", 0, flags=2)
    decoy("the computer half off", policy, near)
    path("the user half on", policy, d.user("ann", under=unit), "GpoAppliesTo Contains")
    policy, unit, _, _ = linked("computers", 0, flags=1)
    decoy("the user half off", policy, d.user("bob", under=unit))
    policy, _, near, _ = linked("object", 0, as_object=True)
    path("a link as an object", policy, near, "GpoAppliesTo Contains")


@rules
def credentials(d):
    d.child(
        ["top", "attributeSchema"], "CN=ms-Mcs-AdmPwd", ldapdisplayname="ms-Mcs-AdmPwd", schemaidguid=LAPS
    )
    ann, bob, files = d.user("ann"), d.user("bob"), d.computer("files")
    path("LAPS", ann, d.computer("laps", allow(ann, "RPCR", LAPS), **HAS_LAPS), "ReadLAPSPassword")
    decoy("LAPS not in use", ann, d.computer("nolaps", allow(ann, "RPCR", LAPS)))
    readers = f"O:BAD:{deny(bob)}{allow('DU')}"
    gmsa = d.computer("gmsa", msds_groupmsamembership=readers)
    path("a gMSA", ann, gmsa, "MemberOf ReadGMSAPassword")
    decoy("a gMSA, denied", bob, gmsa)
    web = d.computer("web", msds_allowedtodelegateto=[f"cifs/FILES.{d.dns}:445/x"])
    path("constrained delegation", web, files, "AllowedToDelegate")
    path(
        "delegation by short name",
        d.user("app", msds_allowedtodelegateto=["http/files"]),
        files,
        "AllowedToDelegate",
    )
    decoy(
        "delegation to a namesake",
        d.user("far", msds_allowedtodelegateto=["http/files.other.example"]),
        files,
    )
    d.computer("old", isdeleted=True, dnshostname=f"rebuilt.{d.dns}")
    rebuilt = d.computer("rebuilt")
    d.computer("older", isdeleted=True, samaccountname="rebuilt$")
    for number, host in enumerate(("rebuilt", f"rebuilt.{d.dns}")):
        delegate = d.user(f"delegate{number}", msds_allowedtodelegateto=[f"cifs/{host}"])
        path(f"delegation to a rebuilt host, {number}", delegate, rebuilt, "AllowedToDelegate")
    sql = d.computer("sql", msds_allowedtoactonbehalfofotheridentity=f"O:BAD:{allow(web)}")
    path("resource-based delegation", web, sql, "AllowedToAct")
    decoy("resource-based delegation backwards", sql, web)
    seen = d.computer("seen", msds_allowedtoactonbehalfofotheridentity=f"O:BAD:{allow(web, 'RPRC')}")
    decoy("delegation without control access", web, seen)
    kept = d.computer("kept", msds_allowedtoactonbehalfofotheridentity=f"O:BAD:{deny(web, 'WD')}{allow(web)}")
    path("delegation past a Deny of another right", web, kept, "AllowedToAct")
    decoy("a gMSA, not readable", ann, d.computer("shut", msds_groupmsamembership=f"D:{allow(ann, 'RC')}"))
    path("SQL Server", d.user("db", serviceprincipalname=[f"MSSQLSvc/sql.{d.dns}:1433"]), sql, "SQLAdmin")
    decoy("another service", d.user("www", serviceprincipalname=[f"HTTP/sql.{d.dns}"]), sql)
    smsa = d.computer("smsa")
    path("an sMSA", host := d.computer("host", msds_hostserviceaccount=[dn(smsa)]), smsa, "DumpSMSAPassword")
    decoy("an sMSA and its host", smsa, host)
    path("a controller", d.computer("dc", useraccountcontrol=0x82000), d.head, "DCFor")
    decoy("a read-only controller", d.computer("rodc", useraccountcontrol=0x5001000), d.head)
    path(
        "unconstrained",
        d.computer("open", useraccountcontrol="TRUSTED_FOR_DELEGATION "),
        d.head,
        "CoerceToTGT",
    )
    decoy(
        "protocol transition", d.computer("s4u", useraccountcontrol="TRUSTED_TO_AUTH_FOR_DELEGATION"), d.head
    )
    one, two = d.user("one"), d.user("two")
    sharing = {"1": [one["objectguid"], two["objectguid"]]}
    d.objects.append({"objectclass": ["passwordHashReuse"], "prefix": "AAAAA", "reusedwithindomain": sharing})
    path("a shared password", one, two, "ReusedPassword ReusedPassword")
    decoy("a password of its own", one, bob)


@rules
def trusts(root):
    def trusting(attributes):
        """A new domain that trusts another new one."""
        host, guest = domain(), domain()
        host.trust(guest, 2, attributes)
        guest.trust(host, 1, attributes)
        return host, guest

    child = domain(f"child.{root.dns}")
    child.trust(root, 3, 0x20)
    path("one forest", child.head, root.head, "SameForestTrust")
    path(
        "a forest's Authenticated Users",
        child.user("ann"),
        root.group("open", allow("AU")),
        "MemberOf GenericAll",
    )
    decoy("a child domain's user", child.user("bob"), root.head)
    host, guest = trusting(0x8)
    decoy("a filtered forest trust", guest.head, host.head)
    decoy("no TGT delegation", host.head, guest.head)
    path("across forests", guest.user("ann"), host.group("open", allow("AU")), "CrossForestTrust GenericAll")
    decoy("against the trust", host.user("ann"), guest.group("open", allow("AU")))
    host, guest = trusting(0x18)
    decoy("selective authentication", guest.user("ann"), host.group("open", allow("AU")))
    host, guest = trusting(0x48)
    path("SID history allowed", guest.head, host.head, "SpoofSIDHistory")
    host, guest = trusting(0x4)
    decoy("a quarantined domain", guest.head, host.head)
    path("trust keys", host.head, guest.user(f"{host.dns.split('.')[0].upper()}$"), "HasTrustKeys")
    decoy("trust keys backwards", guest.head, host.user(f"{guest.dns.split('.')[0].upper()}$"))
    host, guest = trusting(0x808)
    path("TGT delegation", host.head, guest.head, "AbuseTGTDelegation")


@rules
def further_rights(d):
    install, flags = "9923a32a-3607-11d2-b9be-0000f87a36b2", "bf967a68-0de6-11d0-a285-00aa003049e2"
    script, membership = "bf9679a8-0de6-11d0-a285-00aa003049e2", "888eedd6-ce04-df40-b462-b8a50e41ba38"
    service = ["top", "user", "computer", "msDS-GroupManagedServiceAccount"]
    ann, bob, eve, installers = d.user("ann"), d.user("bob"), d.user("eve"), d.group("installers")
    installers["member"] = [dn(ann), dn(bob)]
    d.head["ntsecuritydescriptor"] += allow(installers, "CR", install)
    d.computer("pc", allow(ann, "WP", flags) + allow(eve) + allow(bob, "CR", RESET))
    path("a replica from a computer", ann, d.head, "MemberOf InstallReplica")
    decoy("a replica without a computer's flags", bob, d.head)
    decoy("a computer without the right to a replica", eve, d.head)

    path("a logon script", eve, d.user("target", allow(eve, "WP", script)), "WriteLogonScript")
    decoy("a computer's logon script", eve, d.computer("server", allow(eve, "WP", script)))
    path(
        "who reads a gMSA",
        eve,
        d.principal(service, "gmsa$", allow(eve, "WP", membership)),
        "WriteGMSAMembership",
    )
    path(
        "a read-only controller's manager",
        eve,
        d.computer("ro", primarygroupid=521, managedby=dn(eve)),
        "ManagesRODC",
    )
    decoy("a workstation's manager", eve, d.computer("desk", managedby=dn(eve)))
    unit = d.ou("fleet", allow(eve, "WP", GP_LINK))
    decoy("policy on a managed service account", eve, d.principal(service, "batch$", under=unit))
    path("account flags", eve, d.user("roasted", allow(eve, "WP", flags)), "WriteAccountControl")


@rules
def read_only_controllers(d):
    ann, bob, eve = d.user("ann"), d.user("bob"), d.user("eve")
    aces = allow(ann, "WP", "0296c120-40da-11d1-a9c0-0000f80367c1") + allow(bob, "WP")
    controller = d.computer("ro", aces + allow(eve, "CR", RESET), primarygroupid=521)
    path("names itself the manager", ann, controller, "WriteRODCManager")
    decoy("a manager who cannot choose what is cached", ann, d.head)
    decoy("a read-only controller's own account", eve, d.head)
    path("chooses what is cached", bob, d.head, "WriteRODCCache RevealsSecrets")


@rules
def sites(d):
    ann, bob, eve, controller = d.user("ann"), d.user("bob"), d.user("eve"), d.computer("dc")
    live, off = d.gpo("live", allow(bob)), d.gpo("off", allow(eve))
    links = f"[LDAP://{dn(live)};0][LDAP://{dn(off)};1]"
    site = d.child(["top", "site"], "CN=North", allow(ann, "WP", GP_LINK), gplink=links)
    servers = d.child(["top", "serversContainer"], "CN=Servers", under=site)
    d.child(["top", "server"], "CN=DC", under=servers, serverreference=dn(controller))
    path("links a policy to a site", ann, controller, "WriteGPLink Contains")
    path("a site's policy", bob, controller, "GenericAll GpoAppliesTo Contains")
    decoy("a site's disabled link", eve, controller)
    decoy("a host of no known site", ann, d.computer("pc"))


@pytest.fixture(scope="module")
async def client(serve):
    with Tenant([row for each in DOMAINS for row in each.rows()]) as tenant:
        async with serve(tenant, WATCHWORD_MAX_RESULT_BYTES="5000000") as connected:
            yield connected


@pytest.mark.parametrize("name", CASES)
async def test_rule(client, name):
    source, target, kinds = CASES[name]
    found = await client.data("get_control_paths", **{"from": dn(source), "to": dn(target)})
    assert [step["kind"] for step in found.get("path", ())] == (kinds or [])
    assert found["reachable"] is bool(kinds)
    assert all(step["detail"] for step in found.get("path", ()))

    blast = await client.data("get_blast_radius", principal=dn(source))
    exposure = await client.data("get_asset_exposure", targets=[dn(target)])
    for entries, end in ((blast["reachable"], found["to"]), (exposure["exposedPrincipals"], found["from"])):
        assert [entry["depth"] for entry in entries if entry["node"] == end] == (
            [len(kinds)] if kinds else []
        )


def test_every_kind_has_a_path():
    of_certificates = {kind for kind in KINDS if re.search("ADCS|Cert|Template|Enroll", kind)}  # tested apart
    assert {kind for case in CASES.values() for kind in case.kinds or ()} == set(KINDS) - of_certificates
