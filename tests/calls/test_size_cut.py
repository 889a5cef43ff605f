import json

from hypothesis import given, settings
from hypothesis import strategies as st

from support.fleets import EVERY_TIER, every_page
from watchword.calls.results.cutting import cut
from watchword.sandbox import Response
from watchword.values import compact

SMALL = {"WATCHWORD_MAX_RESULT_BYTES": "3000"}
ROWS = [{"id": n, "name": "é" * 40} for n in range(200)]


async def test_parts_fit_and_lead_on_to_the_vendors_next_page(serve_fleet, fleet):
    fleet.answers["/v1/hosts"] = {"data": ROWS[:150], "total": 200, "next": "/v1/more"}
    fleet.answers["/v1/more"] = {"data": ROWS[150:], "total": 200}
    async with serve_fleet(**SMALL) as client:
        pages = await every_page(client, "list_hosts")
        assert fleet.lines == ["GET /v1/hosts", "GET /v1/more"]
        text = (await client.mcp.call_tool("list_hosts", {})).content[0].text
    assert [row for page in pages for row in page["data"]["data"]] == ROWS
    assert max(len(compact(page)) for page in pages) <= 3000
    assert all(page["pagination"]["rows"] == len(page["data"]["data"]) for page in pages)
    assert not pages[-1]["pagination"]["has_more"]
    assert "was cut" in json.loads(text)["notes"][0]


async def test_the_rest_of_a_writes_result_needs_no_second_write(serve_fleet, fleet):
    fleet.answers["/v1/hosts/1"] = ROWS
    async with serve_fleet(**SMALL, **EVERY_TIER) as client:
        pages = await every_page(client, "put_host", id="1", body={})
    assert [row for page in pages for row in page["data"]] == ROWS
    assert (pages[0]["pagination"]["total_rows"], len(fleet.log)) == (200, 1)


async def test_text_is_cut_between_lines(serve_fleet, fleet):
    text = "".join(f'line "{n}"\n' for n in range(1000))
    fleet.answers["/v1/report"] = Response.content(text, "text/csv")
    async with serve_fleet(**SMALL) as client:
        parts = [page["data"] for page in await every_page(client, "get_report")]
    assert "".join(parts) == text
    assert len(parts) > 3
    assert all(part.endswith("\n") for part in parts)


async def test_a_part_that_is_gone_says_so(serve_fleet, fleet):
    fleet.answers["/v1/report"] = ROWS
    async with serve_fleet(**SMALL) as client:
        url = (await client.call("get_report"))["pagination"]["next_page_url"]
    async with serve_fleet(**SMALL) as client:
        assert "no longer held" in (await client.call("get_report", page_url=url))["error"]["message"]


def numbers(value):
    children = value.values() if isinstance(value, dict) else value if isinstance(value, list) else None
    return {value} if children is None else set().union(*map(numbers, children))


@settings(derandomize=True, max_examples=80, deadline=None)
@given(
    st.recursive(
        st.builds(
            lambda start, count: list(range(start, start + count)), st.integers(0, 10**6), st.integers(0, 400)
        ),
        lambda inner: st.lists(inner, max_size=4) | st.dictionaries(st.text(max_size=4), inner, max_size=4),
        max_leaves=10,
    )
)
def test_any_shape_is_cut_within_budget_and_loses_nothing(value):
    parts = cut(value, 1000)
    assert max(len(compact(part)) for part in parts) <= 1000
    assert numbers(parts) == numbers(value)


async def test_no_row_comes_twice_unless_a_note_says_so(serve_fleet, fleet):
    fleet.answers["/v1/report"] = {"few": [1, 2], "many": ROWS}
    fleet.answers["/v1/hosts"] = {"data": [{"id": 1, "log": "line\n" * 1000}]}
    async with serve_fleet(**SMALL) as client:
        parts = [page["data"] for page in await every_page(client, "get_report")]
        assert "Count it once" in (await client.call("list_hosts"))["notes"][0]
    assert [row for part in parts for row in part.get("few", [])] == [1, 2]
