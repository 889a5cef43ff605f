"""Roles of one's own, roles from groups, offboarding, subjects, and who reaches which tenant."""

import pytest

from watchword.errors import ConfigError
from watchword.gate.identity.principal import Principal
from watchword.gate.policy.decision import decide
from watchword.gate.policy.fields import end_of
from watchword.gate.policy.lint import check
from watchword.gate.policy.membership import member_of, reaches
from watchword.gate.policy.parsing import parse_policy, policy_from_json
from watchword.gate.policy.selectors import ToolFacts
from watchword.gate.policy.storage.writing import text_for
from watchword.tiers import TIERS

TEXT = """
defaultRole: Viewer
roles:
  Responder: {maxTier: destructive}
  Night Shift: {maxTier: write}
groups:
  tier2: {orgRole: responder}
  admins: {orgRole: OrgAdmin}
  nights: {orgRole: night-shift}
  parked: {orgRole: no access}
  contractors: {disabledTools: [isolate]}
members:
  kim: {orgRole: Admin, until: 2999-03-31, subject: sub-kim}
  kim-cli: {subject: sub-kim}
  lee: {groups: [{name: Tier2, until: "2999-01-05T18:00:00Z"}, {name: admins, until: 2020-01-01}]}
  max: {orgRole: SuperAdmin, blocked: true, subject: sub-max}
  max-cli: {subject: sub-max}
  old: {orgRole: Admin, until: 2020-01-01}
  temp: {groups: [contractors]}
  junior: {orgRole: Viewer}
  root: {orgRole: SuperAdmin}
"""
POLICY = parse_policy(TEXT, "policy.yaml")


def signed_in(subject, *groups, name=None):
    return Principal(name or subject, "oidc", groups, subject, name_is_subject=name is None)


def allows(caller, tier="destructive", policy=POLICY, tenant=None, exempt=False):
    tool = ToolFacts("isolate", "acme", tenant, tier, (), exempt=exempt)
    return decide(policy, member_of(policy, caller), tool, frozenset(TIERS))


@pytest.mark.parametrize(
    ("caller", "role"),
    [
        ("stranger", "Viewer"),
        ("lee", "Responder"),
        (signed_in("stranger"), "NoAccess"),
        (signed_in("stranger", "contractors"), "NoAccess"),
        (signed_in("stranger", "parked", "nights"), "Night Shift"),
        (signed_in("stranger", "nights", "admins", "tier2"), "Responder"),
        (signed_in("temp"), "Viewer"),
        (signed_in("sub-kim", "admins"), "Admin"),
        (signed_in("sub-kim", name="kim-cli"), "Viewer"),
        (signed_in("root"), "SuperAdmin"),
        (signed_in("ROOT"), "NoAccess"),
        (signed_in("kim"), "NoAccess"),
        (signed_in("other", name="kim"), "NoAccess"),
        (signed_in("other", name="root"), "NoAccess"),
        (signed_in("other", "nights", name="root"), "Night Shift"),
        (signed_in("other", "admins", name="junior"), "Viewer"),
    ],
)
def test_the_role(caller, role):
    assert member_of(POLICY, caller).role == role


def test_a_groups_end_takes_only_that_group():
    assert member_of(POLICY, signed_in("lee", "nights")).groups == ("tier2", "nights")


@pytest.mark.parametrize(
    "caller",
    [
        *("max", "MAX", "max-cli", "sub-max", "old"),
        signed_in("sub-max", "admins", name="renamed"),
        signed_in("other", "admins", name="Max"),
        signed_in("old", "admins", name="renamed"),
    ],
)
def test_a_blocked_person_has_nothing_under_any_name(caller):
    member = member_of(POLICY, caller)
    assert (member.role, member.groups) == ("NoAccess", ())
    assert allows(caller, "read", exempt=True).rule == "blocked"


def test_an_entry_restricts_by_name():
    assert allows(signed_in("other", "tier2", name="anyone")).allowed
    assert allows(signed_in("other", "tier2", name="temp")).rule == "group-disabled"
    assert allows(signed_in("other"), "read", exempt=True).rule == "no-access"


def test_a_bare_date_ends_with_its_day():
    assert end_of(" 2027-03-31 ") == end_of("2027-04-01T00:00:00Z") == end_of("2027-04-01 02:00+02:00")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("roles: {Viewr: {}}", "Did you mean.*Viewer.*must give maxTier"),
        ("roles: {NoAccess: {maxTier: read}}", "takes no rules"),
        ("roles: {A-b: {maxTier: read}, ab: {maxTier: write}}", "same name"),
        ("groups: {a: {orgRole: super admin}}", "no group can give SuperAdmin"),
        ("members: {a: {orgRole: Responder}}", "not one of"),
        ("members: {a: {until: 31/03/2027}}", "no date or time"),
        ("members: {a: {until: }}", "is empty"),
        ("members: {a: {groups: [{name: b, untill: 2027-01-01}]}}", "unknown key"),
        ("members: {a: {groups: [b, {name: b, until: 2027-01-01}]}}", "here twice"),
        ("members: {a: {tenants: }}", r"write \[\]"),
        ("members: {a: {tenants: ['a, b']}}", "one in each list item"),
    ],
)
def test_mistakes(text, message):
    with pytest.raises(ConfigError, match=f"policy.yaml:1: .*{message}"):
        parse_policy(text, "policy.yaml")


def test_a_save_keeps_every_new_key():
    after = policy_from_json({**POLICY.document, "frozen": True})
    assert parse_policy(text_for(after, POLICY, TEXT, "policy.yaml"), "new").members == POLICY.members


TENANTS = parse_policy(
    """
    roles: {Auditor: {tenants: [default]}}
    groups: {pod-a: {orgRole: Viewer, tenants: [Alder, "eu-*", gone]}}
    members:
      ann: {groups: [pod-a], tenants: [cedar]}
      typo: {groups: [pod-b]}
      aud: {orgRole: Auditor}
      olga: {orgRole: OrgAdmin, tenants: ["*"]}
      root: {orgRole: SuperAdmin}
    """,
    "policy.yaml",
)
NAMES = ["alder", "eu-1", "cedar", None]


@pytest.mark.parametrize(
    ("caller", "reached"),
    [
        ("ann", NAMES[:3]),
        ("typo", []),
        ("stranger", []),
        ("aud", [None]),
        ("olga", NAMES),
        ("root", NAMES),
        (signed_in("other", "pod-a", name="olga"), NAMES[:2]),
    ],
)
def test_who_reaches_which_tenant(caller, reached):
    assert [name for name in NAMES if reaches(TENANTS, member_of(TENANTS, caller), name)] == reached
    assert [name for name in NAMES if allows(caller, "read", TENANTS, name).allowed] == reached


def test_check_warns_of_a_stray_group_and_of_a_grant_that_fits_nothing():
    findings = check(TENANTS, [ToolFacts("a", "acme", name, "read", ()) for name in NAMES])
    assert [each.where for each in findings] == [
        ["members", "typo", "groups", 0],
        ["groups", "pod-a", "tenants", 2],
    ]
