"""The data lake's configuration files and dashboards."""

import json

import pytest
from watchword_vendors.sentinelone.sandbox import access

from support.s1 import refusal
from watchword.sandbox import faults

PARSER, OVERVIEW = "/logParsers/edge-firewall", "/dashboards/SOC overview"
OVERVIEW_ID = "9100000000000001"
DEPOT_SCOPE = f"{access.ACCOUNT_ID}:{access.DEPOT_SITE_ID}"
GENERIC = faults.status(200, json={"errors": {"message": "Something went wrong. Please try again"}})
PROCEED = lambda _request, proceed: proceed()  # noqa: E731


def mutations(tenant):
    return [request for request in tenant.requests() if b"mutation" in request.body]


@pytest.fixture
async def keys_only(serve, tenant):
    keys = {"SDL_CONFIG_READ_KEY": "revoked-key", "SDL_CONFIG_WRITE_KEY": access.CONFIG_WRITE_KEY}
    async with serve(
        S1_CONSOLE_URL=None, S1_CONSOLE_API_TOKEN=None, SDL_XDR_URL=tenant.url, **keys
    ) as client:
        yield client


async def test_the_listing_has_dashboards_and_follows_the_scope(client):
    listed = await client.data("sdl_list_files")
    assert (listed["count"], listed["paths"]) == (2, [OVERVIEW, PARSER])
    assert (await client.data("sdl_list_files", pathPrefix="/LOGPARSERS/"))["paths"] == [PARSER]
    scoped = await client.data("sdl_list_files", scope=DEPOT_SCOPE)
    assert (scoped["scope"], scoped["paths"]) == (DEPOT_SCOPE, ["/lookups/depots.csv"])


async def test_a_file_is_written_read_and_deleted_in_one_scope(client, tenant):
    where = {"path": "/lookups/new.csv", "scope": DEPOT_SCOPE}
    assert (await client.data("sdl_put_file", content="a", **where))["version"] == 1
    await client.data("sdl_put_file", content="b", expectedVersion=1, **where)
    assert "out of date" in refusal(
        await client.call("sdl_put_file", content="c", expectedVersion=1, **where)
    )
    assert (await client.data("sdl_get_file", **where))["content"] == "b"
    deleted = await client.data("sdl_delete_file", expectedVersion=2, **where)
    assert deleted == {"status": "success", "deleted": {"path": where["path"]}, "raw": None}
    assert (await client.data("sdl_get_file", **where))["status"] == "notFound"
    assert {request.headers["S1-Scope"] for request in tenant.requests()} == {DEPOT_SCOPE}


async def test_a_dashboard_is_never_duplicated_by_name(client, tenant):
    assert OVERVIEW_ID in refusal(
        await client.call("sdl_put_file", path=" /Dashboards/soc OVERVIEW", content="{}")
    )
    empty = await client.call("sdl_put_file", path="/dashboards/New", content="{}", scope="1:999")
    assert "list is empty" in refusal(empty)
    assert mutations(tenant) == []
    assert (await client.data("sdl_put_file", udoId=OVERVIEW_ID, content="{}"))["version"] == 2
    assert (await client.data("sdl_put_file", path="/dashboards/New", content="{}"))["udoId"] != OVERVIEW_ID


@pytest.mark.parametrize(
    "address",
    [
        {"path": f"/dashboards/id/{OVERVIEW_ID}/SOC overview"},
        {"path": "/dashboards/soc overview"},
        {"udoId": int(OVERVIEW_ID)},
    ],
)
async def test_a_dashboard_is_reached_by_its_udo_id_as_text(client, tenant, address):
    assert (await client.data("sdl_get_file", **address))["name"] == OVERVIEW
    assert tenant.requests()[-1].json["variables"] == {"udoId": OVERVIEW_ID}


async def test_the_generic_error_means_absence_only_if_the_listing_agrees(client, tenant):
    assert (await client.data("sdl_get_file", udoId="1"))["status"] == "notFound"
    tenant.inject(GENERIC)
    assert "Something went wrong" in refusal(await client.call("sdl_get_file", udoId=OVERVIEW_ID))
    tenant.inject(GENERIC, faults.status(403))
    assert "Something went wrong" in refusal(await client.call("sdl_get_file", udoId="1"))
    tenant.inject(faults.status(404, json={"errors": [{"message": "Config file with name x not found."}]}))
    assert "404" in refusal(await client.call("sdl_get_file", path=PARSER))


async def test_a_broken_dashboard_replaces_nothing(client, tenant):
    for content in ("{broken", '{"tabs": [{"tabName": "a}]}', ""):
        assert "pair up" in refusal(await client.call("sdl_put_file", udoId=OVERVIEW_ID, content=content))
    assert mutations(tenant) == []
    await client.data("sdl_put_file", udoId=OVERVIEW_ID, content='{description: "a } alone"}')


async def test_a_delete_is_confirmed_by_reading_again(client, tenant):
    tenant.inject(faults.status(200, json={"data": {"deleteConfigFile": None}}))
    assert "still there" in refusal(await client.call("sdl_delete_file", path=PARSER))
    tenant.inject(PROCEED, faults.status(403))
    assert "could not be confirmed" in refusal(await client.call("sdl_delete_file", path=PARSER))
    assert (await client.data("sdl_delete_file", udoId=OVERVIEW_ID))["status"] == "success"
    assert [file["name"] for file in tenant.files.files] == ["/lookups/depots.csv"]


async def test_a_change_never_lands_on_a_guess(client, tenant):
    await client.data("sdl_create_dashboard", name="SOC overview", config="{}")
    tenant.forget()
    assert "2 dashboards" in refusal(await client.call("sdl_delete_file", path=OVERVIEW))
    assert "2 dashboards" in refusal(await client.call("sdl_delete_dashboard", name="soc overview"))
    assert "Give one" in refusal(await client.call("sdl_delete_file", path=PARSER, udoId=OVERVIEW_ID))
    assert "Give one" in refusal(await client.call("sdl_delete_dashboard", name="Other", id=OVERVIEW_ID))
    assert "Give path" in refusal(await client.call("sdl_delete_file"))
    assert mutations(tenant) == []


async def test_the_lakes_own_keys_work_without_a_console_token(keys_only, tenant):
    listed = await keys_only.call("sdl_list_files")
    assert listed["data"]["paths"] == [PARSER] and "not listed" in listed["notes"][0]
    assert listed["pagination"]["has_more"]
    assert "S1_CONSOLE_API_TOKEN" in refusal(await keys_only.call("sdl_get_file", path=OVERVIEW))
    assert "Nothing was deleted" in refusal(await keys_only.call("sdl_delete_file", path=OVERVIEW))
    assert (
        "formats" in (await keys_only.data("sdl_put_file", path=PARSER, content="{}"))["replaced"]["content"]
    )
    assert (await keys_only.data("sdl_get_file", path=PARSER))["version"] == 2
    stale = await keys_only.call("sdl_put_file", path=PARSER, content="x", expectedVersion=1)
    assert "versionMismatch" in refusal(stale)
    await keys_only.data("sdl_delete_file", path=PARSER)
    assert await keys_only.data("sdl_get_file", path=PARSER) == {"status": "success/noSuchFile"}
    assert "S1_CONSOLE_API_TOKEN" in refusal(await keys_only.call("sdl_get_file", udoId=OVERVIEW_ID))
    assert all(request.path.startswith("/api/") for request in tenant.requests())


async def test_a_dashboard_from_creation_to_deletion(client, tenant):
    config = json.dumps({"tabs": [{"tabName": "Main", "graphs": [{"title": "A"}]}]})
    made = await client.data("sdl_create_dashboard", name="Hunts 1.0", config=config)
    await client.data(
        "sdl_save_dashboard_layout", name="hunts 1.0", tabName="Main", graphs='[{"layout": {"x": 5}}]'
    )
    await client.data("sdl_share_dashboard", id=made["id"], scopes=[{"scopeType": "site", "scopeId": "5"}])
    shown = await client.data("sdl_get_dashboard", id=made["id"])
    assert shown["access"]["public"] and json.loads(shown["tabs"][0]["graphs"]) == [
        {"title": "A", "layout": {"x": 5}}
    ]
    assert tenant.files.shares[0]["scopes"] == [{"operation": "ADD", "scopeType": "site", "scopeId": "5"}]
    await client.data("sdl_delete_dashboard", name="Hunts 1.0")
    assert (await client.data("sdl_get_dashboard", id=made["id"]))["status"] == "notFound"
    assert (await client.data("sdl_list_dashboards"))["count"] == 1


async def test_what_the_vendor_would_mishandle_is_refused_first(client, tenant):
    for tool, arguments, said in [
        ("create_dashboard", {"name": "Alerts (EU)", "config": "{}"}, "only letters"),
        ("create_dashboard", {"name": "A", "config": '{"tabs": ['}, "not valid JSON"),
        ("create_dashboard", {"name": "soc overview", "config": "{}", "failIfNameExists": True}, "exists"),
        ("share_dashboard", {"id": OVERVIEW_ID}, "at least one"),
        ("share_dashboard", {"id": OVERVIEW_ID, "scopes": [{"scopeType": "site"}]}, "scopeId"),
        ("share_dashboard", {"id": OVERVIEW_ID, "scopes": [{"scopeType": "group"}]}, "account"),
        ("save_dashboard_layout", {"id": OVERVIEW_ID, "tabName": "Alerts", "graphs": "{}"}, "graphs must"),
        ("save_dashboard_layout", {"id": OVERVIEW_ID, "tabName": "Alerts", "graphs": "[]"}, "has 1 graphs"),
        ("save_dashboard_layout", {"id": OVERVIEW_ID, "tabName": "A", "graphs": "[]"}, "['Alerts']"),
        ("put_file", {"path": PARSER, "content": "", "scope": ""}, "scope must be"),
    ]:
        assert said in refusal(await client.call(f"sdl_{tool}", **arguments))
    assert mutations(tenant) == []


async def test_a_write_gives_back_what_it_replaced(client, tenant):
    before = tenant.files.files[0]["content"]
    saved = await client.data("sdl_put_file", path=PARSER, content="new")
    assert saved["replaced"] == {"version": 1, "content": before}
    assert mutations(tenant)[0].json["variables"]["expectedVersion"] == 1
    tenant.inject(PROCEED, faults.status(502, after=True))
    in_doubt = await client.call("sdl_put_file", path=PARSER, content="newer")
    assert "may have happened" in refusal(in_doubt) and in_doubt["data"]["before"]["content"] == "new"
    tenant.inject(faults.status(400))
    refusal(await client.call("sdl_put_file", path=PARSER, content="unread"))
    assert tenant.files.files[0]["content"] == "newer"


async def test_edits_that_a_layout_cannot_save_are_named(client):
    graphs = json.dumps([{"title": "Renamed", "layout": {"x": 1}}])
    saved = await client.data("sdl_save_dashboard_layout", id=OVERVIEW_ID, tabName="Alerts", graphs=graphs)
    assert (saved["status"], saved["ignored"]) == ("partial", ["graphs[0].title"])


async def test_an_older_dashboard_with_no_id_goes_by_its_name(client, tenant):
    tenant.files.files[1]["udoId"] = None
    assert "replaced" in await client.data("sdl_put_file", path=OVERVIEW.lower(), content="{}")
    assert (await client.data("sdl_get_file", path=OVERVIEW.lower()))["content"] == "{}"
    await client.data("sdl_delete_dashboard", name="soc overview")
    assert (await client.data("sdl_list_dashboards"))["count"] == 0
