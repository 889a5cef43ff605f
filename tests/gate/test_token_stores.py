"""Issuing and revoking, in a file and in the database, from the command line and as the admin page does."""

import json
from contextlib import closing
from datetime import timedelta

import pytest
from click.testing import CliRunner

from support.team import verified_trail
from watchword.cli.token import command
from watchword.errors import ConfigError
from watchword.gate.audit import Trail
from watchword.gate.identity.tokens import TokenStore
from watchword.gate.identity.tokens_database import DatabaseTokens
from watchword.storage.url import DatabaseUrl

pytestmark = pytest.mark.anyio


def token(*arguments):
    return CliRunner().invoke(command, arguments, catch_exceptions=False).stdout.strip()


def recorded(database_url):
    return [(entry.caller, entry.action, entry.detail) for entry in verified_trail(database_url)]


@pytest.fixture
def replica(database_url, monkeypatch):
    monkeypatch.setenv("WATCHWORD_DATABASE_URL", database_url)
    monkeypatch.setenv("WATCHWORD_TOKENS", "database")
    monkeypatch.setenv("WATCHWORD_USER", "op")
    with closing(DatabaseTokens(DatabaseUrl.parse(database_url))) as store:
        yield store


async def holders(store, *secrets):
    assert await store.refresh(confirm=True)
    return [found and (found.name, found.kind) for found in map(store.authenticate, secrets)]


async def test_the_commands_hold_on_a_replicas_next_request(replica, database_url):
    first, admin = token("add", "ann", "--expires", "30"), token("add", "ann", "--admin")
    assert await holders(replica, first, admin) == [("ann", "agent"), ("ann", "admin")]
    second = token("add", "ann", "--replace")
    assert await holders(replica, first, second) == [None, ("ann", "agent")]
    assert sorted(row["kind"] for row in json.loads(token("list", "--json"))) == ["admin", "agent"]
    token("revoke", "ANN")
    assert await holders(replica, second, admin) == [None, None]
    with pytest.raises(ConfigError, match="no such token"):
        token("revoke", "ann")
    assert [action for _, action, _ in recorded(database_url)] == [
        *["create"] * 2,
        "revoke",
        "create",
        "revoke",
    ]


async def test_an_import_keeps_peoples_tokens_and_revives_none(replica, tmp_path):
    file = tmp_path / "tokens.json"
    file.write_text('{"ann": "plain", "bob": "gone"}')
    admin = token("add", "ann", "--admin", "--file", file)
    assert "Imported 3 tokens" in token("import", str(file))
    token("revoke", "bob")
    assert "Imported 0 tokens" in token("import", str(file))
    assert await holders(replica, "plain", admin, "gone") == [("ann", "agent"), ("ann", "admin"), None]


@pytest.mark.parametrize("kept_in", ["file", "database"])
async def test_both_stores_issue_and_revoke_on_record(kept_in, tmp_path):
    url, file = f"sqlite:///{tmp_path / 'audit.db'}", tmp_path / "tokens.json"
    file.write_text("{}")
    trail = Trail(url, None)
    with closing(TokenStore(file) if kept_in == "file" else DatabaseTokens(DatabaseUrl.parse(url))) as store:
        secret = await store.issue(trail, " kim ", "admin", timedelta(days=1), by="olga")
        assert store.authenticate(secret).admin
        with pytest.raises(ConfigError, match="cannot hold a token"):
            await store.issue(trail, "a\nb", "agent", None, by="olga")
        with pytest.raises(ConfigError, match="no such token"):
            await store.revoke(trail, "kim", "agent", by="olga")
        assert await store.revoke(trail, "kim", None, by="olga") == 1
        assert store.authenticate(secret) is None
    await trail.close()
    assert recorded(url) == [("olga", "create", "admin token for kim"), ("olga", "revoke", "1 token of kim")]
