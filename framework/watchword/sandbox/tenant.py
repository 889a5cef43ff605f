"""The base of every simulated tenant."""

import logging
import threading
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from fnmatch import fnmatchcase
from typing import Self

from .conformance import SpecCheck
from .faults import Fault
from .listener import LOOPBACK, Listener
from .messages import Exchange, Hangup, Refusal, Request, Response
from .routing import Router

logger = logging.getLogger(__name__)


@dataclass
class _QueuedFault:
    fault: Fault
    method: str
    path: str
    times: int


class SimulatedTenant(ABC):
    """A vendor's API on loopback, for as long as the `with` block lasts.

    Mark handlers with `@route`. A handler returns JSON data, a `Response` or None (204), or raises
    `Refusal`. Handlers run one at a time, so a tenant's state needs no locks. A subclass must be
    usable with no arguments.
    """

    def __init__(self, *, spec: SpecCheck | None = None) -> None:
        self.spec = spec
        self.log: list[Exchange] = []
        self.violations: list[str] = []
        self.fault_hook: Callable[[Request], Fault | None] | None = None
        self.router = Router()
        self._queued: list[_QueuedFault] = []
        self._queue_lock, self._state_lock = threading.Lock(), threading.RLock()
        self._listener: Listener | None = None
        for name in dir(type(self)):
            for method, template in getattr(getattr(type(self), name, None), "routes", ()):
                self.router.add(method, template, getattr(self, name))

    @abstractmethod
    def env(self) -> dict[str, str]:
        """The variables that point Watchword at this tenant."""

    def admit(self, request: Request) -> None:  # noqa: B027
        """Override to check credentials and rate limits before routing; raise `Refusal`."""

    def error(self, status: int, message: str) -> Response:
        """Override to give errors the vendor's shape."""
        return Response.json({"message": message}, status)

    def as_specified(self, request: Request) -> Request | None:
        """The request as `spec` should see it. Override to return None where the spec is silent."""
        return request

    def handle(self, request: Request) -> Response:
        """Override, and call this, to change every reply."""
        try:
            self.admit(request)
            handler = self.router.find(request)
            self._check_against_spec(request)
            result = handler(request)
        except Refusal as refusal:
            response = self.error(refusal.status, refusal.message)
            response.headers.update(refusal.headers)
            return response
        if result is None:
            return Response(204)
        return result if isinstance(result, Response) else Response.json(result)

    @property
    def url(self) -> str:
        if self._listener is None:
            raise RuntimeError("The tenant is not running: use it in a `with` block.")
        return f"http://{LOOPBACK}:{self._listener.port}"

    def start(self, port: int = 0) -> Self:
        self._listener = self._listener or Listener(self._answer, port)
        return self

    def stop(self) -> None:
        if self._listener is not None:
            self._listener.stop()
            self._listener = None

    def __enter__(self) -> Self:
        return self.start()

    def __exit__(self, *_exception: object) -> None:
        self.stop()

    def inject(self, *faults: Fault, method: str = "*", path: str = "*", times: int = 1) -> None:
        """Queues faults, each for the next `times` requests that match the two glob patterns."""
        with self._queue_lock:
            self._queued += [_QueuedFault(fault, method, path, times) for fault in faults]

    def requests(self, method: str = "*", path: str = "*") -> list[Request]:
        """The logged requests that match the two glob patterns, oldest first."""
        return [line.request for line in self.log if _matches(line.request, method, path)]

    def forget(self) -> None:
        """Clears the log and the faults, for a tenant that several tests share."""
        with self._queue_lock:
            self.log.clear()
            self.violations.clear()
            self._queued.clear()
            self.fault_hook = None

    def _answer(self, request: Request) -> Response:
        exchange = Exchange(request)
        self.log.append(exchange)

        def proceed() -> Response:
            exchange.handled = True
            try:
                with self._state_lock:
                    return self.handle(request)
            except Hangup:
                raise
            except Exception as error:
                logger.exception("The simulated tenant failed on %r", request.target)
                return self.error(500, f"The simulated tenant failed: {error!r}")

        fault = self._next_fault(request)
        response = fault(request, proceed) if fault else proceed()
        exchange.status = response.status
        return response

    def _next_fault(self, request: Request) -> Fault | None:
        with self._queue_lock:
            for queued in self._queued:
                if queued.times > 0 and _matches(request, queued.method, queued.path):
                    queued.times -= 1
                    return queued.fault
            return self.fault_hook(request) if self.fault_hook else None

    def _check_against_spec(self, request: Request) -> None:
        if self.spec is None or (specified := self.as_specified(request)) is None:
            return
        if problems := "; ".join(self.spec.problems(specified)):
            self.violations.append(f"{request.method} {request.path}: {problems}")
            raise Refusal(400, f"The request breaks the API's description: {problems}")


def _matches(request: Request, method: str, path: str) -> bool:
    return fnmatchcase(request.method, method) and fnmatchcase(request.path, path)
