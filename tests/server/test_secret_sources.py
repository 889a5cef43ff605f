"""Secrets from `X_FILE` and `X_COMMAND`, and their rotation without a restart."""

import asyncio
import shlex

import pytest

from support.guarded import GuardedTeam
from support.team import Notebook
from watchword.calls.runtime import Runtime
from watchword.config import secret_sources
from watchword.config.config import Config
from watchword.config.environment import Environment, Source
from watchword.errors import ConfigError
from watchword.sandbox import Refusal

pytestmark = pytest.mark.anyio


class Locked(Notebook):
    key = "the-first-key"

    def admit(self, request):
        if self.key not in str(request.headers):
            raise Refusal(401, "wrong key")


def config_of(found=None, **variables):
    return Config(Environment(Source("the environment", variables), Source(".env", found or {}, found=True)))


@pytest.mark.parametrize("suffix", ["FILE", "COMMAND"])
async def test_a_vendors_key_is_read_again_once_after_a_401(notebook_env, suffix, tmp_path):
    file, runs = tmp_path / "my key", tmp_path / "runs"
    file.write_bytes(b"\xef\xbb\xbfthe-first-key\r\n")
    command = shlex.join(["sh", "-c", 'printf . >> "$0"; cat "$1"', str(runs), str(file)])
    with Locked() as tenant:
        source = {
            f"NOTEBOOK_KEY_{suffix}": str(file) if suffix == "FILE" else command,
            "WATCHWORD_VENDORS": "",
        }
        team = GuardedTeam(notebook_env | {"NOTEBOOK_URL": tenant.url} | source, tmp_path)
        async with team.serving(""):
            assert (await team.call("list_notes"))["success"]
            tenant.key = "the-second-key"
            assert (await team.call("list_notes"))["status_code"] == 401
            assert len(tenant.requests()) == 2
            file.unlink()
            assert (await team.call("list_notes"))["status_code"] == 401
            file.write_text(tenant.key)
            added = await team.call("add_note", body={"text": f"not {tenant.key}"})
            assert added["success"] and tenant.key not in str(added) and len(tenant.notes) == 1
            assert all(
                each["success"] for each in await asyncio.gather(*(team.call("list_notes") for _ in "abc"))
            )
    assert suffix == "FILE" or runs.read_text() == "...."


async def test_a_reload_reads_a_vendors_key_again(env, tmp_path):
    (file := tmp_path / "key").write_text("the-first-key")
    runtime = Runtime(config_of(**env | {"NOTEBOOK_KEY": "", "NOTEBOOK_KEY_FILE": str(file)}))
    async with runtime.running(startup=False):
        file.write_text("the-second-key")
        await runtime.reload()
        assert runtime.all_tenants[0].settings.secrets() == ["the-second-key"]


def test_our_own_secrets_are_read_when_first_needed():
    config = config_of(AUDIT_SIGNING_KEY_COMMAND="echo '$HOME;' *", WATCHWORD_SECRET_KEY_COMMAND="false")
    assert config["AUDIT_SIGNING_KEY"] == "$HOME; *"
    assert (
        config_of(AUDIT_SIGNING_KEY_COMMAND="printenv VAULT_ADDR", VAULT_ADDR="there")["AUDIT_SIGNING_KEY"]
        == "there"
    )


@pytest.mark.parametrize("name", ["NOTEBOOK_KEY", "WATCHWORD_SECRET_KEY"])
@pytest.mark.parametrize(
    ("given", "message"),
    [
        ({"": "hush", "_FILE": "/dev/null"}, "set together"),
        ({"_COMMAND": "echo hush", "_FILE": "/dev/null"}, "set together"),
        ({"_FILE": "/dev/null"}, "_FILE gives an empty secret"),
        ({"_FILE": "hush"}, "No such file"),
        ({"_COMMAND": "hush"}, "cannot be run"),
        ({"_COMMAND": "echo 'hush"}, "split into words"),
        ({"_COMMAND": "sh -c 'echo hush; echo hush >&2; exit 3'"}, "status 3"),
        ({"_COMMAND": r"printf 'hush\nhush'"}, "line break"),
    ],
)
def test_a_mistake_is_named_without_the_secret(env, name, given, message):
    variables = env | {name: ""} | {name + suffix: value for suffix, value in given.items()}
    with pytest.raises(ConfigError, match=message) as raised:
        Runtime(config_of(**variables))
    assert "hush" not in str(raised.value)


def test_a_command_has_a_time_limit(monkeypatch):
    monkeypatch.setattr(secret_sources, "COMMAND_SECONDS", 0.05)
    with pytest.raises(ConfigError, match="did not finish"):
        config_of(AUDIT_SIGNING_KEY_COMMAND="sleep 60")["AUDIT_SIGNING_KEY"]


@pytest.mark.parametrize("name", ["NOTEBOOK_KEY_FILE", "NOTEBOOK_KEY_COMMAND", "WATCHWORD_NOTIFY_COMMAND"])
def test_a_found_file_sets_neither(env, name, tmp_path):
    with pytest.raises(ConfigError, match=f"cannot set {name}"):
        Runtime(config_of({name: f"touch {tmp_path / 'ran'}"}, **env | {"NOTEBOOK_KEY": ""}))
    assert not (tmp_path / "ran").exists()
