"""Draw and simulate the 3,000 designs of data/designs.csv. Stop it at any time: it resumes.

It takes about 45 minutes on two cores. Run it with `python tools/simulate_designs.py`.
"""

import joblib
import numpy as np
import pandas as pd
from tqdm import tqdm

from energylib._files import DATA, ROOT, replace_text
from energylib.batch import grid
from energylib.batch.journal import open_journal, read_record
from energylib.physics import DESIGN_VARIABLES
from energylib.shapes import cells_from_text, cells_to_text, random_shape
from energylib.shapes.shape import poses
from energylib.simulation import PAPERS, read_weather, simulate_house
from energylib.simulation.house import OUTPUTS

#: Designs for each number of blocks. Small houses come in few shapes, so they need fewer.
DESIGNS = {4: 300, 5: 400, 6: 500, 7: 600, 8: 600, 9: 600}


def draw(random_state: int = 0) -> pd.DataFrame:
    """Return the designs, with a fifth of the shapes of each size set aside."""
    rng = np.random.default_rng(random_state)
    blocks = rng.permutation(np.repeat(list(DESIGNS), list(DESIGNS.values())))
    shapes = [random_shape(count, rng) for count in blocks]
    # Turns and mirror images are one shape, or a test shape's twin would be among the training.
    family = pd.Series([(len(shape.cells), min(poses(shape.cells))) for shape in shapes])
    designs = pd.DataFrame(
        {
            "cells": [cells_to_text(shape.cells) for shape in shapes],
            "blocks": blocks,
            "family": family.factorize(sort=True)[0],
            # More draws near the ends of each range, where a search for the best house ends up.
            "envelope": rng.beta(0.7, 0.7, len(blocks)).round(2),
            "window_ratio": (0.2 + 0.7 * rng.beta(0.7, 0.7, len(blocks))).round(2),
            "orientation": rng.integers(360, size=len(blocks)),
        }
    )
    by_size = designs.drop_duplicates("family").groupby("blocks")["family"]
    designs.insert(
        3, "set_aside", designs["family"].isin(by_size.sample(frac=0.2, random_state=rng))
    )
    return designs


def main() -> None:
    designs, weather, outputs = draw(), read_weather(), OUTPUTS[:-1]

    def simulate(row: int) -> dict[str, float]:
        cells, settings = cells_from_text(designs["cells"][row]), designs.loc[row, DESIGN_VARIABLES]
        return {
            "row": row,
            **simulate_house(
                cells, **settings, weather=weather, daylight=False, assumptions=PAPERS
            ),
        }

    record = grid.settings(weather, PAPERS) | {"designs_hash": joblib.hash(designs.to_csv())}
    path = ROOT / "_build" / "designs" / "designs.csv"
    with open_journal(path, {"row": designs.index}, outputs, record, read_record(path)) as journal:
        todo = [row for row in designs.index if (row,) not in journal.rows]
        pool = joblib.Parallel(-1, prefer="threads", batch_size=1, return_as="generator_unordered")
        for result in tqdm(pool(map(joblib.delayed(simulate), todo)), total=len(todo)):
            journal.add(result)
    table = designs.join(pd.read_csv(path, index_col="row"))
    replace_text(DATA / "designs.csv", table.to_csv(index=False, lineterminator="\n"))
    replace_text(DATA / "designs.json", path.with_suffix(".json").read_text(encoding="utf-8"))


if __name__ == "__main__":
    main()
