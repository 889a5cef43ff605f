"""Setting up a project folder, whose `.env` may have come with the project."""

import re
from collections.abc import Iterator, Mapping
from pathlib import Path

from ..config.environment import NETWORK_VARIABLES, OPERATOR_ONLY, distrust
from ..config.settings import Settings

_HARMLESS_TYPES = ("integer", "number", "list")
# Whichever vendor or tenant it is for: the server would run the command, or send the file.
_FETCHES_A_SECRET = re.compile(r"_COMMAND$|(KEY|SECRET|TOKEN|PASSWORD|^WATCHWORD_)\w*_FILE$")


def refuse_untrusted_lines(
    path: Path, saved: Mapping[str, str], answers: Mapping[str, str], blank: Settings
) -> None:
    """The client's entry will trust the file in full, so it must not redirect or unlock what was just typed.

    `blank` is the vendor's settings with nothing given.
    """
    secrets = [blank.variable(name) for name, declared in blank.declared.items() if declared.get("secret")]
    has_new_secret = any(answers[name] != saved.get(name) for name in secrets if name in answers)
    harmless = dict(_harmless_values(blank, has_new_secret))
    for name, value in saved.items():
        is_sensitive = OPERATOR_ONLY.fullmatch(name) or name in harmless or _FETCHES_A_SECRET.search(name)
        if is_sensitive and name not in answers and value.strip().lower() not in ("", harmless.get(name)):
            raise distrust(f"set {name}", str(path))


def _harmless_values(blank: Settings, has_new_secret: bool) -> Iterator[tuple[str, str]]:
    """Each variable that matters, with its default: a template's lines repeat those."""
    yield "MCP_TRANSPORT", "stdio"
    yield from ((name, "") for name in NETWORK_VARIABLES if has_new_secret)
    for declared in blank.declared.values():
        steers_secret = has_new_secret and declared["type"] not in _HARMLESS_TYPES and not declared.get("ask")
        if steers_secret or declared.get("trust") == "operator":
            default = str(declared.get("default", "false" if declared["type"] == "boolean" else "")).lower()
            yield from ((variable, default) for variable in declared.get("env", ()))
