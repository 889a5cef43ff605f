"""A simulated SentinelOne tenant: the console, the data lake and the ingest host on one port."""

from http import HTTPStatus
from pathlib import Path

from watchword.sandbox import Refusal, Request, Response, SimulatedTenant, SpecCheck

from . import access
from .access import MANAGEMENT
from .alerts import UnifiedAlerts
from .fleet import Fleet
from .lake.files import LakeFiles
from .lake.ingest import Ingest
from .lake.queries import Lake
from .management import Management
from .response import ResponseActions
from .workflows import Workflows

SPEC = SpecCheck(Path(__file__).parents[1] / "openapi.yaml")

THROTTLED_PAGE = "<html><body><h1>429 Too Many Requests</h1><hr>nginx</body></html>"


class Tenant(SimulatedTenant):
    def __init__(self) -> None:
        super().__init__(spec=SPEC)
        self.token = access.TokenRights()
        self.fleet = Fleet()
        self.alerts = UnifiedAlerts(self.fleet)
        self.files = LakeFiles()
        self.lake = Lake(self.files, self.token)
        self.workflows = Workflows()
        self.ingest = Ingest(self.lake, self.alerts, self.token)
        described = [*Management(self.fleet).routes(), *ResponseActions(self.fleet).routes()]
        self._described = [handler for _, _, handler in described]
        for method, path, handler in described:
            self.router.add(method, MANAGEMENT + path, handler)
        for surface in (self.alerts, self.files, self.lake, self.workflows, self.ingest):
            for method, path, handler in surface.routes():
                self.router.add(method, path, handler)

    def env(self) -> dict[str, str]:
        return {
            "S1_CONSOLE_URL": self.url,
            "S1_CONSOLE_API_TOKEN": access.TOKEN,
            "S1_HEC_INGEST_URL": self.url,
        }

    def admit(self, request: Request) -> None:
        if request.path.startswith(MANAGEMENT):
            access.require_token(request, "ApiToken")
        several = self.token.spans_accounts and access.TOKEN in request.headers.get("Authorization", "")
        if several and request.path.startswith(f"{MANAGEMENT}/threat-intelligence/iocs"):
            raise Refusal(403, "Insufficient permissions")

    def as_specified(self, request: Request) -> Request | None:
        return request if self.router.find(request) in self._described else None

    def error(self, status: int, message: str) -> Response:
        if status == HTTPStatus.TOO_MANY_REQUESTS:
            return Response.content(THROTTLED_PAGE, "text/html", status)
        title = HTTPStatus(status).phrase
        problem = {"code": status * 10_000 + 10, "title": title, "detail": message}
        return Response.json({"errors": [problem]}, status)
