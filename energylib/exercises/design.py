"""Self-checks for *Design a house*."""

from typing import Any

import numpy as np
import pandas as pd

from energylib import shapes, surrogate
from energylib.datasets import load_houses
from energylib.exercises._checking import Hint, expect_number
from energylib.surrogate.scope import checked_cells


def _estimate(answer: Any, envelope: float, orientation: float) -> pd.DataFrame:
    """Return the surrogate's answer for a reader's six-block design."""
    if not isinstance(answer, dict) or set(answer) != {"cells", "window_ratio"}:
        raise Hint("Give a dictionary of cells and window_ratio. The brief fixes the rest.")
    try:
        cells = checked_cells(answer["cells"])
        if len(cells) != 6:
            raise Hint(f"The brief is for six blocks, and yours has {len(cells)}.")
        return surrogate.predict(
            cells, envelope=envelope, window_ratio=answer["window_ratio"], orientation=orientation
        )
    except ValueError as error:
        raise Hint(str(error)) from None


def margin(answer: Any) -> None:
    errors = np.array([14, -52, 8, 31, -3, 77, -26, 19, -41, 5, 36, -11, 22, -64])
    place = int(np.ceil(0.8 * (len(errors) + 1)))
    sizes = np.sort(abs(errors))
    mistakes = {
        "Drop the signs before you sort.": np.sort(errors)[place - 1],
        "Python counts from 0, so place k has the index k − 1.": sizes[place],
        "That is the margin for 90%.": sizes[-1],
        "Take one of the errors. Do not interpolate between two.": np.quantile(sizes, 0.8),
    }
    expect_number(answer, sizes[place - 1], "Put 0.8 for 0.9 in the formula for k.", mistakes)


def brief(answer: Any) -> None:
    house = _estimate(answer, envelope=0.5, orientation=225)
    if (heating := house.loc["heating_kwh", "high"]) > 7500:
        raise Hint(f"Its heating may reach {heating:,.0f} kWh. Show less roof, or catch more sun.")
    if (comfort := house.loc["comfort_pct", "low"]) < 80:
        raise Hint(f"Its comfort may be only {comfort:.1f}%. Too much sun overheats a house.")


def coverage(answer: Any) -> None:
    houses = load_houses()
    cells = [shapes.cells_to_text(shape.cells) for shape in shapes.catalogue()]
    bounds = surrogate.predict_many(houses.assign(cells=np.take(cells, houses["shape_id"])))
    actual = houses[surrogate.OUTPUTS]
    inside = 100 * ((bounds["low"] <= actual) & (actual <= bounds["high"])).mean()
    mistakes = {
        "That is a fraction. Give per cent.": inside["comfort_pct"] / 100,
        "That is the share outside.": 100 - inside["comfort_pct"],
        "That is for heating.": inside["heating_kwh"],
    }
    hint = "Use all 5,010 houses, test both ends of each interval, and give one decimal."
    expect_number(answer, inside["comfort_pct"], hint, mistakes, rtol=0, atol=0.1)


def west(answer: Any) -> None:
    house = _estimate(answer, envelope=1, orientation=250)["estimate"]
    if house["cooling_kwh"] > 150:
        raise Hint(f"It needs {house['cooling_kwh']:,.0f} kWh of cooling. Filter before you rank.")
    if (total := house.drop("comfort_pct").sum()) > 8800:
        raise Hint(f"It needs {total:,.0f} kWh in all. Try more shapes, or finer window ratios.")
