"""The names by which stored results refer to data sets, and their checksums."""

import hashlib

from energylib._checks import choice
from energylib._files import DATA
from energylib.datasets import wids

SHIPPED = {
    "uci": "uci_energy_efficiency.csv",
    "houses": "houses.csv",
    "designs": "designs.csv",
    "runs": "runs.csv",
    "washington": "dc_benchmarking.csv",
    "bills": "utility_bills.csv",
    "whiteside": "whiteside.csv",
}
#: The data sets that may not be shipped, with the recorded checksums of their publishers' files.
EXTERNAL = {"wids": wids.SHA256}


def checksum(name: str) -> str:
    """Return the SHA-256 of a named data set."""
    choice("data set", name, SHIPPED | EXTERNAL)
    return EXTERNAL.get(name) or hashlib.sha256((DATA / SHIPPED[name]).read_bytes()).hexdigest()


def local_checksum(name: str) -> str | None:
    """Return the SHA-256 of this machine's copy of a data set, or None if it has no copy."""
    return wids.local_checksum() if name == "wids" else checksum(name)
