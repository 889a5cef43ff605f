"""`tier0` and `domain_controller`, which one vendor learns from another."""

import anyio
import pytest

from support.team import bearer
from watchword.errors import ConfigError

BOTH = {"WATCHWORD_VENDORS": "yard,census"}


def denying(when, tools="tier:destructive"):
    return f"rules:\n  - {{name: spare, tools: ['{tools}'], when: '{when}', then: deny}}\n"


async def allowed(team, **more):
    results = {
        id_: await team.call("send", body={"filter": {"ids": [id_]}}, dry_run=True, **more) for id_ in "189"
    }
    return [result["data"]["target_names"][0] for result in results.values() if result["success"]]


async def test_tier0_comes_from_the_directory_and_is_unknown_without_its_data(yard_team, yard):
    async with yard_team.serving(denying("targets.exists(t, t.tier0)"), **BOTH):
        assert await allowed(yard_team) == ["LT-1"]
        yard.census = None
        for spelling in (
            "t.tier0",
            "t.tier0 == true",
            "has(t.tier0) && t.tier0",
            '"tier0" in dyn(t)',
            "!t.tier0",
        ):
            yard_team.set_policy(denying(f"targets.exists(t, {spelling})"))
            assert await allowed(yard_team) == [], spelling


async def test_either_source_makes_a_controller_and_a_silent_directory_clears_no_server(yard_team, yard):
    policy = denying("targets.exists(t, t.domain_controller)")
    async with yard_team.serving(policy):
        assert await allowed(yard_team) == ["LT-1", "FILES"]
    async with yard_team.serving(policy, **BOTH):
        assert await allowed(yard_team) == ["LT-1", "FILES"]
        yard.census["FILES"]["domain_controller"] = True
        assert await allowed(yard_team) == ["LT-1"]
        yard.census = None
        assert await allowed(yard_team) == ["LT-1"]
        refused = [await yard_team.call("send", body={"filter": {"ids": [id_]}}) for id_ in "89"]
        said = [each["error"]["message"] for each in refused]
        assert ["FILES" in each for each in said if "`domain_controller` is unknown" in each] == [True]


async def test_the_directory_is_kept_fresh_only_while_a_rule_reads_it(yard_team, yard, monkeypatch):
    monkeypatch.setattr("watchword.calls.runtime.STARTUP_DELAY_SECONDS", 0)
    monkeypatch.setattr("watchword.calls.runtime.DIRECTORY_CHECK_SECONDS", 0.01)
    async with yard_team.serving(denying("unbounded"), **BOTH):
        await allowed(yard_team)
        assert "/census/all" not in [line.path for line in yard.log]
        yard_team.set_policy(denying("targets.exists(t, t.tier0)"))
        with anyio.fail_after(20):
            while [line.path for line in yard.log].count("/census/all") < 2:
                await anyio.sleep(0.01)


async def test_tier0_with_no_directory_is_a_mistake_at_start_in_a_save_and_in_a_check(yard_team):
    policy = denying("targets.exists(t, t.tier0)")
    with pytest.raises(ConfigError, match=r"policy.yaml:2: rules.0: it reads tier0, and no directory vendor"):
        async with yard_team.serving(policy):
            pass
    checked = yard_team.command("policy", "check")
    assert checked.exit_code == 1
    assert "policy.yaml:2: error: spare: it reads tier0" in checked.output
    async with yard_team.serving("") as http:
        rules = [{"name": "spare", "tools": ["send"], "when": "targets[0].tier0", "then": "deny"}]
        saved = await http.put(
            "/api/mcp/policy", json={"rules": rules}, headers=bearer(yard_team.admin["kim"])
        )
        assert (saved.status_code, "reads tier0" in saved.text) == (400, True)


async def test_facts_keep_to_one_tenant_name(yard_team, yard):
    named = {"WATCHWORD_VENDORS": "yard:a,yard:b,census:a"}
    named |= dict.fromkeys(("YARD_A_URL", "YARD_B_URL", "CENSUS_A_URL"), yard.url)
    with pytest.raises(ConfigError, match=r"yard:b has no directory .* Name them alike"):
        async with yard_team.serving(denying("targets.exists(t, t.tier0)"), **named):
            pass
    async with yard_team.serving(denying("targets.exists(t, t.tier0)", "tenant:a"), **named):
        assert await allowed(yard_team, tenant="a") == ["LT-1"]
        yard.census["FILES"]["domain_controller"] = True
        yard_team.set_policy(denying("targets.exists(t, t.domain_controller)"))
        assert await allowed(yard_team, tenant="b") == ["LT-1", "FILES"]
