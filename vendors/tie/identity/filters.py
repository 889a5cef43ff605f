"""Which of an identity's findings a caller wants."""

from dataclasses import dataclass

from watchword import Json

BANDS = ("Critical", "High", "Medium", "Low", "Unknown")
LAYERS = ("target", "trustee", "inherited")


@dataclass(frozen=True)
class Filters:
    layers: list[str]
    min_band: str | None
    resolved: bool
    ignored: bool
    disabled_checkers: str

    def want(self, entry: Json, severity_is_hidden: bool) -> bool:
        """A severity that the key may not read could be any, so `min_band` does not leave it out."""
        severe = BANDS.index(entry["severity"]["band"]) <= BANDS.index(self.min_band or "Unknown")
        return (
            (self.resolved or not entry["status"]["resolved"])
            and (self.ignored or not entry["status"]["ignored"])
            and (severe or severity_is_hidden)
        )

    def suppress(self, entry: Json) -> bool:
        return entry["checkerDisabled"] and self.disabled_checkers == "exclude"
