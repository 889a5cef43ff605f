"""The resources and prompts."""

import json
from pathlib import Path
from urllib.parse import urlsplit

from watchword import Settings, read_text

LAKE_KEYS = ("log_read_key", "config_read_key", "config_write_key", "token")

SESSION_INIT = """\
Start a SentinelOne session.

1. In parallel, call powerquery_enumerate_sources, and uam_list_alerts with status NEW.
2. Plan a powerquery_schema_discover call for each source whose fields you do not know yet.
3. Report the data sources, the number of NEW alerts with the five most severe, and the sources
   that still lack a schema.
"""


def playbook(settings: Settings) -> str:
    """The operator's file, else the working folder's CLAUDE.md under the drop-in command, else ours."""
    if named := settings["playbook_path"]:
        return read_text(Path(named).expanduser())
    local = Path("CLAUDE.md")
    if settings["local_playbook"] and local.is_file():
        return read_text(local)
    return read_text(Path(__file__).with_name("playbook.md"))


def soc_analyst(settings: Settings) -> str:
    return f"Act as a principal SOC analyst, and work by these instructions.\n\n{playbook(settings)}"


def session_init(_settings: Settings) -> str:
    return SESSION_INIT


def credentials_status(settings: Settings) -> str:
    def url(name: str) -> str:
        return str(settings[name] or f"NOT SET ({settings.variable(name)})")

    has_token, console = bool(settings["token"]), settings["console_url"]
    label = str(urlsplit(console).hostname).partition(".")[0] if console else None
    status = {
        "s1MgmtApi": {
            "configured": bool(console) and has_token,
            "consoleUrl": f"{label}..." if label else url("console_url"),
            "tokenPresent": has_token,
        },
        "sdlApi": {
            "configured": bool(settings["xdr_url"]) and any(settings[key] for key in LAKE_KEYS),
            "xdrUrl": url("xdr_url") if "xdr_url" in settings.given or not label else f"{label}.../sdl",
            "configWriteKey": bool(settings["config_write_key"]),
        },
        "uamIngestApi": {
            "configured": bool(settings["ingest_url"]) and has_token,
            "hecUrl": url("ingest_url"),
            "tokenPresent": has_token,
        },
    }
    return json.dumps(status, indent=2)
