"""The numbers that the designer on the book's page needs."""

import json

from energylib.datasets import load_designs
from energylib.shapes.shape import GROUND_FACTOR
from energylib.simulation import PASSIVE, STANDARD
from energylib.surrogate import descriptors, model, scope, sky


def designer_script() -> str:
    """Return a line of JavaScript that sets ``designerData``."""
    designs = load_designs()
    designs["energy"] = designs["total_kwh"] / (model.BLOCK_M2 * designs["blocks"])
    data = {
        "weights": model.load_weights().set_index("term")[model.COLUMNS].T.to_dict("list"),
        "outputs": model.OUTPUTS,
        "ceilings": model.CEILINGS,
        "descriptors": descriptors.DESCRIPTORS,
        "envelopes": [vars(STANDARD), vars(PASSIVE)],
        "groundFactor": GROUND_FACTOR,
        "sky": {
            "points": sky.POINTS,
            "rays": sky.RAYS.round(9).tolist(),
            "catch": sky.CATCH.round(9).tolist(),
            "view": sky.VIEW.round(12).tolist(),
            "sunshine": sky.sunshine().round(9).tolist(),
        },
        "blocks": scope.BLOCKS,
        "ranges": {name: scope.RANGES[name] for name in ["envelope", "window_ratio"]},
        "conditions": scope.CONDITIONS,
        "others": {
            blocks: group[["energy", "comfort_pct"]].round(1).to_numpy().tolist()
            for blocks, group in designs.groupby("blocks")
        },
    }
    return f"const designerData = {json.dumps(data, separators=(',', ':'))};"
