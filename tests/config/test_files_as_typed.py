"""Each file as people save and type it gives the clean result, or a message that names the cause."""

import json
from pathlib import Path

import pytest
from watchword_vendors.forticnapp import credentials as forticnapp
from watchword_vendors.sentinelone import credentials as sentinelone

from watchword import ConfigError
from watchword.compiler.openapi.document import load_spec
from watchword.compiler.tools import Compilation
from watchword.config.environment import read_env_file
from watchword.files.small_files import read_text
from watchword.gate.identity.tokens import TokenStore
from watchword.gate.policy.membership import member_of
from watchword.gate.policy.parsing import parse_policy
from watchword.gate.policy.storage.writing import rewritten
from watchword.manifest.loading import load_manifest

POLICY = """\
globallyDisabled:
  - tier:destructive
groups:
  desk:
    disabledTools: [get_*]
members:
  raj:
    orgRole: Admin
    groups: [desk]
"""
SPEC = """\
openapi: 3.0.3
paths:
  /hosts:
    get:
      parameters:
        - name: site
          in: query
          required: true
"""
JSON_SPEC = {
    "openapi": "3.0.3",
    "paths": {"/hosts": {"get": {"parameters": [{"name": "site", "in": "query", "required": True}]}}},
}


def policy(path):
    read = parse_policy(read_text(path), "policy")
    raj = member_of(read, "raj")
    return [selector.terms("tier") for selector in read.globally_disabled], raj.role, raj.groups


def required_arguments(path):
    manifest = {"version": 1, "name": "acme", "apis": {"main": {"url": "url"}}}
    (operation,) = Compilation(manifest, load_spec(path)).operations
    return [parameter.name for parameter in operation.parameters if parameter.required]


def only_values(sources):
    (source,) = sources
    for fault in source.faults.values():
        raise ConfigError(fault)
    return source.values


# The file's name: its clean text, how it is read, and what that gives.
FILES = {
    "manifest.yaml": (
        "version: 1\nname: acme\nsettings:\n  url: {env: [ACME_URL]}\napis:\n  main: {url: url}\n",
        lambda path: load_manifest(path.parent).data["apis"],
        {"main": {"url": "url"}},
    ),
    "policy.yaml": (POLICY, policy, ([["destructive"]], "Admin", ("desk",))),
    "spec.yaml": (SPEC, required_arguments, ["site"]),
    "spec.json": (json.dumps(JSON_SPEC, indent=2), required_arguments, ["site"]),
    "tokens.json": (
        '{\n  "ana": "secret-1"\n}\n',
        lambda path: TokenStore(path).authenticate("secret-1").name,
        "ana",
    ),
    "a.env": ("ACME_KEY=k\nACME_DIR = data\n", read_env_file, {"ACME_KEY": "k", "ACME_DIR": "data"}),
    "credentials.json": (
        '{\n  "S1_API_TOKEN": "t",\n  "S1_MAX_TARGETS": 5\n}\n',
        lambda _: {name: str(value) for name, value in only_values(sentinelone.search({}, None)).items()},
        {"token": "t", "max_targets": "5"},
    ),
    "key.json": (
        '{\n  "account": "acme",\n  "keyId": "i",\n  "secret": "s"\n}\n',
        lambda path: only_values(forticnapp.sources({"FORTICNAPP_KEY_FILE": str(path)}, None)),
        {"base_url": "https://acme.lacework.net", "key_id": "i", "secret": "s"},
    ),
    ".lacework.toml": (
        '[default]\naccount = "acme"\napi_key = "i"\napi_secret = "s"\n',
        lambda _: only_values(forticnapp.sources({}, None)),
        {"base_url": "https://acme.lacework.net", "key_id": "i", "secret": "s"},
    ),
}
JSON_FILES = [name for name in FILES if name.endswith(".json")]


@pytest.fixture
def read(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("HOME", str(tmp_path))

    def read(name, old="", new="", encoding="utf-8"):
        text, reader, _ = FILES[name]
        assert old in text
        (tmp_path / name).write_bytes(text.replace(old, new).encode(encoding))
        return reader(tmp_path / name)

    return read


@pytest.mark.parametrize("name", FILES)
def test_a_file_saved_on_windows_reads_the_same_or_says_how_to_save_it(read, name):
    assert read(name) == read(name, "\n", " \r\n", "utf-8-sig") == FILES[name][2]
    with pytest.raises(ConfigError, match="as UTF-8"):
        read(name, encoding="utf-16")


@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        *((name, " ", "\xa0") for name in FILES if not name.startswith("spec")),
        ("policy.yaml", "tier:destructive", "'Tier : Destructive '"),
        ("policy.yaml", "Admin", "ADMIN"),
        ("policy.yaml", "[desk]", "[ Desk, ]"),
        ("spec.yaml", "in: query", "in: Query"),
        ("spec.yaml", "true", "yes"),
        ("spec.json", "true", '"true"'),
        ("tokens.json", '"ana": "', '" ana ": " '),
        ("a.env", "ACME_KEY=k", "export acme_key='k' # mine"),
        ("a.env", "\nACME_DIR", "\n\ufeffACME_DIR"),
        ("credentials.json", "S1_API_TOKEN", "s1_api_token "),
        ("credentials.json", "5", "5.0"),
        ("key.json", "keyId", "KeyID"),
        (".lacework.toml", "[default]", "[Default]"),
        (".lacework.toml", '"acme"', '" Acme.lacework.net./"'),
    ],
)
def test_another_spelling_reads_the_same(read, name, old, new):
    assert read(name, old, new) == FILES[name][2]


@pytest.mark.parametrize(
    ("name", "old", "new", "said"),
    [
        *((name, "\n}", ",\n}", "remove the comma") for name in JSON_FILES),
        *((name, "{\n", "{ // mine\n", "no comments") for name in JSON_FILES),
        *((name, '"', "\u201d", "straight quotes") for name in (*JSON_FILES, ".lacework.toml")),
        *((name, '"', "'", "double quotes") for name in JSON_FILES),
        ("credentials.json", '"t"', r'"t", "notes": "C:\Users\ana"', "Windows path"),
        ("manifest.yaml", "name: acme", 'name: acme\nspec: "C:\\Users\\a.yaml"', ":3:.*Windows path"),
        ("manifest.yaml", "version", "```yaml\nversion", "Markdown fence"),
        ("manifest.yaml", "acme", "", ":2: name is empty"),
        ("policy.yaml", "raj", "\u201craj\u201d", ":7: use straight quotes"),
        ("policy.yaml", "tier:", "tier: ", ":2: .*in quotes"),
        ("policy.yaml", "tier:destructive", "tier destructive", ":2: .*can match no tool"),
        ("policy.yaml", "tier:destructive", "tier:write tier:destructive", ":2: .*each tier its own"),
        ("policy.yaml", "tier:destructive", "wipe_host\n    drop_host", ":2: .*each name its own"),
        *(("policy.yaml", "[get_*]", new, ":5: .* ! needs quotes") for new in ("! [a]", "[! a]", "[!a b]")),
        ("policy.yaml", "orgRole", "orgrole", ":8: .*Did you mean 'orgRole'"),
        ("spec.yaml", "    get", "  \xa0\xa0get", ":4: replace the no-break spaces"),
        ("spec.yaml", "site", "si\u2028te", r"line 6 has the invisible line break U\+2028"),
        ("spec.yaml", "site", r'"\uD83D\uDE00"', ":6:.*write the character itself"),
        ("spec.yaml", "site", "&my.name site", ":6:.*an anchor's name"),
        ("policy.yaml", "[get_*]", "[*.x]", ":5:.*put other text in quotes"),
        ("spec.yaml", "    get", "\tget", ":4:.*not tabs"),
        ("a.env", "ACME_DIR = data", '\n$env:ACME_DIR="data"', ":3: not of the form NAME=value"),
        ("a.env", "data", r'"C:\new\tools"', ":2: .*without double quotes"),
        ("a.env", "data", '"C:\\Data\\"', ":2: .*without double quotes"),
        ("a.env", "ACME_DIR", "A\0C\0M\0E\0", ":2: .*as UTF-8"),
        (".lacework.toml", "[default]\n", "", "under a profile's heading"),
    ],
)
def test_a_typing_mistake_is_named(read, name, old, new, said):
    with pytest.raises(ConfigError, match=said):
        read(name, old, new)


def test_a_windows_path_keeps_its_backslashes(read):
    for written in (r"C:\new\tools", r"'C:\new\tools'", r'"C:\\new\\tools"'):
        assert read("a.env", "data", written)["ACME_DIR"] == r"C:\new\tools"


def test_a_name_of_digits_keeps_its_zeros_also_through_an_edit():
    text = "members:\n\xa0\xa000123: {orgRole: Admin, groups: [007]}\n"
    before = parse_policy(text, "policy")
    after = parse_policy(rewritten(text, {**before.document, "org": "new"}), "policy")
    for member in (member_of(before, "00123"), member_of(after, "00123")):
        assert (member.role, member.groups) == ("Admin", ("007",))


def test_padding_of_any_length_is_read_past_and_a_value_is_never_shortened(read):
    spaces = " " * 200_000
    assert read("a.env", "=k\n", f"=k{spaces}\n{spaces}\nACME_KEY=k{spaces}# mine\n") == FILES["a.env"][2]
    with pytest.raises(ConfigError, match=":1: the value has more than 63 spaces in a row"):
        read("a.env", "=k", f"=k{spaces}k")


@pytest.mark.skipif(not Path("/dev/zero").exists(), reason="needs /dev/zero")
def test_a_file_with_no_end_is_refused():
    with pytest.raises(ConfigError, match="larger than the limit of 1,000,000 bytes"):
        read_env_file(Path("/dev/zero"))
