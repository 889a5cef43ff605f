"""The examples in the manual's pages on authentication and replies."""

import hmac
import re

import pytest
from ruamel.yaml import YAML

from support.acme import ROOT, run

NAMES = ("api_key", "username", "password", "client_id", "client_secret", "refresh_token", "key_id")
SETTINGS = {name: {"env": [f"ACME_{name.upper()}"]} for name in (*NAMES, "base_url")} | {
    name: {"type": "pem"} for name in ("private_key", "certificate", "certificate_key")
}


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text("utf-8"), re.DOTALL)


def write_vendor(folder, example, **more):
    """A manifest around an example, which shows keys of the manifest or of one API."""
    top = {key: example.pop(key) for key in ("settings", "apis", "secrets") if key in example}
    manifest = {"version": 1, "name": "acme", "apis": {"main": {"url": "base_url"} | example}} | top | more
    folder.mkdir(exist_ok=True)
    YAML().dump(manifest | {"settings": SETTINGS | top.get("settings", {})}, folder / "manifest.yaml")
    return folder


@pytest.mark.parametrize("page", ["authentication.md", "replies.md"])
def test_each_example_is_a_valid_manifest(page, tmp_path):
    examples = [each for block in blocks(page, "yaml") for each in YAML(typ="safe").load_all(block)]
    assert examples
    for example in examples:
        assert run("generate", write_vendor(tmp_path / "acme", example)).exit_code == 0


def test_the_signing_class_signs(tmp_path, fleet):
    (folder := tmp_path / "acme").mkdir()
    (folder / "signing.py").write_text(blocks("authentication.md", "python")[0])
    (folder / "spec.yaml").write_text("{openapi: 3.0.3, paths: {/me: {get: {}}}}")
    api = {"auth": {"type": "python", "class": "signing:Signed"}, "probe": "GET /me"}
    write_vendor(folder, api, spec="spec.yaml")
    run("generate", folder)
    run("check", folder, "--live", env={"ACME_BASE_URL": fleet.url, "ACME_API_KEY": "a-key"})
    signed, unsigned, _ = (request.headers for request in fleet.requests())
    expected = hmac.digest(b"a-key", f"{signed['X-Time']} GET /me".encode(), "sha256").hex()
    assert (signed["X-Signature"], "X-Signature" in unsigned) == (expected, False)
