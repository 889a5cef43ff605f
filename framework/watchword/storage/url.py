"""`WATCHWORD_DATABASE_URL`, understood without loading a driver."""

import re
from dataclasses import dataclass, field
from pathlib import Path
from urllib.parse import unquote

from ..errors import ConfigError

_POSTGRES = re.compile(r"postgres(?:ql)?(?:\+\w+)?://", re.IGNORECASE)
_SQLITE = "sqlite:///"
_PASSWORD = re.compile(r"://[^:/@]*:(.+)@|[?&]password=([^&]+)")


@dataclass(frozen=True)
class DatabaseUrl:
    """Either `path`, of an SQLite file, or `dsn`, of a PostgreSQL server."""

    path: Path | None = None
    dsn: str = field(default="", repr=False)

    @classmethod
    def parse(cls, url: str) -> "DatabaseUrl":
        url = url.strip()
        if scheme := _POSTGRES.match(url):
            return cls(dsn="postgresql://" + url[scheme.end() :])
        path = url[len(_SQLITE) :]
        if url.lower().startswith(_SQLITE) and path not in ("", ":memory:"):
            file = Path(path).expanduser()
            # A relative path into no folder is nearly always an absolute one short of a slash.
            if file.is_absolute() or file.parent.is_dir():
                return cls(path=file.absolute())
        raise ConfigError(
            "WATCHWORD_DATABASE_URL must be sqlite:///PATH (four slashes before an absolute path) "
            "or postgresql://USER:PASSWORD@HOST/DATABASE"
        )

    def explain(self, error: Exception) -> str:
        """One line about a driver's error, which may quote the password."""
        text = " ".join(str(error).split())
        for found in _PASSWORD.finditer(self.dsn):
            password = found[1] or found[2]
            # An unescaped "@" or "/" makes the driver quote the password's pieces as a host.
            for secret in (password, unquote(password), *re.split("[@/]", password)):
                text = text.replace(secret, "***") if secret else text
        return f"{self.path or 'PostgreSQL'}: {text}"
