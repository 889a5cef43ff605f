"""Rules in CEL, the freeze, and how a policy's mistakes are reported."""

import json
import sys

import pytest

from support.team import bearer, run
from watchword.sandbox import Response


def denying(when, tools="['tier:write', 'tier:destructive']"):
    keys = ["name: spare", f"tools: {tools}", f"when: {json.dumps(when)}", "then: deny", "say: Call us."]
    return "rules:\n  - " + "\n    ".join(keys) + "\n"


async def test_what_a_condition_sees_and_that_a_failure_counts_as_true(team):
    body = {"id": 1234567890123456789, "note": "a"}
    async with team.serving(""):
        for when, arguments, is_denied in [
            ("caller.name == 'kim' && caller.role == 'OrgAdmin' && 'leads' in caller.groups", {}, True),
            (
                "tool != 'put_host' || vendor != 'fleet' || tenant != 'default' || unbounded == false",
                {},
                False,
            ),
            ("request.method + request.path != 'PUT/v1/hosts/1' || size(request.query) > 0", {}, False),
            ("request.body.id == 1234567890123456788", {}, False),
            ("request.body.id == 1234567890123456789", {}, True),
            ("now < timestamp('2020-01-01T00:00:00Z')", {}, False),
            ("!justification.lowerAscii().startsWith('inc-')", {"justification": "INC-7"}, False),
            ("!justification.lowerAscii().startsWith('inc-')", {}, True),
            ("justification.endsWith('x')", {"justification": "a\0x"}, True),
            ("request.body.missing == 1", {}, True),
            ("request.body.note", {}, True),
            ("targets.exists(t, t.name == 'x')", {}, True),
            ("!unbounded && targets.exists(t, t.name == 'x')", {}, False),
        ]:
            team.set_policy(denying(when))
            result = await team.call("put_host", id="1", body=body, dry_run=True, **arguments)
            assert result["success"] is not is_denied, when


async def test_a_rule_on_the_path_holds_however_the_path_is_spelt(yard_team):
    async with yard_team.serving(denying("request.path == '/keys/new'")):
        for path in (
            "/keys/new",
            "/%6beys//new",
            "/keys;x/new",
            "/keys%2Fnew",
            "/%256beys/new",
            "/keys./new",
        ):
            result = await yard_team.call("send", path=path)
            assert "spare denies" in result["error"]["message"], path
        assert (await yard_team.call("send", path="/keys/old"))["success"]


async def test_a_denial_holds_by_every_route_and_for_a_superadmin(team, fleet):
    async with team.serving(
        denying("true", "[wipe_host, countdown]")
        + "  - {name: ask, tools: [wipe_host], then: approve, by: [leads]}\n"
    ):
        for tool, arguments in [
            ("wipe_host", {"id": "1"}),
            ("raw_post", {"path": "/v1/hosts/1/WIPE"}),
            ("countdown", {}),
        ]:
            error = (await team.call(tool, by="ned", **arguments))["error"]
            assert error["category"] == "permission_denied"
            assert "spare" in error["message"] and error["message"].endswith("Call us.")
    assert set(fleet.lines) == {"GET /v1/hosts/count"}
    assert {(each["outcome"], each["rule"]) for each in team.trail()} == {("denied", "spare")}


async def test_a_freeze_refuses_every_change_and_one_that_is_waiting(team, fleet):
    def freeze(_request):
        team.set_policy("frozen: true\n")
        return Response(429)

    fleet.answers["/v1/hosts/1"] = freeze
    async with team.serving(""):
        for by in ("kim", "ned"):
            assert "frozen" in (await team.call("put_host", by=by, id="1", body={}))["error"]["message"]
        assert (await team.call("list_hosts"))["success"]
    assert fleet.lines == ["PUT /v1/hosts/1", "GET /v1/hosts"]


def test_freeze_and_thaw_keep_the_file_and_are_recorded(team):
    team.set_policy("# Ours\n" + denying("!unbounded && tier == 'write' // why"))
    before = team.file.read_text()
    assert team.command("policy", "freeze").exit_code == 0
    assert team.file.read_text().replace("frozen: true\n", "") == before
    assert team.command("policy", "thaw").exit_code == 0
    assert [each["action"] for each in team.trail()] == ["freeze", "thaw"]
    assert "policy export" in team.complaint("policy", "freeze", "--policy", "read-only")


async def test_a_script_that_saves_tools_lifts_no_rule_or_freeze(team):
    async with team.serving(denying("true") + "frozen: true\n") as http:
        saved = await http.put(
            "/api/mcp/policy", json={"globallyDisabled": []}, headers=bearer(team.admin["kim"])
        )
    assert (saved.json()["frozen"], len(saved.json()["rules"])) == (True, 1)


@pytest.mark.parametrize(
    ("text", "line", "why"),
    [
        (denying("tier =="), 4, "Syntax error"),
        (denying("target.exists(t, t.tier0)"), 4, "undeclared reference to 'target'"),
        (denying("targets.exists(t, t.tier_0)"), 4, "undefined field 'tier_0'"),
        (denying("caller.group == 'a'"), 4, "undefined field 'group'"),
        (denying("targets.exists(t, t.type == 1)"), 4, "no matching overload"),
        (denying("size(targets)"), 4, "true or false"),
        (denying("X").replace('"X"', "!unbounded"), 4, "quotes"),
        (denying("X").replace('"X"', "! unbounded"), 4, "quotes"),
        (denying("true").replace("deny", "approve"), 5, "needs `by`"),
        (denying("true") + "    by: [leads]\n", 7, "`then: approve` only"),
        (denying("true", "[]"), 3, "at least one tool"),
        ("budgets: [{name: a, tools: [x], targets: 1, per: 1M}]\n", 1, "time span"),
        (denying("true") + "budgets: [{name: Spare, tools: [x], targets: 1, per: 1h}]\n", 7, "this name"),
    ],
)
def test_a_mistake_is_reported_with_its_line(team, text, line, why):
    team.set_policy(text)
    output = team.complaint("policy", "check")
    assert f"policy.yaml:{line}:" in output and why in output


def test_too_few_approvers_are_a_warning(team):
    team.set_policy("rules: [{name: a, tools: [put_host], then: approve, by: [legal]}]\n")
    assert "warning: legal has one member" in team.command("policy", "check").output


@pytest.mark.parametrize(
    ("when", "facts", "is_allowed"),
    [
        *((when, "tier0=unknown", False) for when in ("t.tier0", "t.tier0 == true", "t.tier0 in [true]")),
        *((when, "tier0=unknown", False) for when in ("has(t.tier0) && t.tier0", "has(t.tier0) && !t.tier0")),
        ("t.type == 'server' && t.tier0", "tier0=unknown,type=laptop", True),
        ("t.tier0", "tier0=false", True),
        ("'env=prod' in t.tags", "tags=a, tags=env=prod", False),
    ],
)
def test_preview_tries_a_rule_and_an_unknown_fact_fails_however_it_is_read(team, when, facts, is_allowed):
    team.set_policy(denying(f"targets.exists(t, {when})"))
    shown = team.command(
        "policy", "preview", "--user", "kim", "--tool", "put_host", "--target", facts, "--json"
    )
    assert json.loads(shown.stdout)["allowed"] is is_allowed


def test_without_the_cel_library_a_condition_is_refused_and_says_why(team):
    team.set_policy(denying("true"))
    script = """
import sys
sys.modules["cel_expr_python"] = None
from click.testing import CliRunner
from watchword.cli.main import watchword
print(CliRunner().invoke(watchword, ["policy", "check"]).exception)
"""
    assert "needs the package cel-expr-python" in run(sys.executable, "-c", script, env=team.env)
