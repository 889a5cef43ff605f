"""How a database fails."""

from ..errors import ConfigError


class DatabaseUnavailable(ConfigError):
    """The database cannot be opened, read or written just now."""

    def __init__(self, reason: str) -> None:
        super().__init__(f"WATCHWORD_DATABASE_URL: {reason}")


class CommitInDoubt(DatabaseUnavailable):
    """The database went away during a commit, and has not come back to say whether it took effect."""
