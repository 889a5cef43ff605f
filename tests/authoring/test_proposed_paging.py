import pytest

from support.acme import run
from support.fleets import every_page
from support.proposals import (
    COUNT,
    ROWS,
    TEXT,
    holding,
    listing,
    manifest_of,
    serving,
)
from watchword.sandbox import Response


@pytest.mark.parametrize(
    ("spec", "expected"),
    [
        (listing(["page", "per_page"]), {"type": "page", "rows": ["."], "size": {"name": "per_page"}}),
        (
            listing(["offset"], {"errors": ROWS, "things": ROWS, "totalCount": COUNT}),
            {"type": "offset", "rows": ["things"], "total": "totalCount"},
        ),
        (
            listing(["pageToken"], {"tags": ROWS, "data": ROWS, "nextPageToken": TEXT}),
            {"type": "cursor", "rows": ["data"], "next": "nextPageToken", "param": {"name": "pageToken"}},
        ),
        (listing(["page"], {"results": ROWS, "next": TEXT | {"format": "uri"}}), {"type": "next_url"}),
        (listing(["page"], {"results": ROWS, "next": TEXT}), {"type": "page"}),
        (
            listing(["page"], headers=["Link", "X-Total-Count"]),
            {"type": "link_header", "total_header": "X-Total-Count"},
        ),
        (listing(["first", "max"]), {"type": "offset", "param": {"name": "first"}, "size": {"name": "max"}}),
        (listing(["from"], {"results": ROWS, "next": COUNT}), {"type": "cursor", "param": {"name": "from"}}),
        (listing(["after"], {"data": ROWS, "next": TEXT}), {"type": "cursor", "next": "next"}),
        (listing(headers=["Next-Page"]), {"type": "next_url", "next_header": "Next-Page"}),
        (listing(["cursor"], headers=["X-Next-Cursor"]), {"type": "cursor", "next_header": "X-Next-Cursor"}),
        (listing(["page"], headers=["X-Next-Page"]), {"type": "page"}),
        (listing(["start", "page"]), {"type": "page"}),
        (listing(["skipToken"], {"data": ROWS, "skipToken": TEXT}), {"type": "cursor", "next": "skipToken"}),
        (
            listing([], {"data": ROWS, "_links": holding(next=holding(href=TEXT))}),
            {"type": "next_url", "next": "_links.next.href"},
        ),
        (
            listing(["offset"], {"facets": {"type": "array", "items": TEXT}, "hits": ROWS}),
            {"type": "offset", "rows": ["hits"]},
        ),
        (
            listing(["offset"], {"response": holding(result=holding(items=ROWS))}),
            {"type": "offset", "rows": ["response.result.items"]},
        ),
        (
            listing(
                ["offset"], {"data": ROWS, "summary": holding(total=COUNT), "meta": holding(total=COUNT)}
            ),
            {"type": "offset", "total": "meta.total"},
        ),
    ],
    ids=lambda value: value.get("type", ""),
)
def test_paging_is_proposed(spec, expected, new):
    folder, _ = new(spec)
    [rule] = manifest_of(folder)["apis"]["main"]["paging"]
    assert rule.items() >= expected.items()


@pytest.mark.parametrize(
    "spec",
    [
        listing(["limit"]),
        listing(["after", "limit"]),
        listing(["page", "size"]),
        listing(["page"], {"id": COUNT, "references": ROWS}),
    ],
    ids=["no way on", "no cursor in the reply", "may count from 0 or 1", "one record"],
)
def test_in_doubt_no_paging_is_proposed(spec, new):
    assert "paging" not in manifest_of(new(spec)[0])["apis"]["main"]


async def test_a_cursor_that_is_called_a_token_is_not_masked(new, tenant):
    def answer(request):
        return {"items": [{"id": 2}]} if request.query else {"items": [{"id": 1}], "scrollToken": "on"}

    folder, _ = new(listing(["scrollToken"], {"items": ROWS, "scrollToken": TEXT}))
    assert await ids_of_every_page(folder, tenant, answer) == [1, 2]
    assert tenant.requests()[1].query == {"scrollToken": "on"}


async def ids_of_every_page(folder, tenant, answer):
    tenant.fault_hook = lambda request: lambda *_: Response.json(answer(request))
    async with serving(folder, tenant) as client:
        pages = await every_page(client, "acme_get_things", select="items[].id")
    assert all(page["success"] for page in pages), pages
    return [number for page in pages for number in page["data"]]


@pytest.mark.parametrize(
    ("name", "stated", "first", "step"),
    [
        ("startIndex", {}, 1, 1),
        ("offset", {"schema": COUNT | {"minimum": 1}}, 1, 1),
        ("startIndex", {"schema": COUNT | {"default": 0}}, 0, 1),
        ("page", {"description": "Zero-based page index"}, 0, 3),
        ("page", {"description": "Starts at 0."}, 0, 3),
        ("page", {}, 1, 3),
    ],
)
async def test_counting_starts_where_the_document_says(name, stated, first, step, new, tenant):
    def answer(request):
        start = (int(request.query.get(name, first)) - first) * step
        return {"items": [{"id": number} for number in range(7)[start : start + 3]]}

    spec = listing([name], {"items": ROWS})
    spec["paths"]["/things"]["get"]["parameters"][0] |= stated
    folder, output = new(spec)
    assert await ids_of_every_page(folder, tenant, answer) == list(range(7))
    assert name != "page" or f"counted from {first}" in output


async def test_a_next_link_under_a_key_with_a_dot_is_followed(new, tenant):
    def answer(request):
        first = {"items": [{"id": 1}], "@odata.nextLink": f"{tenant.url}/things?after=1"}
        return {"items": [{"id": 2}]} if request.query else first

    folder, _ = new(listing(reply={"items": ROWS, "@odata.nextLink": TEXT}))
    assert await ids_of_every_page(folder, tenant, answer) == [1, 2]
    assert "may end early" not in run("check", folder).output


def test_a_fixed_paths_rule_stands_before_a_template_that_covers_it(new):
    by_offset = listing(["offset"])["paths"]["/things"]
    by_cursor = listing(["cursor"], {"events": ROWS, "next_cursor": TEXT})["paths"]["/things"]
    folder, _ = new({"openapi": "3.0.0", "paths": {"/feed/{type}": by_offset, "/feed/audit": by_cursor}})
    rules = manifest_of(folder)["apis"]["main"]["paging"]
    assert [rule["path"] for rule in rules] == [["/feed/audit"], ["/feed/{type}"]]


def searching(members, reply):
    operation = listing(reply=reply)["paths"]["/things"]["get"]
    body = {"content": {"application/json": {"schema": {"properties": members}}}}
    by_id = listing(["page"])["paths"]["/things"]
    paths = {"/things/{id}": by_id, "/things/search": {"post": operation | {"requestBody": body}}}
    return {"openapi": "3.0.0", "paths": paths}


@pytest.mark.parametrize(
    ("members", "more", "second"),
    [
        ({"cursor": TEXT}, {"next_cursor": TEXT}, {"cursor": "c2"}),
        ({"offset": COUNT, "limit": COUNT}, {}, {"offset": 2}),
        ({"from": COUNT, "size": COUNT, "start": TEXT}, {}, {"from": 2}),
        ({"page": {"properties": {"pageIndex": COUNT | {"minimum": 0}}}}, {}, {"page": {"pageIndex": 1}}),
    ],
)
async def test_a_search_by_post_pages_once_it_is_accepted_as_a_read(members, more, second, new, tenant):
    folder, output = new(searching(members, {"items": ROWS} | more))
    run("review", folder, "--accept-suggestions")
    async with serving(folder, tenant) as client:
        tenant.inject(lambda request, proceed: Response.json({"items": [{}, {}], "next_cursor": "c2"}))
        first = await client.call("acme_post_things_search", body={"text": "a"})
        await client.call("acme_post_things_search", page_url=first["pagination"]["next_page_url"])
    assert tenant.requests("POST")[1].json == {"text": "a"} | second
    assert "/things/search, by POST" in output
    assert "manifest.yaml" not in run("check", folder).output
