"""Records what a release documented and stored. Run it on that release's code, in an empty environment:

git worktree add /tmp/release f305c68
env -i HOME=$(mktemp -d) PYTHONPATH=/tmp/release/framework:/tmp/release/tests \\
    .venv/bin/python tests/released/make.py
"""

import json
import re
import shutil
import tempfile
from pathlib import Path

import watchword
from support.acme import ROOT, change_manifest, run, write_documented_vendor

HERE = Path(__file__).parent
CALLERS = {"olga": ["--admin"], "raj": ["--expires", "36500"], "sam": []}


def save(name, entries):
    lines = ",\n".join(f"{json.dumps(key)}: {json.dumps(value)}" for key, value in entries.items())
    (HERE / name).write_text(f"{{\n{lines}\n}}\n")


def tools():
    """Each tool's arguments, with a `!` after those that are required."""
    for tool in json.loads(run("tools", "--all", "--json").stdout):
        schema = tool["inputSchema"]
        required = schema.get("required", ())
        yield tool["name"], " ".join(name + "!" * (name in required) for name in schema["properties"])


def names():
    """The Python names that the manual gives."""
    table = (ROOT / "docs/vendors.md").read_text().partition("## The public API")[2].partition("\n## ")[0]
    for left, right in re.findall(r"^\| (`.*`) \| (.*) \|$", table, re.MULTILINE):
        yield from (f"watchword:{name}" for name in re.findall(r"`(\w+)`", left))
        yield from (f"watchword:Api.{name}" for name in re.findall(r"`(\w+)`", right) if left == "`Api`")
    yield "watchword.testing:connect"


def vendor():
    def add_keys_that_have_since_lost_their_effect(manifest):
        manifest["settings"]["account"] = {"env": ["ACME_ACCOUNT"], "trust": "paired"}
        manifest["commands"] = {"acme-mcp": {"allowed_safety": ["read", "write"], "bare_text": True}}

    with tempfile.TemporaryDirectory() as top:
        folder = write_documented_vendor(Path(top))
        change_manifest(folder, add_keys_that_have_since_lost_their_effect)
        shutil.rmtree(HERE / "acme", ignore_errors=True)
        shutil.copytree(folder, HERE / "acme", ignore=shutil.ignore_patterns("__pycache__", "tests"))


def policy():
    page = (ROOT / "docs/policies.md").read_text()
    (path := HERE / "policy.yaml").write_text(re.search(r"```yaml\n(.*?)```", page, re.DOTALL)[1])
    env = {"WATCHWORD_POLICY": str(path), "WATCHWORD_ALLOWED_SAFETY": "read,write,destructive"}
    for user in (*CALLERS, "a-stranger"):
        listed = json.loads(run("tools", "--json", env=env | {"WATCHWORD_USER": user}).stdout)
        facts = (tool["_meta"]["watchword"] for tool in listed)
        yield user, sorted({f"{each['vendor']} {each['tier']}" for each in facts})


def tokens():
    (path := HERE / "tokens.json").write_text('{"plain": "a-made-up-token-typed-by-hand"}')
    yield "plain", "a-made-up-token-typed-by-hand"
    for name, flags in CALLERS.items():
        yield name, run("token", "add", name, *flags, "--file", path).stdout.strip()
    Path(f"{path}.lock").unlink(missing_ok=True)


if __name__ == "__main__":
    assert Path(watchword.__file__).is_relative_to(ROOT) and not HERE.is_relative_to(ROOT)
    save("tools.json", dict(tools()))
    (HERE / "names.txt").write_text("".join(f"{name}\n" for name in names()))
    save("policy_allows.json", dict(policy()))
    save("tokens_in_clear.json", dict(tokens()))
    vendor()
