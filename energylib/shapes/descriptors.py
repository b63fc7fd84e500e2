"""The ways in which Storcz et al. (2022, 2023) turn a shape into numbers."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import product

import pandas as pd

from energylib._checks import choice
from energylib.shapes.rules import GRID, catalogue
from energylib.shapes.shape import Cell, Shape, at_origin, step

#: The names of the 14 counts. A convex edge sticks out; a concave one is an inside corner.
COUNTS = [
    *(f"{kind}_faces" for kind in ["ground", "roof", "balcony", "wall", "arcade"]),
    *(f"{kind}_edges" for kind in ["ground", "convex_roof", "concave_roof"]),
    *(f"{kind}_edges" for kind in ["convex_wall", "concave_wall", "arcade"]),
    *(f"{kind}_vertices" for kind in ["ground", "top", "arcade"]),
]

_CORNERS = list(product((0, 1), (0, 1), (0, 1)))


def edges(shape: Shape) -> list[tuple[Cell, Cell, str]]:
    """Return each counted unit edge as (start, end, kind), classed by the blocks round it."""
    # For each grid segment: which corner of each touching block the segment starts from.
    touching: dict[tuple[Cell, Cell], list[Cell]] = {}
    for cell, corner, along in product(shape.cells, _CORNERS, [(1, 0, 0), (0, 1, 0), (0, 0, 1)]):
        if not corner[along.index(1)]:
            touching.setdefault((step(cell, corner), along), []).append(corner)

    found = []
    for (start, along), corners in touching.items():
        vertical = along[2] == 1
        blocks_below = sum(z for _, _, z in corners)
        diagonal = len(corners) == 2 and sum(a != b for a, b in zip(*corners, strict=True)) == 2
        kinds = []
        if vertical:
            concave = 2 if diagonal else len(corners) == 3
            kinds = ["convex_wall"] if len(corners) == 1 else ["concave_wall"] * concave
        elif len(corners) == 1:
            kinds = ["convex_roof" if blocks_below else "arcade" if start[2] else "ground"]
        elif diagonal or (len(corners) == 3 and blocks_below == 2):
            kinds = ["concave_roof"]
        found += [(start, step(start, along), kind) for kind in kinds]
    return found


def vertices(shape: Shape) -> list[tuple[Cell, str]]:
    """Return each grid point that touches exactly one block, with its kind."""
    corners = [(step(cell, corner), corner[2]) for cell, corner in product(shape.cells, _CORNERS)]
    blocks = Counter(point for point, _ in corners)
    return [
        (point, "top" if on_top else "arcade" if point[2] else "ground")
        for point, on_top in corners
        if blocks[point] == 1
    ]


def counts(shape: Shape) -> dict[str, int]:
    """Return the 14 counts of faces, edges and vertices, of doi:10.3390/en16165896."""
    shape = shape if isinstance(shape, Shape) else Shape(shape)
    found = Counter(f"{face.kind}_faces" for face in shape.faces)
    found.update(f"{kind}_edges" for _, _, kind in edges(shape))
    found.update(f"{kind}_vertices" for _, kind in vertices(shape))
    return {name: found[name] for name in COUNTS}


def _coordinates(shape: Shape) -> dict[str, int]:
    return {
        f"{axis}{number}": value
        for number, cell in enumerate(at_origin(shape.cells), start=1)
        for axis, value in zip("xyz", cell, strict=True)
    }


def _point_cloud(shape: Shape) -> dict[str, int]:
    cells, grid = set(at_origin(shape.cells)), list(product(*map(range, GRID)))
    if not cells <= set(grid):
        raise ValueError(f"{shape} does not fit the point cloud's 5 × 5 × 3 grid.")
    return {"cell_{}{}{}".format(*cell): int(cell in cells) for cell in grid}


_ROWS: dict[str, Callable[[Shape], Mapping[str, float]]] = {
    "a_over_s": lambda shape: {"a_over_s": shape.a_over_s},
    "counts": counts,
    "coordinates": _coordinates,
    "point_cloud": _point_cloud,
}
DESCRIPTORS = ["none", "identifier", *_ROWS]


def describe(descriptor: str, shapes: Sequence[Shape] | None = None) -> pd.DataFrame:
    """Return one of the ``DESCRIPTORS`` as a table, a row for each shape.

    The default shapes are the catalogue's, so ``houses.join(describe("counts"), on="shape_id")``
    adds a descriptor to the simulated houses.
    """
    choice("descriptor", descriptor, DESCRIPTORS)
    shapes = catalogue() if shapes is None else shapes
    if not isinstance(shapes, Iterable) or not all(isinstance(one, Shape) for one in shapes):
        raise TypeError("Give the shapes as a list, such as [Shape(cells)].")
    if descriptor == "coordinates" and len({len(shape.cells) for shape in shapes}) > 1:
        raise ValueError("Coordinates need shapes with the same number of blocks.")
    index = pd.RangeIndex(len(shapes), name="shape_id")
    if descriptor in _ROWS:
        return pd.DataFrame(map(_ROWS[descriptor], shapes), index=index)
    return pd.DataFrame({} if descriptor == "none" else {descriptor: index}, index=index)
