"""Classes for writing a simulated tenant and its steps in `watchword demo`."""

from . import company, faults
from .bundled import simulated_env, simulated_vendors
from .conformance import SpecCheck, read_document
from .limits import Allowance, RateLimiter
from .messages import Exchange, Hangup, Refusal, Request, Response
from .routing import route
from .tenant import SimulatedTenant
from .tour import Step, Tour, TourFailed

__all__ = [
    "Allowance",
    "Exchange",
    "Hangup",
    "RateLimiter",
    "Refusal",
    "Request",
    "Response",
    "SimulatedTenant",
    "SpecCheck",
    "Step",
    "Tour",
    "TourFailed",
    "company",
    "faults",
    "read_document",
    "route",
    "simulated_env",
    "simulated_vendors",
]
