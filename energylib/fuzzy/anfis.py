"""The adaptive neuro-fuzzy inference system as a scikit-learn estimator."""

import math
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from decimal import Decimal
from functools import partial
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from energylib._checks import choice, number
from energylib.fuzzy import triangles
from energylib.fuzzy._inputs import Floats, conditions, input_names, per_input, words
from energylib.fuzzy.grid import Design

MAX_COEFFICIENTS = 100_000
MAX_SYSTEM = 4_000  # the side of each epoch's system: the fewer of the rows and the coefficients
_ALPHAS = np.logspace(-6, 3, 19)


@dataclass(eq=False, repr=False)
class ANFISRegressor(RegressorMixin, BaseEstimator):
    """A Sugeno fuzzy system on a grid of triangular memberships, fitted by hybrid learning.

    There is a rule for every combination of memberships, and its strength is their product. Each
    epoch moves the triangles' corners one gradient step, then solves for the consequents.
    Source: Jang (1993), doi:10.1109/21.256541.

    Parameters
    ----------
    n_memberships
        The triangles on every input, or on each.
    epochs
        The number of steps. The best epoch is kept.
    consequent
        ``"constant"``, or ``"linear"`` in the inputs.
    step_size
        The length of the first step, with each input's range taken as 1.
    alpha
        The ridge penalty, which pulls the consequents towards the mean target. ``None`` chooses
        it by leave-one-out error on the training rows, before the triangles move.

    Attributes
    ----------
    memberships_
        Each triangle's ``left``, ``peak`` and ``right``, in the data's units.
    learning_curve_, best_epoch_, alpha_, n_rules_
        The training RMSE from epoch 0, the epoch kept, the penalty in use, and the grid's size.
    """

    n_memberships: int | Sequence[int] = 2
    epochs: int = 50
    _: KW_ONLY
    consequent: str = "constant"
    step_size: float = 0.01
    alpha: float | None = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Learn the triangles and the consequents. Returns the model."""
        inputs, target = validate_data(self, X, y, y_numeric=True, dtype=float)
        counts = self._checked_grid(inputs)
        self.n_rules_ = math.prod(counts)
        self._low, self._high = inputs.min(axis=0), inputs.max(axis=0)
        self._span = np.where(self._high > self._low, self._high - self._low, 1.0)
        self._mean = float(np.mean(target, dtype=float))
        self._learn((inputs - self._low) / self._span, target.astype(float) - self._mean, counts)
        points = [self._low[k] + self._span[k] * each for k, each in enumerate(self._corners)]
        tables = [pd.DataFrame(p, words(len(p)), ["left", "peak", "right"]) for p in points]
        self.memberships_ = pd.concat(tables, keys=input_names(self), names=["input", "membership"])
        return self

    def predict(self, X: ArrayLike) -> Floats:
        """Return the mean of the rules' consequents, weighted by their strengths."""
        scaled = self._queries(X)
        return self._mean + self._design(scaled, self._corners).predict(self._weights)

    def firing_strengths(self, X: ArrayLike) -> Floats:
        """Return each row's strength for each of :meth:`rules`, scaled to sum to 1."""
        scaled = self._queries(X)
        return Design(list(map(triangles.shares, scaled.T, self._corners))).matrix()

    def rules(self) -> pd.DataFrame:
        """Return the rules, indexed by their memberships, in the data's units.

        The columns are the ``constant``, a ``slope_`` for each input if linear, the ``support``
        (the rule's strength summed over the training rows), and the ``rule`` in words.
        """
        check_is_fitted(self, "memberships_")
        names, levels = input_names(self), [words(len(corners)) for corners in self._corners]
        ordered = [pd.Categorical(level, level, ordered=True) for level in levels]
        index = pd.MultiIndex.from_product(ordered, names=names)
        weights = self._weights.reshape(self.n_rules_, -1)
        table = pd.DataFrame({"constant": self._mean + weights[:, 0]}, index=index)
        terms = [""]
        if weights.shape[1] > 1:
            slopes = weights[:, 1:] / self._span * (self._high > self._low)
            table["constant"] -= slopes @ ((self._low + self._high) / 2)
            table[[f"slope_{name}" for name in names]] = slopes
            terms += [f" × {name}" for name in names]
        sums = [" + ".join(map("{:.4g}{}".format, row, terms)) for row in table.to_numpy()]
        texts = conditions(index) + [f" THEN output = {s}".replace("+ -", "- ") for s in sums]
        return table.assign(support=self._support, rule=texts)

    def _learn(self, scaled: Floats, target: Floats, counts: list[int]) -> None:
        corners = [triangles.uniform(count) for count in counts]
        design = self._design(scaled, corners)
        self.alpha_ = self.alpha or float(_ALPHAS[design.leave_one_out(target, _ALPHAS).argmin()])
        curve: list[float] = []
        step, changed = self.step_size, 0
        for epoch in range(self.epochs + 1):
            weights = design.solve(target, self.alpha_)
            error = design.predict(weights) - target
            curve.append(math.sqrt(np.mean(error**2)))
            if epoch == 0 or curve[-1] < curve[self.best_epoch_]:
                self.best_epoch_: int = epoch
                self._corners, self._weights = corners, weights
            trend = np.sign(np.diff(curve[changed:][-5:])).tolist()
            if trend in ([-1, -1, -1, -1], [1, -1, 1, -1]):
                step, changed = step * (1.1 if trend[0] < 0 else 0.9), epoch
            parts = design.contributions(weights)
            slopes = list(map(partial(triangles.gradient, error=error), scaled.T, corners, parts))
            length = np.linalg.norm(np.concatenate(slopes)) or 1.0
            corners = [triangles.tidy(c - step * slopes[k] / length) for k, c in enumerate(corners)]
            design = self._design(scaled, corners)
        self.learning_curve_ = np.array(curve)
        strengths = Design(list(map(triangles.shares, scaled.T, self._corners)))
        self._support = strengths.transposed(np.ones(len(scaled)))

    def _design(self, scaled: Floats, corners: list[Floats]) -> Design:
        factors = list(map(triangles.shares, scaled.T, corners))
        if self.consequent == "linear":
            centred = (scaled - 0.5) * (self._high > self._low)
            factors.append(np.column_stack([np.ones(len(scaled)), centred]))
        return Design(factors)

    def _queries(self, X: ArrayLike) -> Floats:
        check_is_fitted(self, "memberships_")
        inputs = validate_data(self, X, reset=False, dtype=float)
        return (np.clip(inputs, self._low, self._high) - self._low) / self._span

    def _checked_grid(self, inputs: Floats) -> list[int]:
        """Return each input's number of triangles. Refuse bad settings, and too large a grid."""
        choice("consequent", self.consequent, ["constant", "linear"])
        number("epochs", self.epochs, 0, whole=True)
        number("step_size", self.step_size, 1e-9, 1)
        number("alpha", 1 if self.alpha is None else self.alpha, 1e-9)
        asked = per_input(self, "n_memberships")
        asked = [int(number("n_memberships", n, 1, 100, whole=True)) for n in asked]
        counts = [n if np.ptp(column) else 1 for n, column in zip(asked, inputs.T, strict=True)]
        rules = math.prod(counts)
        coefficients = rules * (len(counts) + 1 if self.consequent == "linear" else 1)
        limit = MAX_COEFFICIENTS if len(inputs) <= MAX_SYSTEM else MAX_SYSTEM
        if coefficients > limit:
            raise ValueError(
                f"A grid of {Decimal(rules):,.9g} rules has {Decimal(coefficients):,.9g} "
                f"coefficients, and the limit for {len(inputs):,} rows is {limit:,}. Lower "
                "n_memberships, use fewer inputs, or keep to consequent='constant'."
            )
        return counts
