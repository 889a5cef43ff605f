"""The manual's example of a vendor that joins the tools."""

from pathlib import Path

from watchword.compiler.vendor import VendorSource
from watchword.testing import connect

PAGE = Path(__file__).parents[2] / "docs/analysis.md"
MANIFEST = """
version: 1
name: alarms
tool_prefix: acme_
spec: openapi.yaml
settings: {url: {env: [ALARMS_URL]}}
apis: {main: {url: url}}
"""
SPEC = """
openapi: 3.0.3
info: {title: Acme, version: "1"}
paths:
  /alarms:
    get:
      operationId: list_alarms
      parameters: [{name: raised_after, in: query, schema: {type: integer}}]
      responses: {"200": {description: ok}}
"""


def block(language):
    return PAGE.read_text(encoding="utf-8").partition(f"```{language}\n")[2].partition("```")[0]


async def test_a_function_and_a_line_of_manifest_are_enough(fleet, tmp_path):
    (folder := tmp_path / "alarms").mkdir()
    files = {"manifest.yaml": MANIFEST + block("yaml"), "openapi.yaml": SPEC, "analysis.py": block("python")}
    for name, text in files.items():
        (folder / name).write_text(text)
    VendorSource(folder).generate(write=True)
    alarm = {
        "id": "1",
        "raised": "2026-01-31T09:00:00Z",
        "level": "HIGH",
        "title": "Door",
        "device": "gate.site",
    }
    fleet.answers["/alarms"] = [alarm, alarm | {"id": "2", "device": "other"}]
    env = {"ALARMS_URL": fleet.url, "WATCHWORD_VENDOR_PATH": str(tmp_path), "WATCHWORD_VENDORS": "alarms"}
    async with connect(env) as client:
        assert "lookup_entity" not in await client.tools()
        events = (await client.data("get_timeline", entity="GATE", since="2026-01-31T08:00:00Z"))["events"]
    assert [(event["id"], event["summary"]) for event in events] == [("1", "Door (high, open, gate.site)")]
    assert fleet.log[0].request.query["raised_after"] == "1769846400"
