"""Reads a GraphQL request down to the root fields that it could run, and replaces their arguments."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import graphql

MAX_LENGTH = 1_000_000
MAX_TOKENS = 20_000
MAX_VALUES = 200_000
REQUEST_KEYS = {"query", "variables", "operationName"}

# Servers differ on which of two things with one name counts, so such a document has no one meaning.
UNAMBIGUOUS = (
    graphql.ExecutableDefinitionsRule,
    graphql.KnownFragmentNamesRule,
    graphql.NoFragmentCyclesRule,
    graphql.UniqueArgumentNamesRule,
    graphql.UniqueFragmentNamesRule,
    graphql.UniqueInputFieldNamesRule,
    graphql.UniqueVariableNamesRule,
)


class UnreadableError(ValueError):
    """The request does not show what it would do."""


@dataclass(frozen=True)
class RootField:
    operation: graphql.OperationType
    name: str
    arguments: Mapping[str, Any]
    node: graphql.FieldNode
    document: graphql.DocumentNode


def root_fields(body: object) -> list[RootField]:
    """Return the root fields of every operation in the body.

    `operationName`, `@skip` and `@include` are ignored: whatever could run counts.
    """
    if not isinstance(body, dict) or not isinstance(body.get("query"), str):
        raise UnreadableError("the body is not one object with a `query` text")
    if unknown := sorted(body.keys() - REQUEST_KEYS):
        raise UnreadableError(f"the body has `{unknown[0]}` beside query and variables")
    variables = {} if body.get("variables") is None else body["variables"]
    if not isinstance(variables, dict):
        raise UnreadableError("`variables` is not an object")
    try:
        fields = list(_within_limit(_fields_of(_parse(body["query"]), variables)))
    except RecursionError:
        raise UnreadableError("the document is nested too deeply") from None
    if not fields:
        raise UnreadableError("the document has no operation")
    return fields


def with_argument(body: Any, name: str, literals: Sequence[tuple[RootField, str]]) -> dict[str, Any]:
    """The body, with this argument of each field replaced. The fields are from one reading of it."""
    document = literals[0][0].document
    if sum(isinstance(one, graphql.OperationDefinitionNode) for one in document.definitions) > 1:
        # They could share a fragment, whose filter has another value in each.
        raise UnreadableError("it has several operations")
    replacements = {
        id(argument): graphql.ArgumentNode(name=argument.name, value=graphql.parse_value(literal))
        for field, literal in literals
        for argument in field.node.arguments or ()
        if argument.name.value == name
    }
    used: set[str] = set()

    class Replace(graphql.Visitor):
        def enter_argument(self, node: graphql.ArgumentNode, *_: object) -> graphql.ArgumentNode | None:
            return replacements.get(id(node))

        def enter_variable(self, node: graphql.VariableNode, key: object, *_: object) -> None:
            if key != "variable":  # That is its declaration.
                used.add(node.name.value)

    class DropUnused(graphql.Visitor):
        """A server refuses a variable that is declared and not used."""

        def enter_variable_definition(self, node: graphql.VariableDefinitionNode, *_: object) -> object:
            return None if node.variable.name.value in used else graphql.REMOVE

    text = graphql.print_ast(graphql.visit(graphql.visit(document, Replace()), DropUnused()))
    variables = {key: value for key, value in (body.get("variables") or {}).items() if key in used}
    return {**body, "query": text, "variables": variables}


def as_list(value: Any) -> list[Any]:
    """Apply GraphQL's input coercion, by which one value stands for a list of one."""
    if value is None:
        return []
    return value if isinstance(value, list) else [value]


def _within_limit(fields: Iterator[RootField]) -> Iterator[RootField]:
    """Each use of a fragment or a variable counts, since a short document can repeat a large one."""
    left = MAX_VALUES
    for field in fields:
        pending: list[Any] = [field.arguments]
        while pending:
            if (left := left - 1) < 0:
                raise UnreadableError(f"the document stands for more than {MAX_VALUES:,} fields and values")
            value = pending.pop()
            pending += value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
        yield field


def _parse(text: str) -> graphql.DocumentNode:
    if len(text) > MAX_LENGTH:
        raise UnreadableError(f"the document is over {MAX_LENGTH:,} characters; pass long texts as variables")
    try:
        document = graphql.parse(text, no_location=True, max_tokens=MAX_TOKENS)
    except graphql.GraphQLError as error:
        raise UnreadableError(error.message) from None
    if problems := graphql.validate(_blank_schema(), document, UNAMBIGUOUS, max_errors=1):
        raise UnreadableError(problems[0].message)
    return document


@cache
def _blank_schema() -> graphql.GraphQLSchema:
    """The rules above need no types, but the validator needs a schema."""
    return graphql.build_schema("type Query { blank: Int }")


def _fields_of(document: graphql.DocumentNode, given: dict[str, Any]) -> Iterator[RootField]:
    fragments = {
        definition.name.value: definition
        for definition in document.definitions
        if isinstance(definition, graphql.FragmentDefinitionNode)
    }
    for operation in document.definitions:
        if not isinstance(operation, graphql.OperationDefinitionNode):
            continue
        variables = _variables(operation, given)
        for field in _flatten(operation.selection_set, dict(fragments)):
            arguments = {
                argument.name.value: _value(argument.value, variables) for argument in field.arguments or ()
            }
            yield RootField(operation.operation, field.name.value, arguments, field, document)


def _variables(operation: graphql.OperationDefinitionNode, given: dict[str, Any]) -> dict[str, Any]:
    """Only declared variables have a value: the one given, else their default."""
    values = {}
    for definition in operation.variable_definitions or ():
        name = definition.variable.name.value
        if name in given:
            values[name] = given[name]
        elif definition.default_value:
            values[name] = _value(definition.default_value, {})
    return values


def _flatten(
    selections: graphql.SelectionSetNode, unspread: dict[str, graphql.FragmentDefinitionNode]
) -> Iterator[graphql.FieldNode]:
    for selection in selections.selections:
        if isinstance(selection, graphql.FieldNode):
            yield selection
        elif isinstance(selection, graphql.InlineFragmentNode):
            yield from _flatten(selection.selection_set, unspread)
        elif isinstance(selection, graphql.FragmentSpreadNode):
            # A fragment runs once however often it is spread, which also keeps this linear.
            fragment = unspread.pop(selection.name.value, None)
            if fragment:
                yield from _flatten(fragment.selection_set, unspread)


def _value(node: graphql.ValueNode, variables: dict[str, Any]) -> Any:
    if isinstance(node, graphql.VariableNode):
        return variables.get(node.name.value)
    if isinstance(node, graphql.ListValueNode):
        return [_value(item, variables) for item in node.values or ()]
    if isinstance(node, graphql.ObjectValueNode):
        return {field.name.value: _value(field.value, variables) for field in node.fields or ()}
    return graphql.value_from_ast_untyped(node)
