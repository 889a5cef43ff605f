"""`watchword policy`, with no credentials."""

import json
import re
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from watchword import folders
from watchword.cli.main import watchword
from watchword.errors import ConfigError

EVERY_TIER = {"WATCHWORD_ALLOWED_SAFETY": "read,write,destructive"}


def run(*arguments, **env):
    return CliRunner().invoke(watchword, ["policy", *map(str, arguments)], env=env, catch_exceptions=False)


def row(policy, tool, *arguments, **env):
    result = run("preview", "--policy", policy, "--tool", tool, "--json", *arguments, **env)
    assert result.exit_code == 0
    return json.loads(result.stdout)["rule"]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "policy.yaml"


def test_preview_takes_the_ceiling_as_serve_does():
    assert row("tiered-soc", "uam_add_note", "--role", "SuperAdmin") == "ceiling"
    assert row("tiered-soc", "uam_add_note", "--role", "admin", **EVERY_TIER) == "default"
    assert (
        row("tiered-soc", "uam_add_note", "--role", "Admin", S1_ALLOWED_SAFETY="read", **EVERY_TIER)
        == "ceiling"
    )


def test_the_bundled_policies_do_what_they_say():
    isolate = ("s1_isolate_agents", "--role", "OrgAdmin")
    assert row("tiered-soc", *isolate, **EVERY_TIER) == "reserved"
    assert row("tiered-soc", *isolate, "--group", "x, Incident Responders", **EVERY_TIER) == "default"
    assert row("tiered-soc", "uam_add_note", **EVERY_TIER) == "role-tier"
    assert row("read-only", *isolate, **EVERY_TIER) == "global-disabled"
    assert row("read-only", "forticnapp_alerts_list") == "default"
    assert row("strict-allowlist", "forticnapp_alerts_list") == "global-allowlist"
    warned = [path.stem for path in folders.POLICIES.iterdir() if run("check", path, "--strict").exit_code]
    assert warned == ["guarded-soc"]  # It has no approvers yet, unless they come from a provider.
    assert run("check", "guarded-soc", "--strict", WATCHWORD_OIDC_ISSUER="https://a.example").exit_code == 0


def test_preview_by_tenant_and_of_an_unknown_tool(file):
    file.write_text("globallyDisabled: ['tenant:prod']")
    assert row(file, "s1_list_agents", "--tenant", "Prod") == "global-disabled"
    assert row(file, "s1_list_agents", WATCHWORD_VENDORS="sentinelone:prod") == "global-disabled"
    assert row(file, "s1_list_agents", WATCHWORD_VENDORS="sentinelone:prod,sentinelone:lab") == "default"
    with pytest.raises(ConfigError, match="Did you mean 's1_list_agents'"):
        row(file, "s1_list_agent")


def test_check_names_each_useless_entry_by_line(file):
    lines = {
        "globallyDisabled:": None,
        "  - s1_run_script": None,
        "  - s1_run_scrip": "error.*matches no tool. Did you mean 's1_run_script'",
        "  - vendor:sentinel tier:read": "error.*Did you mean 'sentinelone'",
        "  - s1_list_agents uam_*": "error.*own list item",
        "globallyEnabled: [s1_list_sites]": "warning.*does not apply while",
        "roles:": None,
        "  Auditor: {allowedTools: [uam_add_note, 's1_*']}": "warning: 'uam_add_note'.*role-tier",
        "  Viewer: {allowedTools: [search_tools]}": "warning.*inner tool",
        "  SuperAdmin: {maxTier: read}": "warning.*bypasses",
        "groups:": None,
        "  Red Team: {allowedTools: [s1_run_script]}": "warning.*can never apply.*`reserved`",
        "  blue-taem: {}": "warning.*no member.*Did you mean 'blue-team'",
        "members: {ann: {groups: [red-team, blue-team]}}": "warning.*nowhere else.*Did you mean .blue-taem",
    }
    file.write_text("\n".join(lines))
    result = run("check", file)
    expected = [f":{number}: {finding}" for number, finding in enumerate(lines.values(), 1) if finding]
    assert result.exit_code == 1
    for pattern, printed in zip(expected, result.stdout.splitlines(), strict=True):
        assert re.search(pattern, printed)
    file.write_text("globallyEnabled: [s1_list_sites]")
    assert [run("check", file, *flag).exit_code for flag in ((), ("--strict",))] == [0, 1]


def test_the_manuals_example_is_clean(file):
    manual = (Path(__file__).parents[2] / "docs" / "policies.md").read_text(encoding="utf-8")
    file.write_text(re.search(r"```yaml\n(.*?)```", manual, re.DOTALL)[1])
    assert run("check", file, "--strict").stdout.startswith("OK")


def test_a_policy_comes_out_of_the_database_as_it_went_in(file, tmp_path, database_url):
    text = "# Größe\ndefaultRole: Admin  # why\n"
    file.write_text(text, encoding="utf-8")
    run("import", file, WATCHWORD_DATABASE_URL=database_url)
    file.write_text("defaultRole: Boss")
    with pytest.raises(ConfigError, match=":1: "):
        run("import", file, WATCHWORD_DATABASE_URL=database_url)
    run("export", file, WATCHWORD_DATABASE_URL=database_url)
    assert file.read_text(encoding="utf-8") == text
    assert row("database", "uam_add_note", WATCHWORD_DATABASE_URL=database_url, **EVERY_TIER) == "default"


def test_preview_says_for_whom_and_for_which_tenant_it_decided(file):
    file.write_text("globallyDisabled: ['tenant:prod']\nmembers: {raj: {orgRole: Admin, groups: [ir]}}")
    asked = ("preview", "--policy", file, "--tool", "s1_list_agents", "--user")
    both = {"WATCHWORD_VENDORS": "sentinelone:prod,sentinelone:lab"}
    assert [line.partition(":")[0] for line in run(*asked, "raj", **both).stdout.splitlines()] == [
        "Denied on tenant prod",
        "Allowed on tenant lab",
        "Decided for raj with role Admin, in ir.",
    ]
    assert json.loads(run(*asked, "raj", "--json", **both).stdout)["tenants"]["prod"]["allowed"] is False
    stranger = run(*asked, "rajj").stderr
    assert "not among the policy's members, and so has the role Viewer. Did you mean 'raj'" in stranger
    assert "Choose one with --tenant" in stranger
    assert "No policy is set" in run("preview", "--tool", "s1_list_agents").stderr
    with pytest.raises(ConfigError, match="Its tenants are prod, lab"):
        run(*asked, "raj", "--tenant", "test", **both)


def test_check_escapes_a_policys_text(file):
    file.write_text('"\\e]0;title\\a": 1\n')
    command = [sys.executable, "-m", "watchword", "policy", "check", file]
    shown = subprocess.run(command, capture_output=True, text=True, check=False).stderr
    assert r"\x1b" in shown
    assert shown.strip().isprintable()
