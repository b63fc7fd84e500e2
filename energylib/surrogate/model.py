"""Turn the stored weights into estimates and intervals."""

import os
from collections.abc import Iterable
from pathlib import Path

import numpy as np
import pandas as pd

from energylib._files import DATA
from energylib.results.functions import FOLDER
from energylib.shapes import BLOCK_M, Shape, cells_to_text
from energylib.simulation import ASSUMPTIONS
from energylib.surrogate import scope
from energylib.surrogate.descriptors import describe, expand

OUTPUTS = ["heating_kwh", "cooling_kwh", "lighting_kwh", "comfort_pct"]
COLUMNS = [*OUTPUTS, *(f"{name}_margin" for name in OUTPUTS)]
BLOCK_M2 = BLOCK_M[0] * BLOCK_M[1]

_LAMP_HOURS = 365 * (ASSUMPTIONS.lights_until_hour - ASSUMPTIONS.lights_from_hour)
#: No house can pass these: lamps that never dim, in kWh/m², and comfort at every hour.
CEILINGS = {"lighting_kwh": ASSUMPTIONS.lighting_w_per_m2 * _LAMP_HOURS / 1000, "comfort_pct": 100}
_BATCH = 1000  # designs at a time, which bounds the memory


def load_weights() -> pd.DataFrame:
    """Return the shipped model: a row for each ``term`` of :func:`expand`, and the ``intercept``.

    Each output has two columns of weights. One gives its target, and the other, ending in
    ``_margin``, the logarithm of the margin round that target.
    """
    folder = Path(os.environ.get(FOLDER, DATA / "results"))  # `make results` fills a new folder
    return pd.read_csv(folder / "surrogate_weights.csv", usecols=["term", *COLUMNS])


def targets(designs: pd.DataFrame) -> pd.DataFrame:
    """Return what the model learns: the square roots of the energies in kWh/m², and of comfort."""
    return (designs[OUTPUTS] / _scales(designs["blocks"].to_numpy())) ** 0.5


def _scales(blocks: np.ndarray) -> np.ndarray:
    return np.where([name.endswith("kwh") for name in OUTPUTS], BLOCK_M2 * blocks[:, None], 1)


def predict_many(designs: pd.DataFrame, weights: pd.DataFrame | None = None) -> pd.DataFrame:
    """Estimate a table of designs at once. The first row that is out of range is refused.

    Parameters
    ----------
    designs
        Has the columns ``cells``, ``envelope``, ``window_ratio`` and ``orientation``, as for
        :func:`predict`. Cells are read fastest as text, such as ``000-100-010-110``.
    weights
        A table like :func:`load_weights`, which is the default.

    Returns
    -------
    A row for each design. Each of ``estimate``, ``low`` and ``high`` has a column for each output.
    """
    table = (load_weights() if weights is None else weights).set_index("term")[COLUMNS]
    ceilings = [CEILINGS.get(name, np.inf) for name in OUTPUTS]
    answers = np.empty((len(designs), 3 * len(OUTPUTS)))
    for start in range(0, len(designs), _BATCH):
        storeys = describe(designs.iloc[start : start + _BATCH])
        terms = expand(storeys)
        sums = (terms @ table.drop("intercept") + table.loc["intercept"]).to_numpy()
        root, margin = sums[:, : len(OUTPUTS)].clip(0), np.exp(sums[:, len(OUTPUTS) :])
        scales = _scales(storeys["blocks"].groupby("design").sum().to_numpy())
        answers[start : start + _BATCH] = np.hstack(
            [
                np.minimum((root + shift).clip(0) ** 2, ceilings) * scales
                for shift in (0, -margin, margin)
            ]
        )
    columns = pd.MultiIndex.from_product([["estimate", "low", "high"], OUTPUTS])
    answer = pd.DataFrame(answers, designs.index, columns)
    answer.attrs["assumptions"] = scope.CONDITIONS
    return answer


def predict(
    cells: str | Shape | Iterable[Iterable[float]],
    *,
    envelope: float,
    window_ratio: float,
    orientation: float,
) -> pd.DataFrame:
    """Estimate a house's yearly heating, cooling, lighting and comfort, with 90% intervals.

    A house outside the range of the training raises ``ValueError``, with the reason.

    Parameters
    ----------
    cells
        4 to 9 ``(x, y, z)`` cells under the catalogue's rules, or text such as
        ``000-100-010-110``. The windows are on the walls that face −y.
    envelope
        From 0 (standard) to 1 (passive).
    window_ratio
        The glazed share of the main façade, from 0.2 to 0.9.
    orientation
        The main façade's bearing, in degrees clockwise from north.

    Returns
    -------
    A row for each output, with ``estimate``, ``low`` and ``high``. Its ``attrs["assumptions"]``
    states the climate and the assumptions that it holds for.
    """
    text = cells_to_text(scope.checked_cells(cells))
    settings = {"envelope": envelope, "window_ratio": window_ratio, "orientation": orientation}
    design = {name: [scope.checked_setting(name, value)] for name, value in settings.items()}
    row = predict_many(pd.DataFrame(design).assign(cells=text)).to_numpy().reshape(3, -1)
    answer = pd.DataFrame(row.T, pd.Index(OUTPUTS, name="output"), ["estimate", "low", "high"])
    answer.attrs["assumptions"] = scope.CONDITIONS
    return answer
