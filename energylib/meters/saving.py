"""The saving at equal weather, and its uncertainty."""

import numpy as np
import pandas as pd
from scipy.linalg import orth
from scipy.optimize import brentq
from scipy.special import softmax, stdtr, stdtrit

from energylib.meters.periods import numbers
from energylib.meters.signature import FEWEST_BILLS, Array, ChangePointRegressor

# The kinds of noise that the interval weighs: its size goes as use to a power, and neighbouring
# bills are correlated. The prior is calibrated, on generated bills, for 90% coverage at each.
_POWERS, _RHO = np.linspace(0, 1, 6), np.linspace(-0.9, 0.9, 19)
_PRIOR = (1 - _RHO) ** 0.75 / (1 - _RHO**2) ** 1.5


def savings(
    before: pd.DataFrame,
    after: pd.DataFrame,
    *,
    use: str,
    days: str,
    temperature: str | None = None,
    degree_days: str | None = None,
) -> pd.Series:
    """Compare the bills after a change with what the earlier signature expects in their weather.

    Both frames hold a bill a row, in order of date. The other arguments name columns: a bill's
    total use, its length, and either its mean temperature or its total degree days.

    Returns the ``fraction`` saved (0.15 is 15%), with its 90% interval, ``low`` to ``high``; ASHRAE
    Guideline 14's interval, ``guideline_low`` to ``guideline_high``; the ``expected`` and
    ``actual`` totals after, in the unit of ``use``; and the baseline's ``cv_rmse``.
    """
    if not (weather := temperature or degree_days) or (temperature and degree_days):
        raise ValueError("Name one column for the weather: temperature= or degree_days=.")

    def read(bills: pd.DataFrame) -> tuple[Array, Array, Array]:
        length = numbers(bills, days, least=1)
        x = numbers(bills, weather, least=0) / length if degree_days else numbers(bills, weather)
        return x[:, None], numbers(bills, use, least=0) / length, length

    (x0, y0, days0), (x1, y1, days1) = read(before), read(after)
    if not len(before) or not len(after):
        raise ValueError(f"Too few bills: {len(before)} before the change, and {len(after)} after.")
    baseline = ChangePointRegressor("linear" if degree_days else "auto").fit(x0, y0, days0)
    if max(x0.min() - x1.min(), x1.max() - x0.max()) > np.ptp(x0) / 2:
        raise ValueError(
            f"The bills before have no cold or no warm months like those after: {x0.min():.3g} to "
            f"{x0.max():.3g}, against {x1.min():.3g} to {x1.max():.3g}. Give a whole year before."
        )
    expected, actual = days1 @ baseline.predict(x1), days1 @ y1
    if expected <= 0:
        raise ValueError("The bills before expect no use in this weather, so none can be saved.")
    ratio, fraction = actual / expected, 1 - actual / expected

    # How far an error in each bill moves the fraction, through the balance points too.
    (fitted0, gradient0), (fitted1, gradient1) = _linearise(baseline, x0), _linearise(baseline, x1)
    root = np.sqrt(days0)
    influence = days1 @ gradient1[:, 2:] @ np.linalg.pinv(gradient0[:, 2:] * root[:, None]) * root
    fitted1 *= ratio
    if len(after) >= FEWEST_BILLS:  # the change itself must not be taken for noise
        later = ChangePointRegressor(baseline.form)._fit(x1, y1, days1)
        fitted1, gradient1 = _linearise(later, x1)
    half = _half_width(
        (y0, fitted0, gradient0, days0, ratio * influence / expected),
        (y1, fitted1, gradient1, days1, days1 / expected),
    )
    guideline = _guideline_half_width(baseline, y0 - fitted0, len(after))
    return pd.Series(
        {"fraction": fraction, "low": fraction - half, "high": min(fraction + half, 1)}
        | {"guideline_low": fraction - guideline, "guideline_high": fraction + guideline}
        | {"expected": expected, "actual": actual, "cv_rmse": baseline.cv_rmse_}
    )


def _linearise(model: ChangePointRegressor, x: Array) -> tuple[Array, Array]:
    """Return the signature, and its derivatives: by two misfits, then by its parameters.

    Real bills round off the corners, and lag behind the season. Both recur, so they are not noise.
    """
    terms, distance = model._terms(x), abs(x - [model.heating_point_, model.cooling_point_])
    fitted, rounding = terms @ model._solution, np.exp(-10 * distance / (np.ptp(x) or 1)).sum(1)
    lag = np.convolve(np.pad(fitted, 1, "edge"), [1, 0, -1], "valid")
    return fitted, np.column_stack([rounding, lag / (np.ptp(lag) or 1), terms, terms[:, 1:3] > 0])


def _half_width(*periods: tuple[Array, ...]) -> float:
    """Average Student's t over the kinds of noise, each weighted by its restricted likelihood.

    statsmodels' GLSAR plugs in one correlation, which a dozen bills put far too low.
    """
    rho, typical = _RHO[:, None, None], periods[0][0].mean()
    (squares, log_det, variance), freedom = np.zeros((3, len(_POWERS), len(_RHO))), 0
    for y, fitted, gradient, days, influence in periods:
        size = np.maximum(fitted / typical, 0.03) ** _POWERS[:, None] / np.sqrt(days)
        basis, order = orth(gradient), np.arange(len(y))
        scaled = np.column_stack([basis, (y - fitted) / typical]) / size[:, None, :, None]
        white = scaled - rho * np.roll(scaled, 1, axis=2) * (order > 0)[:, None]
        white[:, :, 1:] /= np.sqrt(1 - rho**2)
        diagonal = np.diagonal(np.linalg.qr(white, mode="r"), axis1=2, axis2=3) ** 2
        rank = basis.shape[1]
        squares += diagonal[..., rank:].sum(2)
        log_det += np.log(diagonal[..., :rank]).sum(2) + 2 * np.log(size).sum(1, keepdims=True)
        log_det += (len(y) - 1) * np.log(1 - _RHO**2)
        effect = typical * influence * size
        by_lag = [np.correlate(row, row, "full") for row in effect]
        variance += by_lag @ _RHO ** abs(np.arange(1 - len(y), len(y)))[:, None]
        freedom += len(y) - rank
    squares, freedom = np.maximum(squares, 1e-24), max(freedom, 1)
    weight = softmax(np.log(_PRIOR) - (log_det + freedom * np.log(squares)) / 2)
    scale = np.sqrt(variance * squares / freedom)
    return brentq(lambda h: np.sum(weight * stdtr(freedom, h / scale)) - 0.95, 0, 9 * scale.max())


def _guideline_half_width(baseline: ChangePointRegressor, residual: Array, m: int) -> float:
    """ASHRAE Guideline 14 (2014), Annex B, as a fraction of expected use over ``m`` bills."""
    n = len(residual)
    rho = max(float(residual[1:] @ residual[:-1] / (residual @ residual or 1)), 0)
    independent = n * (1 - rho) / (1 + rho)
    spread = baseline.cv_rmse_ * np.sqrt(n / independent * (1 + 2 / independent) / m)
    return 1.26 * stdtrit(n - baseline.n_parameters_, 0.95) * spread
