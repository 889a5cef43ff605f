"""`watchword check --live`, with right and wrong manifests, against a tenant that pages from zero."""

import json

import pytest
from ruamel.yaml import YAML

from support.acme import run
from watchword import ConfigError
from watchword.sandbox import Refusal, SimulatedTenant, faults, route

KEY = "shop-key-0123456789"
SPEC = """
openapi: 3.0.3
info: {title: Shop, version: "1"}
paths:
  /me: {get: {operationId: me}}
  /version: {get: {operationId: version}}
  /reset: {get: {operationId: reset}}
  /tills:
    get:
      operationId: listTills
      parameters:
        - {name: page, in: query, schema: {type: integer}}
        - {name: limit, in: query, schema: {type: integer}}
    post: {operationId: addTill}
  /tills/{id}: {get: {operationId: getTill}, delete: {operationId: deleteTill}}
"""
RIGHT = {"path": "/tills", "type": "page", "rows": "items", "param": {"name": "page"}, "first": 0}


class Shop(SimulatedTenant):
    tills = 7

    def env(self):
        return {"SHOP_URL": self.url, "SHOP_KEY": KEY}

    def admit(self, request):
        if request.path != "/version" and request.headers.get("X-Key") != KEY:
            raise Refusal(401, "Who are you?")

    @route("GET", "/tills")
    def list_tills(self, request):
        size, page = int(request.query.get("limit", 3)), int(request.query.get("page", 0))
        rows = [{"id": n, "key": "front-desk-till-2", "seen": len(self.log)} for n in range(self.tills)]
        return {"items": rows[page * size : (page + 1) * size]}

    @route("GET", "/tills/{id}")
    def till(self, request):
        return {
            "password": "planted",
            "adminPassword": "********",
            "tokenName": "ci",
            "link": {"key": "planted4f9a8b7c6d5e"},
            "env": [{"name": "API_TOKEN", "value": "planted"}],
            "note": "use ghp_" + "planted" * 5,
        }

    @route("*", "/{rest:path}")
    def anything(self, request):
        return {"name": "a"}


@pytest.fixture
def shop():
    with Shop() as tenant:
        yield tenant


@pytest.fixture
def check(shop, tmp_path):
    folder = tmp_path / "shop"
    folder.mkdir()
    (folder / "openapi.yaml").write_text(SPEC)

    def checked(*options, env=None, masked=("password",), **api):
        auth = {"type": "header", "name": "X-Key", "secret": "key"}
        api = {"url": "url", "auth": auth, "probe": "GET /me", "paging": RIGHT} | api
        manifest = {
            "version": 1,
            "name": "shop",
            "spec": "openapi.yaml",
            "settings": {"url": {"env": ["SHOP_URL"]}, "key": {"env": ["SHOP_KEY"], "secret": True}},
            "apis": {"main": {key: value for key, value in api.items() if value}},
            "safety": [{"method": "GET", "path": "/reset", "tier": "destructive"}],
            "secrets": [{"fields": list(masked)}],
        }
        YAML().dump(manifest, folder / "manifest.yaml")
        run("generate", folder)
        env = (env or shop.env()) | {"WATCHWORD_ALLOWED_SAFETY": "read,write,destructive"}
        result = run("check", folder, "--live", "--json", *options, env=env)
        assert "planted" not in result.output
        found = [f"{f['level']} {f['area']}: {f['message']}" for f in json.loads(result.stdout)["shop"]]
        assert result.exit_code == any(line.startswith("error") for line in found)
        return "\n".join(found)

    return checked


@pytest.mark.parametrize("tills", [2, 7])
def test_a_right_manifest_passes_and_only_reads_are_sent(check, shop, tills):
    shop.tills = tills
    found = check()
    assert "error" not in found
    assert "ok probe: GET /me passes with credentials, and fails without them." in found
    assert "ok paging: Lists whose page two follows page one: 1." in found
    sent = {f"{line.method} {line.path}" for line in shop.log}
    assert sent == {"GET /me", "GET /version", "GET /tills", "GET /tills/0"}


def test_a_list_that_is_too_short_is_not_called_checked(check, shop):
    shop.tills = 1
    assert "warning paging: Lists with too few rows for a second page: 1." in check()


@pytest.mark.parametrize(
    ("paging", "fault"),
    [
        (RIGHT | {"param": {"name": "p"}}, "page two repeats rows of page one"),
        (RIGHT | {"first": 1}, "rows between page one and page two are skipped"),
        (RIGHT | {"rows": "data"}, "it has more rows than its first page"),
        (RIGHT | {"type": "cursor", "next": "next"}, "it has more rows than its first page"),
        (None, "it has more rows than its first page, and no second page is reached. Add a paging rule"),
    ],
)
def test_wrong_paging_is_an_error(check, paging, fault):
    assert f"error paging: GET /tills: {fault}" in check(paging=paging)


@pytest.mark.parametrize(
    ("probe", "fault"),
    [
        ("GET /version", "GET /version passes without credentials too"),
        ("GET /reset", "GET /reset failed with credentials"),
        (None, "Nothing proves the credentials"),
    ],
)
def test_a_probe_that_proves_nothing_is_an_error(check, shop, probe, fault):
    assert f"error probe: {fault}" in check(probe=probe)
    assert not shop.requests(path="/reset")


def test_a_wrong_key_is_tried_once(check, shop):
    found = check(env=shop.env() | {"SHOP_KEY": "not-the-key"})
    assert "error probe: GET /me failed with credentials" in found
    assert ("SHOP_KEY" in found, len(shop.log)) == (True, 1)


def test_an_outage_does_not_pass_for_a_refusal(check, shop):
    shop.fault_hook = lambda request: None if "X-Key" in request.headers else faults.status(503)
    assert "warning probe: Whether GET /me needs credentials is unknown" in check()


def test_the_positions_that_it_lists_can_be_pasted_into_the_manifest(check):
    positions = ["link.key", "env[].value", ".note"]
    assert f"GET /tills/{{id}} shows fields that look secret: {', '.join(positions)}. " in check()
    assert "look secret" not in check(masked=["password", *positions])


def test_a_named_tenant_and_a_missing_setting(check, shop):
    named = {name.replace("SHOP_", "SHOP_EAST_"): value for name, value in shop.env().items()}
    assert "ok probe" in check("--tenant", "east", env=named)
    with pytest.raises(ConfigError, match="SHOP_URL"):
        check(env=named)
