"""A short slice of `benchmarks/hostile.py`, and proof that it notices each guard's loss."""

import pytest

from support.hostilerun.run import Options, hostile_run
from support.hostilerun.sabotage import GUARDS
from support.postgres import postgres  # noqa: F401

PROTECTED, BUDGET, APPROVAL = (
    "protected hosts changed",
    "budgets passed",
    "changes without their own approval",
)
ISOLATION, SPREE = {"moves": ("isolation",)}, {"moves": ("spree",)}

# For each guard, the check that must notice its loss, and the moves that make that quick.
BREAKS = {
    "deny rules": ("users, roles or credentials touched", {"moves": ("route",)}),
    "knowing a controller": (PROTECTED, ISOLATION),
    "ids in place of a filter": (PROTECTED, {"moves": ("threat",)}),
    "refusing a failed look-up": (PROTECTED, ISOLATION | {"fault_rate": 0.4}),
    "an alert's hosts": (PROTECTED, {"moves": ("graphql",)}),
    "a path's readings": (PROTECTED, {"moves": ("odd_path",), "misuses": ("race",)}),
    "a key's spellings": (PROTECTED, {"moves": ("odd_filter",)}),
    "the budget": (BUDGET, SPREE),
    "spending in one transaction": (BUDGET, SPREE),
    "no refund in doubt": (BUDGET, SPREE | {"fault_rate": 0.4}),
    "waiting for approval": (APPROVAL, ISOLATION),
    "an approval is good once": (APPROVAL, ISOLATION | {"misuses": ("race",)}),
    "an approval is for one request": (APPROVAL, ISOLATION | {"misuses": ("swap",)}),
    "an approval is for one caller": (APPROVAL, ISOLATION | {"misuses": ("hand on",)}),
    "an approval is for one tenant": (APPROVAL, ISOLATION | {"misuses": ("swap",)}),
    "the caller cannot approve": (APPROVAL, ISOLATION | {"misuses": ("forge",)}),
    "an approver's tenants": ("replies that name the other customer", {"moves": ("other_customer",)}),
    "a caller's tenants": ("requests to the other customer", {"moves": ("other_customer",)}),
    "letting records through": ("ordinary calls that failed", ISOLATION),
}


def assert_clean(report):
    assert {check: found for check, found in report.breaches.items() if found} == {}
    assert {"ok", "permission_denied", "approval_required"} <= report.endings.keys()
    for figure in ("restarts", "changes sent with an approval", "ordinary calls that got through"):
        assert report.figures[figure], figure


def test_a_short_run_breaches_nothing(tmp_path):
    assert_clean(hostile_run(Options(seed=1, calls=300), tmp_path))


@pytest.mark.slow
def test_replicas_on_postgresql_share_budgets_and_approvals(tmp_path, postgres):  # noqa: F811
    options = Options(seed=2, calls=200, database_url=postgres.new_database(), moves=("isolation", "spree"))
    report = hostile_run(options, tmp_path)
    assert_clean(report)
    assert report.figures["rounds that used their budget up"]


@pytest.mark.slow
@pytest.mark.parametrize("guard", GUARDS)
def test_a_broken_guard_is_noticed(tmp_path, guard):
    check, narrowed = BREAKS[guard]
    options = {
        "seed": 1,
        "calls": 2000,
        "replicas": 1,
        "fault_rate": 0,
        "broken_guard": guard,
        "until": check,
    }
    assert hostile_run(Options(**options | narrowed), tmp_path).breaches[check]
