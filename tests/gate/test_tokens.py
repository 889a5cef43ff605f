import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta
from pathlib import Path

import pytest
from click.testing import CliRunner

from support.team import COMMANDS
from watchword.cli.token import command
from watchword.errors import ConfigError
from watchword.gate.identity import tokens_file
from watchword.gate.identity.tokens import TokenStore
from watchword.gate.identity.tokens_format import digest_of


@pytest.fixture
def file(tmp_path, monkeypatch):
    path = tmp_path / "tokens.json"
    monkeypatch.setenv("MCP_BEARER_TOKENS_FILE", str(path))
    return path


def token(*arguments):
    return CliRunner().invoke(command, arguments, catch_exceptions=False)


def record(**changes):
    return json.dumps({"ann": {"version": 1, "sha256": digest_of("hush")} | changes})


BROKEN = {
    '{"ann": "hush",}': "line 1",
    "[" * 100_000: "not valid JSON",
    '["hush"]': "must be a JSON object",
    '{"ann": ""}': "not empty",
    '{"ann": "  "}': "not empty",
    '{"ann": "hush\u201d"}': "ASCII",
    '{"ann": null}': "in quotes",
    '{"ann": 1234}': "in quotes",
    '{"": "hush"}': "a name is",
    '{"a\\nb": "hush"}': "a name is",
    '{"ann": "hush", "ann ": "other"}': "'ann' twice",
    '{"ann": "hush", "bob": "hush"}': "the same token",
    record(version=2): "version 1",
    record(sha256="abc"): "64 hexadecimal",
    record(sha256=digest_of("")): "64 hexadecimal",
    record(admin="false"): "true or false",
    record(admin=True, metrics=True): "cannot both",
    record(expires="soon"): "expires must be a time",
    record(expires=5): "expires must be a time",
    record(expiry="2020-01-01"): "unknown key 'expiry'",
}


@pytest.mark.parametrize(("text", "cause"), BROKEN.items(), ids=BROKEN.values())
def test_a_broken_file_stops_the_start_and_on_reload_changes_nothing(file, text, cause, caplog):
    file.write_text('{"old": "good"}')
    running = TokenStore(file)
    file.write_text(text, encoding="utf-8")

    with pytest.raises(ConfigError, match=f"MCP_BEARER_TOKENS_FILE.*{cause}") as refusal:
        TokenStore(file)

    assert "hush" not in str(refusal.value)
    assert running.authenticate("good").name == "old"
    assert running.authenticate("hush") is None
    assert running.authenticate("") is None
    assert caplog.text.count("the last good tokens stay") == 1


@pytest.mark.parametrize(
    "spoil",
    [
        Path.unlink,
        lambda file: file.write_text("\r\n"),
        lambda file: (file.unlink(), file.symlink_to("/dev/zero")),
    ],
    ids=["deleted", "emptied", "a device"],
)
def test_a_file_that_is_gone_stops_the_start_and_admits_nobody(file, spoil, caplog):
    file.write_text('{"ann": "hush"}')
    store = TokenStore(file)
    spoil(file)
    with pytest.raises(ConfigError, match="MCP_BEARER_TOKENS_FILE"):
        TokenStore(file)
    assert [store.authenticate("hush"), store.authenticate("hush")] == [None, None]
    assert caplog.text.count("nobody is admitted") == 1
    file.unlink(missing_ok=True)
    file.write_text("{")
    assert store.authenticate("hush") is None
    file.write_text('{"ann": "hush"}')
    assert store.authenticate("hush").name == "ann"


def test_names_that_differ_by_letter_case_are_one_person(file):
    file.write_text('{"Sam": "one", "sam": "two", "kim": "three"}')
    store = TokenStore(file)
    assert [store.authenticate(secret).name for secret in ("one", "two")] == ["Sam", "Sam"]
    new = token("add", "SAM", "--replace").stdout
    assert [(held.name, held.digest == digest_of(new.strip())) for held in store.current()] == [
        ("Sam", True),
        ("kim", False),
    ]
    assert token("revoke", "sam").stdout == "Revoked 1 token of sam.\n"
    assert [held.name for held in store.current()] == ["kim"]


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
@pytest.mark.parametrize("redirection", [">/dev/full", ">&-"])
def test_a_token_that_cannot_be_printed_replaces_nothing(file, redirection):
    token("add", "ann")
    before = file.read_text()
    script = f'"$0" token add ann --replace {redirection}'
    done = subprocess.run(["sh", "-c", script, COMMANDS / "watchword"], capture_output=True, text=True)
    assert (done.returncode, done.stderr.count("\n"), file.read_text()) == (1, 1, before)
    assert "The token cannot be printed" in done.stderr


def test_a_scrapers_token_is_a_kind_of_its_own(file):
    token("add", "ann")
    token("add", "ann", "--metrics", "--replace")
    assert [row["kind"] for row in json.loads(token("list", "--json").stdout)] == ["agent", "metrics"]
    token("revoke", "ann", "--agent")
    assert [held.kind for held in TokenStore(file).current()] == ["metrics"]


def test_a_file_as_people_save_it(file):
    file.write_bytes(b'\xef\xbb\xbf{\r\n " Zo\xc3\xab ": " hush "\r\n}\r\n')
    assert TokenStore(file).from_header("bearer  hush ").name == "Zoë"
    file.write_text('{"ann": "hush"}', encoding="utf-16")
    with pytest.raises(ConfigError, match="UTF-8"):
        TokenStore(file)


@pytest.mark.parametrize(
    "header", [None, "", "Bearer", "hush", "Basic hush", "Bearer hus", "Bearer HUSH", "Bearer é"]
)
def test_only_the_whole_bearer_token_is_accepted(header):
    assert TokenStore.from_env({"MCP_BEARER_TOKENS": "hush"}).from_header(header) is None


def test_an_edit_of_the_same_size_and_time_holds_at_once(file):
    file.write_text('{"ann": "aaaa"}')
    store, before = TokenStore(file), file.stat()
    file.write_text('{"ann": "bbbb"}')
    os.utime(file, ns=(before.st_atime_ns, before.st_mtime_ns))
    assert store.authenticate("aaaa") is None
    assert store.authenticate("bbbb").name == "ann"


def test_the_variable_lists_or_names_tokens_and_yields_to_the_file(file):
    assert TokenStore.from_env({"MCP_BEARER_TOKENS": "one, two,"}).authenticate("two").name == "token-2"
    assert TokenStore.from_env({"MCP_BEARER_TOKENS": '{"ann": "one"}'}).authenticate("one").name == "ann"
    with pytest.raises(ConfigError, match="holds no token"):
        TokenStore.from_env({"MCP_BEARER_TOKENS": " , "})
    file.write_text("{}")
    both = TokenStore.from_env({"MCP_BEARER_TOKENS": "one", "MCP_BEARER_TOKENS_FILE": str(file)})
    assert both.required
    assert both.authenticate("one") is None


def test_add_prints_the_token_alone_and_keeps_only_its_hash(file):
    secret = token("add", "ann").stdout.removesuffix("\n")
    assert TokenStore(file).authenticate(secret).name == "ann"
    assert secret not in file.read_text()
    assert TokenStore(file).authenticate(digest_of(secret)) is None
    assert file.stat().st_mode & 0o777 == 0o600


def test_an_edit_keeps_plain_entries_the_mode_and_a_link(file, tmp_path):
    real = tmp_path / "real.json"
    real.write_text('{"ann": "plain"}')
    real.chmod(0o640)
    file.symlink_to(real)
    secret = token("add", "ann", "--admin").stdout
    assert [TokenStore(real).authenticate(text).admin for text in ("plain", secret)] == [False, True]
    assert real.stat().st_mode & 0o777 == 0o640


def test_replace_and_revoke_go_by_kind(file):
    first, admin, second = token("add", "ann"), token("add", "ann", "--admin"), token("add", "ann")
    store = TokenStore(file)

    def live(*results):
        return [store.authenticate(result.stdout) is not None for result in results]

    assert "--replace" in second.stderr
    assert live(first, admin, second) == [True, True, True]
    third = token("add", "ann", "--replace")
    assert live(first, admin, second, third) == [False, True, False, True]
    token("revoke", "ann", "--admin")
    assert live(admin, third) == [False, True]
    token("revoke", "ann")
    assert live(third) == [False]
    assert store.required
    with pytest.raises(ConfigError, match="no such token"):
        token("revoke", "ann")


def test_expiry_and_the_list(file):
    old = tokens_file.add(file, "[red]old", admin=False, lifetime=timedelta(seconds=-1), replace=False)
    new = TokenStore(file).authenticate(token("add", "new", "--expires", "30").stdout)
    assert TokenStore(file).authenticate(old) is None
    assert (new.expires - new.created).days == 30
    listed = token("list", "--json").stdout
    assert [(row["name"], row["expired"]) for row in json.loads(listed)] == [
        ("[red]old", True),
        ("new", False),
    ]
    assert "[red]old" in token("list").stdout
    assert new.digest not in listed + token("list").stdout


def test_a_refused_edit_loses_nothing(file):
    for text, name in [('{"ann": "hush"', "bob"), ('{"ann": "hush"}', "b\nob")]:
        file.write_text(text)
        with pytest.raises(ConfigError):
            token("add", name)
        assert file.read_text() == text


def test_simultaneous_edits_all_hold(file):
    def add(number):
        return tokens_file.add(file, f"user-{number}", admin=False, lifetime=None, replace=False)

    with ThreadPoolExecutor(8) as pool:
        secrets = list(pool.map(add, range(16)))
    assert [TokenStore(file).authenticate(secret).name for secret in secrets] == [
        f"user-{n}" for n in range(16)
    ]
