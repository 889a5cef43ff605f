"""Parses a filter expression into a tree of conditions."""

import dataclasses
import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

from lark import Lark, Token, Transformer, UnexpectedCharacters, UnexpectedToken, v_args

from ..columns.values import as_number

MAX_LENGTH = 100_000
MAX_CONDITIONS = 1000
MAX_DEPTH = 100

_GRAMMAR = r"""
?start: any_of
?any_of: all_of (_OR all_of)*
?all_of: term (_AND term)*
?term: _NOT term                     -> negation
     | "(" any_of ")"
     | WORD OPERATOR (WORD | STRING) -> condition

_OR.2: /[oO][rR](?![\w\-.\\\/*@{}])/
_AND.2: /[aA][nN][dD](?![\w\-.\\\/*@{}])/
_NOT.2: /[nN][oO][tT](?![\w\-.\\\/*@{}])/
OPERATOR: /!=|>=|<=|[=<>:&|]/
WORD: /[A-Za-z0-9_\-.\\\/*@{}]+/
STRING: /"(?:[^"\\]|\\.)*"/s
%ignore /[\s\ufeff]+/
"""
_QUOTE_ADVICE = 'Put a value in double quotes if it has spaces, punctuation or accents: cn="Domain Admins".'


class QueryError(ValueError):
    def __init__(self, message: str, position: int) -> None:
        super().__init__(message)
        self.message, self.position = message, position


@dataclass(frozen=True)
class Condition:
    field: str
    operator: str
    text: str
    number: int | float | None  # set when the operand is a number without quotes
    position: int = dataclasses.field(compare=False)
    quoted: bool = False
    other_spellings: tuple[str, ...] = ()
    """What a value with backslashes may also mean."""
    depth = 0

    @property
    def is_equality(self) -> bool:
        return self.operator in ("=", "!=")

    @property
    def is_ordering(self) -> bool:
        return self.operator in ("<", "<=", ">", ">=")

    def error(self, message: str) -> QueryError:
        return QueryError(message, self.position)

    def __str__(self) -> str:
        quote = '"' if self.quoted else ""
        return f"{self.field[:100]}{self.operator}{quote}{self.text[:200]}{quote}"


@dataclass(frozen=True)
class Group:
    operator: str  # AND, OR, or NOT with one part
    parts: tuple["Expression", ...]
    depth: int


Expression = Condition | Group


def parse(text: str) -> Expression:
    if len(text) > MAX_LENGTH:
        raise QueryError(f"An expression can have at most {MAX_LENGTH:,} characters.", MAX_LENGTH)
    try:
        expression = _parser().parse(text)
    except UnexpectedCharacters as error:
        position = error.pos_in_stream or 0
        if error.char == '"':
            raise QueryError("This quote is never closed.", position) from None
        raise QueryError(f"{error.char!r} cannot stand here. {_QUOTE_ADVICE}", position) from None
    except UnexpectedToken as error:
        raise _explain(error, text) from None
    assert isinstance(expression, Expression)
    if sum(1 for _ in conditions(expression)) > MAX_CONDITIONS:
        raise QueryError(f"An expression can have at most {MAX_CONDITIONS:,} conditions.", 0)
    return expression


def conditions(expression: Expression) -> Iterator[Condition]:
    if isinstance(expression, Condition):
        yield expression
    else:
        for part in expression.parts:
            yield from conditions(part)


def _explain(error: UnexpectedToken, text: str) -> QueryError:
    ended = error.token.type == "$END"
    found = "the expression ends" if ended else f"found {error.token[:40]!r}"
    if "OPERATOR" in error.expected:
        message = f"Expected one of = != > >= < <= : & | after the field, but {found}."
    elif "STRING" in error.expected:
        message = f"Expected a value, but {found}."
    elif "WORD" in error.expected:
        message = f"Expected a condition such as admincount>0, but {found}."
    elif ended:
        message = "A parenthesis is never closed."
    elif error.token == ")":
        message = "This parenthesis was never opened."
    else:
        message = f"Expected AND or OR, but {found}. {_QUOTE_ADVICE}"
    return QueryError(message, len(text) if ended else error.token.start_pos or 0)


@v_args(inline=True)
class _Tree(Transformer[Token, Expression]):
    def condition(self, field: Token, operator: Token, operand: Token) -> Condition:
        name, position = field.lower(), field.start_pos or 0
        if operand.type == "WORD":
            return Condition(name, str(operator), str(operand), as_number(operand), position)
        # A DN has backslashes of its own, and is pasted as it is or with each doubled once or twice.
        written = operand[1:-1]
        text = re.sub(r'\\(["\\])', r"\1", written)
        others = (written, text.replace("\\\\", "\\"), re.sub(r"\\(.)", r"\1", written, flags=re.DOTALL))
        spellings = tuple(other for other in dict.fromkeys(others) if other != text)
        return Condition(name, str(operator), text, None, position, True, spellings)

    def negation(self, part: Expression) -> Group:
        return _group("NOT", (part,))

    def all_of(self, *parts: Expression) -> Group:
        return _group("AND", parts)

    def any_of(self, *parts: Expression) -> Group:
        return _group("OR", parts)


def _group(operator: str, parts: tuple[Expression, ...]) -> Group:
    depth = 1 + max(part.depth for part in parts)
    if depth > MAX_DEPTH:
        raise QueryError(f"An expression can nest at most {MAX_DEPTH} levels deep.", 0)
    return Group(operator, parts, depth)


@cache
def _parser() -> Lark:
    return Lark(_GRAMMAR, parser="lalr", transformer=_Tree())
