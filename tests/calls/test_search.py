from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from watchword.calls.search.index import Index
from watchword.manifest.catalog import read_current_catalog
from watchword.manifest.discovery import find_vendors


def entry(name, description, method="GET", keywords=()):
    tier = {"GET": "read", "DELETE": "destructive"}.get(method, "write")
    return {
        "name": name,
        "description": description,
        "tier": tier,
        "tags": [],
        "keywords": list(keywords),
        "input_schema": {"type": "object"},
        "operation": {"method": method},
    }


ACME, RIVAL = ("acme", "Acme Device Manager (Oldco)"), ("rival", "RivalOne")
SMALL = Index(
    [
        (*ACME, entry("acme_listUsers", "List users.")),
        (*ACME, entry("acme_createUser", "Create a user.", "POST")),
        (*ACME, entry("acme_updateUser", "Update a user.", "PATCH")),
        (*ACME, entry("acme_deleteUser", "Delete a user.", "DELETE")),
        (*ACME, entry("acme_listUserGroups", "List groups.")),
        (*ACME, entry("acme_disconnect", "Disconnect an endpoint.", "POST")),
        (*ACME, entry("acme_vulnerabilities", "List vulnerabilities.")),
        (*ACME, entry("acme_alerts", "List alerts.")),
        (*RIVAL, entry("rival_alerts", "List alerts.")),
        (*RIVAL, entry("rival_x9", "Run procedure nine.", "POST", keywords=["defrost"])),
    ]
)


@pytest.mark.parametrize(
    ("query", "best"),
    [
        ("users", "acme_listUsers"),
        ("onboard an employee", "acme_createUser"),
        ("Can you please rename this user?", "acme_updateUser"),
        ("get rid of that user", "acme_deleteUser"),
        ("quarantine the laptops", "acme_disconnect"),
        ("are we hit by CVE-2024-3094", "acme_vulnerabilities"),
        ("vulnerabilites", "acme_vulnerabilities"),
        ("defrosting", "rival_x9"),
        ("alerts in Rival One", "rival_alerts"),
        ("oldco alerts", "acme_alerts"),
        ("what does ACME_DELETEUSER do", "acme_deleteUser"),
    ],
)
def test_the_best_tool_comes_first(query, best):
    assert SMALL.rank(query)[0] == best


def test_only_tools_that_match_are_returned():
    assert SMALL.rank("the weather in Paris") == SMALL.rank("") == Index([]).rank("users") == []
    assert SMALL.rank("RivalOne") == ["rival_alerts", "rival_x9"]


@pytest.mark.parametrize(
    "query", ['"alerts', "NOT alerts", "name:alerts", "alerts* NEAR(", "alerts\0\ud800'; --"]
)
def test_a_query_has_no_operators(query):
    assert set(SMALL.rank(query)) == {"acme_alerts", "rival_alerts"}


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.text())
def test_any_text_around_a_word_still_finds_it(noise):
    assert "rival_x9" in SMALL.rank(f"defrost {noise}")


@pytest.mark.parametrize("file", ["search_requests.txt", "search_requests_blind.txt"])
def test_nine_in_ten_requests_find_a_bundled_tool_in_the_top_five(file):
    catalogs = [read_current_catalog(folder) for folder in find_vendors({}).values()]
    tools = [(c["manifest"]["name"], c["manifest"]["title"], tool) for c in catalogs for tool in c["tools"]]
    index = Index(tools, featured=[name for c in catalogs for name in c["manifest"].get("featured", ())])
    lines = Path(__file__).with_name(file).read_text(encoding="utf-8").splitlines()
    requests = {q: set(names.split()) for q, _, names in (x.partition(" | ") for x in lines if x[0] != "#")}

    assert set().union(*requests.values()) <= {tool["name"] for _, _, tool in tools}
    missed = [query for query, right in requests.items() if not right & set(index.rank(query)[:5])]
    assert len(missed) <= len(requests) / 10, missed


def test_a_tool_named_for_just_what_is_asked_beats_one_named_for_more():
    notes = entry("ac_list_threat_notes", "List a threat's notes.")
    threats = entry("ac_list_threats", "Find what the agents detected, with file, host, verdict and state.")
    others = [entry(f"ac_get_{name}", "Show it.") for name in ("site", "user", "rule", "tag")]
    index = Index([("acme", "Acme", tool) for tool in (notes, threats, *others)])
    assert index.rank("list threats")[0] == "ac_list_threats"
    assert index.rank("threat notes")[0] == "ac_list_threat_notes"


def test_a_word_of_the_products_name_still_tells_its_tools_apart():
    tools = [entry("listAgents", "List agents."), entry("listIncidents", "List incidents.")]
    assert Index([("api", "Incident Desk", tool) for tool in tools]).rank("latest incident") == [
        "listIncidents"
    ]
