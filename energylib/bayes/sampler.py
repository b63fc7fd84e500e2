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

    def draw(point: Array) -> Array:
        density(point)
        return rng.standard_normal(inputs) @ kept[:-1] + kept[-1]

    rng, size = np.random.default_rng(random_state), len(laws) + 1
    layout: Any = [kept.dtype], [(size,)], ["point"]
    model = from_pyfunc(size, start_chain, lambda *_: lambda x: {"point": x.copy()}, *layout)
    settings |= {"cores": 1, "progress_bar": False, "save_warmup": False}  # Python has one lock
    trace = nutpie.sample(model, seed=int(rng.integers(2**32)), **settings)
    draws = np.apply_along_axis(draw, -1, np.ascontiguousarray(trace.posterior["point"]))
    return draws[..., :-2], draws[..., -2], draws[..., -1], trace.sample_stats.to_dataset()
