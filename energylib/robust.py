"""Robust linear regression as a scikit-learn estimator."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.preprocessing import StandardScaler
from sklearn.utils.validation import check_is_fitted, validate_data
from statsmodels.robust.norms import TukeyBiweight
from statsmodels.robust.scale import mad


class IRLSRegressor(RegressorMixin, BaseEstimator):
    """A linear model fitted by iteratively reweighted least squares, with Tukey's biweight.

    Dependent columns are allowed: the coefficients are then the smallest, on standardised inputs,
    that give the fit. If a quarter of the targets share one value, such as zero, the other rows
    set the residuals' scale, which would otherwise shrink until only that value was fitted.

    Parameters
    ----------
    cutoff
        The residual, in robust standard deviations, beyond which a row has no weight. The
        default, also statsmodels', keeps 95% of least squares' efficiency under normal errors.
    """

    def __init__(self, cutoff: float = 4.685) -> None:
        self.cutoff = cutoff

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Fit ``coef_`` and ``intercept_``, in the data's units. Returns the model."""
        inputs, target = validate_data(self, X, y, y_numeric=True, ensure_min_samples=2)
        scaler, centre = StandardScaler().fit(inputs), np.median(target)
        design = np.column_stack([np.ones(len(inputs)), scaler.transform(inputs.astype(float))])
        target = target.astype(float) - centre
        values, counts = np.unique(target, return_counts=True)
        is_spike = len(values) > 1 and counts.max() > max(1, len(target) / 4)
        sets_scale = target != (values[counts.argmax()] if is_spike else np.nan)
        root, fitted = np.ones(len(target)), np.full(len(target), np.inf)
        # statsmodels' RLM runs this loop too, but takes the scale from every row.
        for _ in range(50):
            solution = np.linalg.lstsq(design * root[:, None], target * root, rcond=1e-10)[0]
            previous, fitted = fitted, design @ solution
            scale = mad((target - fitted)[sets_scale], center=0)
            if scale <= 1e-12 * abs(fitted).max() or abs(fitted - previous).max() < 1e-8 * scale:
                break
            root = np.sqrt(TukeyBiweight(self.cutoff).weights((target - fitted) / scale))
        self.coef_ = solution[1:] / scaler.scale_
        self.intercept_ = centre + solution[0] - self.coef_ @ scaler.mean_
        return self

    def predict(self, X: ArrayLike) -> NDArray[np.float64]:
        """Return estimates in the target's units."""
        check_is_fitted(self)
        return validate_data(self, X, reset=False) @ self.coef_ + self.intercept_
