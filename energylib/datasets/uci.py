"""The UCI Energy Efficiency table (Tsanas and Xifara, 2012, doi:10.24432/C51307)."""

import pandas as pd

from energylib._files import DATA
from energylib._checks import require_columns
from energylib.datasets.catalog import SHIPPED

#: The eight design variables, in the order of the original table.
UCI_INPUTS = [
    "relative_compactness",
    "surface_area",
    "wall_area",
    "roof_area",
    "overall_height",
    "orientation",
    "glazing_area",
    "glazing_distribution",
]


def load_uci() -> pd.DataFrame:
    """Return the 768 simulated buildings: eight inputs, ``heating_load`` and ``cooling_load``.

    Areas are in m² and the height in m. ``glazing_area`` is a share of the floor area.
    ``orientation`` and ``glazing_distribution`` are category codes. The source gives the loads
    no unit; the book follows the common reading, kWh/m².
    """
    return pd.read_csv(DATA / SHIPPED["uci"])


def uci_shapes(frame: pd.DataFrame) -> pd.Series:
    """Number each row's shape, from 1 for the most compact of the shapes in ``frame``."""
    require_columns(frame, ["relative_compactness"])
    ranks = frame["relative_compactness"].rank(method="dense", ascending=False)
    return ranks.astype(int).rename("shape")


def load_published_uci_scores() -> pd.DataFrame:
    """Return Tables 1 and 2 of Nebot and Mugica (2013), indexed by target and model.

    The columns are ``mse, mse_sd, mae, mae_sd`` under repeated 10-fold cross-validation. The
    IRLS and random forest rows are Tsanas and Xifara's (2012), as quoted there.
    """
    return pd.read_csv(DATA / "published_uci_scores.csv", index_col=["target", "model"])
