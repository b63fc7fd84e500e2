"""Fit a linear regression, and report it in the data's own units."""

from typing import Any

import arviz as az
import numpy as np
import xarray as xr
from scipy import stats

from energylib import _checks
from energylib.bayes import prediction, sampler
from energylib.bayes.density import GAMMA, NU, PRIORS, Array, variances
from energylib.bayes.diagnostics import warn_unless_converged
from energylib.bayes.inputs import as_inputs, as_target

MAX_POINTWISE = 10_000_000  # draws × rows of log likelihood kept by default: 80 MB
#: One coefficient's distribution, for the priors under which it has a closed form.
MARGINALS = {"ridge": stats.norm(0, 1), "weak": stats.t(3, 0, 2)}


class _Scaled:
    """Training data, and the way to and from the centred scale on which the priors are set."""

    def __init__(self, X: Any, y: Any, standardize: bool) -> None:
        self.inputs, self.target = as_inputs(X), as_target(y, X)
        _checks.kind("standardize", standardize, bool | np.bool_, "True or False")
        if len(self.target) < 3:
            raise ValueError(f"A fit needs at least 3 rows, and X has {len(self.target)}.")
        for name, values in [("y", self.target), *self.inputs.items()]:
            if np.ptp(values) <= 1e-14 * np.abs(values).max():  # rounding error is no variation
                raise ValueError(f"{name!r} has the same value in every row, so it tells nothing.")
        X, y = self.inputs.to_numpy(), self.target
        self.x_mean, self.x_unit = X.mean(axis=0), X.std(axis=0) if standardize else 1.0
        self.y_unit = y.std() if standardize else 1.0
        self.X, self.y = (X - self.x_mean) / self.x_unit, (y - y.mean()) / self.y_unit

    def result(self, beta: Array, centre: Array, sigma: Array, group: str) -> xr.DataTree:
        beta = beta * self.y_unit / self.x_unit
        intercept = self.target.mean() + centre * self.y_unit - beta @ self.x_mean
        draws = {"beta": beta, "intercept": intercept, "sigma": sigma * self.y_unit}
        return az.from_dict(
            {group: draws, "observed_data": {"y": self.target}},
            dims={"beta": ["input"], "y": ["row"]},
            coords={"input": list(self.inputs)},
        )

    def add_log_likelihood(self, result: xr.DataTree, wanted: bool | None) -> None:
        if wanted is None:
            wanted = result.posterior["sigma"].size * len(self.target) <= MAX_POINTWISE
        if wanted:
            result["log_likelihood"] = prediction.log_likelihood(result, self.inputs, self.target)


def fit(
    X: Any,
    y: Any,
    prior: str = "weak",
    standardize: bool = True,
    random_state: int | None = 0,
    *,
    draws: int = 2000,
    tune: int = 500,
    chains: int = 4,
    target_accept: float = 0.9,
    log_likelihood: bool | None = None,
) -> xr.DataTree:
    """Fit y ~ Normal(intercept + X beta, sigma). The columns of ``X`` may be collinear.

    ``prior`` is ``"ridge"``, ``"horseshoe"``, ``"r2d2"`` or ``"weak"``, on standardised inputs and
    target; ``standardize=False`` sets it in the data's units, as in doi:10.3389/fenrg.2024.1416126.
    ``draws`` and ``tune`` count each chain's steps, and ``target_accept`` is nutpie's. The
    ``log_likelihood``, which ``az.loo`` and ``az.psense`` need, is kept by default up to 80 MB.

    Returns an ArviZ result with ``beta``, ``intercept`` and ``sigma``, always in the data's units.
    If it has not converged, there is a :class:`ConvergenceWarning` and ``attrs["converged"]`` is 0.
    """
    _checks.number("target_accept", target_accept, 1e-6, 1 - 1e-6)
    data = _prepare(X, y, prior, standardize, draws=(draws, 4), tune=(tune, 10), chains=(chains, 2))
    settings = {"draws": draws, "tune": tune, "chains": chains, "target_accept": target_accept}
    beta, centre, sigma, steps = sampler.sample(data.X, data.y, prior, random_state, **settings)

    result = data.result(beta, centre, sigma, "posterior")
    result["sample_stats"] = steps
    if prior in MARGINALS:
        spread = stats.t(NU, scale=data.y.std())
        densities = {"beta": MARGINALS[prior].logpdf(beta), "intercept": spread.logpdf(centre)}
        densities["sigma"] = spread.logpdf(sigma) + np.log(2)
        result["log_prior"] = result.posterior.to_dataset().copy(data=densities)
    data.add_log_likelihood(result, log_likelihood)
    result.attrs["converged"] = int(warn_unless_converged(result))  # netCDF has no booleans
    return result


def sample_prior(
    X: Any,
    y: Any,
    prior: str = "weak",
    standardize: bool = True,
    random_state: int | None = 0,
    *,
    draws: int = 8000,
) -> xr.DataTree:
    """Return draws from the prior that :func:`fit` would use, in a result's ``prior`` group.

    The data give only the means and standard deviations that place and scale the prior. Each
    draw of ``beta`` comes from a normal distribution, whose standard deviation is in ``scale``.
    """
    data = _prepare(X, y, prior, standardize, draws=(draws, 1))
    rng = np.random.default_rng(random_state)
    centre, sigma = data.y.std() * rng.standard_t(NU, (2, 1, draws))
    (each, shared), inputs, number = PRIORS[prior], data.X.shape[1], list(PRIORS).index(prior)
    law, a, b = np.reshape(each * inputs + shared, (-1, 3)).T
    size = draws, len(law)
    values = rng.gamma(a, size=size) / np.where(law == GAMMA, b, rng.gamma(b, size=size))
    scale = np.sqrt(
        [[variances(number, values[i], sigma[0, i] ** 2, inputs)[0] for i in range(draws)]]
    )
    result = data.result(rng.normal(0, scale), centre, np.abs(sigma), "prior")
    result["prior/scale"] = result.prior["beta"].copy(data=scale * data.y_unit / data.x_unit)
    return result


def fit_flat(
    X: Any, y: Any, random_state: int | None = 0, *, log_likelihood: bool | None = None
) -> xr.DataTree:
    """Return least squares in the form of :func:`fit`'s result, for ArviZ to compare the two.

    The draws are exact, from the posterior under flat priors on the coefficients and log sigma.
    Its intervals are least squares' confidence intervals. With no columns, it is the mean.
    """
    data = _Scaled(X, y, standardize=True)
    rows, inputs = data.X.shape
    if rows <= inputs + 1 or (inputs and np.linalg.matrix_rank(data.X) < inputs):
        raise ValueError("Least squares has no single answer. Drop a column, or use bayes.fit.")
    rng, size = np.random.default_rng(random_state), (4, 2000)
    triangle = np.linalg.qr(np.column_stack([data.X, data.y]), mode="r")
    sigma = abs(triangle[-1, -1]) / np.sqrt(rng.chisquare(rows - inputs - 1, size))
    target = rng.normal(triangle[:-1, -1], sigma[..., None], (*size, inputs))
    beta = target @ np.linalg.inv(triangle[:-1, :-1]).T
    result = data.result(beta, rng.normal(0, sigma / np.sqrt(rows)), sigma, "posterior")
    data.add_log_likelihood(result, log_likelihood)
    return result


def _prepare(X: Any, y: Any, prior: str, standardize: bool, **counts: tuple[Any, int]) -> _Scaled:
    _checks.choice("prior", prior, PRIORS)
    for name, (value, least) in counts.items():
        _checks.number(name, value, least, whole=True)
    if (data := _Scaled(X, y, standardize)).inputs.columns.empty:
        raise ValueError("X has no columns. Give it at least one input.")
    return data
