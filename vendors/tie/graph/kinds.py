"""The kinds of edge: what each is made from, and how to remove it."""

from typing import NamedTuple


class Kind(NamedTuple):
    change: str | None
    """How to remove such an edge from {source} to {target}. None where that is how the directory works."""
    needs: tuple[str, ...] = ("ntsecuritydescriptor",)
    """A tenant in which no object has any of these attributes cannot show the kind."""


LAPS_EXPIRY = ("ms-mcs-admpwdexpirationtime", "mslaps-passwordexpirationtime")

_ENTRY = "Remove or narrow the entry for {source} in the permissions of {target}."
_OWNER = "Make a Tier 0 group the owner of {target}."
_TEMPLATES = ("mspki-certificate-name-flag",)
_AUTHORITIES = ("certificatetemplates", "cacertificate")
_APPROVAL = "Require a manager's approval for the template {source}, or stop publishing it."
_TRUSTS = ("trustdirection",)

KINDS = {
    "MemberOf": Kind("Take {source} out of {target}.", ("member", "memberof")),
    "SIDHistory": Kind("Remove the SID of {target} from the sIDHistory of {source}.", ("sidhistory",)),
    "ClaimSpecialIdentity": Kind(None, ()),
    "Owns": Kind(_OWNER),
    "OwnsLimitedRights": Kind(_OWNER),
    **dict.fromkeys(
        (
            "GenericAll",
            "WriteDacl",
            "WriteOwner",
            "WriteOwnerLimitedRights",
            "GenericWrite",
            "AllExtendedRights",
            "AddMember",
            "AddSelf",
            "ForceChangePassword",
            "AddKeyCredentialLink",
            "WriteSPN",
            "AddAllowedToAct",
            "WriteAccountRestrictions",
            "WriteAltSecurityIdentities",
            "WritePublicInformation",
            "WriteGPLink",
            "WriteGpoPath",
            "DCSync",
            "InstallReplica",
            "WriteRODCManager",
            "WriteRODCCache",
            "WriteAccountControl",
            "WriteLogonScript",
            "WriteGMSAMembership",
            "WriteCACertificate",
            "CreateTemplate",
            "PublishTemplate",
            "WriteTemplateSettings",
            "WriteCertificatePolicy",
        ),
        Kind(_ENTRY),
    ),
    "ReadLAPSPassword": Kind(_ENTRY, LAPS_EXPIRY),
    "SyncLAPSPassword": Kind(_ENTRY, LAPS_EXPIRY),
    "ReadGMSAPassword": Kind(
        "Remove {source} from the principals that may retrieve the password of {target}.",
        ("msds-groupmsamembership",),
    ),
    "AllowedToAct": Kind(
        "Remove {source} from the principals that may delegate to {target}.",
        ("msds-allowedtoactonbehalfofotheridentity",),
    ),
    "AllowedToDelegate": Kind(
        "Remove the services of {target} from those that {source} may delegate to.",
        ("msds-allowedtodelegateto",),
    ),
    "CoerceToTGT": Kind("Turn off unconstrained delegation for {source}.", ("useraccountcontrol",)),
    "DumpSMSAPassword": Kind(
        "Uninstall the service account {target} from {source}.", ("msds-hostserviceaccount",)
    ),
    "SQLAdmin": Kind(
        "Run SQL Server on {target} under a managed account, and remove its SPN from {source}.",
        ("serviceprincipalname",),
    ),
    "ReusedPassword": Kind("Give the account a password of its own.", ("reusedwithindomain",)),
    "GpoAppliesTo": Kind("Unlink the policy {source} from {target}.", ("gplink",)),
    "Contains": Kind(None, ("distinguishedname",)),
    "Controls": Kind(None, ("objectsid",)),
    "DCFor": Kind(None, ("useraccountcontrol",)),
    "ProtectAdminGroups": Kind(None, ("objectsid",)),
    "ManagesRODC": Kind("Make a Tier 0 group the manager of {target}, in place of {source}.", ("managedby",)),
    "RevealsSecrets": Kind(None, ("useraccountcontrol",)),
    "Enroll": Kind(_ENTRY, _TEMPLATES),
    "ADCSESC1": Kind(
        "Stop requesters from naming the subject in the template {source}, or require a manager's approval.",
        _TEMPLATES,
    ),
    "ADCSESC2": Kind(_APPROVAL, _TEMPLATES),
    "ADCSESC3": Kind(_APPROVAL, _TEMPLATES),
    "ADCSESC4": Kind("Let only Tier 0 change the template {source}, or stop publishing it.", _AUTHORITIES),
    "ADCSESC5": Kind(None, _AUTHORITIES),
    "ADCSESC13": Kind(
        "Take the issuance policy that leads to {target} off the template {source}.",
        ("mspki-certificate-policy",),
    ),
    "GoldenCert": Kind(None, _AUTHORITIES),
    "SameForestTrust": Kind(None, _TRUSTS),
    "CrossForestTrust": Kind(None, _TRUSTS),
    "HasTrustKeys": Kind(None, _TRUSTS),
    "SpoofSIDHistory": Kind("Turn on SID filtering for the trust that {target} has in {source}.", _TRUSTS),
    "AbuseTGTDelegation": Kind(
        "Turn off TGT delegation on the trust between {source} and {target}.", _TRUSTS
    ),
}

# The source's token always holds the target's SID.
IN_TOKEN = frozenset({"MemberOf", "SIDHistory", "CrossForestTrust"})
# The source can put the target's SID into its own token, and into no other.
BY_CHOICE = frozenset({"AddSelf", "ClaimSpecialIdentity"})
