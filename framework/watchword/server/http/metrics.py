"""Prometheus metrics. Any token can read them, so no label holds a caller's name or words."""

from collections.abc import Iterator
from copy import copy

import anyio.to_thread
from prometheus_client import (
    CONTENT_TYPE_PLAIN_0_0_4,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily, Metric
from prometheus_client.registry import Collector
from starlette.responses import Response

from ...calls.registry.visibility import VisibleTools
from ...calls.state import ServerState
from ...gate.audit.record import Record
from ...gate.identity.principal import Principal
from ...gate.policy.membership import UNNAMED_TENANT, member_of
from ...logs import lost_lines
from .exchange import Exchange

_SECONDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300)


class _LostLines(Collector):
    def collect(self) -> list[CounterMetricFamily]:
        return [
            CounterMetricFamily("watchword_log_lines_lost", "Lines that stderr did not take.", lost_lines())
        ]


class _OfTenants(Collector):
    def __init__(self, registry: CollectorRegistry, tenants: set[str]) -> None:
        self._registry, self._tenants = registry, {*tenants, None}

    def collect(self) -> Iterator[Metric]:
        for metric in map(copy, self._registry.collect()):
            metric.samples = [each for each in metric.samples if each.labels.get("tenant") in self._tenants]
            yield metric


class Metrics:
    def __init__(self, server: ServerState) -> None:
        self._server = server
        self._registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        registry.register(_LostLines())
        self.in_progress = Gauge(
            "watchword_http_requests_in_progress", "MCP requests being served.", registry=registry
        )
        self._requests = Counter(
            "watchword_http_requests", "MCP requests.", ["status", "outcome"], registry=registry
        )
        self._calls = Counter(
            "watchword_tool_calls", "Tool calls.", ["tool", "tier", "outcome", "tenant"], registry=registry
        )
        self._errors = Counter(
            "watchword_tool_errors",
            "Tool calls that failed, by the error's category and the vendor's HTTP status.",
            ["vendor", "tenant", "category", "status"],
            registry=registry,
        )
        self._seconds = Histogram(
            "watchword_tool_call_seconds",
            "Time taken by tool calls.",
            ["tier", "tenant"],
            buckets=_SECONDS,
            registry=registry,
        )

    def count_request(self, exchange: Exchange) -> None:
        self._requests.labels(exchange.status, exchange.outcome).inc()

    def count_call(self, record: Record) -> None:
        vendor, _, tenant = (record.tenant or "").partition(":")
        if not tenant and any(
            each.name == vendor and not of[0].name for each, of in self._server.tenants.items()
        ):
            tenant = UNNAMED_TENANT
        # Only a tool that exists has a tier; any other name is the caller's own text.
        self._calls.labels(record.tool if record.tier else "", record.tier, record.outcome, tenant).inc()
        self._seconds.labels(record.tier, tenant).observe(record.duration_ms / 1000)
        if isinstance(error := record.fields.get("error"), dict):
            self._errors.labels(vendor, tenant, error["category"], error["status_code"] or "").inc()

    async def response(self, reader: Principal | None) -> Response:
        """A `reader` sees the series of the tenants that they reach. None is a scraper, who sees all."""
        shown: Collector = self._registry
        if reader and (policy := await self._server.policies.current()):
            reached = VisibleTools(self._server, policy, member_of(policy, reader)).reached
            tenants = {tenant.label for tenant in reached}
            # Calls that named no known tenant are counted under "", which would tell which names are in use.
            if len(reached) == len(self._server.all_tenants):
                tenants.add("")
            shown = _OfTenants(self._registry, tenants)
        text = await anyio.to_thread.run_sync(generate_latest, shown)
        return Response(text, media_type=CONTENT_TYPE_PLAIN_0_0_4)
