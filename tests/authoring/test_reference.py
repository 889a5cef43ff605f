import json
import re

import pytest
from dotenv import dotenv_values

from support.acme import ROOT, change_manifest, run
from watchword import ConfigError
from watchword.config.variables import VARIABLES
from watchword.manifest.loading import SCHEMA_FILE


def test_the_committed_reference_is_current():
    assert "up to date" in run("reference", "--check", "--dir", ROOT).output


def test_a_changed_manifest_is_drift_until_the_pages_are_written_again(folder, env, tmp_path):
    run("reference", "--dir", tmp_path, env=env)
    description = "Erase | <b>all</b> [now](x)."
    change_manifest(
        folder, lambda manifest: manifest["operations"]["wipeDevice"].update(description=description)
    )

    with pytest.raises(ConfigError, match=r"out of date: \S*tools.md\. Run"):
        run("reference", "--check", "--dir", tmp_path, env=env)
    run("reference", "--dir", tmp_path, env=env)

    row = r"| `acme_wipe` | destructive | Erase \| \<b>all\</b> \[now](x). | `id` |"
    assert row in (tmp_path / "docs/reference/tools.md").read_text()
    assert (
        "| `ACME_API_KEY` |  | Secret. An API key. |" in (tmp_path / "docs/reference/settings.md").read_text()
    )


def test_the_example_env_file_names_every_variable_and_sets_none():
    example = ROOT / ".env.example"
    assert dotenv_values(example) == {}
    assert set(re.findall(r"^#(\w+)=", example.read_text(), re.MULTILINE)) > VARIABLES.keys()


def test_the_manifest_page_has_every_key_and_no_dead_link():
    def keys(node):
        if isinstance(node, dict):
            yield from node["properties"] if "additionalProperties" in node and "properties" in node else ()
            for child in node.values():
                yield from keys(child)

    page = (ROOT / "docs/reference/manifest.md").read_text()
    listed = set(re.findall(r"^\| \**`(\w+)`", page, re.MULTILINE))
    assert set(keys(json.loads(SCHEMA_FILE.read_text()))) - listed == {"setting"}
    assert set(re.findall(r"\(#(\w+)\)", page)) <= set(re.findall(r"^## (\w+)", page.lower(), re.MULTILINE))
