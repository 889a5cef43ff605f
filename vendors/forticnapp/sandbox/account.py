"""The data of one account or sub-account."""

from dataclasses import dataclass, field
from datetime import datetime

from watchword import Json

from .alerts import Alert, company_alerts
from .configuration import Collection, company_configuration
from .telemetry import company_telemetry


@dataclass
class Account:
    alerts: dict[int, Alert]
    telemetry: dict[str, list[Json]]
    configuration: dict[str, Collection]
    inventory_scans: set[str] = field(default_factory=set)
    image_scans: Collection = field(default_factory=lambda: Collection("requestId"))
    conversations: Collection = field(default_factory=lambda: Collection("threadId"))

    @classmethod
    def of_company(cls, now: datetime) -> "Account":
        return cls(company_alerts(now), company_telemetry(now), company_configuration())

    def emptied(self) -> "Account":
        configuration = {path: Collection(kept.id_field) for path, kept in self.configuration.items()}
        return Account({}, {path: [] for path in self.telemetry}, configuration)
