"""Reading, reloading and rewriting a policy's YAML."""

import os
from copy import deepcopy

import pytest
from hypothesis import given, settings

from support import gate_model as model
from watchword.errors import ConfigError
from watchword.gate.policy.parsing import parse_policy, policy_from_json
from watchword.gate.policy.storage.store import open_policy
from watchword.gate.policy.storage.writing import rewritten

COMMENTED = """\
# Acme's policy
version: 1
org: "acme #1"  # quoted
globallyDisabled:  # for everyone
  # SEC-12
  - wipe_host  # too risky
  - "tag:response"

# Roles follow
roles:
  Auditor: &readers {allowedTools: ["tier:read"]}  # they only look
  Viewer: *readers
groups:
  Help Desk:  # first line
    allowedTools: [get_*, list_*]

# People
members:
  ann: {orgRole: Admin}  # since May
# The end
"""


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("version: 1\nglobalyDisabled: [a]", r":2: unknown key 'globalyDisabled'.*'globallyDisabled'"),
        ("roles:\n  Admin:\n    disabledTool: [a]", r":3: unknown key 'disabledTool'"),
        ("roles:\n  Admin: {}\n  Auditer: {}", r":3: .*Did you mean 'Auditor'"),
        ("groups:\n  ir: {maxTier: read}", r":2: unknown key 'maxTier'"),
        ("groups:\n  Help Desk: {}\n  help-desk: {}", r":3: .*same name as 'Help Desk'"),
        ("roles:\n  Admin:\n    allowedTools:", r":3: .*write \[\] to allow nothing"),
        ("globallyDisabled:\n  - a\n  - tier:reed", r":3: .*names no tier"),
        ("globallyDisabled:\n  - teir:read", r":2: .*prefixes are"),
        ("globallyDisabled:\n  - a, b", r":2: .*comma"),
        ("globallyDisabled:\n  - ''", r":2: .*empty"),
        ("globallyDisabled:\n  - tier: read", r":2: "),
        ("globallyDisabled: wipe_host", r":1: .*array"),
        ("globallyDisabled: [a]\nglobalyEnabled: []\nglobalyEnabled: []", r":3: .*duplicate"),
        ("members:\n  ann: {groups: ['a, b']}", r":2: .*comma"),
        ("\nnewToolAction: off", r":2: .*enabled, disabled"),
        ("version: 2", r":1: "),
        ("- a", r":1: "),
        ("# nothing yet\n", r":1: the file is empty"),
    ],
)
def test_a_mistake_names_its_line(text, message):
    with pytest.raises(ConfigError, match=f"^policy.yaml{message}"):
        parse_policy(text, "policy.yaml")


async def test_a_file_as_windows_saves_it_and_people_type_it_means_the_same(tmp_path):
    typed = "newToolAction: Enabled \r\nroles:\r\n  org admin: {maxTier: WRITE}\r\ngloballyEnabled:\r\n"
    (tmp_path / "p.yaml").write_bytes(typed.encode("utf-8-sig"))
    policy = await open_policy(str(tmp_path / "p.yaml"), "").current()
    assert policy.revision == parse_policy("roles: {OrgAdmin: {maxTier: write}}", "clean").revision


async def test_an_edit_holds_at_once_and_a_bad_one_leaves_the_last_good_policy(tmp_path, caplog):
    path = tmp_path / "p.yaml"
    path.write_text("globallyDisabled: [aaa]")
    store, before = open_policy(str(path), ""), path.stat()
    assert await store.current() is await store.current()
    path.write_text("globallyDisabled: [bbb]")
    os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
    good = await store.current()
    assert good.document["globallyDisabled"] == ["bbb"]
    for spoil in (lambda: path.write_text("globallyDisabled: ["), lambda: path.write_text(""), path.unlink):
        caplog.clear()
        spoil()
        assert await store.current() is await store.current() is good
        assert len(caplog.messages) == 1
        assert store.problem in caplog.messages[0]
    path.write_text("globallyDisabled: [ccc]")
    assert (await store.current()).document["globallyDisabled"] == ["ccc"]
    assert store.problem is None


async def test_a_bundled_name_is_not_shadowed_and_an_unknown_one_lists_them(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "read-only").write_text("defaultRole: SuperAdmin")
    assert (await open_policy(" Read-Only ", "").current()).default_role == "Viewer"
    assert await open_policy("", "").current() is None
    with pytest.raises(ConfigError, match=r"WATCHWORD_POLICY.*read-only, strict-allowlist, tiered-soc"):
        open_policy("readonly", "")


def edited(change, text=COMMENTED):
    document = deepcopy(parse_policy(text, "test").document)
    change(document)
    result = rewritten(text, document)
    assert parse_policy(result, "result").document == document
    return result


def test_a_save_touches_only_what_changed():
    expected = COMMENTED.replace("Help Desk", "help-desk")
    assert edited(lambda policy: None) == expected
    added = edited(lambda policy: policy["globallyDisabled"].append("*_user"))
    assert added == expected.replace('"tag:response"\n', "\"tag:response\"\n  - '*_user'\n")


def test_emptying_a_list_keeps_the_headings_around_it():
    result = edited(lambda policy: policy["globallyDisabled"].clear())
    assert "globallyDisabled: []  # for everyone\n  # SEC-12\n\n# Roles follow\nroles:" in result
    assert "too risky" not in result


def test_changing_an_anchored_role_leaves_its_alias_alone():
    result = edited(lambda policy: policy["roles"]["Auditor"]["allowedTools"].append("tag_host"))
    assert '  Auditor: {allowedTools: ["tier:read", tag_host]}  # they only look\n' in result


@pytest.mark.parametrize("text", ["{}", "version: 1  # only this", "---\n# only this\n{}\n", '{"org": "x"}'])
def test_a_bare_file_takes_a_first_rule(text):
    result = edited(lambda policy: policy["members"].update({"007": {"groups": ["no", "1"]}}), text)
    assert ("# only this" in result) == ("# only this" in text)


@settings(derandomize=True, deadline=None, max_examples=30, database=None)
@given(model.policies(["wipe_host", "get_*", "*_host", "tag:response", "[gl]*"]))
def test_any_policy_can_be_written_over_another(document):
    wanted = policy_from_json(document).document
    result = edited(lambda policy: policy.update(wanted))
    kept = ["Acme's policy", "quoted", "for everyone", "SEC-12", "Roles follow", "People", "The end"]
    assert [line.rpartition("# ")[2] for line in result.splitlines() if line.endswith(tuple(kept))] == kept
