"""How far a request got, so that nobody has to guess whether a failed change happened."""

from collections.abc import Awaitable, Callable
from typing import Literal

from ..errors import ToolError

Delivery = Literal["never left", "refused", "in doubt"]
BeforeAttempt = Callable[[], Awaitable[object]]
OnDelivery = Callable[[Delivery], object]

IN_DOUBT = "The change may have happened all the same, and was not sent again. Check before you repeat it."
_ADVICE = {"never left": "The change was not sent.", "refused": "", "in doubt": IN_DOUBT}


class KnownOutcome(ToolError):
    """A failure whose message already says how much of a change was made."""


class ChangeFailed(ToolError):
    """A request above the read tier failed. `delivery` says whether the vendor can have acted on it."""

    def __init__(self, cause: ToolError, delivery: Delivery) -> None:
        advice = "" if isinstance(cause, KnownOutcome) else _ADVICE[delivery]
        super().__init__(
            f"{cause.detail} {advice}".rstrip(),
            cause.category,
            opening=cause.opening,
            retryable=cause.retryable and delivery != "in doubt",
            status_code=cause.status_code,
            data=cause.data,
        )
        self.delivery: Delivery = delivery
