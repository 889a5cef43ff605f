"""What the manifest runs at start-up, and after a change that outdates a cache."""

from watchword import Api

from .graph.loading import load_graph
from .hosts.facts import drop_host_facts
from .identity.index import drop_indexes
from .replies.look_ups import drop_look_ups
from .snapshot.current import current_snapshot, drop_snapshot


async def warm(api: Api) -> None:
    """If this fails, the first call that needs the directory scans it."""
    snapshot = await current_snapshot(api)
    if api.settings["build_graph"]:
        await load_graph(api, snapshot)


def drop_all(api: Api) -> None:
    drop_snapshot(api)
    drop_host_facts(api)
    drop_findings(api)


def drop_findings(api: Api) -> None:
    drop_indexes(api)
    drop_look_ups(api)
