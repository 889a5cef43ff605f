"""Reads the times in a reply by the vendor's own clock, which may be far from ours."""

import math
import time
from collections.abc import Mapping
from contextlib import suppress
from datetime import UTC, datetime
from email.utils import parsedate_to_datetime

from ...values import Json

_SMALLEST_EPOCH_SECONDS = 1e9
_SMALLEST_EPOCH_MILLISECONDS = 1e12


def seconds_until(value: Json, headers: Mapping[str, str]) -> float | None:
    """`value` is a delay in seconds, an epoch time in seconds or milliseconds, or a date."""
    try:
        number = float(value)
    except (TypeError, ValueError):
        moment = _epoch_time(value)
    else:
        if not math.isfinite(number):
            return None
        if number < _SMALLEST_EPOCH_SECONDS:
            return number
        moment = number if number < _SMALLEST_EPOCH_MILLISECONDS else number / 1000
    return None if moment is None else moment - server_time(headers)


def server_time(headers: Mapping[str, str]) -> float:
    return _epoch_time(headers.get("date")) or time.time()


def _epoch_time(date: Json) -> float | None:
    for parse in (parsedate_to_datetime, datetime.fromisoformat):
        with suppress(ValueError, OverflowError):
            moment = parse(str(date))
            return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()
    return None
