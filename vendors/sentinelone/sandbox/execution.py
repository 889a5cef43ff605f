"""Runs GraphQL requests against a schema, so that a wrong field or type is refused for real."""

from collections.abc import Callable, Mapping
from functools import cache
from pathlib import Path
from typing import Any

import graphql

from watchword.sandbox import Refusal, Request

from .access import Row

# A resolver gets the request, then the field's arguments.
Resolver = Callable[[Request, Row], Any]


def execute(schema_file: str, resolvers: Mapping[str, Resolver], request: Request) -> Row:
    body = request.json
    if not isinstance(body, dict) or not isinstance(body.get("query"), str):
        raise Refusal(400, "The body needs a query")

    def bind(resolver: Resolver) -> Callable[..., Any]:
        return lambda _info, **arguments: resolver(request, arguments)

    result = graphql.graphql_sync(
        _schema(schema_file),
        body["query"],
        root_value={field: bind(resolver) for field, resolver in resolvers.items()},
        variable_values=body.get("variables"),
        operation_name=body.get("operationName"),
    )
    return dict(result.formatted)


@cache
def _schema(name: str) -> graphql.GraphQLSchema:
    return graphql.build_schema((Path(__file__).parent / name).read_text(encoding="utf-8"))
