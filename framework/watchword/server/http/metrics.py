"""Prometheus metrics. Any token can read them, so no label holds a caller's name or words."""

from prometheus_client import (
    CONTENT_TYPE_PLAIN_0_0_4,
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import CounterMetricFamily
from prometheus_client.registry import Collector
from starlette.responses import Response

from ...gate.audit.record import Record
from ...logs import lost_lines
from .exchange import Exchange

_SECONDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 300)


class _LostLines(Collector):
    def collect(self) -> list[CounterMetricFamily]:
        return [
            CounterMetricFamily("watchword_log_lines_lost", "Lines that stderr did not take.", lost_lines())
        ]


class Metrics:
    def __init__(self) -> None:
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
            "watchword_tool_calls", "Tool calls.", ["tool", "tier", "outcome"], registry=registry
        )
        self._seconds = Histogram(
            "watchword_tool_call_seconds",
            "Time taken by tool calls.",
            ["tier"],
            buckets=_SECONDS,
            registry=registry,
        )

    def count_request(self, exchange: Exchange) -> None:
        self._requests.labels(exchange.status, exchange.outcome).inc()

    def count_call(self, record: Record) -> None:
        # Only a tool that exists has a tier; any other name is the caller's own text.
        self._calls.labels(record.tool if record.tier else "", record.tier, record.outcome).inc()
        self._seconds.labels(record.tier).observe(record.duration_ms / 1000)

    def response(self) -> Response:
        return Response(generate_latest(self._registry), media_type=CONTENT_TYPE_PLAIN_0_0_4)
