from support.fleets import EVERY_TIER
from watchword.sandbox import simulated_env
from watchword.testing import connect
from watchword.values import compact


async def test_three_vendors_with_every_tier_list_in_under_20_kb():
    with simulated_env(["tie", "sentinelone", "forticnapp"]) as env:
        async with connect({**env, **EVERY_TIER}, startup=False) as client:
            tools = await client.tools()
            found = await client.data("search_tools", query="isolate a laptop", limit=1)
    assert len(compact(list(tools.values()))) < 20_000
    assert {tool["_meta"]["watchword"]["vendor"] for tool in tools.values()} == {
        *("watchword", "tie", "sentinelone", "forticnapp")
    }
    assert [(hit["name"], hit["tier"], hit["required"]) for hit in found["tools"]] == [
        ("s1_isolate_agents", "destructive", ["body"])
    ]


async def test_an_empty_list_is_said_to_filter_nothing():
    with simulated_env(["sentinelone"]) as env:
        async with connect(env) as client:
            result = await client.call("s1_list_agents", ids=[])
            blank = await client.call("s1_list_agents", ids=[""])
    assert result["data"]["data"]
    assert result["notes"] == blank["notes"] == ["Left out because blank, so narrowing nothing: ids."]
