"""A small made-up product, for the tests of a vendor author's tools."""

import re
from pathlib import Path

from click.testing import CliRunner
from ruamel.yaml import YAML

from watchword.cli.main import watchword
from watchword.sandbox import Refusal, Response, SimulatedTenant, route

ROOT = Path(__file__).parents[2]
KEY = "key/with+signs-0123456789"
TOKEN = "fetched-token-9876543210"
RECOVERY_KEY = "recovery-1111-2222"

SPEC = """
openapi: 3.0.3
info: {title: Acme Devices, version: "1"}
servers: [{url: "https://console.acme.example/v1"}]
security: [{key: []}]
paths:
  /devices:
    get:
      operationId: listDevices
      summary: List devices.
      tags: [Devices]
      parameters:
        - {name: cursor, in: query, schema: {type: string}}
        - {name: since, in: query, schema: {type: string}}
      responses:
        "200":
          description: A page.
          content:
            application/json:
              schema:
                type: object
                properties:
                  items: {type: array, items: {$ref: "#/components/schemas/Device"}}
                  next_cursor: {type: string}
  /devices/search:
    post: {operationId: searchDevices, tags: [Devices], requestBody: &body {content: {application/json: {}}}}
  /devices/{id}:
    get: {operationId: getDevice, tags: [Devices]}
    patch: {operationId: updateDevice, tags: [Devices], requestBody: *body}
    delete: {operationId: deleteDevice, tags: [Devices]}
  /devices/{id}/wipe:
    post: {operationId: wipeDevice, tags: [Devices]}
  /commands:
    post: {operationId: runCommand, tags: [Commands], requestBody: *body}
  /tokens:
    post: {operationId: createToken, tags: [Access]}
  /debug/restart:
    get: {operationId: restartService, tags: [Internal]}
components:
  securitySchemes:
    key: {type: http, scheme: bearer}
  schemas:
    Device:
      type: object
      properties: {name: {type: string}, recoveryKey: {type: string}, vpnPassword: {type: string}}
"""

DEVICES = [
    {"id": "1", "name": "laptop-1", "kind": "laptop", "owner": "ada", "recoveryKey": RECOVERY_KEY},
    {"id": "2", "name": "laptop-2", "kind": "laptop", "owner": "bo"},
    {"id": "3", "name": "server-3", "kind": "server", "owner": "ada"},
]


class Acme(SimulatedTenant):
    def env(self):
        return {"ACME_BASE_URL": self.url, "ACME_API_KEY": KEY}

    def admit(self, request):
        signed = request.headers.get("authorization") in (f"Bearer {KEY}", f"Bearer {TOKEN}")
        if not signed and request.path != "/login":
            raise Refusal(401, "bad key")

    @route("POST", "/login")
    def login(self, request):
        return {"session": {"value": TOKEN, "until": "2001-01-01T00:00:00Z"}, "renewal": "renewal-code-55"}

    @route("GET", "/v1/devices")
    def devices(self, request):
        if request.query.get("cursor"):
            return {"items": DEVICES[2:]}
        page = {"items": DEVICES[:2], "next_cursor": "more", "self": f"{self.url}/v1/devices"}
        return Response.json(page, headers={"Set-Cookie": "session=cookie-value-77"})

    @route("GET", "/v1/devices/{id}")
    def device(self, request):
        return DEVICES[int(request.params["id"]) - 1]

    @route("POST", "/v1/tokens")
    def token(self, request):
        return {"value": "issued-credential-42"}

    @route("*", "/v1/{rest:path}")
    def anything(self, request):
        return {"done": True}


def run(*arguments, env=None):
    """Runs a command in this process. Bad configuration is raised as `ConfigError`."""
    return CliRunner().invoke(watchword, list(map(str, arguments)), env=env, catch_exceptions=False)


def write_documented_vendor(top):
    """The files that docs/vendors.md shows, with the spec that they assume."""
    page = (ROOT / "docs" / "vendors.md").read_text(encoding="utf-8")
    files = dict(re.findall(r"^`(\S+)`:\n\n```\w+\n(.*?)^```", page, re.MULTILINE | re.DOTALL))
    assert len(files) == page.count("```") // 2 - page.count("```sh")
    for name, text in (files | {"acme/openapi.yaml": SPEC}).items():
        (top / name).parent.mkdir(parents=True, exist_ok=True)
        (top / name).write_text(text, encoding="utf-8")
    run("generate", top / "acme")
    return top / "acme"


def change_manifest(folder, change):
    manifest = YAML().load(folder / "manifest.yaml")
    change(manifest)
    YAML().dump(manifest, folder / "manifest.yaml")
    run("generate", folder)
