"""The company's certificate services, with one template that lets Remote Workers log on as anyone."""

from collections.abc import Iterator

from watchword import Json
from watchword.sandbox import company

from ..security.rights import ENROLL
from .rows import COMPUTER, CONTAINER, GROUP, ad_object, sid

TEMPLATE = "RemoteAccess"

_SERVICES = f"CN=Public Key Services,CN=Services,CN=Configuration,{company.DOMAIN_DN}"
_REMOTE_WORKERS, _HOST = sid(2101), f"pki01.{company.DOMAIN}"
_CERTIFICATE = ["c2ltdWxhdGVkIGNlcnRpZmljYXRl"]
_OWN_NAME, _ANY_NAME, _MANAGER_APPROVES = -2113929216, 1, 2


def certificate_objects() -> Iterator[dict[str, Json]]:
    yield ad_object(
        GROUP,
        f"CN=Remote Workers,CN=Users,{company.DOMAIN_DN}",
        samaccountname="Remote Workers",
        objectsid=_REMOTE_WORKERS,
        grouptype="ACCOUNT_GROUP SECURITY_ENABLED",
        member=[f"CN={company.PEOPLE[2].name},OU=Staff,{company.DOMAIN_DN}"],
    )
    yield ad_object(
        COMPUTER,
        f"CN=PKI01,OU=Servers,{company.DOMAIN_DN}",
        samaccountname="PKI01$",
        objectsid=sid(2102),
        enabled=True,
        primarygroupid=515,
        useraccountcontrol="WORKSTATION_TRUST_ACCOUNT",
        dnshostname=_HOST,
        operatingsystem="Windows Server 2022",
    )
    for prefix in ("", "CN=Certificate Templates,", "CN=Enrollment Services,"):
        yield ad_object(CONTAINER, prefix + _SERVICES)
    yield ad_object(
        ["top", "certificationAuthority"], f"CN=NTAuthCertificates,{_SERVICES}", cacertificate=_CERTIFICATE
    )
    yield ad_object(
        ["top", "pKIEnrollmentService"],
        f"CN=Larkspur Issuing CA,CN=Enrollment Services,{_SERVICES}",
        f"(OA;;CR;{ENROLL};;S-1-5-11)",
        cacertificate=_CERTIFICATE,
        dnshostname=_HOST,
        certificatetemplates=["User", "Contractor", TEMPLATE],
    )
    yield _template("User", sid(513), _OWN_NAME)
    yield _template("Contractor", sid(513), _ANY_NAME, _MANAGER_APPROVES)
    yield _template(TEMPLATE, _REMOTE_WORKERS, _ANY_NAME)


def _template(name: str, enrollee: str, name_flag: int, enrollment_flag: int = 0) -> dict[str, Json]:
    dn = f"CN={name},CN=Certificate Templates,{_SERVICES}"
    return ad_object(["top", "pKICertificateTemplate"], dn, f"(OA;;CR;{ENROLL};;{enrollee})") | {
        "mspki-template-schema-version": 2,
        "mspki-certificate-name-flag": name_flag,
        "mspki-enrollment-flag": enrollment_flag,
        "mspki-ra-signature": 0,
        "pkiextendedkeyusage": ["1.3.6.1.5.5.7.3.2"],
    }
