"""Members: their names, and changing one among many."""

import json
from copy import deepcopy

import pytest
import yaml

from watchword.errors import ConfigError
from watchword.gate.policy.parsing import parse_policy, policy_from_json
from watchword.gate.policy.storage import writing

NAMES = [f"zoë-{number}" for number in range(90)]
DATA = {"members": {name: {"orgRole": "Admin", "groups": ["soc"]} for name in NAMES}, "org": "acme"}
LAYOUTS = {
    "a line each": "members:\n" + "".join(f"  {name}: {{orgRole: Admin}}  # of {name}\n" for name in NAMES),
    "headings": "members:\n" + "".join(f"  # of {name}\n  {name}:\n\n" for name in NAMES) + "org: acme\n",
    "aliases": "members:\n  first: &admin {orgRole: Admin}\n" + "".join(f"  {n}: *admin\n" for n in NAMES),
    "blocks": yaml.safe_dump(DATA, allow_unicode=True),
    "four spaces": yaml.safe_dump(DATA, indent=4),
    "json": json.dumps(DATA),
    "indented json": json.dumps(DATA, indent=2),
}
CHANGES = {
    "edit": lambda document: document["members"]["zoë-45"].update(orgRole="Auditor"),
    "add": lambda document: document["members"].update(new={"groups": ["a"]}),
    "remove": lambda document: document["members"].pop("zoë-45"),
    "elsewhere": lambda document: document["globallyDisabled"].append("wipe"),
}


def change(text, edit):
    before = parse_policy(text, "test")
    document = deepcopy(before.document)
    edit(document)
    new_text = writing.text_for(policy_from_json(document), before, text, "test")
    assert parse_policy(new_text, "test").document == document
    return new_text


@pytest.mark.parametrize("layout", LAYOUTS)
@pytest.mark.parametrize("edit", CHANGES)
def test_members_that_a_change_does_not_touch_are_not_rewritten(layout, edit, monkeypatch):
    sizes, rewritten = [], writing.rewritten

    def counting(text, document):
        sizes.append(len(document["members"]))
        return rewritten(text, document)

    monkeypatch.setattr(writing, "rewritten", counting)
    old = LAYOUTS[layout]
    new = change(old, CHANGES[edit])
    assert len(sizes) == 1
    assert sizes[0] < 20
    assert new.count("# of") >= old.count("# of") - 1
    if layout == "a line each":
        assert len(set(old.splitlines()) - set(new.splitlines())) <= 1


def test_changing_a_member_whom_others_are_aliases_of_changes_only_that_one():
    new = change(LAYOUTS["aliases"], lambda document: document["members"]["first"].update(orgRole="Viewer"))
    assert parse_policy(new, "test").members["zoë-3"].role == "Admin"


@pytest.mark.parametrize("names", [("sam", "Sam"), ("ZOË", "zoë"), ("straße", "STRASSE")])
def test_members_whose_names_differ_only_by_case_are_a_mistake(names):
    with pytest.raises(ConfigError, match=f"p.yaml:3: .*the same name as '{names[0]}'"):
        parse_policy("members:\n  {}: {{}}\n  {}: {{}}\n".format(*names), "p.yaml")


def test_a_mistake_in_one_member_among_many_names_its_line():
    with pytest.raises(ConfigError, match=r"p.yaml:92: unknown key 'role'"):
        parse_policy(LAYOUTS["a line each"] + "  last: {role: Admin}\n", "p.yaml")


@pytest.mark.parametrize("version", ["2", "'2'", "1.5", "10"])
def test_a_later_version_is_said_to_be_a_newer_watchwords(version):
    with pytest.raises(ConfigError, match=r"p.yaml:2: a newer Watchword wrote this policy"):
        parse_policy(f"aNewKey: 1\nversion: {version}\n", "p.yaml")
