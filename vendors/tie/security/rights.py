"""Access masks, and the GUIDs that are the same in every forest (MS-DTYP 2.4.3, MS-ADTS 5.1.3.2)."""

CREATE_CHILD = 0x1
SELF_WRITE = 0x8
READ_PROPERTY = 0x10
WRITE_PROPERTY = 0x20
CONTROL_ACCESS = 0x100
WRITE_DACL = 0x40000
WRITE_OWNER = 0x80000
FULL_CONTROL = 0xF01FF
GENERIC_ALL = 0x10000000

_STANDARD = {
    "SD": (0x10000, "Delete"),
    "RC": (0x20000, "ReadControl"),
    "WD": (WRITE_DACL, "WriteDacl"),
    "WO": (WRITE_OWNER, "WriteOwner"),
    "GA": (GENERIC_ALL, "GenericAll"),
    "GX": (0x20000000, "GenericExecute"),
    "GW": (0x40000000, "GenericWrite"),
    "GR": (0x80000000, "GenericRead"),
}
_DIRECTORY = {
    "CC": (CREATE_CHILD, "CreateChild"),
    "DC": (0x2, "DeleteChild"),
    "LC": (0x4, "ListChildren"),
    "SW": (SELF_WRITE, "Self"),
    "RP": (READ_PROPERTY, "ReadProperty"),
    "WP": (WRITE_PROPERTY, "WriteProperty"),
    "DT": (0x40, "DeleteTree"),
    "LO": (0x80, "ListObject"),
    "CR": (CONTROL_ACCESS, "ControlAccess"),
}
_FILE_AND_KEY_SETS = {
    "FA": 0x1F01FF,
    "FR": 0x120089,
    "FW": 0x120116,
    "FX": 0x1200A0,
    "KA": 0xF003F,
    "KR": 0x20019,
    "KW": 0x20006,
    "KX": 0x20019,
}
MASKS = {pair: bit for pair, (bit, _) in (_DIRECTORY | _STANDARD).items()} | _FILE_AND_KEY_SETS

_COMMON_NAMES = dict(_STANDARD.values()) | {0x100000: "Synchronize", 0x1000000: "AccessSystemSecurity"}
DIRECTORY_RIGHT_NAMES = dict(_DIRECTORY.values()) | _COMMON_NAMES
FILE_RIGHT_NAMES = {
    0x1: "ReadData",
    0x2: "WriteData",
    0x4: "AppendData",
    0x8: "ReadExtendedAttributes",
    0x10: "WriteExtendedAttributes",
    0x20: "Execute",
    0x40: "DeleteChild",
    0x80: "ReadAttributes",
    0x100: "WriteAttributes",
} | _COMMON_NAMES

_GENERIC_MEANINGS = {GENERIC_ALL: FULL_CONTROL, 0x20000000: 0x20004, 0x40000000: 0x20028, 0x80000000: 0x20094}


def specific_rights(mask: int) -> int:
    """The mask with each generic right spelt out as a directory object defines it."""
    for generic, meaning in _GENERIC_MEANINGS.items():
        if mask & generic:
            mask |= meaning
    return mask


def is_full_control(mask: int) -> bool:
    return specific_rights(mask) & FULL_CONTROL == FULL_CONTROL


RESET_PASSWORD = "00299570-246d-11d0-a768-00aa006e0529"
GET_CHANGES = "1131f6aa-9c07-11d1-f79f-00c04fc2dcd2"
GET_CHANGES_ALL = "1131f6ad-9c07-11d1-f79f-00c04fc2dcd2"
GET_CHANGES_FILTERED = "89e95b76-444d-4c62-991a-0facbeda640c"
MEMBER = "bf9679c0-0de6-11d0-a285-00aa003049e2"
KEY_CREDENTIAL_LINK = "5b47d60f-6090-40b2-9f37-2a4de88f3063"
SERVICE_PRINCIPAL_NAME = "f3a64788-5306-11d1-a9c5-0000f80367c1"
ALLOWED_TO_ACT = "3f78c3e5-f79a-46bd-a0b8-9d18116ddc79"
ALT_SECURITY_IDENTITIES = "00fbf30c-91fe-11d1-aebc-0000f80367c1"
GP_LINK = "f30e3bbe-9ff0-11d1-b603-0000f80367c1"
GPO_FILE_PATH = "f30e3bc1-9ff0-11d1-b603-0000f80367c1"
GMSA_MEMBERSHIP = "888eedd6-ce04-df40-b462-b8a50e41ba38"
INSTALL_REPLICA = "9923a32a-3607-11d2-b9be-0000f87a36b2"
USER_ACCOUNT_CONTROL = "bf967a68-0de6-11d0-a285-00aa003049e2"
SCRIPT_PATH = "bf9679a8-0de6-11d0-a285-00aa003049e2"
INITIAL_PROGRAM = "9201ac6f-1d69-4dfb-802e-d95510109599"
MANAGED_BY = "0296c120-40da-11d1-a9c0-0000f80367c1"
REVEAL_ON_DEMAND = "303d9f4a-1dd6-4b38-8fc5-33afe8c988ad"
NEVER_REVEAL = "15585999-fd49-4d66-b25d-eeb96aba8174"
OID_TO_GROUP_LINK = "f9c9a57c-3941-438d-bebf-0edaf2aca187"
ENROLL = "0e10c968-78fb-11d2-90d4-00c04f79dc55"
CA_CERTIFICATE = "bf967932-0de6-11d0-a285-00aa003049e2"
CERTIFICATE_TEMPLATES = "2a39c5b1-8960-11d1-aebc-0000f80367c1"
CERTIFICATE_NAME_FLAG = "ea1dddc4-60ff-416e-8cc0-17cee534bce7"
ENROLLMENT_FLAG = "d15ef7d8-f226-46db-ae79-b34e560bd12c"
SIGNATURE_COUNT = "fe17e04b-937d-4f7e-8e0e-9292c8d5683e"
EXTENDED_KEY_USAGE = "18976af6-3b9e-11d2-90cc-00c04fd91ab1"
APPLICATION_POLICY = "dbd90548-aa37-4202-9966-8c537ba5ce32"
USER_LOGON_SET = "5f202010-79a5-11d0-9020-00c04fc2d4cf"
MEMBERSHIP_SET = "bc0ac240-79a9-11d0-9020-00c04fc2d4cf"
ACCOUNT_RESTRICTIONS_SET = "4c164200-20c0-11d0-a768-00aa006e0529"
PUBLIC_INFORMATION_SET = "e48d0154-bcf8-11d1-8702-00c04fb96050"

# The default schema's; a tenant's own schema rows overrule them.
PROPERTY_SETS = {
    MEMBER: MEMBERSHIP_SET,
    USER_ACCOUNT_CONTROL: ACCOUNT_RESTRICTIONS_SET,
    SCRIPT_PATH: USER_LOGON_SET,
    ALLOWED_TO_ACT: ACCOUNT_RESTRICTIONS_SET,
    SERVICE_PRINCIPAL_NAME: PUBLIC_INFORMATION_SET,
    ALT_SECURITY_IDENTITIES: PUBLIC_INFORMATION_SET,
}

# A class comes after those that it derives from.
CLASS_GUIDS = {
    "user": "bf967aba-0de6-11d0-a285-00aa003049e2",
    "computer": "bf967a86-0de6-11d0-a285-00aa003049e2",
    "group": "bf967a9c-0de6-11d0-a285-00aa003049e2",
    "organizationalUnit": "bf967aa5-0de6-11d0-a285-00aa003049e2",
    "container": "bf967a8b-0de6-11d0-a285-00aa003049e2",
    "contact": "5cb41ed0-0e4c-11d0-a286-00aa003049e2",
    "domainDNS": "19195a5b-6da0-11d0-afd3-00c04fd930c9",
    "groupPolicyContainer": "f30e3bc2-9ff0-11d1-b603-0000f80367c1",
    "inetOrgPerson": "4828cc14-1437-45bc-9b07-ad6f015e5f28",
    "msDS-ManagedServiceAccount": "ce206244-5827-4a86-ba1c-1c0c386c1b64",
    "msDS-GroupManagedServiceAccount": "7b8b558a-93a5-4af7-adca-c017e67f1057",
    "pKICertificateTemplate": "e5209ca2-3bba-11d2-90cc-00c04fd91ab1",
    "pKIEnrollmentService": "ee4aa692-3bba-11d2-90cc-00c04fd91ab1",
    "certificationAuthority": "3fdfee50-47f4-11d1-a9c3-0000f80367c1",
}

GUID_NAMES = {
    RESET_PASSWORD: "User-Force-Change-Password",
    GET_CHANGES: "DS-Replication-Get-Changes",
    GET_CHANGES_ALL: "DS-Replication-Get-Changes-All",
    GET_CHANGES_FILTERED: "DS-Replication-Get-Changes-In-Filtered-Set",
    INSTALL_REPLICA: "DS-Install-Replica",
    ENROLL: "Certificate-Enrollment",
    MEMBER: "member",
    KEY_CREDENTIAL_LINK: "msDS-KeyCredentialLink",
    SERVICE_PRINCIPAL_NAME: "servicePrincipalName",
    ALLOWED_TO_ACT: "msDS-AllowedToActOnBehalfOfOtherIdentity",
    ALT_SECURITY_IDENTITIES: "altSecurityIdentities",
    GP_LINK: "gPLink",
    GPO_FILE_PATH: "gPCFileSysPath",
    GMSA_MEMBERSHIP: "msDS-GroupMSAMembership",
    MEMBERSHIP_SET: "Membership",
    ACCOUNT_RESTRICTIONS_SET: "User-Account-Restrictions",
    PUBLIC_INFORMATION_SET: "Public-Information",
} | {guid: name for name, guid in CLASS_GUIDS.items()}
