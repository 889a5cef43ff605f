"""The gate's order, against a naive model and by example."""

from copy import deepcopy
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support import gate_model as model
from watchword.gate.policy.decision import decide, decide_request
from watchword.gate.policy.membership import member_of
from watchword.gate.policy.model import Member
from watchword.gate.policy.parsing import parse_policy, policy_from_json
from watchword.gate.policy.selectors import ToolFacts
from watchword.tiers import TIERS

ALL = frozenset(TIERS)
GET = ToolFacts("get_host", "edr", "prod", "read", ("Hosts",))
TAG = ToolFacts("tag_host", "edr", "prod", "write", ("Hosts",))
WIPE = ToolFacts("wipe_host", "edr", "test", "destructive", ("Hosts", "Response"))
USERS = ToolFacts("get_users", "idp", None, "read", ())
REPORT = ToolFacts("report", "edr", "prod", "read", ("Reports",), relies_on=(GET,))
RAW = ToolFacts("raw", "edr", "prod", "read", ())
TOOLS = [GET, TAG, WIPE, USERS, REPORT, RAW]
TERMS = [*(tool.name for tool in TOOLS), "get_*", "*_host", "vendor:edr", "tenant:prod", "tag:response"]
seeded = settings(derandomize=True, deadline=None, max_examples=150, database=None)


def test_the_gate_agrees_with_the_model_on_every_row():
    seen = set()

    @seeded
    @given(
        model.policies(TERMS), model.groups, st.sampled_from([ALL, ALL, {"read"}, {"read", "destructive"}])
    )
    def agree(document, groups, ceiling):
        policy = policy_from_json(document)
        for role in model.ROLES:
            for tool in TOOLS:
                decision = decide(policy, Member("ann", role, tuple(groups)), tool, ceiling)
                row = model.deciding_row(document, role, groups, tool, ceiling)
                assert (decision.rule, decision.allowed) == (row, row in ("default", "superadmin"))
                seen.add(row)

    agree()
    assert len(seen) == 11


@seeded
@given(
    model.policies(TERMS), model.roles, model.groups, model.selectors(TERMS), st.sampled_from(model.GROUPS)
)
def test_adding_a_deny_never_grants(document, role, groups, selector, group):
    def granted(document):
        policy, member = policy_from_json(document), Member("ann", role, tuple(groups))
        calls = {tool for tool in TOOLS if decide(policy, member, tool, ALL).allowed}
        requests = [(tier, others) for tier in TIERS for others in ((), (GET,), (TAG, WIPE))]
        return calls | {each for each in requests if decide_request(policy, member, RAW, *each, True).allowed}

    stricter = [deepcopy(document) for _ in range(4)]
    stricter[0]["globallyDisabled"].append(selector)
    stricter[1]["roles"].setdefault(role, {}).setdefault("disabledTools", []).append(selector)
    stricter[2]["groups"].setdefault(group, {}).setdefault("disabledTools", []).append(selector)
    stricter[3]["reserved"].append({"tools": [selector], "groups": [group]})
    before = granted(document)
    assert all(granted(each) <= before for each in stricter)


@seeded
@given(model.policies(TERMS), model.roles, model.groups)
def test_a_pass_through_never_reaches_what_the_tool_itself_cannot(document, role, groups):
    policy, member = policy_from_json(document), Member("ann", role, tuple(groups))
    for tool in (GET, TAG, WIPE):
        if not decide(policy, member, tool, ALL).allowed:
            assert not decide_request(policy, member, RAW, tool.tier, [tool], True).allowed
        else:
            assert decide_request(policy, member, tool, tool.tier, [REPORT], False).allowed


@pytest.mark.parametrize(
    ("text", "tool", "rule", "named"),
    [
        ("roles: {Admin: {allowedTools: []}}", GET, "role-allowlist", "role Admin"),
        ("groups: {Red Team: {allowedTools: []}}", GET, "group-allowlist", "red-team"),
        ("groups: {red_team: {disabledTools: [GET_HOST]}}", GET, "group-disabled", "red-team"),
        (
            "{globallyDisabled: [get_*], groups: {red-team: {allowedTools: [get_*]}}}",
            GET,
            "global-disabled",
            "",
        ),
        ("reserved: [{tools: [get_host], groups: [ir]}]", REPORT, "reserved", "uses get_host"),
        (
            "{newToolAction: disabled, globallyEnabled: [report], globallyDisabled: ['*']}",
            REPORT,
            "default",
            "",
        ),
        ("globallyDisabled: ['vendor:edr tier:write']", GET, "default", ""),
        ("globallyDisabled: ['Vendor: EDR  tier:Write']", TAG, "global-disabled", ""),
        (
            "globallyDisabled: ['tag:cloud-accounts']",
            replace(GET, tags=("Cloud Accounts",)),
            "global-disabled",
            "",
        ),
        ("globallyDisabled: ['tag:q&a']", replace(GET, tags=("Q & A",)), "global-disabled", ""),
        ("{}", WIPE, "role-tier", "role Admin"),
    ],
)
def test_examples(text, tool, rule, named):
    decision = decide(parse_policy(text, "test"), Member("ann", "Admin", ("red-team",)), tool, ALL)
    assert decision.rule == rule
    assert named in decision.reason


@pytest.mark.parametrize(
    ("text", "tier", "judged_as", "rule", "named"),
    [
        ("globallyDisabled: [tag_host]", "write", [TAG], "global-disabled", "judged as tag_host"),
        ("roles: {Admin: {allowedTools: [raw]}}", "read", [GET], "role-allowlist", "judged as get_host"),
        ("roles: {Admin: {allowedTools: [raw]}}", "read", [], "default", ""),
        ("roles: {Admin: {allowedTools: ['*']}}", "write", [], "role-allowlist", "matches no tool"),
        (
            "{newToolAction: disabled, globallyEnabled: [raw]}",
            "write",
            [],
            "global-allowlist",
            "matches no tool",
        ),
        ("globallyDisabled: ['tier:write']", "write", [], "global-disabled", "write request by raw"),
        ("{}", "write", [], "default", ""),
        ("{}", "destructive", [], "role-tier", "role Admin"),
        ("{}", "read", [GET, WIPE], "default", ""),
    ],
)
def test_pass_through_requests(text, tier, judged_as, rule, named):
    decision = decide_request(parse_policy(text, "test"), Member("ann", "Admin"), RAW, tier, judged_as, True)
    assert decision.rule == rule
    assert named in decision.reason


def test_with_no_policy_only_the_ceiling_applies():
    member = member_of(None, "ann")
    assert decide(None, member, WIPE, ALL).allowed
    assert decide_request(None, member, RAW, "destructive", [], True).allowed
    assert "with A_VARIABLE" in decide(None, member, WIPE, frozenset({"read"})).refusal("wipe", "A_VARIABLE")


def test_a_caller_without_a_role_has_the_default_one():
    policy = parse_policy("{defaultRole: auditor, members: {ann: {groups: [Help Desk]}, 1042: }}", "test")
    assert member_of(policy, "ann") == Member("ann", "Auditor", ("help-desk",))
    assert member_of(policy, "bob") == Member("bob", "Auditor", ())
    assert "1042" in policy.members
