"""What a fit says about other buildings."""

from collections.abc import Callable
from typing import Any

import arviz as az
import numpy as np
import pandas as pd
import xarray as xr

from energylib import _checks
from energylib.bayes.inputs import as_inputs, as_target, group


def predict(
    result: xr.DataTree, X: Any, noise: bool = False, random_state: int | None = 0
) -> xr.DataArray:
    """Return a prediction, in the target's unit, for each chain, draw and row of ``X``.

    ``result`` is from :func:`fit`, :func:`fit_flat` or :func:`sample_prior`. A data frame's
    columns are matched by name. ``noise`` predicts single buildings, and not their mean.
    """
    draws = group(result, "posterior", "prior")
    names = list(draws["input"].to_numpy())
    if isinstance(X, pd.DataFrame):
        _checks.require_columns(X := X.rename(columns=str), names)
        X = X[names]
    inputs = as_inputs(X).to_numpy()
    if inputs.shape[1] != len(names):
        raise ValueError(f"X has {inputs.shape[1]} columns, and the fit used {len(names)}.")
    values = draws["beta"].to_numpy() @ inputs.T
    values += draws["intercept"].to_numpy()[..., None]
    if noise:
        sigma = draws["sigma"].to_numpy()[..., None]
        values = np.random.default_rng(random_state).normal(values, sigma)
    coords = {"chain": draws["chain"], "draw": draws["draw"], "row": np.arange(len(inputs))}
    return xr.DataArray(values, coords, dims=list(coords), name="y")


def log_likelihood(result: xr.DataTree, X: Any, y: Any) -> xr.Dataset:
    """Return the log density of each row under each draw, as an ArviZ ``log_likelihood`` group."""
    sigma = group(result, "posterior")["sigma"].to_numpy()[..., None]
    density = predict(result, X)
    values = density.to_numpy()  # changed in place, since the array is large
    values -= as_target(y, X)
    values *= values
    values /= -2 * sigma**2
    values -= np.log(sigma * np.sqrt(2 * np.pi))
    return density.to_dataset()


class Refitter(az.SamplingWrapper):
    """Lets ``az.loo_kfold`` refit a model, as ``fitter(X, y)``, without some of the rows."""

    def __init__(self, fitter: Callable[[Any, Any], xr.DataTree], X: Any, y: Any) -> None:
        _checks.kind("the fitter", fitter, Callable, "a function of X and y, such as bayes.fit")
        super().__init__(model=fitter)
        self.X, self.y = as_inputs(X), as_target(y, X)

    def sel_observations(self, idx: Any) -> tuple[Any, Any]:
        test = np.isin(np.arange(len(self.y)), idx)
        return (self.X[~test], self.y[~test]), (self.X[test], self.y[test])

    def sample(self, modified_observed_data: Any) -> xr.DataTree:
        return self.model(*modified_observed_data)

    def get_inference_data(self, fitted_model: xr.DataTree) -> xr.DataTree:
        return fitted_model

    def log_likelihood__i(self, excluded_obs: Any, idata__i: xr.DataTree) -> xr.DataArray:
        return log_likelihood(idata__i, *excluded_obs)["y"]
