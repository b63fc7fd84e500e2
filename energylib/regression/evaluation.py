"""Split the houses, and score a model's estimates."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn import metrics

from energylib.regression.inputs import DESIGN_VARIABLES


def split_houses(
    houses: pd.DataFrame, new_shapes: bool = False, random_state: int = 0
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """Return training, validation and test houses: 60%, 20% and 20%, as in Storcz et al. (2023).

    The paper deals out rows at random. With ``new_shapes``, whole shapes are dealt out, so that
    no shape is in two of the parts.
    """
    units = houses["shape_id"].to_numpy() if new_shapes else np.arange(len(houses))
    dealt = np.random.default_rng(random_state).permutation(np.unique(units))
    parts = np.split(dealt, [round(0.6 * len(dealt)), round(0.8 * len(dealt))])
    train, validation, test = (houses[np.isin(units, part)] for part in parts)
    return train, validation, test


def scores(actual: ArrayLike, predicted: ArrayLike) -> pd.Series:
    """Return ``r2``, ``mse``, and the mean percentage errors ``mpe`` and ``mape``, in per cent.

    An error is actual less predicted, so a positive ``mpe`` means estimates that are too low.
    """
    actual, predicted = np.ravel(actual), np.ravel(predicted)
    r2, mse = metrics.r2_score(actual, predicted), metrics.mean_squared_error(actual, predicted)
    if not actual.all():
        raise ValueError("An actual value is zero, so percentage errors have no meaning.")
    relative = 100 * (actual - predicted) / actual
    return pd.Series({"r2": r2, "mse": mse, "mpe": relative.mean(), "mape": abs(relative).mean()})


def rank_agreement(
    houses: pd.DataFrame, predicted: ArrayLike, output: str = "heating_kwh"
) -> float:
    """Return how well estimates rank the shapes, from −1 (backwards) to 1 (perfectly).

    It is Spearman's correlation among houses that share an envelope, a window ratio and an
    orientation, averaged over those groups. A model that cannot tell shapes apart scores 0.
    """
    # Rounding keeps a solver's last digits from ordering houses that the model holds equal.
    pairs = houses.assign(actual=houses[output], predicted=np.round(np.ravel(predicted), 4))
    groups = pairs.groupby(DESIGN_VARIABLES)[["actual", "predicted"]]
    return float(groups.corr("spearman")["actual"].xs("predicted", level=-1).fillna(0).mean())
