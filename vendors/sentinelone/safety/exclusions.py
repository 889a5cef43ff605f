"""An exclusion of one file is a write. Any broader one takes protection away, and is destructive."""

import re
from pathlib import PureWindowsPath

from watchword import Json, Request, Verdict, dig

# These modes do not reach the file's child processes.
FILE_MODES = (
    *(None, "suppress", "suppress_dynamic_only", "suppress_dfi_only", "suppress_app_control"),
    *("suppress_drift_detection", "disable_in_process_monitor", "disable_all_monitors"),
)
KNOWN_FIELDS = {
    *("type", "value", "pathExclusionType", "mode", "actions", "inject", "osType", "source", "description"),
    *("targetScope", "note", "externalTicketId"),
}
_HASH = re.compile(r"[0-9A-Fa-f]{40}|[0-9A-Fa-f]{64}")
# From a drive or the root, with no wildcard or variable, and with a name after each separator.
_WHOLE_PATH = re.compile(r"(?:[A-Za-z]:|\\)?(?:[\\/][^\\/*?%$<>|\x00-\x1f]+)+")
_WHOLE_CONSOLE = Verdict("destructive", why="the exclusion covers the whole console")


def classify(request: Request) -> Verdict:
    scope = dig(request.json, "filter")
    named = any(dig(scope, key) for key in ("accountIds", "siteIds", "groupIds"))
    if not named or dig(scope, "tenant") not in (None, False):
        return _WHOLE_CONSOLE
    return _verdict(dig(request.json, "data"), hash_type="white_hash")


def classify_from_threats(request: Request) -> Verdict:
    if dig(request.json, "data.targetScope") not in ("group", "site", "account"):
        return _WHOLE_CONSOLE
    return _verdict(request.json["data"], hash_type="hash", value_is_optional=True)


def _verdict(data: Json, *, hash_type: str, value_is_optional: bool = False) -> Verdict:
    if isinstance(data, dict) and data.keys() <= KNOWN_FIELDS and data.get("mode") in FILE_MODES:
        kind, value, extent = data.get("type"), data.get("value"), data.get("pathExclusionType")
        # Without a value, the vendor takes the hash or the path of the threat's own file.
        own_file = value_is_optional and value is None
        if kind == hash_type and (own_file or _HASH.fullmatch(str(value))):
            return Verdict("write")
        if kind == "path" and extent in (None, "file") and (own_file or _is_one_file(str(value), extent)):
            return Verdict("write")
    return Verdict(
        "destructive",
        why="the exclusion can cover more than one file; only a hash, or a whole path with"
        " pathExclusionType `file`, is a write",
    )


def _is_one_file(path: str, extent: str | None) -> bool:
    if not _WHOLE_PATH.fullmatch(path) or not all(part.strip(". ") for part in re.split(r"[\\/]+", path)[1:]):
        return False
    # A name with no extension may be a folder's, unless the request says otherwise.
    return extent == "file" or bool(PureWindowsPath(path).suffix)
