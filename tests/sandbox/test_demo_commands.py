import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from watchword_vendors.forticnapp.sandbox import tour

from watchword.cli.demo import command as demo
from watchword.config.environment import load_environment
from watchword.sandbox import Step
from watchword.testing import connect


def test_the_demo_follows_one_incident_and_leaves_the_users_own_settings_out(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.chdir(tmp_path)
    (tmp_path / ".env").write_text("not a variable")
    result = CliRunner().invoke(demo, env={"WATCHWORD_ALLOWED_SAFETY": "destructive", "COLUMNS": "200"})
    assert result.exit_code == 0, result.output
    story = [
        "Cloud keys may be compromised",
        "LT-0142",
        "Domain Admins",
        "Failed logon: dana.reyes",
        "PRINT01: no agent",
        "is blocked",
        "Would send",
        "LT-0142 is isolated",
        "spare-controllers denies this request for DC01",
        "FILES01 is isolated",
        "hosts-an-hour is spent",
        "[masked]",
    ]
    places = [result.output.index(words) for words in story]
    assert places == sorted(places)
    assert [path.name for path in tmp_path.iterdir()] == [".env"]


def test_the_demo_says_what_it_leaves_out_where_conditions_cannot_be_installed(monkeypatch):
    monkeypatch.setitem(sys.modules, "cel_expr_python", None)
    result = CliRunner().invoke(demo, ["sentinelone"], env={"COLUMNS": "200"})
    assert result.exit_code == 0, result.output
    assert "isolate a domain controller\n   Left out: rules need cel-expr-python" in result.output


def test_an_unmet_expectation_fails_the_demo_and_steps_that_lack_their_facts_are_left_out(monkeypatch):
    async def refuse_a_read(tour):
        await tour.reader.refusal("forticnapp_policies_list")

    monkeypatch.setattr(tour, "STEPS", [tour.STEPS[0], Step(99, "Expect too much", refuse_a_read)])
    result = CliRunner().invoke(demo, ["forticnapp"])
    assert result.exit_code == 1
    assert "Expect too much: forticnapp_policies_list reached the vendor" in result.stderr
    assert tour.STEPS[0].title not in result.output


@pytest.mark.parametrize("flags", [[], ["--json"]])
async def test_the_sandbox_prints_variables_that_reach_it(tmp_path, flags):
    command = [sys.executable, "-m", "watchword", "sandbox", "forticnapp", *flags]
    with (
        Path(tmp_path, "sandbox.env").open("w") as printed,
        subprocess.Popen(command, stdout=printed, stderr=subprocess.PIPE, text=True) as sandbox,
    ):
        try:
            assert "running" in sandbox.stderr.readline()
            path = Path(printed.name)
            async with connect(
                json.loads(path.read_text()) if flags else load_environment({}, path)
            ) as client:
                assert await client.data("forticnapp_policies_tags_list") == {"data": ["domain:AWS"]}
        finally:
            sandbox.terminate()
