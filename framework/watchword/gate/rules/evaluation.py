"""Which rules and budgets match one request. Pure functions, which serve calls and previews alike."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from typing import TypeVar

from ...tiers import Tier, rank
from ...values import Json
from ..policy.model import Member, Policy
from ..policy.selectors import ToolFacts
from .conditions import Variables
from .model import Budget, Effect, Limit, Rule
from .targets import Target

AnyLimit = TypeVar("AnyLimit", bound=Limit)


@dataclass(frozen=True)
class Action:
    """A request, as rules see it."""

    caller: Member
    tool: ToolFacts
    tier: Tier
    request: dict[str, Json] | None
    """Its `method`, `path`, `query` and `body`."""
    targets: Sequence[Target] | None
    """None if it is unbounded."""
    justification: str = ""
    other_paths: Sequence[str] = ()
    """What a lenient server might take the request's path for. A rule that matches any of them matches."""

    @cached_property
    def _readings(self) -> list[Variables]:
        others = [{**(self.request or {}), "path": path} for path in self.other_paths]
        return [self._variables(request) for request in (self.request, *others)]

    def _variables(self, request: Json) -> Variables:
        caller, targets = self.caller, self.targets
        return Variables(
            {
                "caller": {"name": caller.name, "role": caller.role, "groups": list(caller.groups)},
                "tool": self.tool.name,
                "vendor": self.tool.vendor,
                "tenant": self.tool.tenant or "default",
                "tier": self.tier,
                "request": request,
                "targets": None if targets is None else [target.as_json() for target in targets],
                "unbounded": targets is None,
                "justification": self.justification,
                "now": datetime.now(UTC),
            }
        )

    def matches(self, limit: Limit) -> bool:
        if limit.when is None or any(map(limit.when.holds, self._readings)):
            return True
        return any(replace(self, caller=each).matches(limit) for each in self.caller.limits)

    def targets_behind(self, limit: Limit) -> Sequence[Target] | None:
        """The targets that would match on their own, or failing that, all. For a message."""
        alone = [each for each in self.targets or () if replace(self, targets=[each]).matches(limit)]
        return alone or self.targets


@dataclass(frozen=True)
class Coverage:
    """Some of a policy's rules and budgets."""

    rules: Sequence[Rule] = ()
    budgets: Sequence[Budget] = ()

    def __bool__(self) -> bool:
        return bool(self.rules or self.budgets)

    @property
    def facts(self) -> set[str]:
        """The directory's facts that their conditions read."""
        return {fact for each in (*self.rules, *self.budgets) if each.when for fact in each.when.facts}

    def matching(self, action: Action) -> "Coverage":
        return Coverage(list(filter(action.matches, self.rules)), list(filter(action.matches, self.budgets)))

    def asks_no_more_than(self, other: "Coverage") -> bool:
        """Whether a request that satisfied `other` satisfies these too."""
        return self._demands() <= other._demands()

    def _demands(self) -> set[tuple[object, ...]]:
        rules = {(rule.name, rule.then, rule.by) for rule in self.rules}
        return rules | {(each.name, each.targets, each.per, each.each, each.by) for each in self.budgets}

    def rules_that(self, effect: Effect) -> list[Rule]:
        return [rule for rule in self.rules if rule.then == effect]


def coverage(policy: Policy, tools: Sequence[ToolFacts], tier: Tier) -> Coverage:
    """The rules and budgets whose `tools` hold a request of this tier, made by any of these tools.

    As with denials, `tier:write` also holds a write tool's request that turns out to be destructive.
    """
    subjects = [tool if tool.tier == tier else replace(tool, tier=tier) for tool in tools]
    subjects += [tool for tool in tools if rank(tool.tier) < rank(tier)]

    def covering(limits: Sequence[AnyLimit]) -> list[AnyLimit]:
        return [each for each in limits if any(subject in each.tools for subject in subjects)]

    return Coverage(covering(policy.rules), covering(policy.budgets) if tier != "read" else ())
