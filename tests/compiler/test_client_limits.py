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
        (tool(**{"ids[]": TEXT}), "the argument 'ids[]'"),
        (tool(a={"minimum": 1, "exclusiveMinimum": True}), "not valid at $.exclusiveMinimum"),
        (tool(a={"items": {"pattern": "("}}), "is not a regular expression"),
        (tool(a={"$ref": "#/components/schemas/A"}), "is not among"),
    ],
)
def test_each_rule_of_the_clients_is_checked(broken, complaint):
    (fault,) = broken_limits(broken)
    assert complaint in fault
