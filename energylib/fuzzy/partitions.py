"""FIR's recoding of a number as a class, a membership and a side."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from energylib._checks import choice, number
from energylib.fuzzy._inputs import Floats, Integers, words


@dataclass(frozen=True, eq=False)
class Partition:
    """Ordered classes with triangular memberships: 1 at a class's centre, 0.5 at its borders.

    ``borders`` rise from the lower edge of class 0 to the upper edge of the last, in the variable's
    unit. A value on a border belongs to the upper class. A constant has two equal borders.
    """

    borders: Floats

    @classmethod
    def from_values(cls, values: ArrayLike, n_classes: int, method: str = "frequency") -> Self:
        """Return classes of equal ``"width"`` or equal ``"frequency"``.

        Equal values always share a class: a border of equal frequency lies halfway across the
        gap that comes nearest to its quantile. Heavy ties can therefore leave fewer classes.
        """
        number("n_classes", n_classes, 1, 1000, whole=True)
        choice("partition", method, ["frequency", "width"])
        distinct, counts = np.unique(np.asarray(values, dtype=float), return_counts=True)
        if not (distinct.size and np.isfinite(distinct).all()):
            raise ValueError("A partition needs at least one value, and none missing or infinite.")
        if len(distinct) == 1:
            return cls(distinct.repeat(2))
        if method == "width":
            return cls(np.unique(np.linspace(distinct[0], distinct[-1], n_classes + 1)))
        below = counts.cumsum()[:-1] * n_classes
        gaps = [np.abs(below - i * counts.sum()).argmin() for i in range(1, n_classes)]
        inner = (distinct[:-1] + distinct[1:])[gaps] / 2
        return cls(np.unique([distinct[0], *inner, distinct[-1]]))

    @property
    def n_classes(self) -> int:
        """The number of classes."""
        return len(self.borders) - 1

    @property
    def labels(self) -> list[str]:
        """A word for each class, such as ``"low"``."""
        return words(self.n_classes)

    def classify(self, values: ArrayLike) -> Integers:
        """Return each value's class, counted from 0."""
        return np.searchsorted(self.borders[1:-1], np.asarray(values, dtype=float), side="right")

    def position(self, values: ArrayLike) -> Floats:
        """Return class + side × (1 − membership), which runs on beyond the outer borders."""
        classes = self.classify(values)
        if self.borders[0] == self.borders[-1]:
            return np.zeros(classes.shape)
        offset = np.asarray(values, dtype=float) - self.borders[classes]
        return classes - 0.5 + offset / np.diff(self.borders)[classes]

    def value(self, positions: ArrayLike) -> Floats:
        """Return the values at some positions."""
        shifted = np.asarray(positions, dtype=float) + 0.5
        classes = np.clip(np.floor(shifted), 0, self.n_classes - 1).astype(int)
        return self.borders[classes] + (shifted - classes) * np.diff(self.borders)[classes]

    def fuzzify(self, values: ArrayLike) -> tuple[Integers, Floats, Integers]:
        """Return each value's class, its membership of it, and its side of the centre (−1, 0, 1).

        Membership reaches 0 half a class beyond the outer borders, and stays there.
        """
        classes = self.classify(values)
        offset = self.position(values) - classes
        return classes, np.maximum(1 - np.abs(offset), 0), np.sign(offset).astype(int)

    def defuzzify(self, classes: ArrayLike, memberships: ArrayLike, sides: ArrayLike) -> Floats:
        """Return the values that :meth:`fuzzify` recoded, exactly while membership is above 0."""
        return self.value(np.add(classes, np.multiply(sides, np.subtract(1, memberships))))
