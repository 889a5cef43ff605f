"""Puts sign-ins on record. Anyone can be refused as often as they like, so refusals are counted."""

import asyncio
from collections import Counter
from typing import Literal

from cachetools import TTLCache

from ..audit import Record, Trail
from .principal import Principal

COUNTING_SECONDS = 60
_MAX_REASONS = 50
_AGENT_SECONDS = 3600

Place = Literal["agent", "admin page"]


class SignInRecorder:
    def __init__(self, trail: Trail) -> None:
        self._trail = trail
        self._refusals: Counter[str] = Counter()
        self._timer: asyncio.TimerHandle | None = None
        self._agents: TTLCache[Principal, bool] = TTLCache(10_000, _AGENT_SECONDS)

    def signed_in(self, principal: Principal, place: Place) -> None:
        """An agent signs in with each request, so it is recorded once an hour, and as its groups change."""
        if place == "agent":
            if principal in self._agents:
                return
            self._agents[principal] = True
        how = "the identity provider" if principal.subject else "a token"
        fields = {"subject": principal.subject, "groups": principal.groups} if principal.subject else {}
        self._trail.write_later(
            Record(
                principal.name, detail=f"{place}, by {how}", action="sign-in", entity="SignIn", fields=fields
            )
        )

    def refused(self, reason: str) -> None:
        """The first is recorded at once, and those that follow together, once a minute."""
        is_listed = reason in self._refusals or len(self._refusals) < _MAX_REASONS
        self._refusals[reason if is_listed else "other reasons"] += 1
        if self._timer is None:
            self._record_and_wait()

    def close(self) -> None:
        if self._timer:
            self._timer.cancel()
        self._record_refusals()

    def _record_and_wait(self) -> None:
        self._timer = None
        if self._refusals:
            self._record_refusals()
            self._timer = asyncio.get_running_loop().call_later(COUNTING_SECONDS, self._record_and_wait)

    def _record_refusals(self) -> None:
        if count := self._refusals.total():
            detail = f"{count} refused, mostly: {self._refusals.most_common(1)[0][0]}"
            fields = {"count": count, "reasons": dict(self._refusals)}
            self._trail.write_later(
                Record("-", outcome="denied", detail=detail, action="sign-in", entity="SignIn", fields=fields)
            )
            self._refusals.clear()
