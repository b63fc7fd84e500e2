"""Check a table of inputs, a target and a result, and name whatever is wrong with them."""

from typing import Any

import numpy as np
import pandas as pd
import xarray as xr

from energylib import _checks


def as_inputs(X: Any) -> pd.DataFrame:
    """Return ``X`` as finite floats under text names. An array's columns are x0, x1 and so on."""
    if np.ndim(X) != 2:
        raise ValueError("X must be a table, with a row a building and a column an input.")
    X = X.rename(columns=str) if isinstance(X, pd.DataFrame) else pd.DataFrame(X).add_prefix("x")
    return _checks.numeric(X, X.columns)


def as_target(y: Any, X: Any) -> np.ndarray:
    """Return ``y`` as finite floats, one for each row of ``X``."""
    if np.shape(y) not in [(len(X),), (len(X), 1)]:
        raise ValueError(f"y must hold one value for each of X's {len(X)} rows, not {np.shape(y)}.")
    labelled = isinstance(X, pd.DataFrame) and isinstance(y, pd.Series | pd.DataFrame)
    if labelled and not X.index.equals(y.index):
        raise ValueError("X and y have different row labels. Pair them with y.loc[X.index].")
    return _checks.numeric(pd.DataFrame(y).set_axis(["y"], axis=1), ["y"])["y"].to_numpy()


def group(result: Any, *names: str) -> Any:
    """Return the first of these groups that an ArviZ result has."""
    _checks.kind("the result", result, xr.DataTree, "bayes.fit returns it")
    if not (found := [name for name in names if name in result.children]):
        raise ValueError(f"The result has no {names[0]} group. Give one from bayes.fit.")
    return result[found[0]]
