"""Larkspur Freight, the made-up company that every simulated tenant describes.

Names end in `.example` and addresses come from the ranges reserved for documentation.
"""

from dataclasses import dataclass

NAME = "Larkspur Freight"
DOMAIN = "larkspur.example"
NETBIOS_NAME = "LARKSPUR"
DOMAIN_DN = "DC=larkspur,DC=example"
DOMAIN_SID = "S-1-5-21-1846203711-2930475518-3617204859"
CLOUD_ACCOUNT_ID = "111122223333"
CLOUD_ACCOUNT_ALIAS = "larkspur-prod"
CLOUD_REGION = "eu-west-1"


@dataclass(frozen=True)
class Person:
    account: str
    name: str
    title: str
    department: str

    @property
    def email(self) -> str:
        """Also the user principal name."""
        return f"{self.account}@{DOMAIN}"

    @property
    def logon(self) -> str:
        return f"{NETBIOS_NAME}\\{self.account}"

    @property
    def cloud_arn(self) -> str:
        return f"arn:aws:iam::{CLOUD_ACCOUNT_ID}:user/{self.account}"


@dataclass(frozen=True)
class Host:
    name: str
    ip: str
    os: str  # windows, macos or linux
    kind: str  # laptop, server, domain_controller or cloud
    user: Person | None = None

    @property
    def fqdn(self) -> str:
        return f"{self.name.lower()}.{DOMAIN}"


@dataclass(frozen=True)
class Incident:
    """A phished user's laptop dumps credentials, and her cloud key is then used from outside."""

    user: Person
    host: Host
    attacker_ip: str
    minutes_ago: int

    @property
    def ip(self) -> str:
        return self.host.ip


PEOPLE = (
    Person("dana.reyes", "Dana Reyes", "Service desk analyst", "IT"),
    Person("omar.haddad", "Omar Haddad", "Directory administrator", "IT"),
    Person("priya.nair", "Priya Nair", "Platform engineer", "Engineering"),
    Person("tomas.berg", "Tomas Berg", "Backend developer", "Engineering"),
    Person("mei.tanaka", "Mei Tanaka", "Financial controller", "Finance"),
    Person("luis.ortega", "Luis Ortega", "Dispatcher", "Operations"),
    Person("grace.okafor", "Grace Okafor", "Security analyst", "Security"),
    Person("ivan.petrov", "Ivan Petrov", "Account manager", "Sales"),
)

HOSTS = (
    Host("LT-0142", "192.0.2.42", "windows", "laptop", PEOPLE[0]),
    Host("LT-0107", "192.0.2.7", "windows", "laptop", PEOPLE[1]),
    Host("LT-0163", "192.0.2.63", "macos", "laptop", PEOPLE[2]),
    Host("LT-0171", "192.0.2.71", "linux", "laptop", PEOPLE[3]),
    Host("LT-0118", "192.0.2.18", "windows", "laptop", PEOPLE[4]),
    Host("LT-0104", "192.0.2.4", "windows", "laptop", PEOPLE[5]),
    Host("LT-0155", "192.0.2.55", "macos", "laptop", PEOPLE[6]),
    Host("LT-0189", "192.0.2.89", "windows", "laptop", PEOPLE[7]),
    Host("DC01", "192.0.2.201", "windows", "domain_controller"),
    Host("DC02", "192.0.2.202", "windows", "domain_controller"),
    Host("FILES01", "192.0.2.210", "windows", "server"),
    Host("SQL01", "192.0.2.220", "windows", "server"),
    Host("web-01", "198.51.100.11", "linux", "cloud"),
    Host("web-02", "198.51.100.12", "linux", "cloud"),
    Host("api-01", "198.51.100.21", "linux", "cloud"),
    Host("build-01", "198.51.100.31", "linux", "cloud"),
)

HOSTS_WITHOUT_AGENT = (
    Host("LT-0093", "192.0.2.93", "windows", "laptop"),
    Host("PRINT01", "192.0.2.230", "windows", "server"),
)
"""They are in the directory, and no other product knows them."""
SILENT_HOST, SILENT_DAYS = HOSTS[5], 23
"""Its agent has stopped reporting."""

INCIDENT = Incident(user=PEOPLE[0], host=HOSTS[0], attacker_ip="203.0.113.66", minutes_ago=95)
