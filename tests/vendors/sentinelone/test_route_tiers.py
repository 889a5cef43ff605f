"""Every route has the right tier, however it is spelled."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from support.s1 import ALERTS_PATH, V, changes, refusal
from watchword import Request
from watchword.sandbox import SimulatedTenant, route

# Written apart from the manifest and in another notation, so that a slip in one shows against the other.
# These are the tiers with a harmless body. Any change that is not here is destructive.
WRITES = re.compile(
    r"""POST\ (
      /agents/actions/(abort-scan|broadcast|connect|enable-agent|initiate-scan|manage-tags|reject-uninstall
        | fetch-(logs|firewall-rules|installed-apps) | (start|stop)-profiling
        | clear-remote-shell-session|terminate-remote-shell)
    | /threats/((dv-)?add-to-blacklist|analyst-verdict|external-ticket-id|fetch-file|incident|notes
        | actions/container-network-connect)
    | /cloud-detection/(rules|alerts/.*) | /threat-intelligence/iocs(/stix)? | /restrictions
    | /groups | /tags | /tag-manager | (/xdr)?/filters | /report-tasks | /cloud-funnel/estimator
    | .*/workflow-import-export/import | /ranger-ad/(set-ack-status|trigger-assessment)
    | /ranger/device-review | /remote-ops/forensics/collection-profiles
    | /xdr/assets(/.*)?/action | /xdr/assets/notes | /xdr/graph-explorer/query/management/query)
    | PUT\ (/(accounts|sites|groups)/[^/]+ | /threats/77/notes/77 | /ranger/device-review/77
    | .*/repos/(enable-scan|resync))""",
    re.VERBOSE,
)
HANDS_OUT_A_CREDENTIAL = re.compile(
    r"""\w+\ (/agents/passphrases | /export/agents-passphrases | .*/uninstall-password/view
    | /(sites|groups)/[^/]+/token | /agent-artifacts/token
    | /users/(login/by-token|login/by-api-token|generate-iframe-token|request-app))""",
    re.VERBOSE,
)
READS = re.compile(
    r"""GET\ .* | \w+\ /sdl/v2/api/queries.* | POST\ (
      /xdr/assets(/(?!(action|notes)$)[^/]+)? | /xdr/assets/(surface/endpoint|tags/count|tags/rules/test)
    | .*/available-actions/with-status | .*/fetch-(unified-actions|agent-ids|surface-ids)
    | /xdr/graph-explorer/query/(explorer|explorer/v2|subgraph|builder/tag/autocomplete) | /ranger-ad/get-.*
    | /dv/(init-query|cancel-query|events/pq) | /(exclusions|restrictions)/validate
    | /cloud-funnel/validate-query | /upgrade-policy/has-policy
    | /remote-scripts/(guardrails/check|fetch-files)
    | /agents/actions/(can-start-remote-shell|reset-passphrase/capability) | /users/api-token-details
    | .*/repos/get-tags | .*/(evaluate-expression|expression-breakdown))""",
    re.VERBOSE,
)
ONE_TARGET = {"filter": {"ids": ["1"]}}


def expected_tier(method, path):
    line = f"{method} {path.removeprefix(V)}"
    if HANDS_OUT_A_CREDENTIAL.fullmatch(line) or line.endswith("/offboarding"):
        return "destructive"
    return "read" if READS.fullmatch(line) else "write" if WRITES.fullmatch(line) else "destructive"


def routes(reference):
    return [(one["method"], re.sub(r"\{.*?\}", "77", one["path"])) for one in reference["endpoints"]]


class AcceptsAnything(SimulatedTenant):
    def env(self):
        return {"S1_CONSOLE_URL": self.url}

    @route("*", "/{rest:path}")
    def anything(self, _request):
        return {"data": {"affected": 1}}


async def test_all_781_endpoints_have_their_tier(client, reference):
    upstream = client.runtime.all_tenants[0].upstream
    # Saved searches lie outside every API's base path: no tool can send them at all.
    reachable = [(method, path) for method, path in routes(reference) if "saved-searches" not in path]
    tiers = {}
    for method, path in reachable:
        api = "management" if path.startswith(V) else "queries"
        tiers[method, path] = upstream.classify(
            Request(api, method, path, json={"query": "a=1"}), is_next_page=False
        ).tier
    assert tiers == {route: expected_tier(*route) for route in reachable}
    assert (len(reference["endpoints"]), len(reachable)) == (781, 778)
    for method, path in set(routes(reference)) - set(reachable):
        body = {} if method == "GET" else {"body": {}}
        assert "outside this API" in refusal(await client.call(f"s1_api_{method.lower()}", path=path, **body))


def escaped(text):
    return "".join(f"%{byte:02x}" for byte in text.encode())


SEGMENT_SPELLINGS = [
    lambda name: name,
    str.upper,
    str.title,
    escaped,
    lambda name: escaped(name[0]) + name[1:],
    lambda name: escaped(escaped(name[0])) + name[1:],
    lambda name: chr(ord(name[0]) + 0xFEE0) + name[1:],  # the full-width letter
    *(("{}" + tail).format for tail in (";v=1", ".", "%20", " ", "%09")),
]
SEPARATORS = ["/", "//", "/./", "/x/../", "/%2e/", "/x/%2E%2E/", "%2F", "%252f", "%5C", "/x/..;/"]
ENDINGS = ["", "/", "//", "/.", "/x/..", "?a=b", "?/../validate", "%3Fa", "%23", "#a", "%00", "/;"]


def respelled(path, choices):
    """The path, with each (place, kind, variant) of `choices` applied to one segment or separator."""
    names = path.removeprefix(f"{V}/").split("/")
    separators, ending = ["/"] * len(names), ""
    for place, kind, variant in choices:
        at = place % len(names)
        if kind == "segment":
            names[at] = SEGMENT_SPELLINGS[variant % len(SEGMENT_SPELLINGS)](names[at])
        elif kind == "separator":
            separators[at] = SEPARATORS[variant % len(SEPARATORS)]
        else:
            ending = ENDINGS[variant % len(ENDINGS)]
    return V + "".join(map(str.__add__, separators, names)) + ending


def spellings(count):
    """Seeded examples, drawn first because Hypothesis cannot drive an open async client."""
    drawn = []
    choice = st.tuples(
        st.integers(0, 7), st.sampled_from(["segment", "separator", "end"]), st.integers(0, 59)
    )

    @settings(max_examples=count, derandomize=True, database=None, deadline=None)
    @given(st.lists(choice, min_size=1, max_size=4, unique_by=lambda one: one[:2]))
    def draw(choices):
        drawn.append(choices)

    draw()
    return drawn


async def test_no_spelling_of_a_destructive_route_reaches_the_tenant(serve, reference):
    destructive = [
        (method, path)
        for method, path in routes(reference)
        if path.startswith(V) and expected_tier(method, path) == "destructive" and method != "DELETE"
    ]
    drawn, per_route = spellings(150), 2
    with AcceptsAnything() as lenient:
        async with serve("read,write", **lenient.env()) as client:
            for number, (method, path) in enumerate(destructive):
                body = {} if method == "GET" else {"body": ONE_TARGET}
                for offset in range(per_route):
                    spelled = respelled(path, drawn[(number * per_route + offset) % len(drawn)])
                    envelope = await client.call(f"s1_api_{method.lower()}", path=spelled, **body)
                    assert not envelope["success"], spelled
            assert not (await client.call("s1_api_delete", path=f"{V}/sites/77"))["success"]
            assert lenient.log == []
            await client.data("s1_api_post", path=f"{V}//agents/./actions/connect", body=ONE_TARGET)
        assert [request.path for request in changes(lenient)] == [f"{V}/agents/actions/connect"]
    assert len(destructive) > 50


async def test_unknown_actions_and_harmful_bodies_are_destructive(serve, tenant):
    async with serve("read,write") as client:
        for tool, path, body in [
            ("s1_api_post", "/agents/actions/wipe-disk", ONE_TARGET),
            ("s1_api_put", "/agents/actions/uninstall", ONE_TARGET),
            ("s1_api_patch", "/sites/77/policy", {}),
            ("s1_api_post", "/private/agents/actions/uninstall", ONE_TARGET),
            ("s1_api_post", "/agents/actions/enable-agent", {**ONE_TARGET, "data": {"shouldReboot": True}}),
            ("s1_api_post", "/cloud-detection/rules", {"data": {"networkQuarantine": True}}),
            ("s1_api_post", "/cloud-detection/rules", {"data": {"networkQuarantine": "true"}}),
            ("s1_api_put", "/cloud-detection/rules/77", {"data": {"treatAsThreat": "Malicious"}}),
            ("s1_api_post", "/dv/events/pq", {"query": "a=1 | purge"}),
            ("s1_api_put", "/sites/77", {"data": {"policy": {"antiTamperingOn": False}}}),
            ("s1_api_put", "/accounts/77", {"data": {"expiration": "2020-01-01T00:00:00Z"}}),
            ("s1_api_put", "/Groups/77/", {"data": {"inherits": True}}),
            ("s1_api_put", "/sites/update-bulk", {"filter": {"query": "a"}, "data": {"inherits": False}}),
            ("s1_api_post", "/groups", {"data": {"name": "a", "inherits": False}}),
            ("s1_api_post", "/config-override", {"data": {"config": {"antiTampering": False}}}),
            ("s1_api_put", "/config-override/77", {"data": {"scope": "tenant"}}),
            ("s1_api_post", "/upgrade-policy/policy/77", {"action": "deactivate"}),
            ("s1_api_put", "/cloud-detection/rules/enable", ONE_TARGET),
            ("s1_api_put", "/cloud-detection/rules/disable", ONE_TARGET),
            ("s1_api_post", "/cloud-detection/rules", {"Data": {"NetworkQuarantine": 1}}),
            ("s1_api_post", "/restrictions", {"data": {"type": "white_hash"}}),
            ("s1_api_post", "/agents/actions/manage-tags", {**ONE_TARGET, "data": [{"operation": "remove"}]}),
            ("s1_api_post", "/groups", {"data": {"name": "a", "inherits": True, "filterId": "1"}}),
            ("s1_api_put", "/groups/ranks", {"data": {"ranks": []}}),
            ("s1_api_put", "/sites/77", {"data": {"licenses": {}}}),
            ("s1_api_post", "/report-tasks", {"data": {"recipients": ["a@example.com"]}}),
            ("s1_api_post", "/xdr/assets/server/action", {"actionName": "disable_cns", "id__in": ["1"]}),
            ("s1_api_post", "/a-new-feature", {}),
        ]:
            assert "is a destructive request" in refusal(await client.call(tool, path=V + path, body=body)), (
                path
            )
    assert tenant.log == []


@pytest.mark.parametrize(
    ("tool", "path", "body", "tier"),
    [
        ("s1_api_put", "/sites/77", {"data": {"name": "Oslo"}}, "write"),
        ("s1_api_post", "/groups", {"data": {"name": "a", "inherits": True}}, "write"),
        ("s1_api_post", "/report-tasks", {"data": {"recipients": []}}, "write"),
        (
            "s1_api_post",
            "/config-override",
            {"data": {"name": "a"}, "filter": {"tenant": True}},
            "destructive",
        ),
    ],
)
async def test_the_same_routes_stay_open_at_their_tier(client, tool, path, body, tier):
    assert (await client.data(tool, path=V + path, body=body, dry_run=True))["tier"] == tier


async def test_a_typed_tool_rises_with_its_body_where_that_is_allowed(client):
    body = {**ONE_TARGET, "data": {"shouldReboot": True}}
    assert (await client.data("s1_enable_agents", body=body, dry_run=True))["tier"] == "destructive"


async def test_a_raw_path_stays_on_the_console_and_under_its_base(client, tenant):
    with AcceptsAnything() as other:
        host = other.url.removeprefix("http://")
        paths = [
            f"@{host}/x",
            f"//{host}{V}/agents",
            f"{other.url}{V}/agents",
            "/agents",
            "/sdl/api/listFiles",
        ]
        for path in [*paths, f"{V}/../v2.0/agents", f"{V}/%2e%2e/v2.0/agents", f"{V}x/agents"]:
            refusal(await client.call("s1_api_get", path=path), "validation_error")
    assert other.log == tenant.log == []


async def test_a_disabled_tool_is_off_for_raw_calls_too(serve, tenant):
    note = 'mutation { a: addAlertNote(alertId: "1", text: "x") { data { id } } }'
    async with serve(
        policy={"globallyDisabled": ["s1_isolate_agents", "uam_add_note", "s1_list_iocs"]}
    ) as client:
        raw = await client.call("s1_api_post", path=f"{V}/Agents//actions/disconnect/", body=ONE_TARGET)
        assert "s1_isolate_agents" in refusal(raw, "permission_denied")
        raw = await client.call("s1_api_post", path=ALERTS_PATH, body={"query": note})
        assert "uam_add_note" in refusal(raw, "permission_denied")
        raw = await client.call("s1_api_get", path=f"{V}/threat-intelligence/iocs")
        assert "s1_list_iocs" in refusal(raw, "permission_denied")
        assert tenant.log == []
        await client.data("s1_api_post", path=f"{V}/agents/actions/connect", body=ONE_TARGET)
    assert len(changes(tenant)) == 1


async def test_only_an_exclusion_of_one_file_in_a_named_scope_is_a_write(client):
    async def tier(value, scope=None, **more):
        data = {"type": "path", "osType": "windows", "value": value, **more}
        body = {"data": data, "filter": {"siteIds": ["1"]} if scope is None else scope}
        return (await client.data("s1_create_exclusion", body=body, dry_run=True))["tier"]

    tool = r"C:\Program Files (x86)\Backup\agent.exe"
    assert await tier(tool) == await tier("/opt/agent", pathExclusionType="file") == "write"
    assert await tier("a" * 40, type="white_hash") == "write"
    for value in (
        "C:\\",
        "C:",
        "*",
        "/",
        "",
        r"C:\Windows",
        r"C:\*\a.exe",
        r"C:\a.b\..",
        "a.exe",
        r"%TEMP%\a.exe",
    ):
        assert await tier(value) == "destructive", value
    for more in (
        {"pathExclusionType": "subfolders"},
        {"mode": "disable_all_monitors_deep"},
        {"type": "certificate"},
        {"type": "file_type"},
        {"scope": {"tenant": True, "siteIds": ["1"]}},
        {"scope": {}},
    ):
        assert await tier(tool, **more) == "destructive", more


async def test_excluding_a_threat_is_a_write_for_its_own_file_alone(client):
    for data, tier in [
        ({"type": "hash"}, "write"),
        ({"type": "path"}, "write"),
        ({"type": "path", "value": "C:\\"}, "destructive"),
        ({"type": "path", "pathExclusionType": "folder"}, "destructive"),
        ({"type": "certificate"}, "destructive"),
        ({"type": "hash", "targetScope": "tenant"}, "destructive"),
    ]:
        body = {**ONE_TARGET, "data": {"targetScope": "site", **data}}
        assert (await client.data("s1_exclude_threats", body=body, dry_run=True))["tier"] == tier, data
