"""Turn the simulated houses into a model's inputs."""

from functools import lru_cache

import numpy as np
import pandas as pd

from energylib._checks import choice, numeric
from energylib.physics import DESIGN_VARIABLES, fabric_loss, face_areas, u_by_part
from energylib.shapes import Shape, catalogue, describe
from energylib.shapes.shape import FRONT, step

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


def house_inputs(houses: pd.DataFrame, representation: str) -> pd.DataFrame:
    """Return one of the ``REPRESENTATIONS`` of some rows of ``load_houses`` or ``load_designs``.

    The six of Storcz et al. (2023), doi:10.3390/en16165896, give the three design variables, then
    the shape's descriptor. ``"physical"`` merges the two into six columns: ``air_loss_w_k`` and
    ``ground_loss_w_k``, the fabric's heat-loss coefficients; ``glazed_m2``; ``shaded_m2``, the
    glass counted once for each block that juts out beside or over it; and ``southness`` and
    ``eastness``, from −1 to 1. Each row depends on its own house alone, so nothing can leak.
    """
    choice("representation", representation, REPRESENTATIONS)
    design = numeric(houses, DESIGN_VARIABLES)
    if "cells" in houses and "shape_id" not in houses and representation != "identifier":
        ids, texts = houses["cells"].factorize(use_na_sentinel=False)
        table = _describe(representation, tuple(Shape(str(t)) for t in texts))
    else:
        numeric(houses, ["shape_id"])
        ids, table = houses["shape_id"].to_numpy(), _describe(representation)
        if unknown := set(ids) - set(table.index):
            raise ValueError(f"There is no shape_id {min(unknown)}. Use 0 to {len(table) - 1}.")
    described = table.loc[ids].set_axis(houses.index)
    if representation == "physical":
        return _physical(design, described)
    return pd.concat([design, described], axis="columns").astype(float)


@lru_cache(maxsize=16)
def _describe(representation: str, shapes: tuple[Shape, ...] | None = None) -> pd.DataFrame:
    if representation == "physical":
        return pd.DataFrame(map(_areas, shapes or catalogue()))
    return describe(representation, shapes)


def _areas(shape: Shape) -> dict[str, float]:
    shading = [(-1, -1, 0), (1, -1, 0), (0, -1, 1)]  # in front, and to the left, right or above
    front = [face for face in shape.faces if face.normal == FRONT]
    shaded = sum(f.area_m2 for f in front for to in shading if step(f.cell, to) in shape.cells)
    return face_areas(shape) | {"shaded": shaded, "facade": shape.facade_area_m2}


def _physical(houses: pd.DataFrame, area: pd.DataFrame) -> pd.DataFrame:
    glazed, bearing = houses["window_ratio"] * area["facade"], np.radians(houses["orientation"])
    loss = fabric_loss(area, glazed, u_by_part(houses["envelope"]))
    return pd.DataFrame().assign(
        air_loss_w_k=loss["glass"] + loss["wall"] + loss["roof"] + loss["arcade"],
        ground_loss_w_k=loss["ground"],
        glazed_m2=glazed,
        shaded_m2=houses["window_ratio"] * area["shaded"],
        southness=-np.cos(bearing),
        eastness=np.sin(bearing),
    )
