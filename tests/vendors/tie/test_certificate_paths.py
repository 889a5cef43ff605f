"""Paths through certificate services. Each case is a forest of its own, with one attacker, `ann`."""

import gzip
import json

import pytest
from watchword_vendors.tie.sandbox import Tenant
from watchword_vendors.tie.sandbox.rows import as_row

from support.domains import Domain, allow, deny, dn

ENROLL = "0e10c968-78fb-11d2-90d4-00c04f79dc55"
NAME_FLAG, ENROLLMENT_FLAG = "ea1dddc4-60ff-416e-8cc0-17cee534bce7", "d15ef7d8-f226-46db-ae79-b34e560bd12c"
PUBLISHED, CERTIFICATE = "2a39c5b1-8960-11d1-aebc-0000f80367c1", "bf967932-0de6-11d0-a285-00aa003049e2"
SERVER, CLIENT, CODE = (f"1.3.6.1.5.5.7.3.{number}" for number in (1, 2, 3))
AGENT, ANY = "1.3.6.1.4.1.311.20.2.1", "2.5.29.37.0"
OWN_NAME, DNS_NAME = -2113929216, 0x18000000

CASES = {}


def enrol(who):
    return allow(who, "CR", ENROLL)


def add_entries(item, entries):
    head, _, rest = item["ntsecuritydescriptor"].partition("(")
    item["ntsecuritydescriptor"] = f"{head}{entries}{rest and '('}{rest}"


class Forest(Domain):
    def __init__(self, name, kinds=""):
        """`kinds` are those of the path from ann to the domain."""
        super().__init__(f"f{len(CASES) + 1}.example", len(CASES) + 1)
        assert CASES.setdefault(name, self) is self
        self.kinds, self.team = kinds.split(), self.group("team")
        self.ann, self.host = self.user("ann", groups=[self.team]), self.computer("pki")
        configuration = self.child(["top", "configuration"], "CN=Configuration")
        self.services = self.child(["container"], "CN=Public Key Services", under=configuration)
        self.templates = self.child(["container"], "CN=Certificate Templates", under=self.services)
        self.store = self.service(
            "certificationAuthority", "NTAuthCertificates", cacertificate=["old", "new"]
        )
        self.authority = self.service(
            "pKIEnrollmentService",
            "Issuing",
            enrol("AU"),
            cacertificate=["new"],
            dnshostname=self.host["dnshostname"].upper(),
            certificatetemplates=[],
        )

    def service(self, kind, name, aces="", **attributes):
        return self.child(["top", kind], f"CN={name}", aces, self.services, **attributes)

    def template(self, aces, purposes=(CLIENT,), names=1, published=True, version=2, **more):
        name = f"T{len(self.objects)}"
        facts = {"mspki_certificate_name_flag": names, "mspki_enrollment_flag": 0, "mspki_ra_signature": 0}
        facts |= {"mspki_template_schema_version": version, "pkiextendedkeyusage": list(purposes)} | more
        self.authority["certificatetemplates"] += [name.lower()] * published
        return self.child(
            ["pKICertificateTemplate"], f"CN={name}", aces, self.templates, protected=True, **facts
        )

    def only_for(self, who):
        self.authority["ntsecuritydescriptor"] = f"O:DAD:P{enrol(who)}"


def signed_by(purpose):
    return {"mspki_ra_signature": 1, "mspki_ra_application_policies": [purpose]}


def esc1():
    (f := Forest("through a group", "MemberOf Enroll ADCSESC1")).template(enrol(f.team))
    (f := Forest("for everyone", "MemberOf Enroll ADCSESC1")).template(enrol("AU"), [])
    (f := Forest("flags by name", "Enroll ADCSESC1")).template(
        enrol(f.ann), names="CT_FLAG_ENROLLEE_SUPPLIES_SUBJECT ", mspki_enrollment_flag="PUBLISH_TO_DS"
    )
    (f := Forest("approval by name")).template(enrol(f.ann), mspki_enrollment_flag="PEND_ALL_REQUESTS")
    (f := Forest("an unknown enrolment flag")).template(enrol(f.ann), mspki_enrollment_flag="PEND")
    (f := Forest("denied through a group")).template(deny(f.team, "CR", ENROLL) + enrol("AU"))
    (f := Forest("an entry for children only")).template(allow(f.ann, "CR", ENROLL, "CIIO"))
    (f := Forest("overruled usage")).template(enrol(f.ann), mspki_certificate_application_policy=[SERVER])
    (f := Forest("the authority admits another group")).template(enrol(f.ann))
    f.only_for(f.group("others"))
    (f := Forest("the authority admits her group", "Enroll ADCSESC1")).template(enrol(f.ann))
    f.only_for(f.team)
    (f := Forest("the authority denies her")).template(enrol(f.team))
    add_entries(f.authority, deny(f.ann, "CR", ENROLL))
    (f := Forest("another forest trusts that certificate")).template(enrol(f.ann))
    f.store["cacertificate"] = ["old"]
    (f := Forest("no store was collected", "Enroll ADCSESC1")).template(enrol(f.ann))
    f.objects.remove(f.store)
    (f := Forest("a store without its certificates", "Enroll ADCSESC1")).template(enrol(f.ann))
    del f.store["cacertificate"]
    (f := Forest("an empty store")).template(enrol(f.ann))
    f.store["cacertificate"] = []
    (f := Forest("a deleted template")).template(enrol(f.ann), isdeleted=True)
    (f := Forest("a signature that she can get", "Enroll ADCSESC1")).template(enrol(f.ann), **signed_by(CODE))
    f.template(enrol(f.team), [CODE], OWN_NAME)
    (f := Forest("a signature that others can get")).template(enrol(f.ann), **signed_by(CODE))
    f.template(enrol(f.user("bob")), [CODE], OWN_NAME)


def agents():
    for name, kinds, purposes, agent, target in (
        ("an agent", "Enroll ADCSESC3", [AGENT], {}, {"version": 1}),
        ("any purpose", "Enroll ADCSESC2", [ANY], {}, {"version": 1}),
        ("a template that asks for an agent", "Enroll ADCSESC3", [AGENT], {}, signed_by(AGENT)),
        ("packed settings", "Enroll ADCSESC3", [AGENT], {}, signed_by(f"Policies`PZPWSTR`{AGENT}`")),
        ("a template that takes no agent", "", [AGENT], {}, {}),
        ("two signatures", "", [AGENT], {}, signed_by(AGENT) | {"mspki_ra_signature": 2}),
        ("a target with approval", "", [AGENT], {}, {"version": 1, "mspki_enrollment_flag": 2}),
        ("an unpublished target", "", [AGENT], {}, {"version": 1, "published": False}),
        ("an agent with approval", "", [AGENT], {"mspki_enrollment_flag": 2}, {"version": 1}),
        ("an agent for computers", "", [AGENT], {"names": DNS_NAME}, {"version": 1}),
    ):
        (f := Forest(name, kinds)).template(enrol(f.ann), purposes, **{"names": OWN_NAME} | agent)
        f.template(enrol("DU"), names=OWN_NAME, **target)
    (f := Forest("a target that denies her")).template(enrol(f.team), [AGENT], OWN_NAME)
    f.template(deny(f.ann, "CR", ENROLL) + enrol("DU"), names=OWN_NAME, version=1)
    (f := Forest("three groups", "MemberOf Enroll ADCSESC3")).template(enrol(f.team), [AGENT], OWN_NAME)
    f.template(enrol(f.group("second", member=[dn(f.ann)])), names=OWN_NAME, version=1)
    f.only_for(f.group("third", member=[dn(f.ann)]))
    (f := Forest("two groups of three")).template(enrol(f.team), [AGENT], OWN_NAME)
    f.template(enrol(f.group("second", member=[dn(f.ann)])), names=OWN_NAME, version=1)
    f.only_for(f.group("third", member=[dn(f.user("bob"))]))


def control():
    edit = "WriteTemplateSettings ADCSESC4"
    (f := Forest("an owner", "Owns ADCSESC4")).template("", [SERVER], OWN_NAME, owner=f.ann)
    (f := Forest("writes and enrols", edit)).template(allow(f.ann, "WP") + enrol("DU"), [SERVER], OWN_NAME)
    (f := Forest("writes and cannot enrol")).template(allow(f.ann, "WP"), [SERVER], OWN_NAME)
    (f := Forest("one setting", edit)).template(allow(f.ann, "WP", NAME_FLAG) + enrol("AU"), names=OWN_NAME)
    (f := Forest("another setting")).template(
        allow(f.ann, "WP", ENROLLMENT_FLAG) + enrol("AU"), names=OWN_NAME
    )
    (f := Forest("controls, at a closed authority")).template(allow(f.ann, "WD"))
    f.only_for(f.group("others"))
    (f := Forest("controls, and is admitted", "WriteDacl ADCSESC4")).template(allow(f.ann, "WD"))
    f.only_for(f.team)

    add_entries(
        (f := Forest("the store", "WriteCACertificate ADCSESC5")).store, allow(f.ann, "WP", CERTIFICATE)
    )
    add_entries((f := Forest("above the store", "GenericAll Contains ADCSESC5")).services, allow(f.ann))
    (f := Forest("a root that is not the store")).service("certificationAuthority", "Root", allow(f.ann))
    add_entries((f := Forest("the host", "GenericAll GoldenCert")).host, allow(f.ann))
    for name, kinds, enrols, creates in (
        ("publishes a weak template", "PublishTemplate ADCSESC5", True, False),
        ("publishes a new template", "PublishTemplate ADCSESC5", False, True),
        ("has nothing to publish", "", False, False),
    ):
        add_entries((f := Forest(name, kinds)).authority, allow(f.ann, "WP", PUBLISHED))
        f.template(enrol(f.team) * enrols, published=False)
        add_entries(f.templates, allow(f.team, "CC") * creates)


def linked_groups():
    for name, kinds, purposes in (
        ("a linked group", "Enroll ADCSESC13 GenericAll", [CLIENT]),
        ("no logon", "", [CODE]),
    ):
        (f := Forest(name, kinds)).template(
            enrol(f.ann), purposes, OWN_NAME, mspki_certificate_policy=["1.2.3"]
        )
        add_entries(f.head, allow(group := f.group("key holders")))
        f.service(
            "msPKI-Enterprise-Oid", "Policy", mspki_cert_template_oid="1.2.3", msds_oidtogrouplink=dn(group)
        )


def policies_that_can_be_linked():
    link = "f9c9a57c-3941-438d-bebf-0edaf2aca187"
    for name, kinds, scope, has_member in (
        ("links a policy", "Enroll ADCSESC13 GenericAll", "UNIVERSAL", False),
        ("no link to a group with members", "", "UNIVERSAL", True),
        ("no link to a global group", "", "ACCOUNT", False),
    ):
        (f := Forest(name, kinds)).template(enrol(f.ann), names=OWN_NAME, mspki_certificate_policy=["1.2.3"])
        add_entries(f.head, allow(group := f.group("unused", grouptype=f"{scope}_GROUP SECURITY_ENABLED")))
        f.user("bob", groups=[group] * has_member)
        f.service("msPKI-Enterprise-Oid", "Policy", allow(f.ann, "WP", link), mspki_cert_template_oid="1.2.3")


def computers():
    (f := Forest("only computers may enrol")).template(enrol(f.group("all", objectsid=f"{f.sid}-515")))
    f.head["ms-ds-machineaccountquota"] = 10


for plant in (esc1, agents, control, linked_groups, policies_that_can_be_linked, computers):
    plant()


@pytest.fixture(scope="module")
async def client(serve):
    with Tenant([row for forest in CASES.values() for row in forest.rows()]) as tenant:
        async with serve(tenant, "tie-mcp-server") as connected:
            yield connected


@pytest.fixture(scope="module")
async def tier0(client):
    found = await client.data("query_ad_objects", expression="tier0=true AND samaccountname=ann", limit=0)
    return {item["id"] for item in found["objects"]}


@pytest.mark.parametrize("name", CASES)
async def test_case(client, tier0, name):
    forest = CASES[name]
    found = await client.data("get_control_paths", **{"from": dn(forest.ann), "to": dn(forest.head)})
    assert [step["kind"] for step in found.get("path", ())] == forest.kinds
    assert (forest.id_of(forest.ann) in tier0) is bool(forest.kinds)


async def test_what_is_assumed_or_unread_is_in_coverage(client):
    uncertain = (await client.data("get_tier0", maxNodes=1))["coverage"]["certificateServices"]["uncertain"]
    assert "Issuing is assumed to be trusted. NTAuthCertificates was not collected." in uncertain
    assert any("cannot be read" in sentence for sentence in uncertain)
    assert any("from adding computers" in sentence for sentence in uncertain)


async def test_choke_points_offer_the_entry_and_the_template(client):
    found = await client.data("get_choke_points", targets=[dn(CASES["three groups"].head)], limit=20)
    cuts = {choke["change"]: choke["examples"] for choke in found["chokePoints"]}
    for change in (
        "Take ann out of third.",
        "Take ann out of team.",
        "Require a manager's",
        "Remove or narrow",
    ):
        assert [names for text, names in cuts.items() if change in text] == [["ann"]]


async def test_a_forests_certificates_log_on_in_its_child_domain(serve):
    root, child = CASES["through a group"], Domain("child.f1.example", 999)
    enterprise_admins = {"objectclass": ["group"], "objectsid": f"{root.sid}-519"}
    enterprise_admins["distinguishedname"] = f"CN=Enterprise Admins,{dn(root.head)}"
    with Tenant([*root.rows(), *child.rows(), as_row(5, enterprise_admins)]) as tenant:
        async with serve(tenant) as client:
            assert (await client.data("get_control_paths", **{"from": "ann", "to": child.dns}))["hops"] == 3


async def test_the_company_has_a_certificate_path(serve, tenant):
    async with serve(tenant) as client:
        found = await client.data("get_control_paths", **{"from": "priya.nair", "to": "Domain Admins"})
        colleague = await client.data("get_control_paths", **{"from": "tomas.berg", "to": "Domain Admins"})
    assert [step["kind"] for step in found["path"]] == ["MemberOf", "Enroll", "ADCSESC1", "Controls"]
    assert colleague["reachable"] is False


async def test_the_samba_lab(serve, shared):
    folder = shared / "data" / "adcs-lab"
    pairs = json.loads((folder / "expected.json").read_text(encoding="utf-8"))["pairs"]
    with Tenant(json.loads(gzip.decompress((folder / "objects.json.gz").read_bytes()))) as tenant:
        async with serve(tenant, "tie-mcp-server") as client:
            tier0 = {entry["node"]["name"] for entry in (await client.data("get_tier0"))["derived"]}
            for pair in pairs:
                found = await client.data("get_control_paths", **{"from": pair["from"], "to": pair["to"]})
                assert found["reachable"] is (pair["from"] in tier0) is pair["reachable"], pair
    assert len(pairs) == 20


@pytest.mark.parametrize("case", ["ad-gpo-service-account", "ad-install-replica"])
async def test_field_case(serve, shared, case):
    lab = json.loads((shared / "data" / "field-cases" / case / "lab.json").read_text(encoding="utf-8"))
    with Tenant([as_row(number, item) for number, item in enumerate(lab["objects"], 1)]) as tenant:
        async with serve(tenant) as client:
            for source, target, reachable in lab["paths"]:
                found = await client.data("get_control_paths", **{"from": source, "to": target})
                assert found["reachable"] is reachable
