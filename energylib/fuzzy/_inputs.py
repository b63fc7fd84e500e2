"""Settings given for each input, and the words that rules are written in."""

from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.base import BaseEstimator

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]


def words(count: int) -> list[str]:
    """Name ``count`` ordered fuzzy sets."""
    inner = ["low", "medium", "high"] if count % 2 else ["low", "high"]
    if 2 <= count <= 5:
        return inner if count < 4 else ["very low", *inner, "very high"]
    return ["anything"] if count == 1 else [f"level {i + 1}" for i in range(count)]


def input_names(model: BaseEstimator) -> list[str]:
    """Return the columns that a model was fitted on, or ``x0``, ``x1``, ... for an array."""
    return list(getattr(model, "feature_names_in_", (f"x{i}" for i in range(model.n_features_in_))))


def conditions(states: pd.MultiIndex) -> pd.Series:
    """Write the first half of each state's rule."""
    clauses = (map("{} is {}".format, states.names, state) for state in states)
    return pd.Series(["IF " + " AND ".join(parts) for parts in clauses], states)


def per_input(model: BaseEstimator, name: str) -> list[Any]:
    """Repeat a single setting for every input, or check that there is one for each."""
    value, inputs = getattr(model, name), model.n_features_in_
    if np.ndim(value) and len(value) != inputs:
        raise ValueError(f"{name} has {len(value)} entries, but X has {inputs} feature(s).")
    return list(value) if np.ndim(value) else [value] * inputs
