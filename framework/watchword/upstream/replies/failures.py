"""Words a vendor's refusals, and finds the errors that arrive inside a successful reply."""

import math
import re
from collections.abc import Callable, Mapping
from typing import Any

from ...errors import ToolError
from ...manifest.rules import listed, matches
from ...manifest.types import ApiSpec, FailureRule
from ...values import Json, compact, dig
from ..delivery import KnownOutcome
from ..messages import Reply, Request
from ..retry import Refused, asked_wait
from .inner_errors import failed_parts, is_bare_error

MAX_REASON_LENGTH = 600

_PASSING = (408, 429, 500, 502, 503, 504)
_ADVICE = {
    400: "Check the arguments.",
    401: "Check the credentials.",
    403: "The configured credentials may lack this permission.",
    404: "Check the id or name.",
}


class Failures:
    def __init__(self, api: ApiSpec, load: Callable[[str], Any]) -> None:
        self._api, self._load = api, load

    def refusal(
        self, request: Request | None, status: int, headers: Mapping[str, str], data: Json
    ) -> Refused:
        """`request` is None for a sign-in, which has advice of its own."""
        opening = f"The vendor answered {status}: "
        detail = f"{self._reason(data).rstrip('.') or 'no reason given'}."
        wait = asked_wait(self._api.get("rate", {}) if status == 429 else {}, headers, data)
        if status == 429 or (wait and status in _PASSING):
            detail += f" Try again {f'in {math.ceil(min(wait, 1e9))} s' if wait else 'in a little while'}."
        elif 300 <= status < 400:
            # A query can hold a token, and is not needed to see where the redirect leads.
            place = re.split("[?#;]", headers.get("location", ""))[0][:200]
            opening, to = "", f" to {place}" if place else ""
            detail = f"The vendor answered {status}, a redirect{to}, which is never followed. Check the URL."
        elif request and status in _ADVICE:
            detail += f" {_ADVICE[status]}"
        lasting = request and any(rule.get("status") == status for rule in self._rules(request))
        error = Refused(
            detail,
            "rate_limited" if status == 429 else "api_error",
            opening=opening,
            retryable=status in _PASSING and not lasting,
            status_code=status,
            data=data,
        )
        error.wait = wait
        return error

    def raise_inner_failure(self, request: Request, status: int, data: Json) -> None:
        if "failures" not in self._api and is_bare_error(request, data):
            raise self._inner_failure(status, data)
        for rule in self._rules(request):
            if "run" in rule:
                try:
                    self._load(rule["run"])(request, data)
                except ToolError as error:
                    raise KnownOutcome(
                        error.message,
                        error.category,
                        retryable=error.retryable,
                        status_code=error.status_code or status,
                        data=error.data,
                    ) from None
            found = "field" in rule and dig(data, rule["field"])
            if found and found != rule.get("unless") and str(found).startswith(rule.get("starts_with", "")):
                raise self._inner_failure(status, data, found, retryable=found == rule.get("retry_on"))

    def raise_failed_parts(self, reply: Reply) -> None:
        """A change is no success if a part of it failed."""
        if "failures" not in self._api and (field := failed_parts(reply.data)):
            raise KnownOutcome(
                f"The vendor lists failures under `{field}` in `data`. The rest of the change may have been"
                " made. Repeat only what failed.",
                "api_error",
                status_code=reply.status_code,
                data=reply.data,
            )

    def _inner_failure(
        self, status: int, data: Json, failure: Json = None, *, retryable: bool = False
    ) -> ToolError:
        message = f"The vendor reported an error inside its {status} reply: {self._reason(data, failure)}"
        return ToolError(message, "api_error", retryable=retryable, status_code=status, data=data)

    def _rules(self, request: Request) -> list[FailureRule]:
        rules = self._api.get("failures", ())
        return [rule for rule in rules if matches(rule, request.api, request.method, request.path)]

    def _reason(self, data: Json, failure: Json = None) -> str:
        texts = (dig(data, path) for path in listed(self._api.get("error_message")))
        reason = (
            next((text for text in texts if text and isinstance(text, str)), None) or failure or data or ""
        )
        text = reason if isinstance(reason, str) else compact(reason).decode()
        if isinstance(failure, str) and failure != text:
            text = f"{failure}: {text}"
        return text[:MAX_REASON_LENGTH]
