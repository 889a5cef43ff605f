import time
import zlib
from base64 import urlsafe_b64decode

import pytest

from support.fleets import KEY, Scripted, every_page
from watchword.sandbox import Response

ROWS = [{"id": n} for n in range(1, 8)]


def after(start):
    return ROWS[int(start) : int(start) + 3], int(start) + 3 if int(start) + 3 < len(ROWS) else None


def by_url(request):
    rows, following = after(request.query.get("from", 0))
    return {"data": rows, "total": 7, "next": following and f"hosts?from={following}"}


def by_link(request):
    rows, following = after(request.query.get("from", 0))
    link = f'</v1/by-link?from=0>; rel="first", </v1/by-link?from={following}>; rel="next"'
    return Response.json(rows, headers={"Link": link} if following else {})


STYLES = {
    "list_hosts": ("/v1/hosts", by_url),
    "by_link": ("/v1/by-link", by_link),
    "by_cursor": (
        "/v1/by-cursor",
        lambda r: dict(zip(("data", "next"), after(r.query.get("cursor", 0)), strict=True)),
    ),
    "search_hosts": (
        "/v1/hosts/search",
        lambda r: dict(zip(("data", "next"), after(r.json.get("page", {}).get("after", 0)), strict=True)),
    ),
    "by_offset": ("/v1/by-offset", lambda r: {"data": after(r.query.get("offset", 0))[0], "total": 7}),
    "by_page": (
        "/v1/by-page",
        lambda r: Response.json(after(3 * int(r.query.get("page", 1)) - 3)[0], headers={"X-Total": "7"}),
    ),
    "by_id": ("/v1/by-id", lambda r: after(r.query.get("after", 0))[0][::-1]),
}


@pytest.mark.parametrize("tool", STYLES)
async def test_every_style_reaches_each_row_once(operator, fleet, tool):
    path, fleet.answers[path] = STYLES[tool]
    pages = await every_page(
        operator, tool, select="not_null(data, @)[].id", **({"body": {}} if "search" in tool else {})
    )
    assert sorted(row for page in pages for row in page["data"]) == list(range(1, 8))
    assert [page["pagination"]["has_more"] for page in pages] == [True] * (len(pages) - 1) + [False]


async def test_a_custom_tool_reads_all_pages_or_pages_by_its_arguments(operator, fleet):
    fleet.answers["/v1/hosts"] = by_url
    assert await operator.data("all_hosts") == ROWS
    assert [page["data"] for page in await every_page(operator, "countdown", start=3)] == [[2], [3], [6]]


async def test_a_link_to_another_host_takes_no_credentials_there_and_stays_masked(operator, fleet):
    with Scripted() as elsewhere:
        fleet.answers["/v1/hosts"] = {"data": [1], "next": f"{elsewhere.url}/v1/more"}
        fleet.answers["/v1/more"] = {"data": [{"password": "planted"}]}
        pages = await every_page(operator, "list_hosts")
    assert elsewhere.lines == []
    assert pages[1]["data"] == {"data": [{"password": "[masked]"}]}


async def test_a_link_only_ever_reads(operator, fleet):
    fleet.answers["/v1/hosts"] = {"data": [1], "next": "/v1/reset"}
    assert "only ever reads" in (await every_page(operator, "list_hosts"))[1]["error"]["message"]
    assert not (await operator.call("all_hosts"))["success"]
    assert "GET /v1/reset" not in fleet.lines


@pytest.mark.parametrize(
    ("answer", "said"),
    [
        ({"data": [1], "next": "/v1/hosts"}, "same page"),
        (lambda r: {"data": [1], "next": "?p=b" if r.query.get("p") == "a" else "?p=a"}, "circle"),
        ({"data": [1], "total": 5}, "counts 5 rows"),
        (lambda r: None if r.query else {"data": [1], "total": 5, "next": "?p=2"}, "counts 5 rows"),
        ({"data": [1], "next": "http://[bad/x"}, "link is broken"),
        ({"data": [1], "total": 1000}, "at most 1,000"),
    ],
)
async def test_a_short_list_never_passes_for_a_whole_one(operator, fleet, answer, said):
    fleet.answers["/v1/hosts"] = answer
    last = (await every_page(operator, "list_hosts"))[-1]
    assert last["pagination"]["has_more"]
    assert said in last["notes"][0]
    whole = await operator.call("all_hosts")
    assert whole.get("notes") or not whole["success"]


async def test_a_list_that_cannot_be_paged_says_so(operator, fleet):
    fleet.answers["/v1/unpaged"] = [1, 2]
    assert "may be partial" in (await operator.call("unpaged"))["notes"][0]


async def test_a_link_is_bound_to_its_caller_tool_and_account(serve_fleet, fleet, monkeypatch):
    fleet.answers["/v1/hosts"] = by_url
    async with serve_fleet(WATCHWORD_USER="ann") as client:
        url = (await client.call("list_hosts"))["pagination"]["next_page_url"]
    fleet.forget()

    async def follows(tool="list_hosts", page_url=url, **variables):
        async with serve_fleet(**{"WATCHWORD_USER": "ann"} | variables) as client:
            return (await client.call(tool, page_url=page_url, limit="ignored"))["success"]

    assert not await follows(WATCHWORD_USER="bob")
    assert not await follows(FLEET_ACCOUNT="other")
    assert not await follows(WATCHWORD_SECRET_KEY="another key")
    assert not await follows("by_link")
    assert not await follows(page_url=f"{fleet.url}/v1/hosts?from=3")
    assert not await follows(page_url=url[:30] + url[31:])
    with monkeypatch.context() as patch:
        patch.setattr(time, "time", lambda now=time.time: now() + 25 * 3600)
        assert not await follows()
    assert fleet.lines == []
    assert await follows()


async def test_a_link_is_followed_past_a_null_list_and_with_its_slashes(operator, fleet):
    fleet.answers["/v1/hosts"] = {"data": None, "next": f"{fleet.url}/v1/more/a//b=="}
    fleet.answers["/v1/more/a//b=="] = {"data": [1]}
    assert await operator.data("all_hosts") == [1]


async def test_a_key_that_the_vendor_echoes_stays_out_of_the_link(serve_fleet, fleet):
    link = {"Link": f'</v1/by-link?page=2&api_key={KEY}>; rel="next"'}
    fleet.answers["/v1/by-link"] = lambda r: Response.json([1], headers={} if "page" in r.query else link)
    async with serve_fleet(FLEET_MODE="query") as client:
        url = (await every_page(client, "by_link"))[0]["pagination"]["next_page_url"]
    contents = zlib.decompress(urlsafe_b64decode(url.split(".")[1] + "=="))
    assert b"api_key" in contents
    assert KEY.encode() not in contents
    assert fleet.log[1].request.query == {"page": "2", "api_key": KEY}


async def test_without_a_state_folder_links_work_and_the_log_says_for_how_long(
    serve_fleet, fleet, monkeypatch, tmp_path, caplog
):
    (tmp_path / "file").touch()
    monkeypatch.setenv("XDG_STATE_HOME", str(tmp_path / "file"))
    fleet.answers["/v1/hosts"] = by_url
    async with serve_fleet() as client:
        first, *later = await every_page(client, "list_hosts")
    assert later and all(page["success"] for page in (first, *later))
    assert "end with this process. Set WATCHWORD_SECRET_KEY" in caplog.text


@pytest.mark.parametrize(
    ("tool", "path", "answer", "arguments"),
    [
        ("list_hosts", "/v1/hosts", {"data": [], "total": 500}, {}),
        ("list_hosts", "/v1/hosts", {"data": None, "total": 500}, {}),
        ("list_hosts", "/v1/hosts", Response(200), {}),
        ("by_page", "/v1/by-page", Response.json([], headers={"X-Total": "500"}), {}),
        ("raw_get", "/v1/by-offset", {"data": [], "total": 500}, {"path": "/v1/by-offset?offset=0"}),
    ],
)
async def test_a_first_page_without_the_counted_rows_is_an_error(
    operator, fleet, tool, path, answer, arguments
):
    fleet.answers[path] = answer
    assert (await operator.call(tool, **arguments))["error"]["category"] == "api_error"


@pytest.mark.parametrize("path", ["hosts?countOnly=true", "hosts?limit=0", "by-offset?offset=500"])
async def test_no_rows_is_right_when_none_were_asked_for(operator, fleet, path):
    fleet.answers["/v1/hosts"] = fleet.answers["/v1/by-offset"] = {"data": [], "total": 500}
    assert (await operator.call("raw_get", path=f"/v1/{path}"))["pagination"]["total_rows"] == 500


async def test_a_vendor_that_ignores_the_offset_is_caught_on_the_second_page(operator, fleet):
    fleet.answers["/v1/by-offset"] = {"data": ROWS[:3], "total": 6}
    assert [page["success"] for page in await every_page(operator, "by_offset")] == [True, False]


async def test_the_next_page_can_be_named_in_a_header(depot, fleet):
    for tool, header, value in (
        ("by_header", "Next-Page", "?cursor=2"),
        ("by_header_cursor", "X-Cursor", "2"),
    ):
        first = Response.json({"data": [1, 2]}, headers={header: value})
        fleet.answers["/" + tool.replace("_", "-")] = lambda r, first=first: (
            {"data": [3]} if r.query else first
        )
        assert [page["data"]["data"] for page in await every_page(depot, tool)] == [[1, 2], [3]]


async def test_a_page_shorter_than_the_vendors_own_size_is_the_last(depot, fleet):
    fleet.answers["/by-id"] = Response.json(ROWS, headers={"X-Page-Size": "10"})
    assert not (await depot.call("by_id"))["pagination"]["has_more"]


async def test_a_query_that_reaches_its_own_limit_may_have_more(depot, fleet):
    fleet.answers["/query"] = {"data": [1, 2]}
    results = [await depot.call("query", body=body) for body in ({"limit": 2}, {"limit": 3}, {})]
    assert [result["pagination"]["has_more"] for result in results] == [True, False, False]


ONE_PAGE_OF_MORE = [
    ({"items": [1], "nextPageToken": "a"}, {}),
    ({"value": [1], "@odata.nextLink": "/more"}, {}),
    ({"data": [1], "meta": {"pagination": {"total": 5}}}, {}),
    ({"data": [1], "has_more": True}, {}),
    ({"content": [1], "last": False}, {}),
    ({"data": [1], "page": 1, "total_pages": 2}, {}),
    (Response.json([1], headers={"Link": '</more>; rel="next"'}), {}),
    (Response.json([1], headers={"X-Total-Count": "5"}), {}),
    (Response.json({"data": [1]}, headers={"Next-Page": "/more"}), {}),
    ([1, 2], {"limit": 2}),
    ([1] * 50, {}),
]
WHOLE = [
    ([1, 2], {}),
    ([1, 2], {"limit": 3}),
    ({"data": [1, 2], "total": 2}, {"limit": 2}),
    ({"data": [1] * 50, "next": None}, {}),
    ({"data": [1], "has_more": False, "next_cursor": "a"}, {}),
    ({"data": [1], "offset": 4, "total": 5}, {}),
    ({"id": 7, "tags": ["a"], "count": 5}, {}),
]


async def test_with_no_rule_a_reply_that_looks_like_one_page_has_more(depot, fleet):
    for cases, has_more in ((ONE_PAGE_OF_MORE, True), (WHOLE, False)):
        for fleet.answers["/crates"], arguments in cases:
            result = await depot.call("list_crates", **arguments)
            assert (result["pagination"] or {}).get("has_more", False) == has_more, result


async def test_a_link_header_needs_no_rule(depot, fleet):
    first = Response.json({"items": [1]}, headers={"Link": '</crates?page=2>; rel="next"'})
    fleet.answers["/crates"] = lambda request: {"items": [2]} if request.query else first
    pages = await every_page(depot, "list_crates")
    assert [(page["data"]["items"], page["pagination"]["has_more"]) for page in pages] == [
        ([1], True),
        ([2], False),
    ]


async def test_a_numbered_page_is_the_last_if_its_links_name_no_next(operator, fleet):
    fleet.answers["/v1/by-page"] = Response.json([1], headers={"Link": '</v1/by-page?page=1>; rel="first"'})
    assert not (await operator.call("by_page"))["pagination"]["has_more"]


async def test_a_cursor_that_comes_inside_a_link_is_taken_out(operator, fleet):
    fleet.answers["/v1/by-cursor"] = lambda r: {
        "data": [1],
        "next": None if r.query else "/v1/by-cursor?cursor=a%2B",
    }
    await every_page(operator, "by_cursor")
    assert fleet.log[1].request.query == {"cursor": "a+"}


@pytest.mark.parametrize("end", [0, "0", -1, False, {}])
async def test_a_cursor_that_marks_the_end_is_not_followed(operator, fleet, end):
    fleet.answers["/v1/by-cursor"] = {"data": ROWS, "next": end}
    assert not (await operator.call("by_cursor"))["pagination"]["has_more"]


@pytest.mark.parametrize(
    "answer",
    [
        {"data": ROWS, "meta": {"hasMore": True}},
        Response.json({"data": ROWS}, 200, {"Link": "<a>; rel=next"}),
    ],
)
async def test_a_rule_that_finds_no_next_page_does_not_overrule_the_vendor(operator, fleet, answer):
    fleet.answers["/v1/by-cursor"] = answer
    result = await operator.call("by_cursor")
    assert (result["pagination"]["has_more"], result["pagination"]["next_page_url"]) == (True, None)
    assert "more rows follow" in result["notes"][0]


@pytest.mark.parametrize(("rows", "count", "has_more"), [(7, 7, False), (7, 8, True), (10, 10, True)])
async def test_a_count_that_no_rule_names_ends_a_list_unless_it_may_count_one_page(
    operator, fleet, rows, count, has_more
):
    fleet.answers["/v1/by-page"] = Response.json(list(range(rows)), 200, {"X-Total-Count": str(count)})
    assert (await operator.call("by_page"))["pagination"]["has_more"] == has_more
