"""A house as a set of cells on a grid."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from numbers import Real
from typing import Any, NamedTuple

Cell = tuple[int, int, int]

#: A block's size along x, y and z, in metres: our reading of Storcz et al. (2023), section 2.
BLOCK_M = (5.0, 5.0, 3.0)
#: The weight of area on the ground in A/S, from Storcz et al. (2022), section 5.
GROUND_FACTOR = 0.71

FRONT, UP, DOWN = (0, -1, 0), (0, 0, 1), (0, 0, -1)
DIRECTIONS: list[Cell] = [FRONT, (1, 0, 0), (0, 1, 0), (-1, 0, 0), UP, DOWN]


class Face(NamedTuple):
    """An exposed side of a block. ``kind`` is ground, roof, balcony, wall or arcade."""

    cell: Cell
    normal: Cell
    kind: str

    @property
    def area_m2(self) -> float:
        width, depth, height = BLOCK_M
        return width * depth if self.normal[2] else height * (depth if self.normal[0] else width)


def step(cell: Cell, direction: Cell) -> Cell:
    """Return the cell next to ``cell`` in a direction."""
    return cell[0] + direction[0], cell[1] + direction[1], cell[2] + direction[2]


def detached(cells: Collection[Cell]) -> set[Cell]:
    """Return the cells that cannot be reached, face to face, from the lowest one."""
    rest = set(cells)
    frontier = [min(rest, key=lambda cell: (cell[2], cell))]
    rest.remove(frontier[0])
    while frontier:
        cell = frontier.pop()
        reached = rest.intersection(step(cell, direction) for direction in DIRECTIONS)
        rest -= reached
        frontier += reached
    return rest


def _as_cell(value: Any) -> Cell:
    numbers = list(value) if isinstance(value, Iterable) else []
    if len(numbers) != 3 or not all(isinstance(n, Real) and float(n).is_integer() for n in numbers):
        raise ValueError(f"The cell {value!r} is not three integers (x, y, z).")
    return int(numbers[0]), int(numbers[1]), int(numbers[2])


@dataclass(frozen=True, init=False)
class Shape:
    """A house of 5 × 5 × 3 m blocks, joined face to face, with its ground floor at z = 0.

    Its windows are on the walls that face −y, the *main façade*. ``cells`` holds the cells as
    given, sorted.
    """

    cells: tuple[Cell, ...]

    def __init__(self, cells: Iterable[Iterable[float]]) -> None:
        given = Counter(map(_as_cell, cells))
        if not given:
            raise ValueError("A house needs at least one cell.")
        if repeated := [cell for cell, count in given.items() if count > 1]:
            raise ValueError(f"The cell {repeated[0]} is repeated.")
        if lowest := min(z for _, _, z in given):
            where = "is floating" if lowest > 0 else "goes underground"
            raise ValueError(f"The house {where}: its lowest cells have z = {lowest}, not 0.")
        if loose := detached(given):
            raise ValueError(
                f"The cell {min(loose)} is floating: it is not connected to the rest by a face."
            )
        object.__setattr__(self, "cells", tuple(sorted(given)))

    @property
    def storeys(self) -> int:
        """The number of storeys."""
        return 1 + max(z for _, _, z in self.cells)

    @property
    def floor_area_m2(self) -> float:
        """The floor area of all storeys."""
        return len(self.cells) * BLOCK_M[0] * BLOCK_M[1]

    @cached_property
    def faces(self) -> tuple[Face, ...]:
        """Every side of a block that does not touch another block."""

        def kind(z: int, normal: Cell) -> str:
            if normal == UP:
                return "roof" if z == self.storeys - 1 else "balcony"
            return "wall" if normal != DOWN else "arcade" if z else "ground"

        return tuple(
            Face(cell, normal, kind(cell[2], normal))
            for cell in self.cells
            for normal in DIRECTIONS
            if step(cell, normal) not in self.cells
        )

    @property
    def facade_area_m2(self) -> float:
        """The area of the main façade, windows included."""
        return sum(face.area_m2 for face in self.faces if face.normal == FRONT)

    @property
    def a_over_s(self) -> float:
        """(Area facing air + 0.71 × area on the ground) / floor area."""
        ground = sum(face.area_m2 for face in self.faces if face.kind == "ground")
        air = sum(face.area_m2 for face in self.faces) - ground
        return (air + GROUND_FACTOR * ground) / self.floor_area_m2

    def poses(self) -> list["Shape"]:
        """Return the house in its four turns and their mirror images, moved to the origin."""
        return [Shape(cells) for cells in poses(self.cells)]


def at_origin(cells: Collection[Cell]) -> tuple[Cell, ...]:
    """Move cells so that their smallest x, y and z are 0, and sort them."""
    x0, y0, z0 = map(min, zip(*cells, strict=True))
    return tuple(sorted((x - x0, y - y0, z - z0) for x, y, z in cells))


def poses(cells: Collection[Cell]) -> Iterator[tuple[Cell, ...]]:
    """Yield the eight turns and mirror images of some cells."""
    for _ in range(4):
        yield at_origin(cells)
        yield at_origin([(-x, y, z) for x, y, z in cells])
        cells = [(-y, x, z) for x, y, z in cells]


def cells_to_text(cells: Iterable[Cell]) -> str:
    """Write cells as three digits each, x then y then z, as in ``000-100-101``."""
    words = []
    for cell in cells:
        words.append("{}{}{}".format(*cell))
        if len(words[-1]) != 3:
            raise ValueError(f"Cannot write the cell {cell}: give three integers from 0 to 9.")
    return "-".join(words)


def cells_from_text(text: str) -> list[Cell]:
    """Read what :func:`cells_to_text` writes. Spaces or commas may stand for the hyphens."""
    words = re.findall(r"[^\s,-]+", text)
    if wrong := [word for word in words if not re.fullmatch("[0-9]{3}", word)]:
        raise ValueError(
            f"The cell {wrong[0]!r} is not three digits, x then y then z. "
            "Write a house as in 000-100-010-110."
        )
    return [(int(word[0]), int(word[1]), int(word[2])) for word in words]
