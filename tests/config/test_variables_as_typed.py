"""Variables as people set them, and `.env` files that are some other program's."""

from pathlib import Path

import pytest

from watchword import ConfigError, Settings
from watchword.config.command import Command
from watchword.config.config import Config
from watchword.config.environment import load_environment

MANIFEST = {
    "name": "acme",
    "apis": {"main": {"url": "url"}},
    "settings": {
        "url": {"env": ["ACME_URL"]},
        "key": {"env": ["ACME_KEY"], "secret": True},
        "pem": {"env": ["ACME_PEM"], "type": "pem", "secret": True},
        "word": {"env": ["ACME_WORD"], "default": "Bearer", "may_be_empty": True},
        "unlocked": {"env": ["ACME_UNLOCKED"], "type": "boolean", "trust": "operator"},
    },
}


@pytest.fixture
def start(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def start(found=b"", command=None, **variables):
        (tmp_path / ".env").write_bytes(found)
        config = Config(
            load_environment(variables), command and Command("acme-mcp", vendor="acme", **command)
        )
        return config, Settings(MANIFEST, config.env)

    return start


@pytest.mark.parametrize(
    ("name", "value", "said"),
    [
        ("ACME_KEY", '"k-123"', "ACME_KEY has quotes as part of its value"),
        ("WATCHWORD_USER", "\u201craj\u201d", "curly quotes"),
        ("WATCHWORD_POLICY", "\u202aC:\\policy.yaml", r"invisible character \(U\+202A\)"),
        ("WATCHWORD_POLCY", "read-only", "Did you mean WATCHWORD_POLICY"),
        ("WATCHWORD_POLICY_FILE", "read-only", "Did you mean WATCHWORD_POLICY"),
        ("watchword_policy", "read-only", "Did you mean WATCHWORD_POLICY"),
        ("MCP_TRANSPORT", "sse", "unknown value 'sse'"),
    ],
)
def test_a_typing_mistake_is_named(start, name, value, said):
    with pytest.raises(ConfigError, match=said):
        start(**{name: value})


def test_a_platforms_own_variables_are_left_alone(start):
    names = ("WATCHWORD_PORT", "WATCHWORD_SERVICE_HOST", "WATCHWORD_HTTP_PORT", "WATCHWORD_CLIENT_SECRET")
    config, _ = start(**dict.fromkeys(names, "1"), LOG_LEVEL="trace")
    assert config["LOG_LEVEL"] == "INFO"


def test_another_programs_lines_in_a_found_file_stop_nothing(start):
    found = b"DEBUG\n# caf\xe9\nTITLE=caf\xe9\n"
    found += b"LOG_LEVEL=warn\nMCP_TRANSPORT=sse\nACME_UNLOCKED=false\nACME_WORD=Bearer\n"
    config, settings = start(found, ACME_KEY="k")
    assert (config["LOG_LEVEL"], config["MCP_TRANSPORT"]) == ("WARNING", "stdio")
    assert (settings["key"], settings["unlocked"], settings["word"]) == ("k", False, "Bearer")


@pytest.mark.parametrize(
    "found",
    [
        b"WATCHWORD_POLICY: read-only",
        b"set watchword_policy=read-only",
        b"ACME_KEY=caf\xe9",
        b"ACME_KEY=old\nACME_KEY='new",
        "ACME_KEY=k".encode("utf-16"),
    ],
)
def test_a_faulty_line_about_our_variable_stops_the_start(start, found):
    with pytest.raises(ConfigError, match=r"\.env:\d: not "):
        start(found, ACME_KEY="")


def test_a_found_file_cannot_turn_a_guarded_switch_on(start):
    with pytest.raises(ConfigError, match="cannot set ACME_UNLOCKED"):
        start(b"ACME_UNLOCKED=true")


def test_a_drop_ins_older_variable_wins_unless_ours_has_a_stronger_source(start):
    command = {"variable_aliases": {"MCP_HTTP_PORT": "ACME_PORT"}}
    assert start(command=command, MCP_HTTP_PORT="1", ACME_PORT="2")[0]["MCP_HTTP_PORT"] == "2"
    assert start(command=command, MCP_HTTP_PORT="1", ACME_PORT="")[0]["MCP_HTTP_PORT"] == "1"
    assert start(b"ACME_PORT=2", command, MCP_HTTP_PORT="1")[0]["MCP_HTTP_PORT"] == "1"


def test_a_named_file_may_start_at_home(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "own.env").write_text("ACME_KEY=k")
    assert load_environment({}, Path("~/own.env"))["ACME_KEY"] == "k"


@pytest.mark.parametrize(
    ("command", "variables", "named"),
    [
        (None, {}, "WATCHWORD_ALLOWED_SAFETY"),
        (None, {"ACME_ALLOWED_SAFETY": "read", "WATCHWORD_ALLOWED_SAFETY": "write"}, "ACME_ALLOWED_SAFETY"),
        (
            {"unlock": "unlocked"},
            {"WATCHWORD_ALLOWED_SAFETY": "read"},
            "ACME_UNLOCKED and WATCHWORD_ALLOWED_SAFETY",
        ),
    ],
)
def test_the_variables_that_keep_a_tier_out_are_named(start, command, variables, named):
    config, settings = start(command=command, **variables)
    assert "write" not in config.ceiling("ACME", settings)
    assert config.ceiling_variable("ACME", settings, "write") == named


PEM = "-----BEGIN PRIVATE KEY-----\nbWFkZS11cA==\n-----END PRIVATE KEY-----\n"


def test_a_key_is_given_as_its_text_or_its_file_but_a_found_file_names_no_file(start, tmp_path):
    (path := tmp_path / "key.pem").write_bytes(PEM.replace("\n", "\r\n").encode("utf-8-sig"))
    one_line = PEM.replace("\n", r"\n")
    assert [start(ACME_PEM=text)[1]["pem"] for text in (PEM, one_line, str(path))] == [PEM] * 3
    assert start(f"ACME_PEM={one_line}".encode())[1]["pem"] == PEM
    with pytest.raises(ConfigError, match=r"cannot name a file in ACME_PEM.*--env-file"):
        start(f"ACME_PEM={path}".encode())


@pytest.mark.parametrize("damaged", [PEM[:45], PEM[20:]])
def test_a_damaged_key_is_not_quoted(start, damaged):
    with pytest.raises(ConfigError, match=r"ACME_PEM .*PEM") as refusal:
        start(ACME_PEM=damaged)
    assert "bWFkZS11cA" not in str(refusal.value)
