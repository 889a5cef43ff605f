"""Some of the directory's computers, by every name that an endpoint agent may report."""

import numpy as np

from ..columns.arrays import Mask
from ..directory.model import Directory

_NETBIOS_LENGTH = 15


class HostNames:
    def __init__(self, directory: Directory, chosen: Mask) -> None:
        is_computer = directory.column("objectclass").equals("computer") & ~directory.is_deleted
        hosts, accounts = directory.column("dnshostname"), directory.column("samaccountname")
        rows = np.flatnonzero(chosen & is_computer)
        self.is_empty_directory = not is_computer.any()
        self._full = {str(name).lower() for row in rows.tolist() for name in hosts.of(row)}
        self._accounts = {_plain(str(name)) for row in rows.tolist() for name in accounts.of(row)}
        self._short = self._accounts | {name.partition(".")[0] for name in self._full}
        others = hosts.first[is_computer & ~chosen]
        names = hosts.folded.take(others[others >= 0]).to_pylist()
        self._namesakes = {name for name in names if self._fits(name)} - self._full
        """The full names of other computers that share a short name with one of these."""

    def __contains__(self, name: str) -> bool:
        """A name that fits several computers is here if any of them is."""
        return self._fits(name := _plain(name)) and ("." not in name or name not in self._namesakes)

    def _fits(self, name: str) -> bool:
        short = name.partition(".")[0]
        return short in self._short or short[:_NETBIOS_LENGTH] in self._accounts


def _plain(name: str) -> str:
    return name.strip().lower().rpartition("\\")[2].rstrip(".$")
