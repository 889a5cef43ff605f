"""Getting the graph without holding up the event loop. Importing this module loads no array library."""

import logging
from typing import TYPE_CHECKING

from watchword import Api

from ..snapshot.current import Snapshot

if TYPE_CHECKING:
    from ..directory.model import Directory
    from .build import ControlGraph

logger = logging.getLogger(__name__)


async def load_graph(api: Api, snapshot: Snapshot) -> "ControlGraph":
    return await snapshot.derive(api, _build)


def _build(directory: "Directory") -> "ControlGraph":
    from .build import build_graph

    built = build_graph(directory)
    logger.info("Built the control graph: %(nodes)d nodes and %(edges)d edges in %(builtMs)d ms", built.size)
    return built
