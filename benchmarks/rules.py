"""The time to decide one request under 20 rules, with 25 targets, beside the CEL library alone."""

import json
import time
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from tables import Table, duration, goal

from watchword.gate.policy.membership import member_of
from watchword.gate.policy.parsing import parse_policy
from watchword.gate.policy.selectors import ToolFacts
from watchword.gate.rules.evaluation import Action, coverage
from watchword.gate.rules.targets import Target

GOAL_SECONDS = 0.002
CONDITIONS = [
    "!unbounded && targets.exists(t, t.domain_controller)",
    "unbounded || targets.exists(t, t.kind == 'host' && !(t.type in ['laptop', 'desktop']))",
    "targets.exists(t, 'env=prod' in t.tags)",
    "targets.exists(t, t.name.lowerAscii().startsWith('dc'))",
    "!('leads' in caller.groups) && size(targets) > 25",
]


def least(work: Callable[[], object]) -> float:
    def round_() -> float:
        began = time.process_time()
        for _ in range(100):
            work()
        return (time.process_time() - began) / 100

    return min(round_() for _ in range(7))


def measure() -> dict[str, Any]:
    rules = [
        {"name": f"rule-{number}", "tools": ["tier:destructive"], "when": when, "then": "deny"}
        for number, when in enumerate(CONDITIONS * 4)
    ]
    policy = parse_policy(json.dumps({"rules": rules}), "rules")
    tool = ToolFacts("isolate", "edr", None, "destructive", ("Response",))
    # No rule matches, so each one looks at every target.
    known = [
        Target("host", str(number), f"LT-{number}", "laptop", tags=("env=test",)) for number in range(25)
    ]
    request = {
        "method": "POST",
        "path": "/isolate",
        "query": {},
        "body": {"ids": [each.id for each in known]},
    }

    def decide(targets: list[Target]) -> Action:
        action = Action(member_of(policy, "ann"), tool, "destructive", request, targets)
        assert not coverage(policy, [tool], "destructive").matching(action)
        return action

    no_directory = [replace(each, tier0=None) for each in known]
    activation = decide(known)._readings[0].activation
    programs = [rule.when._program for rule in policy.rules]
    return {
        "library": least(lambda: [program.eval(activation).value() for program in programs]),
        "known": least(lambda: decide(known)),
        "no_directory": least(lambda: decide(no_directory)),
    }


def table(figures: dict[str, Any]) -> Table:
    result = Table(["Deciding", "CPU", "Ratio to the library alone", "Goal"])
    for label, key in (("With every fact known", "known"), ("With `tier0` unknown", "no_directory")):
        seconds = figures[key]
        ratio = f"{seconds / figures['library']:.1f}"
        result.add(label, duration(seconds), ratio, goal("2 ms", seconds < GOAL_SECONDS))
    return result
