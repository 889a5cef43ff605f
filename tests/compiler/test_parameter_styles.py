import pytest

from support.compiler import NUMBER, TEXT, TEXTS, document, operation, parameter, record

COLORS = ["blue", "black"]
RGB = {"R": 100, "G": 200}


def getting(*parameters, path="/things", version="3.0.3", method="get", **rest):
    return document({path: {method: operation(*parameters)}}, version, **rest)


@pytest.mark.parametrize(
    ("style", "explode", "text", "listed", "mapped"),
    [
        ("simple", False, "blue", "blue,black", "R,100,G,200"),
        ("simple", True, "blue", "blue,black", "R=100,G=200"),
        ("label", False, ".blue", ".blue,black", ".R,100,G,200"),
        ("label", True, ".blue", ".blue.black", ".R=100.G=200"),
        ("matrix", False, ";color=blue", ";color=blue,black", ";color=R,100,G,200"),
        ("matrix", True, ";color=blue", ";color=blue;color=black", ";R=100;G=200"),
    ],
)
async def test_path_styles(serve, recorder, style, explode, text, listed, mapped):
    spec = getting(parameter("color", "path", {}, style=style, explode=explode), path="/things/{color}")
    async with serve(spec) as client:
        for value in ("blue", COLORS, RGB):
            await client.data("act", color=value)
    assert [request.path for request in recorder.requests()] == [
        f"/things/{each}" for each in (text, listed, mapped)
    ]


@pytest.mark.parametrize(
    ("how", "value", "pairs"),
    [
        ({}, COLORS, [("color", "blue"), ("color", "black")]),
        ({}, RGB, [("R", "100"), ("G", "200")]),
        ({"required": True}, "", [("color", "")]),
        ({}, 1e-7, [("color", "0.0000001")]),
        ({}, 1e21, [("color", "1000000000000000000000")]),
        ({"explode": False}, RGB, [("color", "R,100,G,200")]),
        ({"explode": False}, "a,b", [("color", "a,b")]),
        ({"style": "spaceDelimited"}, COLORS, [("color", "blue black")]),
        ({"style": "pipeDelimited"}, RGB, [("color", "R|100|G|200")]),
        ({"style": "pipeDelimited", "explode": True}, COLORS, [("color", "blue"), ("color", "black")]),
        (
            {"style": "deepObject"},
            {"a": {"b": False}, "c": [1, 2], "d": [{"e": 3}]},
            [("color[a][b]", "false"), ("color[c]", "1"), ("color[c]", "2"), ("color[d][0][e]", "3")],
        ),
        ({"content": {"application/json": {}}}, "é", [("color", '"é"')]),
    ],
)
async def test_query_styles(send, how, value, pairs):
    assert (await send(getting(parameter("color", schema={}, **how)), color=value)).query_items == pairs


async def test_headers_and_cookies(send):
    spec = getting(
        parameter("X-Tags", "header", TEXTS),
        parameter("X-Color", "header", record(), explode=True),
        parameter("theme", "cookie"),
        parameter("size", "cookie", NUMBER),
    )
    request = await send(spec, **{"X-Tags": COLORS, "X-Color": RGB, "theme": "a; admin=1", "size": 2})
    assert request.headers["X-Tags"] == "blue,black"
    assert request.headers["X-Color"] == "R=100,G=200"
    assert request.headers["Cookie"] == "theme=a%3B%20admin=1; size=2"


async def test_swagger_collection_formats(send):
    formats = ("ssv", "tsv", "pipes")
    lists = [{"name": name, "in": "query", "collectionFormat": name, **TEXTS} for name in formats]
    grid = {"name": "grid", "in": "query", "type": "array", "collectionFormat": "pipes", "items": TEXTS}
    arguments = dict.fromkeys(formats, COLORS) | {"grid": [COLORS, ["red"]]}
    assert (await send(getting(*lists, grid, version="2.0"), **arguments)).query == {
        "ssv": "blue black",
        "tsv": "blue\tblack",
        "pipes": "blue|black",
        "grid": "blue,black|red",
    }


@pytest.mark.parametrize("value", ["", " ", ".", "..", "/", "a/../b", "..\\b", [], ["a", ".."]])
async def test_a_path_value_that_would_choose_another_resource_is_refused(refusal, value):
    spec = getting(parameter("id", "path", {}), path="/things/{id}/parts", method="delete")
    assert "id is part of the path" in await refusal(spec, id=value)


async def test_a_path_value_stays_text(send):
    spec = getting(parameter("a", "path"), parameter("b", "path"), path="/café/{a}.{b}:run")
    request = await send(spec, a="{b}?x=1#y", b="v1..2;z")
    assert request.target == "/caf%C3%A9/%7Bb%7D%3Fx%3D1%23y.v1..2%3Bz:run"


async def test_an_empty_filter_cannot_widen_a_delete(refusal, send):
    ids = parameter("ids", schema=TEXTS)
    assert "ids is empty" in await refusal(getting(ids, method="delete"), ids=[])
    assert (await send(getting(ids), ids=[])).target == "/things"


async def test_an_item_that_holds_its_delimiter_is_refused(refusal):
    spec = getting(parameter("names", schema=TEXTS, explode=False))
    assert "read it as two" in await refusal(spec, names=["Doe, Jane"])


async def test_a_header_value_cannot_start_another_header(refusal):
    assert "one line" in await refusal(getting(parameter("Note", "header")), Note="a\r\nX-Admin: 1")


async def test_parameters_are_inherited_from_the_path_unless_replaced(send, refusal):
    shared = [
        {"$ref": "#/components/parameters/id"},
        parameter("size"),
        parameter("X-Mode", "header", required=True),
    ]
    own = operation(parameter("size", schema=NUMBER), parameter("x-mode", "header"))
    components = {"parameters": {"id": parameter("id", "path")}}
    spec = document({"/things/{id}": {"parameters": shared, "get": own}}, components=components)
    assert (await send(spec, id="a", size=3)).target == "/things/a?size=3"
    assert "integer" in await refusal(spec, id="a", size="large")


async def test_undeclared_placeholders_and_a_query_in_the_path(send):
    spec = getting(parameter("gone", "path"), parameter("page"), path="/things/{id}?view=full#variant")
    assert (await send(spec, id="7", page="2")).target == "/things/7?view=full&page=2"


async def test_a_parameter_can_repeat_a_path_value(send):
    twin = parameter("id", required=True) | {"x-same-as-path": True}
    request = await send(getting(parameter("id", "path"), twin, path="/things/{id}"), id="7")
    assert request.target == "/things/7?id=7"


async def test_parameters_named_as_the_frameworks_arguments_step_aside(send):
    names = ("select", "tenant", "page_url", "dry_run")
    spec = getting(*map(parameter, names), parameter("body", "header", TEXT))
    request = await send(spec, body="b", **{f"{name}_query": name for name in names})
    assert request.query == {name: name for name in names}
    assert request.headers["body"] == "b"


@pytest.mark.parametrize(
    ("url", "path"),
    [
        ("https://api.example.com", "/things"),
        ("https://api.example.com:8443/v1/", "/v1/things"),
        ("//api.example.com/v1", "/v1/things"),
        ("api.example.com/v1", "/v1/things"),
        ("{scheme}://{host}/{version}", "/v2/things"),
        ("{host}/rest", "/rest/things"),
        ("./rest", "/rest/things"),
        ("/", "/things"),
    ],
)
async def test_only_the_path_of_a_server_url_is_used(send, url, path):
    servers = [{"url": url, "variables": {"version": {"default": "v2"}}}]
    assert (await send(getting(servers=servers))).path == path


async def test_an_operation_can_have_its_own_base_path(send):
    own = operation(servers=[{"url": "https://api.example.com/beta"}])
    spec = document({"/things": {"get": own}}, servers=[{"url": "https://api.example.com/v1"}])
    assert (await send(spec)).path == "/beta/things"
