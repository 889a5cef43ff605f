import json

import pytest

from support.compiler import parameter, write
from watchword.compiler.openapi.overlay import apply_overlay
from watchword.errors import ConfigError

WIDE = {str(number): {} for number in range(200)}
TALL = json.loads('{"a":' * 100 + "{}" + "}" * 100)


@pytest.mark.parametrize(
    ("action", "repaired"),
    [
        ({"target": "$.a", "update": {"n": {"y": 2}}}, {"n": {"x": 1, "y": 2}, "list": [1, 2, 3]}),
        ({"target": "$.a.n.x", "update": "one"}, {"n": {"x": "one"}, "list": [1, 2, 3]}),
        ({"target": "$.a.list", "update": 4}, {"n": {"x": 1}, "list": [1, 2, 3, 4]}),
        ({"target": "$.a.list[?@ < 3]", "remove": True}, {"n": {"x": 1}, "list": [3]}),
        ({"target": "$.absent", "remove": True}, {"n": {"x": 1}, "list": [1, 2, 3]}),
    ],
)
def test_an_action_changes_its_target_and_not_an_alias_of_it(tmp_path, action, repaired):
    shared = {"n": {"x": 1}, "list": [1, 2, 3]}
    overlay = write(tmp_path / "overlay.yaml", {"actions": [action]})
    assert apply_overlay(overlay, {"a": shared, "b": shared}) == {
        "a": repaired,
        "b": {"n": {"x": 1}, "list": [1, 2, 3]},
    }


def test_an_added_parameter_replaces_one_of_its_name_and_place(tmp_path):
    added = parameter("id", required=True)
    overlay = write(tmp_path / "overlay.yaml", {"actions": [{"target": "$.parameters", "update": [added]}]})
    others = [parameter("id", "path"), {"$ref": "#/absent"}]
    for twin in (parameter("id"), {"$ref": "#/named"}):
        before = {"named": parameter("id"), "parameters": [twin, *others]}
        assert apply_overlay(overlay, before)["parameters"] == [added, *others]


@pytest.mark.parametrize(
    ("overlay", "complaint"),
    [
        ({"action": []}, "needs a list of `actions`"),
        ({"actions": [{"remove": True}]}, "action 1 has no `target`"),
        ({"actions": [{"target": "$", "updaet": {}}]}, "action 1 needs `update` or `remove`"),
        ({"actions": [{"target": "$.a[", "remove": True}]}, "action 1: its target is not JSONPath"),
        ({"actions": [{"target": "$[?@ =~ /(/]", "remove": True}]}, "action 1: its target is not JSONPath"),
        ({"actions": [{"target": f"$[?{'(' * 1500}@{')' * 1500}]", "remove": True}]}, "is not JSONPath"),
        ({"actions": [{"target": "$..*..*..*", "remove": True}]}, "`..` more than 2 times"),
        ({"actions": [{"target": "$..*", "update": WIDE}] * 9}, "beyond the limit"),
        (
            {"actions": [{"target": "$" + ".a" * 100 * n, "update": TALL} for n in range(15)]},
            "action 2 makes the document nested more than 128 levels",
        ),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_mistake_names_the_action_or_the_limit(tmp_path, overlay, complaint):
    with pytest.raises(ConfigError, match=complaint):
        apply_overlay(write(tmp_path / "overlay.yaml", overlay), {"a": {}})
