"""Which shapes count as houses: test one, list all of six blocks, or draw one at random.

Storcz et al. do not give their rules. These are ours, chosen because they give the papers' count
of 167; that is no evidence that they are the authors'.
"""

import functools
from collections import Counter
from collections.abc import Collection, Iterable

import numpy as np

from energylib.shapes.shape import DIRECTIONS, RULES, Cell, Shape, at_origin, poses, step, stray

#: The cells that a house may span along x, y and z.
GRID = (5, 5, 3)


def broken_rule(cells: Collection[Cell]) -> str | None:
    """Return the first of the catalogue's rules that connected cells break, or ``None``."""
    if any(max(n) - min(n) >= most for n, most in zip(zip(*cells, strict=True), GRID, strict=True)):
        return RULES["grid"]
    ground = min(z for _, _, z in cells)
    storeys = [[cell for cell in cells if cell[2] == ground + z] for z in range(GRID[2])]
    if 2 * len(storeys[0]) < len(cells):
        return RULES["half"]
    if loose := next(filter(None, map(stray, filter(None, storeys))), None):
        return RULES["storey"].format(block=f"The cell {loose}")
    overhangs = sorted((x, y, z) for x, y, z in cells if z > ground and (x, y, z - 1) not in cells)
    return RULES["overhang"].format(block=f"The cell {overhangs[1]}") if overhangs[1:] else None


def as_house(cells: str | Shape | Iterable[Iterable[float]]) -> Shape:
    """Return a shape moved to the origin, or raise ``ValueError`` with the rule that it breaks."""
    shape = cells if isinstance(cells, Shape) else Shape(cells)
    if rule := broken_rule(shape.cells):
        raise ValueError(rule)
    moved = at_origin(shape.cells)
    return shape if moved == shape.cells else Shape(moved)


@functools.cache
def polycubes(blocks: int) -> frozenset[tuple[Cell, ...]]:
    """Return every face-connected arrangement of some blocks. Turned copies count separately."""
    if blocks == 1:
        return frozenset({((0, 0, 0),)})
    return frozenset(
        at_origin([*cells, new])
        for cells in polycubes(blocks - 1)
        for new in {step(cell, direction) for cell in cells for direction in DIRECTIONS}
        if new not in cells
    )


@functools.cache
def _catalogue() -> tuple[Shape, ...]:
    distinct = {min(poses(cells)) for cells in polycubes(6) if not broken_rule(cells)}
    facing_front = [
        min(Shape(cells).poses(), key=lambda pose: (-pose.facade_area_m2, pose.cells))
        for cells in distinct
    ]
    return tuple(sorted(facing_front, key=lambda shape: (shape.storeys, shape.cells)))


def catalogue() -> list[Shape]:
    """Return the 167 six-block houses. A house's position in the list is its ``shape_id``.

    Turns and mirror images count once, in the pose with the largest main façade. The order is by
    storeys, then by cells.
    """
    return list(_catalogue())


def random_shape(blocks: int, rng: np.random.Generator | int) -> Shape:
    """Return a house of some blocks that keeps the catalogue's rules, in any pose.

    Each house has its own liking for compactness, so the draws run from slabs and cubes to
    sprawling houses. They are not uniform over all shapes, of which few are compact.
    """
    if blocks not in range(1, 13):
        raise ValueError(f"Houses of {blocks!r} blocks cannot be drawn; give 1 to 12.")
    rng = np.random.default_rng(rng)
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
