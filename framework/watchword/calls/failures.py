"""Turns whatever ended a call into an error that is true about the changes it made."""

import logging
from dataclasses import replace

from ..errors import ConfigError, ToolError
from ..upstream.delivery import IN_DOUBT, ChangeFailed
from .call import Call
from .results.envelope import Envelope

log = logging.getLogger(__name__)


def first_cause(failure: BaseException) -> BaseException:
    return first_cause(failure.exceptions[0]) if isinstance(failure, BaseExceptionGroup) else failure


def drop_tracebacks(failure: BaseException | None) -> None:
    """Their frames can hold a whole reply, in a cycle that the garbage collector is slow to find.

    Clearing the frames would end other calls too: those that share this error, as from one sign-in.
    """
    while failure and failure.__traceback__:
        failure.__traceback__, failure = None, failure.__cause__ or failure.__context__


def stopped(call: Call) -> ToolError:
    """For a call that reached its deadline, or the end of the server."""
    if call.server.is_stopping:
        message = "The call was stopped, because the server is shutting down."
    elif call.is_straggler:
        message = "This tenant took much longer than the others, so it was left out. Ask for it alone."
    else:
        message = f"The call was stopped after {call.server.config['WATCHWORD_CALL_TIMEOUT']:g} s."
        if not call.changes:
            message += " Narrow the request, or raise WATCHWORD_CALL_TIMEOUT."
    if call.changes and not call.may_have_changed_something:
        message += " The change was not sent, or was refused."
    return ToolError(message, "timeout", retryable=True)


def as_tool_error(call: Call, failure: BaseException) -> ToolError:
    match failure := first_cause(failure):
        case ToolError():
            return failure
        case ConfigError():
            return ToolError(str(failure), "configuration_error")
    log.error("%s failed unexpectedly", call.name, exc_info=failure)
    message = f"{call.name} failed unexpectedly ({type(failure).__name__}). The server's log has the details."
    return ToolError(message, "internal_error")


def failed_envelope(call: Call, error: ToolError) -> Envelope:
    message = error.detail
    says_so = isinstance(error, ChangeFailed) and error.delivery == "in doubt"
    if call.changes_that("in doubt") and not says_so:
        message += f" {IN_DOUBT}"
    if accepted := call.changes_that("accepted"):
        call.note(f"Before this error, the vendor accepted: {'; '.join(accepted[:20])}.")
    shown = ToolError(
        call.scrubber.text(message),
        error.category,
        retryable=error.retryable and not call.may_have_changed_something,
        status_code=error.status_code,
        data=call.scrubber.value(error.data),
        opening=error.opening,
    )
    return replace(Envelope.failed(call.name, shown, call.last_request), notes=call.notes, extra=call.fields)
