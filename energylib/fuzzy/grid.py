"""Ridge regression on a full grid of rules, for which scikit-learn takes five times as long.

Each row is a Kronecker product of short *factors*: one input's memberships, or (1, x) for linear
consequents. Multiplied out in two halves, they need about the square root of the full width.
"""

import math
from collections.abc import Sequence
from functools import reduce

import numpy as np
from scipy.linalg import cho_factor, cho_solve, khatri_rao
from sklearn.utils import gen_batches

from energylib.fuzzy._inputs import Floats

_BLOCK = 2_000_000  # cells of the design matrix held at once


class Design:
    """The design matrix of some rows. The first factor's columns vary slowest."""

    def __init__(self, factors: Sequence[Floats]) -> None:
        widths = [factor.shape[1] for factor in factors]
        self.rows, self.width = len(factors[0]), math.prod(widths)
        cut = min(range(len(widths)), key=lambda i: math.prod(widths[:i]) + math.prod(widths[i:]))
        self._widths = widths[:cut], widths[cut:]
        self._left, self._right = (
            reduce(khatri_rao, [factor.T for factor in half], np.ones((1, self.rows)))
            for half in (factors[:cut], factors[cut:])
        )
        self._blocks = list(gen_batches(self.rows, max(1, _BLOCK // self.width)))

    def matrix(self, rows: slice = slice(None)) -> Floats:
        """Write some rows of the matrix out in full."""
        return khatri_rao(self._left[:, rows], self._right[:, rows]).T

    def predict(self, coefficients: Floats) -> Floats:
        """Multiply the matrix by the coefficients."""
        return (coefficients.reshape(len(self._left), -1) @ self._right * self._left).sum(axis=0)

    def transposed(self, vector: Floats) -> Floats:
        """Multiply the matrix's transpose by a value for each row."""
        return (self._left * vector @ self._right.T).ravel()

    def contributions(self, coefficients: Floats) -> list[Floats]:
        """Split :meth:`predict` among the columns of each factor in turn."""
        square = coefficients.reshape(len(self._left), -1)
        halves = square @ self._right * self._left, square.T @ self._left * self._right
        return [
            half.reshape(math.prod(widths[:k]), width, -1, self.rows).sum(axis=(0, 2)).T
            for half, widths in zip(halves, self._widths, strict=True)
            for k, width in enumerate(widths)
        ]

    def solve(self, target: Floats, alpha: float) -> Floats:
        """Return the coefficients that minimise squared error + alpha × squared coefficients."""
        system = self._gram()
        system.flat[:: len(system) + 1] += alpha
        root = cho_factor(system.T, lower=True, overwrite_a=True, check_finite=False)
        if self.width > self.rows:
            return self.transposed(cho_solve(root, target, check_finite=False))
        return cho_solve(root, self.transposed(target), check_finite=False)

    def leave_one_out(self, target: Floats, alphas: Floats) -> Floats:
        """Return the leave-one-out mean squared error for each penalty, in closed form."""
        values, vectors = np.linalg.eigh(self._gram())
        inverse = 1 / (np.maximum(values, 0)[:, None] + alphas)
        if self.width > self.rows:
            residuals = vectors @ ((target @ vectors)[:, None] * inverse)
            return np.mean((residuals / (vectors**2 @ inverse)) ** 2, axis=0)
        coefficients = (self.transposed(target) @ vectors)[:, None] * inverse
        total = np.zeros(len(alphas))
        for rows in self._blocks:
            turned = self.matrix(rows) @ vectors
            residuals = target[rows, None] - turned @ coefficients
            total += np.sum((residuals / (1 - turned**2 @ inverse)) ** 2, axis=0)
        return total / self.rows

    def _gram(self) -> Floats:
        if self.width > self.rows:  # then the smaller system has one unknown for each row
            return (self._left.T @ self._left) * (self._right.T @ self._right)
        return reduce(np.add, (block.T @ block for block in map(self.matrix, self._blocks)))
