"""Where settings are found, and what works without some of them."""

import json

import pytest
from watchword_vendors.sentinelone import credentials
from watchword_vendors.sentinelone.sandbox.access import TOKEN

from support.s1 import refusal
from watchword import ConfigError
from watchword.folders import VENDORS
from watchword.manifest.loading import load_manifest

NO_VARIABLES = dict.fromkeys(("S1_CONSOLE_URL", "S1_CONSOLE_API_TOKEN", "S1_HEC_INGEST_URL"))
PLACES = [
    "named.json",
    "workspace/credentials.json",
    "workspace/.sentinelone/credentials.json",
    "project/sub/.claude/sentinelone/credentials.json",
    "project/credentials.json",
    "home/mnt/share/credentials.json",
    "claude/sentinelone/credentials.json",
    "home/.config/sentinelone/credentials.json",
]


@pytest.fixture
def save(tmp_path, monkeypatch):
    (tmp_path / "project/sub").mkdir(parents=True)
    monkeypatch.chdir(tmp_path / "project/sub")
    monkeypatch.setenv("HOME", str(tmp_path / "home"))

    def save(place, content):
        path = tmp_path / place
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content), encoding="utf-8")
        return path

    return save


def test_the_first_file_is_read_and_after_a_found_one_the_users_own(save, tmp_path):
    paths = [save(place, {"S1_CONSOLE_API_TOKEN": place}) for place in PLACES]
    env = {"COWORK_WORKSPACE": str(tmp_path / "workspace"), "CLAUDE_CONFIG_DIR": str(tmp_path / "claude")}
    for place, path in zip(PLACES, paths, strict=True):
        source, *own = credentials.search(
            env | ({"S1_CREDS_FILE": str(path)} if path == paths[0] else {}), None
        )
        assert source.values == {"token": place}
        assert source.found == place.startswith(("project", "home/mnt"))
        assert [one.values["token"] for one in own] == ([PLACES[-2]] if source.found else [])
        path.unlink()


def test_other_programs_files_are_passed_over_broken_or_not(save):
    save("project/sub/credentials.json", '{"client_id": ')
    save("project/credentials.json", {"client_id": "another program's"})
    save(PLACES[-1], {"S1_API_TOKEN": "alias", "S1_CONSOLE_API_TOKEN": "main", "comment": "x"})
    assert [source.values for source in credentials.search({}, None)] == [{"token": "main"}]
    assert list(credentials.search({}, "prod")) == []


def test_a_named_file_must_be_readable(save):
    save(PLACES[-1], {"S1_CONSOLE_API_TOKEN": "another tenant's"})
    for path in (save("broken.json", "{"), save("list.json", "[]"), save("empty.json", "{}"), "absent.json"):
        with pytest.raises(ConfigError, match=r"S1_CREDS_FILE: .*\.json"):
            list(credentials.search({"S1_CREDS_FILE": str(path)}, None))


def test_the_file_takes_the_same_names_as_the_variables():
    settings = load_manifest(VENDORS / "sentinelone").data["settings"]
    paths = {"playbook_path", "local_playbook", "credentials_file"}
    assert {
        name: tuple(one["env"]) for name, one in settings.items() if name not in paths
    } == credentials.KEYS


async def test_a_file_as_people_save_it_works_and_a_variable_wins(save, serve, tenant):
    values = {"s1_base_url ": f" {tenant.url}/ ", "S1_CONSOLE_API_TOKEN": "stale-token", "SDL_XDR_URL": ""}
    save(PLACES[-1], "\ufeff" + json.dumps(values, indent=1).replace("\n", "\r\n"))
    async with serve(**NO_VARIABLES | {"S1_API_TOKEN": TOKEN, "S1_CONSOLE_URL": ""}) as client:
        assert (await client.data("s1_count_agents"))["data"]["total"] == 56


async def test_a_found_file_cannot_point_our_token_elsewhere(save, serve, tenant):
    save("project/credentials.json", {"S1_HEC_INGEST_URL": tenant.url})
    with pytest.raises(ConfigError, match="S1_HEC_INGEST_URL while credentials come from elsewhere"):
        async with serve(S1_HEC_INGEST_URL=None):
            pass
    save("project/credentials.json", tenant.env())
    async with serve(**NO_VARIABLES) as client:
        assert (await client.call("s1_count_agents"))["success"]


async def test_a_missing_setting_fails_only_its_tools_and_names_itself(serve):
    async with serve(S1_HEC_INGEST_URL=None) as client:
        failed = await client.call("hec_ingest", logContent="x", scope="1")
        assert "S1_HEC_INGEST_URL" in refusal(failed, "configuration_error")
        assert (await client.call("uam_list_alerts"))["success"]
    async with serve(S1_CONSOLE_API_TOKEN=None) as client:
        for tool in ("uam_list_alerts", "s1_list_agents", "sdl_list_files", "powerquery_enumerate_sources"):
            assert "S1_CONSOLE_API_TOKEN" in refusal(await client.call(tool), "configuration_error")
    async with serve(**NO_VARIABLES, SDL_CONFIG_READ_KEY="a-lake-key") as client:
        assert "SDL_XDR_URL" in refusal(await client.call("sdl_list_files"), "configuration_error")
