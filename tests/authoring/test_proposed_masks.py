import pytest

from support.compiler import document, ref
from support.proposals import (
    COUNT,
    EVERY_TIER,
    ROWS,
    TEXT,
    holding,
    replying,
    serving,
    tiers,
)
from watchword import MASK
from watchword.sandbox import Response


def rows_of(item):
    return {"type": "array", "items": item}


async def shown(folder, tenant, tool, reply):
    tenant.inject(lambda *_: reply if isinstance(reply, Response) else Response.json(reply))
    async with serving(folder, tenant, **EVERY_TIER) as client:
        return await client.data(f"acme_{tool}")


@pytest.mark.parametrize("media_type", ["application/json", "application/x-ndjson"])
async def test_secrets_are_known_by_whole_words_lists_format_and_description(media_type, new, tenant):
    secret = dict.fromkeys(("pager_api_key", "ldap_sync_password", "secretText", "mobileKey"), TEXT)
    secret |= {"bindPw": TEXT | {"format": "password"}, "api_keys": rows_of(TEXT)}
    secret |= {"fullKey": TEXT | {"description": "Full secret key. Only returned once."}}
    plain = dict.fromkeys(("nextPageToken", "token_name", "key", "value", "publicKey", "primaryKey"), TEXT)
    plain |= {"tokens": ROWS, "total_tokens": COUNT}
    reply = {"content": {media_type: {"schema": holding(**secret, **plain)}}}
    folder, _ = new(document({"/things": {"get": {"responses": {"200": reply}}}}))
    data = await shown(folder, tenant, "get_things", dict.fromkeys(secret | plain, "text"))
    assert {name for name, value in data.items() if value == MASK} == secret.keys()


async def test_a_password_that_is_only_sent_is_in_no_error_or_record(new, tenant):
    body = {"content": {"application/json": {"schema": holding(word=TEXT | {"format": "password"})}}}
    folder, _ = new(document({"/doors": {"post": {"requestBody": body, **replying(holding(id=TEXT))}}}))
    tenant.inject(lambda *_: Response.json({"message": "planted-word is weak"}, 400))
    records = []
    async with serving(folder, tenant, **EVERY_TIER) as client:
        client.runtime.observers.append(records.append)
        result = await client.call("acme_post_doors", body={"word": "planted-word"})
    assert result["data"] == {"message": f"{MASK} is weak"}
    assert records[0].arguments == {"body": {"word": MASK}}


async def test_a_plain_name_is_masked_only_where_it_holds_a_credential(new, tenant):
    pair = holding(key=TEXT, value=TEXT)
    schemas = {"Credential": holding(type=TEXT, value=TEXT), "PublicKey": holding(key=TEXT)}
    paths = {
        "/keys": {"get": replying(holding(items=rows_of(holding(key=TEXT, tags=rows_of(pair)))))},
        "/users": {"get": replying(holding(main=ref("Credential"), spare=ref("Credential"), tag=pair))},
        "/user/keys": {"get": replying(rows_of(ref("PublicKey")))},
        "/labels": {"get": replying(rows_of(pair))},
    }
    folder, _ = new(document(paths, components={"schemas": schemas}))
    tag = {"key": "colour", "value": "blue"}
    for tool, reply in {
        "get_keys": lambda secret: {"items": [{"key": secret, "tags": [tag]}]},
        "get_users": lambda secret: {"main": {"value": secret}, "spare": {"value": secret}, "tag": tag},
        "get_user_keys": lambda _: [{"key": "ssh-ed25519 AAAA"}],
        "get_labels": lambda _: [tag],
    }.items():
        assert await shown(folder, tenant, tool, reply("hunter22")) == reply(MASK)


async def test_a_value_is_masked_where_its_neighbour_marks_it_secret(new, tenant):
    row = holding(value=TEXT, is_secret={"type": "boolean"}, kind=TEXT | {"enum": ["TEXT", "CONCEALED"]})
    folder, _ = new(document({"/variables": {"get": replying(rows_of(row))}}))
    rows = [
        {"value": "a", **marks} for marks in ({"is_secret": True}, {"kind": "CONCEALED"}, {"kind": "TEXT"})
    ]
    assert [row["value"] for row in await shown(folder, tenant, "get_variables", rows)] == [MASK, MASK, "a"]


async def test_a_setting_is_masked_by_its_name(new, tenant):
    folder, _ = new(document({"/settings": {"get": replying(rows_of(holding(name=TEXT, value=TEXT)))}}))
    rows = [{"name": name, "value": "a"} for name in ("DB_PASSWORD", "password_length", "smtp.api-key")]
    assert [row["value"] for row in await shown(folder, tenant, "get_settings", rows)] == [MASK, "a", MASK]


async def test_a_download_beside_a_masked_route_is_delivered(new, tenant):
    download = {"responses": {"200": {"content": {"application/zip": {}}}}}
    paths = {"/agents/keys": {"get": replying(rows_of(holding(key=TEXT)))}, "/agents/logs": {"get": download}}
    folder, _ = new(document(paths))
    tenant.inject(lambda *_: Response(200, b"\x00\x01\xff", {"Content-Type": "application/octet-stream"}))
    async with serving(folder, tenant) as client:
        assert (await client.call("acme_get_agents_logs"))["success"]


async def test_an_operation_that_exists_for_a_secret_is_destructive_and_reveals_only_if_undescribed(
    new, tenant
):
    paths = {
        "/tokens": {"post": {"summary": "Create a token", "responses": {"200": {}}}},
        "/database/credentials": {"get": replying(holding(username=TEXT, password=TEXT))},
    }
    folder, _ = new(document(paths))
    given = await tiers(folder, tenant)
    assert {given["acme_post_tokens"], given["acme_get_database_credentials"]} == {"destructive"}
    assert await shown(folder, tenant, "post_tokens", {"token": "new"}) == {"token": "new"}
    assert await shown(folder, tenant, "get_database_credentials", {"password": "x"}) == {"password": MASK}
