"""A simulated FortiCNAPP tenant. Its replies follow the vendor's documents and clients, not a live tenant."""

from .alert_routes import AlertRoutes
from .configuration_routes import ConfigurationRoutes
from .telemetry_routes import TelemetryRoutes


class Tenant(AlertRoutes, ConfigurationRoutes, TelemetryRoutes):
    """It holds the company's account and an empty sub-account."""
