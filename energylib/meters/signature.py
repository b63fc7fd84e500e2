"""The energy signature: use per day against outdoor temperature."""

import warnings
from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.linalg import orth
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from energylib._checks import choice

Array = NDArray[np.float64]
FEWEST_BILLS = 6
_ARMS = {"flat": (0, 0), "heating": (1, 0), "cooling": (0, 1), "both": (1, 1), "linear": (0, 0)}


class ChangePointRegressor(RegressorMixin, BaseEstimator):
    """Use per day from mean outdoor temperature, in any units, as in ASHRAE Guideline 14.

    Use is ``base_``, plus ``heating_slope_`` for each degree below ``heating_point_``, plus
    ``cooling_slope_`` for each degree above ``cooling_point_``. An absent arm has slope 0 and an
    infinite balance point. Temperature is the first column of ``X``; any others, such as
    occupancy, have straight-line effects, ``coef_``. ``cv_rmse_`` is a fraction of mean use.

    Parameters
    ----------
    form
        ``"flat"``, ``"heating"``, ``"cooling"`` or ``"both"``; ``"auto"`` chooses among them, as
        ``form_``. ``"linear"`` is for degree days per day: every column is then in ``coef_``.
    """

    def __init__(self, form: str = "auto") -> None:
        self.form = form

    def fit(self, X: ArrayLike, y: ArrayLike, sample_weight: ArrayLike | None = None) -> Self:
        """Return the model, fitted to use per day, ``y``. Give the days as ``sample_weight``."""
        choice("form", self.form, ["auto", *_ARMS])
        inputs, use = validate_data(self, X, y, y_numeric=True, dtype=float)
        days = np.ones(len(use)) if sample_weight is None else np.asarray(sample_weight, float)
        if days.shape != use.shape or not (np.isfinite(days) & (days >= 0)).all() or not days.any():
            raise ValueError("Give one weight a bill, its days: none negative, and not all zero.")
        if (count := np.count_nonzero(days)) < FEWEST_BILLS:
            raise ValueError(f"Too few bills (n_samples={count}): give {FEWEST_BILLS} or more.")
        self._fit(inputs[days > 0], use[days > 0].astype(float), days[days > 0])
        t = inputs[days > 0, 0]
        level = np.sum((t >= self.heating_point_) & (t <= self.cooling_point_))
        if level < 2 and (season := {"heating": "warm", "cooling": "cold"}.get(self.form_)):
            unknown = "use never levels off, so the base load and balance point are not known"
            warnings.warn(f"No {season} months: {unknown}.", stacklevel=2)
        if self.form_ != "linear" and (span := np.ptp(t)) < 8:
            warnings.warn(f"No cold or no warm months: only {span:.1f}° of range.", stacklevel=2)
        return self

    def _fit(self, X: Array, y: Array, days: Array) -> Self:
        self.temperature_range_ = float(X[:, 0].min()), float(X[:, 0].max())
        self._first_linear = int(self.form != "linear")
        root = np.sqrt(days / days.sum())
        linear = np.column_stack([np.ones(len(y)), X[:, self._first_linear :]]) * root[:, None]
        basis = orth(linear)
        n = len(np.unique(np.column_stack([X, y]), axis=0))  # a repeated bill is no new evidence
        fits = {}
        for form in list(_ARMS)[:4] if self.form == "auto" else [self.form]:
            error, *points = _balance_points(X[:, 0], y, root, basis, _ARMS[form])
            k = basis.shape[1] + 2 * sum(_ARMS[form])
            # Hannan and Quinn's criterion. BIC misses real arms in a dozen bills.
            penalty = 2 * k * np.log(np.log(n)) if n >= 2 * k else np.inf
            fits[form] = n * np.log(max(error, 1e-9 * y.var(), 1e-24)) + penalty, k, points
        self.form_ = min(fits, key=lambda form: fits[form][0])
        _, self.n_parameters_, (self.heating_point_, self.cooling_point_) = fits[self.form_]
        terms = self._terms(X)
        solution = np.linalg.lstsq(terms * root[:, None], y * root)[0]
        self.base_, self.heating_slope_, self.cooling_slope_ = solution[:3]
        self.coef_, self._solution = solution[3:], solution
        variance = root**2 @ (y - terms @ solution) ** 2 * n / max(n - self.n_parameters_, 1)
        self.cv_rmse_ = np.sqrt(variance) / (abs(root**2 @ y) or np.nan)
        return self

    def _terms(self, X: Array) -> Array:
        arms = np.maximum([self.heating_point_ - X[:, 0], X[:, 0] - self.cooling_point_], 0)
        return np.column_stack([np.ones(len(X)), *arms, X[:, self._first_linear :]])

    def predict(self, X: ArrayLike) -> Array:
        """Return use per day. Warns a tenth of ``temperature_range_`` beyond either of its ends."""
        check_is_fitted(self)
        inputs = validate_data(self, X, reset=False, dtype=float)
        low, high = self.temperature_range_
        if far := np.sum(abs(inputs[:, 0] - (low + high) / 2) > 0.6 * (high - low)):
            where = f"outside the fitted range, {low:.3g} to {high:.3g}"
            warnings.warn(f"Extrapolating: the weather of {far} bill(s) is {where}.", stacklevel=2)
        return self._terms(inputs) @ self._solution


def _balance_points(
    t: Array, y: Array, root: Array, basis: Array, arms: tuple[int, int]
) -> tuple[float, float, float]:
    """Return the least mean squared error, and the heating and cooling points that give it.

    The error has a kink at every bill, which traps scipy's optimisers, so this narrows a grid.
    """

    def unexplained(rows: Array) -> Array:
        return rows * root - (rows * root) @ basis @ basis.T

    rest, levels = unexplained(y), np.unique(t)
    best = float(rest @ rest), -np.inf, np.inf
    if not any(arms) or len(levels) < 3:
        return best
    # Each arm keeps two bills or more, so that one odd bill cannot set its slope.
    cold = np.linspace(levels[2], levels[-1], 41) if arms[0] else np.array([-np.inf])
    warm = np.linspace(levels[0], levels[-3], 41) if arms[1] else np.array([np.inf])
    for _ in range(3):
        h = unexplained(np.maximum(cold[:, None] - t, 0))
        c = unexplained(np.maximum(t - warm[:, None], 0))
        hh, cc, hc = (h**2).sum(1)[:, None] + 1e-12, (c**2).sum(1) + 1e-12, h @ c.T
        hy, cy = (h @ rest)[:, None], c @ rest
        slopes = np.array([hy * cc - cy * hc, cy * hh - hy * hc]) / (hh * cc - hc**2).clip(1e-30)
        is_allowed = (slopes >= 0).all(0) & (cold[:, None] <= warm)
        gain = np.where(is_allowed, slopes[0] * hy + slopes[1] * cy, 0)
        i, j = np.unravel_index(gain.argmax(), gain.shape)
        if gain[i, j] > 0:
            best = rest @ rest - gain[i, j], cold[i], warm[j]
        near = cold[max(int(i) - 1, 0) : i + 2], warm[max(int(j) - 1, 0) : j + 2]
        cold, warm = (np.linspace(g[0], g[-1], 41) if len(g) > 1 else g for g in near)
    return best
