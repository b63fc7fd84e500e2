"""Draw houses at random, by adding one block at a time."""

from collections import Counter

import numpy as np

from energylib.shapes.rules import broken_rule
from energylib.shapes.shape import DIRECTIONS, Cell, Shape, at_origin, step


def random_shape(blocks: int, rng: np.random.Generator) -> Shape:
    """Return a house of some blocks that keeps the catalogue's rules, in any pose.

    Each house has its own liking for compactness, so the draws run from slabs and cubes to
    sprawling houses. They are not uniform over all shapes, of which few are compact.
    """
    if not 1 <= blocks <= 12:
        raise ValueError(f"Houses of {blocks} blocks cannot be drawn; give 1 to 12.")
    while True:
        cells: list[Cell] = [(0, 0, 0)]
        liking = rng.uniform(-2, 4)
        while len(cells) < blocks:
            beside = (step(cell, direction) for cell in cells for direction in DIRECTIONS)
            touches = Counter(cell for cell in beside if cell[2] >= 0 and cell not in cells)
            weights = np.array(list(touches.values()), dtype=float) ** liking
            cells.append(list(touches)[rng.choice(len(touches), p=weights / weights.sum())])
        if not broken_rule(cells):
            return Shape(at_origin(cells))
