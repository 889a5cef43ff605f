"""Checks a call's arguments against the tool's schema."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from datetime import UTC, datetime
from functools import cached_property, partial
from typing import TYPE_CHECKING

from ...errors import ToolError, did_you_mean
from ...manifest.types import TimeRule
from ...values import Json, compact
from .coercion import Coercion
from .schema import Expected
from .times import Times

if TYPE_CHECKING:
    from .validation import Validation

MAX_BYTES = 16_000_000

_now = partial(datetime.now, UTC)


class ArgumentCheck:
    def __init__(
        self,
        schema: Json,
        *,
        drops_blanks: bool = False,
        added: Iterable[str] = (),
        times: Sequence[TimeRule] = (),
    ) -> None:
        """`added` names the arguments that the framework gives this tool."""
        self._schema, self._drops_blanks, self._added = schema, drops_blanks, list(added)
        self._expected = Expected(schema, [schema])
        self.times = Times(times, changes_something=not drops_blanks)

    def check(
        self,
        given: Mapping[str, Json],
        note: Callable[[str], None] | None = None,
        now: Callable[[], datetime] = _now,
    ) -> dict[str, Json]:
        """The arguments as the tool should get them."""
        arguments = {}
        for name, value in given.items():
            if name in self._expected.keys:
                arguments[name] = value
            elif not is_bookkeeping(name, given):
                raise ToolError(f"Unknown argument {name[:80]!r}.{self._advice(name)}")
        if len(compact(arguments)) > MAX_BYTES:
            raise ToolError(f"The arguments are over the limit of {MAX_BYTES:,} bytes.")
        coercion = Coercion(
            self.times, now, drops_blanks=self._drops_blanks, has_dry_run="dry_run" in self._added
        )
        arguments = coercion.members(arguments, self._expected)
        if (arguments or self._schema.get("required")) and (faults := self._validation.faults(arguments)):
            from .messages import explain

            raise ToolError(" ".join(dict.fromkeys(explain(fault, self._schema) for fault in faults)))
        if note and coercion.dropped:
            note(f"Left out because blank, so narrowing nothing: {', '.join(coercion.dropped[:40])}.")
        if note and coercion.times_read and not self._drops_blanks:
            note(f"Read {', '.join(coercion.times_read[:10])}.")
        return dict(arguments)

    @cached_property
    def _validation(self) -> "Validation":
        from .validation import Validation

        return Validation(self._schema)

    def _advice(self, name: str) -> str:
        for argument in self._expected.keys:
            if name in self._expected.member(argument).keys:
                return f" It belongs inside {argument}."
        known = [*self._expected.keys, *self._added]
        return did_you_mean(name, known) or f" The arguments are: {', '.join(known[:40])}."


def is_bookkeeping(name: str, given: Mapping[str, Json]) -> bool:
    """Whether a client added the argument for its own use.

    Ordinary words count only beside the client's other marks, since `action: "undo"` must not be ignored.
    """
    match name:
        case "toolCallId" | "chatInput" | "wait_for_previous" | "task_progress" | "random_string" | "_meta":
            return True
        case "tool":
            return "toolCallId" in given
        case "sessionId":
            return "chatInput" in given
    return name == "action" and given[name] == "sendMessage"
