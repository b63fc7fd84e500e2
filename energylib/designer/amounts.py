"""What a design asks of the builder: its insulation and its glass, and a price for them."""

import pandas as pd

from energylib import physics, shapes
from energylib._checks import require_columns

#: Mineral wool's conductivity, in W/mK, and the rough resistance of a part without it, in m²K/W.
CONDUCTIVITY, BARE = 0.035, 0.7
#: Dollars for a unit of each amount. They are round figures of our own, and no quotation.
PRICES = {"insulation_m3": 150, "glass_m2": 400}


def materials(designs: pd.DataFrame) -> pd.DataFrame:
    """Return each design's ``floor_m2``, ``insulation_m3``, ``glass_m2`` and ``cost``.

    ``designs`` has ``cells`` as text, ``window_ratio``, and either ``envelope`` or ``wall_u``,
    ``roof_u`` and ``floor_u`` in W/m²K. The cost, in dollars for a square metre of floor, is that
    of the two amounts at ``PRICES``. Glass has one price, whatever its U-value.
    """
    require_columns(designs, ["cells", "window_ratio"])
    parts = ["wall", "roof", "floor"]
    if "envelope" in designs:
        usual = physics.u_by_part(designs["envelope"])
        designs = designs.assign(**{f"{p}_u": designs.get(f"{p}_u", usual[p]) for p in parts})
    require_columns(designs, [f"{part}_u" for part in parts])
    which, distinct = pd.factorize(designs["cells"])
    areas = pd.DataFrame(
        physics.face_areas(shape) | {"facade": shape.facade_area_m2, "all": shape.floor_area_m2}
        for shape in map(shapes.Shape, distinct)
    )
    areas = areas.iloc[which].set_axis(designs.index)
    glass = areas["facade"] * designs["window_ratio"]
    # The sum of area times thickness runs over the same parts as that of area times U-value.
    thickness = {p: CONDUCTIVITY * (1 / designs[f"{p}_u"] - BARE).clip(0) for p in parts}
    volume = sum(physics.fabric_loss(areas, glass, thickness | {"glazing": 0}).values())
    amounts = pd.DataFrame({"floor_m2": areas["all"], "insulation_m3": volume, "glass_m2": glass})
    return amounts.assign(cost=amounts[list(PRICES)] @ pd.Series(PRICES) / areas["all"])
