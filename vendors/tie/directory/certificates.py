"""Certificate services as the directory describes them: authorities, and the templates that they publish."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from ..columns.values import as_number
from .flags import bits_of, unknown_words
from .model import Directory
from .tree import leaf_name

ANY_PURPOSE = "2.5.29.37.0"
REQUEST_AGENT = "1.3.6.1.4.1.311.20.2.1"
# Client authentication, PKINIT client authentication, and smart card logon.
_LOGON = frozenset({"1.3.6.1.5.5.7.3.2", "1.3.6.1.5.2.3.4", "1.3.6.1.4.1.311.20.2.2"})
_NAME_FLAG, _ENROLLMENT_FLAG = "mspki-certificate-name-flag", "mspki-enrollment-flag"
_OID = re.compile(r"\d+(?:\.\d+){2,}")


class Authority(NamedTuple):
    row: int
    name: str
    host: str
    certificates: frozenset[object]
    templates: frozenset[str]
    """Their lower-cased names."""


@dataclass(frozen=True)
class Template:
    row: int
    name: str
    is_readable: bool
    """False if a setting that decides what it allows is missing, or in a form that we do not know."""
    version: int
    requester_names_subject: bool
    needs_dns_name: bool
    needs_approval: bool
    purposes: frozenset[str]
    """None at all means any."""
    issuance_policies: frozenset[str]
    signatures: int
    signer_purposes: frozenset[str]
    signer_policies: frozenset[str]

    @property
    def has_any_purpose(self) -> bool:
        return not self.purposes or ANY_PURPOSE in self.purposes

    @property
    def allows_logon(self) -> bool:
        return self.has_any_purpose or not self.purposes.isdisjoint(_LOGON)

    def accepts_signature_of(self, signer: "Template") -> bool:
        """Whether one certificate from `signer` meets this template's demand for a signature."""
        return (
            self.signatures == 1
            and bool(self.signer_purposes or self.signer_policies)
            and self.signer_purposes <= signer.purposes
            and self.signer_policies <= signer.issuance_policies
        )

    def accepts_agent(self, agent: "Template") -> bool:
        """Whether the holder of a certificate from `agent` may request this one for somebody else."""
        if self.version == 1:
            return REQUEST_AGENT in agent.purposes or agent.has_any_purpose
        return not self.signer_purposes.isdisjoint(
            {REQUEST_AGENT, ANY_PURPOSE}
        ) and self.accepts_signature_of(agent)


def read_authority(directory: Directory, row: int) -> Authority:
    return Authority(
        row,
        common_name(directory, row),
        str(directory.get(row, "dnshostname") or ""),
        certificates_of(directory, row),
        frozenset(str(name).strip().lower() for name in directory.column("certificatetemplates").of(row)),
    )


def read_template(directory: Directory, row: int) -> Template:
    def number(attribute: str, default: int) -> int | None:
        values = directory.column(attribute).of(row)
        found = as_number(str(values[0])) if values else default
        return None if found is None else int(found)

    def has_flag(attribute: str, *names: str) -> bool:
        return bool(bits_of(attribute, flags[attribute]) & bits_of(attribute, names))

    flags = {name: directory.column(name).of(row) for name in (_NAME_FLAG, _ENROLLMENT_FLAG)}
    version, signatures = number("mspki-template-schema-version", 1), number("mspki-ra-signature", 0)
    # From version 2 on, the application policies overrule the extended key usages.
    purposes_in = "mspki-certificate-application-policy"
    if version == 1 or not directory.column(purposes_in).of(row):
        purposes_in = (
            "pkiextendedkeyusage" if directory.column("pkiextendedkeyusage").of(row) else purposes_in
        )
    purposes = oids(directory, row, purposes_in)
    return Template(
        row=row,
        name=common_name(directory, row),
        is_readable=(
            None not in (version, signatures)
            and all(directory.get(row, name) is not None for name in flags)
            and bool(purposes or not directory.column(purposes_in).of(row))
            # An unknown word might be TIE's name for "a manager must approve".
            and not unknown_words(_ENROLLMENT_FLAG, flags[_ENROLLMENT_FLAG])
        ),
        version=version or 1,
        requester_names_subject=has_flag(_NAME_FLAG, "ENROLLEE_SUPPLIES_SUBJECT"),
        needs_dns_name=has_flag(_NAME_FLAG, "SUBJECT_ALT_REQUIRE_DNS", "SUBJECT_ALT_REQUIRE_DOMAIN_DNS"),
        needs_approval=has_flag(_ENROLLMENT_FLAG, "PEND_ALL_REQUESTS"),
        purposes=purposes,
        issuance_policies=oids(directory, row, "mspki-certificate-policy"),
        signatures=signatures or 0,
        signer_purposes=oids(directory, row, "mspki-ra-application-policies"),
        signer_policies=oids(directory, row, "mspki-ra-policies"),
    )


def oids(directory: Directory, row: int, attribute: str) -> frozenset[str]:
    """Newer templates pack theirs into one text with other settings."""
    return frozenset(oid for value in directory.column(attribute).of(row) for oid in _OID.findall(str(value)))


def certificates_of(directory: Directory, row: int) -> frozenset[object]:
    """As opaque values, since TIE's encoding of them is unconfirmed."""
    return frozenset(directory.column("cacertificate").of(row))


def common_name(directory: Directory, row: int) -> str:
    return str(directory.get(row, "cn") or leaf_name(str(directory.get(row, "distinguishedname"))))
