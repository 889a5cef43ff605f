"""Bit fields, which TIE sends as names and other sources as numbers.

The names are Microsoft's, and those of TIE's shorter ones that have been seen.
"""

import re
from collections.abc import Iterable, Iterator

import numpy as np

from ..columns.arrays import Ints, Mask
from ..columns.values import Scalar
from .model import Directory

ACCOUNT_DISABLED = 0x2

FLAGS = {
    "useraccountcontrol": {
        0x1: "SCRIPT",
        ACCOUNT_DISABLED: "ACCOUNTDISABLE ACCOUNT_DISABLE",
        0x8: "HOMEDIR_REQUIRED",
        0x10: "LOCKOUT",
        0x20: "PASSWD_NOTREQD",
        0x40: "PASSWD_CANT_CHANGE",
        0x80: "ENCRYPTED_TEXT_PWD_ALLOWED ENCRYPTED_TEXT_PASSWORD_ALLOWED",
        0x100: "TEMP_DUPLICATE_ACCOUNT",
        0x200: "NORMAL NORMAL_ACCOUNT",
        0x800: "INTERDOMAIN_TRUST_ACCOUNT",
        0x1000: "WORKSTATION_TRUST_ACCOUNT",
        0x2000: "SERVER_TRUST_ACCOUNT",
        0x10000: "DONT_EXPIRE DONT_EXPIRE_PASSWORD DONT_EXPIRE_PASSWD",
        0x20000: "MNS_LOGON_ACCOUNT",
        0x40000: "SMARTCARD_REQUIRED",
        0x80000: "TRUSTED_FOR_DELEGATION",
        0x100000: "NOT_DELEGATED",
        0x200000: "USE_DES_KEY_ONLY",
        0x400000: "DONT_REQ_PREAUTH DONT_REQUIRE_PREAUTH",
        0x800000: "PASSWORD_EXPIRED",
        0x1000000: "TRUSTED_TO_AUTH_FOR_DELEGATION TRUSTED_TO_AUTHENTICATE_FOR_DELEGATION",
        0x2000000: "NO_AUTH_DATA_REQUIRED",
        0x4000000: "PARTIAL_SECRETS_ACCOUNT",
    },
    "grouptype": {
        0x1: "BUILTIN_LOCAL_GROUP",
        0x2: "ACCOUNT_GROUP",
        0x4: "RESOURCE_GROUP",
        0x8: "UNIVERSAL_GROUP",
        0x10: "APP_BASIC_GROUP",
        0x20: "APP_QUERY_GROUP",
        0x80000000: "SECURITY_ENABLED",
    },
    "trustdirection": {0: "DISABLED", 1: "INBOUND", 2: "OUTBOUND", 3: "BIDIRECTIONAL"},
    "trustattributes": {
        0x1: "NON_TRANSITIVE",
        0x2: "UPLEVEL_ONLY",
        0x4: "QUARANTINED_DOMAIN",
        0x8: "FOREST_TRANSITIVE",
        0x10: "CROSS_ORGANIZATION",
        0x20: "WITHIN_FOREST",
        0x40: "TREAT_AS_EXTERNAL",
        0x80: "USES_RC4_ENCRYPTION",
        0x200: "CROSS_ORGANIZATION_NO_TGT_DELEGATION",
        0x400: "PIM_TRUST",
        0x800: "CROSS_ORGANIZATION_ENABLE_TGT_DELEGATION",
    },
    "mspki-certificate-name-flag": {
        0x1: "ENROLLEE_SUPPLIES_SUBJECT",
        0x8: "OLD_CERT_SUPPLIES_SUBJECT_AND_ALT_NAME",
        0x10000: "ENROLLEE_SUPPLIES_SUBJECT_ALT_NAME",
        0x400000: "SUBJECT_ALT_REQUIRE_DOMAIN_DNS",
        0x800000: "SUBJECT_ALT_REQUIRE_SPN",
        0x1000000: "SUBJECT_ALT_REQUIRE_DIRECTORY_GUID",
        0x2000000: "SUBJECT_ALT_REQUIRE_UPN",
        0x4000000: "SUBJECT_ALT_REQUIRE_EMAIL",
        0x8000000: "SUBJECT_ALT_REQUIRE_DNS",
        0x10000000: "SUBJECT_REQUIRE_DNS_AS_CN",
        0x20000000: "SUBJECT_REQUIRE_EMAIL",
        0x40000000: "SUBJECT_REQUIRE_COMMON_NAME",
        0x80000000: "SUBJECT_REQUIRE_DIRECTORY_PATH",
    },
    "mspki-enrollment-flag": {
        0x1: "INCLUDE_SYMMETRIC_ALGORITHMS",
        0x2: "PEND_ALL_REQUESTS",
        0x4: "PUBLISH_TO_KRA_CONTAINER",
        0x8: "PUBLISH_TO_DS",
        0x10: "AUTO_ENROLLMENT_CHECK_USER_DS_CERTIFICATE",
        0x20: "AUTO_ENROLLMENT",
        0x40: "PREVIOUS_APPROVAL_VALIDATE_REENROLLMENT",
        0x100: "USER_INTERACTION_REQUIRED",
        0x400: "REMOVE_INVALID_CERTIFICATE_FROM_PERSONAL_STORE",
        0x800: "ALLOW_ENROLL_ON_BEHALF_OF",
        0x1000: "ADD_OCSP_NOCHECK",
        0x2000: "ENABLE_KEY_REUSE_ON_NT_TOKEN_KEYSET_STORAGE_FULL",
        0x4000: "NOREVOCATIONINFOINISSUEDCERTS",
        0x8000: "INCLUDE_BASIC_CONSTRAINTS_FOR_EE_CERTS",
        0x10000: "ALLOW_PREVIOUS_APPROVAL_KEYBASEDRENEWAL_VALIDATE_REENROLLMENT",
        0x20000: "ISSUANCE_POLICIES_FROM_REQUEST",
        0x40000: "SKIP_AUTO_RENEWAL",
        0x80000: "NO_SECURITY_EXTENSION",
    },
}
_PREFIX = re.compile("^(?:(?:ADS_)?UF|CT_FLAG|GROUP_TYPE|TRUST_ATTRIBUTE|TRUST_DIRECTION)_")
# Without underscores, so that `EnrolleeSuppliesSubject` is the same name.
_BITS = {
    attribute: {name.replace("_", ""): bit for bit, names in flags.items() for name in names.split()}
    for attribute, flags in FLAGS.items()
}


def bits_of(attribute: str, values: Iterable[Scalar]) -> int:
    bits = 0
    for _, bit in _words(attribute, values):
        bits |= bit or 0
    return bits


def unknown_words(attribute: str, values: Iterable[Scalar]) -> list[str]:
    return sorted({word for word, bit in _words(attribute, values) if bit is None})


def flag_names(attribute: str, bits: int) -> list[str]:
    each = (1 << place for place in range(32) if bits >> place & 1)
    return [FLAGS[attribute].get(bit, hex(bit)).split()[0] for bit in each]


def bits_by_value(directory: Directory, attribute: str) -> Ints:
    """For each distinct value of the attribute's column."""
    return np.array(
        [bits_of(attribute, [value]) for value in directory.column(attribute).distinct()], np.int64
    )


def flagged(directory: Directory, attribute: str, flag: str | int) -> Mask:
    """The rows that have a flag, given by name or as a bit."""
    return directory.column(attribute).mask(
        bits_by_value(directory, attribute) & bits_of(attribute, [flag]) != 0
    )


def controller_rows(directory: Directory) -> tuple[Mask, Mask]:
    """The writable and the read-only. The primary group counts too, as TIE's flag names are unconfirmed."""
    writable, read_only = (
        flagged(directory, "useraccountcontrol", flag) | directory.column("primarygroupid").equals(group)
        for flag, group in (("SERVER_TRUST_ACCOUNT", "516"), ("PARTIAL_SECRETS_ACCOUNT", "521"))
    )
    return writable & ~read_only, read_only


def _words(attribute: str, values: Iterable[Scalar]) -> Iterator[tuple[str, int | None]]:
    for word in re.findall(r"-?\w+", " ".join(map(str, values)).upper()):
        if re.fullmatch(r"-?[0-9]{1,20}|0X[0-9A-F]{1,8}", word):
            yield word, int(word, 16 if "X" in word else 10) & 0xFFFFFFFF
        elif word != "NONE":
            yield word, _BITS.get(attribute, {}).get(_PREFIX.sub("", word).replace("_", ""))
