"""`watchword setup --remove`."""

import os
from pathlib import Path

import pytest

KEPT = "# Ours\r\nTIE_EU_WEST_BASE_URL=https://b.example\r\nTIE_EU_WEST_API_KEY=key-b\r\nTIE_WARM_CACHE=false\r\n"
GOING = "tie_eu_base_url=https://a.example\r\nTIE_EU_API_KEY_FILE=/run/key\r\nTIE_EU_ALLOWED_SAFETY=read\r\n"


@pytest.fixture
def file():
    Path("team.env").write_bytes(f"WATCHWORD_VENDORS=tie:eu,tie:eu-west\r\n{KEPT}{GOING}".encode())
    return Path("team.env")


def remove(run, label):
    return run("setup", "--remove", label, "--env-file", "team.env")


def test_one_tenant_goes_and_every_other_line_stays(run, file):
    assert "SIGHUP" in remove(run, "TIE: EU").output
    assert file.read_bytes().decode() == f"WATCHWORD_VENDORS=tie:eu-west\r\n{KEPT}"
    assert "last tenant" in remove(run, "tie:eu-west").output
    assert file.read_bytes() == b"# Ours\r\nTIE_WARM_CACHE=false\r\n"


@pytest.mark.parametrize("label", ["tie", "tie:ue", ""])
def test_a_tenant_that_is_not_there_changes_nothing(run, file, label):
    before = file.read_bytes()
    assert "tie:eu" in remove(run, label).error
    assert file.read_bytes() == before


def test_removing_the_last_tenant_does_not_bring_an_unlisted_one_in(run, file):
    file.write_text(f"WATCHWORD_VENDORS=tie:eu-west\n{KEPT}S1_CONSOLE_API_TOKEN=left-behind\n")
    assert "would serve sentinelone" in remove(run, "tie:eu-west").error


@pytest.mark.parametrize(("other_group", "mode"), [(True, 0o640), (False, 0o600)])
def test_a_service_can_still_read_its_file(run, file, monkeypatch, other_group, mode):
    file.chmod(0o640)
    monkeypatch.setattr(os, "getegid", lambda: file.stat().st_gid + other_group)
    remove(run, "tie:eu")
    assert file.stat().st_mode & 0o777 == mode
