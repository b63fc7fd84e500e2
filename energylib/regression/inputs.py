"""Turn the simulated houses into a model's inputs."""

import functools

import numpy as np
import pandas as pd

from energylib.shapes import Shape, catalogue, describe
from energylib.shapes.shape import FRONT, step
from energylib.simulation.design import u_by_part

DESIGN_VARIABLES = ["envelope", "window_ratio", "orientation"]

#: The six representations of Storcz et al. (2023), then ours, with their names in figures.
REPRESENTATIONS = {
    "none": "No descriptor",
    "identifier": "Identifier",
    "a_over_s": "A/S",
    "counts": "14 counts",
    "coordinates": "Coordinates",
    "point_cloud": "Point cloud",
    "physical": "Physical",
}

# From a block on the main façade to the cells that would shade its window: left, right, above.
_SHADING = [(-1, -1, 0), (1, -1, 0), (0, -1, 1)]


def house_inputs(houses: pd.DataFrame, representation: str) -> pd.DataFrame:
    """Return the inputs of some rows of ``datasets.load_houses()``, in one of ``REPRESENTATIONS``.

    The papers' six give the three design variables, then the shape's descriptor. ``"physical"``
    merges the two into six columns: ``air_loss_w_k`` and ``ground_loss_w_k``, the fabric's
    heat-loss coefficients; ``glazed_m2``; ``shaded_m2``, the glass counted once for each block
    that juts out beside or over it; and ``southness`` and ``eastness``, from the orientation.

    Each row depends on its own house alone, so calling this before a split leaks nothing.
    """
    if representation not in REPRESENTATIONS:
        raise ValueError(
            f"There is no representation named {representation!r}. "
            f"Choose from {list(REPRESENTATIONS)}."
        )
    if representation == "physical":
        return _physical(houses)
    joined = houses[["shape_id", *DESIGN_VARIABLES]].join(_describe(representation), on="shape_id")
    return joined.drop(columns="shape_id").astype(float)


@functools.cache
def _describe(representation: str) -> pd.DataFrame:
    if representation == "physical":
        return pd.DataFrame(map(_areas, catalogue()))
    return describe(representation)


def _areas(shape: Shape) -> dict[str, float]:
    areas = dict.fromkeys(["ground", "roof", "balcony", "wall", "arcade", "shaded"], 0.0)
    for face in shape.faces:
        areas[face.kind] += face.area_m2
        if face.normal == FRONT:
            jutting = sum(step(face.cell, offset) in shape.cells for offset in _SHADING)
            areas["shaded"] += jutting * face.area_m2
    return areas | {"facade": shape.facade_area_m2}


def _physical(houses: pd.DataFrame) -> pd.DataFrame:
    area = houses[["shape_id"]].join(_describe("physical"), on="shape_id")
    u = u_by_part(houses["envelope"])
    glazed = houses["window_ratio"] * area["facade"]
    bearing = np.radians(houses["orientation"])
    to_air = (
        u["glazing"] * glazed
        + u["wall"] * (area["wall"] - glazed)
        + u["roof"] * (area["roof"] + area["balcony"])
        + u["floor"] * area["arcade"]
    )
    return pd.DataFrame(
        {
            "air_loss_w_k": to_air,
            "ground_loss_w_k": u["floor"] * area["ground"],
            "glazed_m2": glazed,
            "shaded_m2": houses["window_ratio"] * area["shaded"],
            "southness": -np.cos(bearing),
            "eastness": np.sin(bearing),
        }
    )
