"""Reads the parts of a search request."""

from watchword import Json, Request, dig


def table_of(request: Request) -> str:
    """What is searched, such as `Entities/Machines`."""
    return request.path.removeprefix("/api/v2/").removesuffix("/search")


def filters_of(request: Request) -> list[Json]:
    given = dig(request.json, "filters")
    return (
        [condition for condition in given if isinstance(condition, dict)] if isinstance(given, list) else []
    )


def operand_of(condition: Json) -> str:
    """The key that holds what a filter compares with."""
    return "values" if condition.get("expression") in ("in", "not_in", "between") else "value"


def values_of(condition: Json) -> list[str]:
    given = condition.get(operand_of(condition))
    return [str(value) for value in (given if isinstance(given, list) else [given]) if value is not None]
