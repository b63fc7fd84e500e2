"""Draw from the posterior: the variances by nutpie, and then the coefficients exactly.

That avoids the ridges of collinearity and the funnels of shrinkage priors alike.
"""

import ctypes
from functools import partial
from typing import Any

import numpy as np
import nutpie
from nutpie.compiled_pyfunc import from_pyfunc

from energylib.bayes.density import BETA_PRIME, NU, PRIORS, Array, log_posterior


def sample(
    X: Array, y: Array, prior: str, random_state: int | None, **settings: Any
) -> tuple[Array, Array, Array, Any]:
    """Return draws of beta, the intercept and sigma for centred data, and nutpie's statistics."""
    rows, inputs = X.shape
    triangle = np.ascontiguousarray(np.linalg.qr(np.column_stack([X, y]), mode="r"))
    each, shared = PRIORS[prior]
    laws = np.array([*each * inputs, *shared, (BETA_PRIME, 1 / 2, NU / 2)])
    kept = np.zeros((inputs + 1, inputs + 2))
    density = partial(log_posterior, list(PRIORS).index(prior), laws, triangle, rows, y.std(), kept)

    def start_chain() -> Any:
        # Keep a Python state for nutpie's thread. Making one for every call takes 80% of the time.
        ctypes.pythonapi.PyGILState_Ensure()
        return density

    def record(chain: np.random.Generator, point: Array) -> dict[str, Array]:
        density(point)
        return {"draw": chain.standard_normal(inputs) @ kept[:-1] + kept[-1]}

    def recorder(*seeds: int) -> Any:
        return partial(record, np.random.default_rng(seeds))

    layout: Any = [kept.dtype], [(inputs + 2,)], ["draw"]
    model = from_pyfunc(len(laws) + 1, start_chain, recorder, *layout)
    settings |= {"cores": 1, "progress_bar": False, "save_warmup": False}  # chains share `kept`
    seed = int(np.random.default_rng(random_state).integers(2**32))
    trace = nutpie.sample(model, seed=seed, **settings)
    draws = trace.posterior["draw"].to_numpy()
    return draws[..., :-2], draws[..., -2], draws[..., -1], trace.sample_stats.to_dataset()
