"""The README's example, the manual's links, and each command's help."""

import json
import re
import shlex

import click
import pytest
from click.testing import CliRunner

from watchword import folders
from watchword.cli.main import watchword

ROOT = folders.VENDORS.parent
README = (ROOT / "README.md").read_text(encoding="utf-8")
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def block(language):
    return re.search(rf"```{language}\n(.*?)```", README, re.DOTALL)[1]


def test_the_readmes_manifest_lines_are_real():
    real = (ROOT / "vendors/forticnapp/manifest.yaml").read_text(encoding="utf-8").splitlines()
    assert [line for line in block("yaml").splitlines() if line not in real] == []


def test_the_readmes_call_prints_what_it_shows():
    command, _, shown = block("console").replace("\\\n", "").partition("\n")
    ran = CliRunner().invoke(watchword, shlex.split(command)[2:])
    assert json.loads(ran.stdout) == json.loads(shown)


def test_every_link_leads_somewhere_and_every_page_is_in_the_readme():
    broken = []
    for page in PAGES:
        for target, anchor in re.findall(
            r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text(encoding="utf-8")
        ):
            path = page.parent / target if target else page
            headings = re.findall(r"(?m)^#+ (.*)", path.read_text(encoding="utf-8")) if anchor else []
            anchors = [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]
            if not path.exists() or (anchor and anchor not in anchors):
                broken.append(f"{page.name}: {target}#{anchor}")
    assert broken == []
    assert [page.name for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in README] == []


def commands(group=watchword, words=()):
    for name in group.list_commands(None):
        command = group.get_command(None, name)
        yield from commands(command, (*words, name)) if isinstance(command, click.Group) else [(*words, name)]


@pytest.mark.parametrize("words", list(commands()), ids=" ".join)
def test_every_commands_help_has_an_example(words):
    shown = " ".join(CliRunner().invoke(watchword, [*words, "--help"], prog_name="watchword").stdout.split())
    assert f"watchword {' '.join(words)}" in shown.partition("Example")[2]


def test_the_shell_completes_commands():
    asking = {"_WATCHWORD_COMPLETE": "bash_complete", "COMP_WORDS": "watchword se", "COMP_CWORD": "1"}
    ran = CliRunner().invoke(watchword, env=asking, prog_name="watchword")
    assert ran.stdout.split() == ["plain,serve", "plain,setup"]


def test_the_tests_that_the_security_page_names_exist():
    named = re.findall(r"`([\w/]*test_\w+\.py)`", (ROOT / "docs/security.md").read_text(encoding="utf-8"))
    assert len(named) > 20
    assert [name for name in named if not (ROOT / "tests" / name).is_file()] == []
