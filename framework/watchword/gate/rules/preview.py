"""Tries a policy's rules on a sample request, with no vendor and no database."""

from collections.abc import Sequence
from dataclasses import dataclass, fields

from ...errors import did_you_mean
from ...tiers import Tier
from ..policy.decision import Decision
from ..policy.model import Member, Policy
from ..policy.selectors import ToolFacts
from .evaluation import Action, Coverage, coverage
from .model import Rule
from .targets import DIRECTORY_FACTS, Target

_TRUTHS = {"true": True, "false": False, "unknown": None}


@dataclass(frozen=True)
class Preview:
    decision: Decision
    needs: str | None
    matching: Coverage


def sample_target(text: str) -> Target:
    """From text such as `type=server, tier0=true, tags=env=prod`. Raises ValueError."""
    values: dict[str, object] = {"kind": "host", "id": "sample"}
    tags = []
    for pair in filter(str.strip, text.split(",")):
        key, equals, value = (part.strip() for part in pair.partition("="))
        key, known = key.lower(), [field.name for field in fields(Target)]
        if not equals or key not in known:
            advice = did_you_mean(key, known) or f" The facts are {', '.join(known)}."
            raise ValueError(f"{pair.strip()!r} is not FACT=VALUE.{advice}")
        if key in DIRECTORY_FACTS and value.lower() not in _TRUTHS:
            raise ValueError(f"{key} must be true, false or unknown")
        if key == "tags":
            tags.append(value)
        else:
            values[key] = _TRUTHS[value.lower()] if key in DIRECTORY_FACTS else value
    return Target(**values, tags=tuple(tags))  # type: ignore[arg-type]


def subjects_of(tool: ToolFacts, tier: Tier) -> list[ToolFacts]:
    """A custom tool's request also answers to the rules on the generated tool whose operation it is."""
    return [tool, *(used for used in tool.relies_on if used.tier == tier)]


def preview_rules(
    policy: Policy,
    member: Member,
    tool: ToolFacts,
    allowed: Decision,
    targets: Sequence[Target] | None,
    tier: Tier | None = None,
    justification: str = "",
) -> Preview:
    """`allowed` is the decision on the tool. Budgets are taken as unspent.

    Of `request`, only a generated tool's method and path are known. Reading the rest fails.
    """
    tier = tier or tool.tier
    method, _, path = tool.route.partition(" ")
    action = Action(
        member, tool, tier, {"method": method, "path": path} if path else None, targets, justification
    )
    matching = coverage(policy, subjects_of(tool, tier), tier).matching(action)
    passed = [each for each in matching.budgets if targets is None or len(targets) > each.targets]
    refusals = [
        *([("frozen", "The policy is frozen")] if policy.frozen and tier != "read" else []),
        *((each.name, _denial(each, bool(path))) for each in matching.rules_that("deny")),
        *((each.name, f"It is over the budget {each.name}. {each.say}") for each in passed if not each.by),
    ]
    if refusals:
        return Preview(Decision(False, refusals[0][0], refusals[0][1].rstrip(". ")), None, matching)
    if waiting := [*matching.rules_that("approve"), *passed]:
        reason = "; ".join(f"{each.name} needs the approval of {' or '.join(each.by)}" for each in waiting)
        return Preview(Decision(True, waiting[0].name, reason), "approve", matching)
    for rule in matching.rules_that("confirm"):
        return Preview(
            Decision(True, rule.name, f"{rule.name} needs the caller's confirmation"), "confirm", matching
        )
    return Preview(allowed, None, matching)


def _denial(rule: Rule, knows_route: bool) -> str:
    if not knows_route and rule.when and "request." in rule.when.text:
        return f"The rule {rule.name} may deny it. That depends on the request, which a preview does not have"
    return f"The rule {rule.name} denies it. {rule.say}"
