"""The four priors, and the posterior density with the coefficients integrated out.

Each prior is a normal distribution whose variance is uncertain. The horseshoe
(doi:10.1214/17-EJS1337SI) and R2-D2 (doi:10.1080/01621459.2020.1825449) have the defaults of the
R package brms. The gradient is written by hand because PyMC takes ten seconds to compile its own
in every process, while Numba keeps this one on disk.
"""

import numba
import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]

NU = 3  # degrees of freedom of the Student-t priors on the intercept and sigma
GAMMA, BETA_PRIME = 0.0, 1.0  # Gamma(shape, rate); the odds of a Beta(a, b)
_CAUCHY = (BETA_PRIME, 0.5, 0.5)  # the square of a half-Cauchy

#: The laws of each prior's positive variables: the one for each input, then the shared ones.
PRIORS: dict[str, tuple[list[tuple[float, ...]], list[tuple[float, ...]]]] = {
    "ridge": ([], []),
    "horseshoe": ([_CAUCHY], [_CAUCHY, (GAMMA, 2, 2)]),  # local; global, the slab's precision
    "r2d2": ([(GAMMA, 0.5, 1)], [(BETA_PRIME, 1, 1)]),  # Dirichlet weights; the odds of R²
    "weak": ([(GAMMA, 1.5, 1.5)], []),  # precisions, which make a Student-t(3, 0, 2)
}


@numba.njit(cache=True, error_model="numpy")
def variances(prior: int, values: Array, noise: float, inputs: int) -> tuple[Array, Array]:
    """Return each coefficient's variance, given a prior's ``values`` and sigma², the ``noise``.

    Also the slopes of the log variances, by the log of each value and lastly of the noise.
    """
    variance, slopes = np.ones(inputs), np.zeros((inputs, len(values) + 1))
    for j in range(inputs):
        if prior == 1:
            unbounded = noise * values[-2] * values[j]
            variance[j] = 1 / (1 / unbounded + values[-1] / 2**2)
            slopes[j, j] = slopes[j, -3] = slopes[j, -1] = variance[j] / unbounded
            slopes[j, -2] = slopes[j, j] - 1
        elif prior == 2:
            total = values[:inputs].sum()
            variance[j] = noise * values[-1] * values[j] / total
            for k in range(inputs + 2):
                slopes[j, k] = (j == k) - values[k] / total if k < inputs else 1
        elif prior == 3:
            variance[j], slopes[j, j] = 2**2 / values[j], -1
    return variance, slopes


@numba.njit(cache=True, error_model="numpy")
def _marginal(triangle: Array, variance: Array, noise: float) -> tuple[float, float, Array]:
    """Return the log determinant, the misfit, and the posterior of beta ÷ its prior's scale.

    That posterior is normal. Its last row is minus the mean, under a root of the covariance.
    """
    # For beta ÷ its scale, the prior is the same as extra rows of data: an identity, with target 0.
    # Gram-Schmidt on the columns, with those rows interleaved, is far quicker here than LAPACK.
    inputs = len(variance)
    work, determinant = np.zeros((inputs + 1, 2 * inputs + 2)), 0.0
    for i in range(inputs + 1):
        scale = np.sqrt((variance[i] if i < inputs else 1) / noise)
        work[i, 2 * i + 1] = i < inputs
        for k in range(min(i + 1, len(triangle))):
            work[i, 2 * k] = scale * triangle[k, i]
        for earlier in range(i + 1):
            overlap = 0.0
            for k in range(2 * earlier + 2):
                overlap += work[i, k] * work[earlier, k]
            for k in range(2 * earlier + 2 if earlier < i else 0):
                work[i, k] -= overlap * work[earlier, k]
        if i < inputs:  # the last overlap is the column's own squared length
            determinant += np.log(overlap)
            work[i] /= np.sqrt(overlap)
    return determinant, overlap, work[:, 1:-1:2]


@numba.njit(cache=True, error_model="numpy")
def log_posterior(
    prior: int, laws: Array, triangle: Array, rows: int, spread: float, kept: Array, point: Array
) -> tuple[float, Array]:
    """Return the log density, less a constant, and its gradient.

    ``point`` has a coordinate for each of ``laws``, the last being (sigma / ``spread``)² / NU, and
    then the intercept's offset in standard errors. ``triangle`` is R in the QR of centred [X, y].
    ``kept`` is filled so that standard normals, then a 1, times it draw (beta, intercept, sigma).
    """
    logp, gradient, offset = 0.0, np.zeros(len(point)), point[-1]
    values, stretch = np.exp(point[:-1]), np.ones(len(laws))  # stretch: d log value / d point
    for k, (law, a, b) in enumerate(laws):
        softplus, logistic = np.log1p(values[k]), values[k] / (1 + values[k])
        if law == GAMMA:  # on a log scale its density ends in a cliff, where the sampler diverges
            values[k], stretch[k] = softplus, logistic / softplus
            logp += (a - 1) * np.log(softplus) - (b + 1) * softplus + point[k]
            gradient[k] = (a - 1) * stretch[k] - (b + 1) * logistic + 1
        else:
            logp += a * point[k] - (a + b) * softplus
            gradient[k] = a - (a + b) * logistic
    noise = NU * values[-1] * spread**2
    variance, slopes = variances(prior, values[:-1], noise, triangle.shape[1] - 1)
    determinant, misfit, posterior = _marginal(triangle, variance, noise)
    by_variance = ((posterior**2).sum(axis=0) - 1) / 2
    tail = offset**2 * values[-1] / rows  # the intercept's prior is (1 + tail) ** -(NU + 1) / 2
    logp -= (determinant + misfit + (rows - 1) * np.log(noise)) / 2
    logp -= (offset**2 + (NU + 1) * np.log1p(tail)) / 2
    for (j, k), slope in np.ndenumerate(slopes):
        gradient[k] += by_variance[j] * slope * stretch[k]
    gradient[-2] += (misfit - rows + 1 - (NU + 1) * tail / (1 + tail)) / 2 - by_variance.sum()
    gradient[-1] = -offset * (1 + (NU + 1) * values[-1] / rows / (1 + tail))
    kept[:, :-2] = -posterior * np.sqrt(variance)
    kept[-1, -2], kept[-1, -1] = offset * np.sqrt(noise / rows), np.sqrt(noise)
    return logp, gradient
