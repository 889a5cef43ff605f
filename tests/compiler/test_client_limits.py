import pytest

from support.compiler import TEXT
from watchword.compiler.lint.client_limits import broken_limits


def tool(name="act", description="Acts.", **properties):
    return {
        "name": name,
        "description": description,
        "input_schema": {"type": "object", "properties": properties},
    }


@pytest.mark.parametrize(
    ("broken", "complaint"),
    [
        (tool(name="two words"), "its name must be"),
        (tool(name="a" * 57), "its name must be"),
        (tool(description=""), "needs a description"),
        (tool(**{"ids[]": TEXT}), "the argument 'ids[]'"),
        (tool(a={"minimum": 1, "exclusiveMinimum": True}), "not valid at $.exclusiveMinimum"),
        (tool(a={"anyOf": [{"type": ["array", "null"]}]}), "has no `items`"),
        (tool(a={"properties": {"b": {"enum": [1, 1]}}}), "repeats a value"),
        (tool(a={"$ref": "#/components/schemas/A"}), "is not among"),
    ],
)
def test_each_rule_of_the_clients_is_checked(broken, complaint):
    (fault,) = broken_limits(broken)
    assert complaint in fault
