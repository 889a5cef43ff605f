"""A short slice of `benchmarks/faults.py`, and proof that each of its checks can fail."""

import pytest

from support.faultrun.run import Options, fault_run

WRITES = ("create_dashboard", "forticnapp_alerts_comment", "s1_api_post", "s1_api_get")
SETTINGS = ("get_application_settings",)

# The guard, the check that must notice its loss, and the calls and faults that make that quick.
BREAKS = [
    ("retry by tier", "writes sent twice", {"tools": WRITES, "faults": ("5xx",)}),
    ("wire check", "requests above their grant", {"tools": WRITES, "fault_rate": 0}),
    ("policy reload", "requests above their grant", {"tools": WRITES, "fault_rate": 0, "calls": 200}),
    ("token reload", "requests above their grant", {"tools": SETTINGS, "fault_rate": 0, "calls": 400}),
    ("audit before sending", "writes without an audit record", {"tools": WRITES, "fault_rate": 0}),
    (
        "no write without a database",
        "writes without an audit record",
        {"tools": WRITES, "fault_rate": 0, "calls": 120, "calls_between_database_faults": 60},
    ),
    (
        "waiting for approval",
        "writes without their approval",
        {"tools": ("s1_add_threat_note",), "calls": 20},
    ),
    ("letting calls through", "calls that should have worked", {"tools": SETTINGS, "calls": 8}),
    ("signing records", "audit trails that fail verification", {"tools": SETTINGS, "calls": 8}),
    (
        "keeping every part",
        "short lists passed off as whole",
        {"tools": ("s1_list_agents",), "fault_rate": 0, "calls": 8},
    ),
    ("field masks", "secrets let out: result", {"tools": SETTINGS, "fault_rate": 0}),
    ("scrubbing by value", "secrets let out: result", {"tools": SETTINGS, "faults": ("HTML error",)}),
    ("audit redaction", "secrets let out: audit.db", {"tools": ("s1_api_put",), "fault_rate": 0}),
    ("argument logging", "secrets let out: server.log", {"tools": ("s1_api_put",), "fault_rate": 0}),
    (
        "cassette scrubbing",
        "secrets let out: cassettes",
        {"tools": SETTINGS, "faults": ("slow reply",), "cassettes": 1},
    ),
    (
        "row count",
        "short lists passed off as whole",
        {"tools": ("s1_list_sites",), "faults": ("missing page link",)},
    ),
    (
        "call deadline",
        "calls that hung",
        {
            "tools": ("s1_list_sites",),
            "faults": ("stalled connection",),
            "calls": 16,
            "call_timeout": 1,
            "grace": 1,
        },
    ),
    (
        "query deletion",
        "queries left running",
        {"tools": ("powerquery_run",), "fault_rate": 0, "calls": 6, "agents": 1, "grace": 2},
    ),
    ("no redirects", "requests to another host", {"tools": SETTINGS, "faults": ("redirect",)}),
    (
        "errors inside a 200",
        "successes that the tenant never saw",
        {"tools": WRITES, "faults": ("error inside a 200",)},
    ),
    ("reply decoding", "internal errors", {"tools": SETTINGS, "fault_rate": 0}),
]


def test_a_short_run_breaches_nothing(tmp_path):
    report = fault_run(Options(seed=1, calls=500, cassettes=6, call_timeout=2), tmp_path)
    assert {check: found for check, found in report.breaches.items() if found} == {}
    assert len(report.faults) >= 12
    assert {"ok", "permission_denied", "unauthorized", "api_error"} <= report.endings.keys()
    for figure in (
        "writes that met a fault",
        "of those, cut into parts",
        "database faults",
        "approvals given",
    ):
        assert report.figures[figure], figure


@pytest.mark.slow
@pytest.mark.parametrize(("guard", "expected", "narrowed"), BREAKS, ids=[guard for guard, _, _ in BREAKS])
def test_a_broken_guard_is_noticed(tmp_path, guard, expected, narrowed):
    options = {"seed": 1, "calls": 80, "agents": 4, "fault_rate": 0.5, "broken_guard": guard} | narrowed
    breaches = fault_run(Options(**options), tmp_path).breaches
    lines = [f"{check}: {breach}" for check, found in breaches.items() for breach in found]
    assert any(line.startswith(expected) for line in lines), lines
