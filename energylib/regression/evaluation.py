"""Split the houses, and score a model's estimates."""

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn import metrics
from sklearn.utils import check_X_y

from energylib._checks import kind, numeric, require_columns
from energylib.physics import DESIGN_VARIABLES


def split_houses(
    houses: pd.DataFrame, new_shapes: bool = True, random_state: int = 0
) -> tuple[pd.DataFrame, pd.DataFrame, pd.DataFrame]:
    """Return training, validation and test houses: 60%, 20% and 20%, as in Storcz et al. (2023).

    No shape, or ``family`` of ``load_designs()``, is in two parts. ``new_shapes=False`` splits the
    rows at random, as the paper does, which puts the test shapes in training too.
    """
    kind("new_shapes", new_shapes, bool | np.bool_, "True or False")
    require_columns(houses)
    shape = "family" if "family" in houses and "shape_id" not in houses else "shape_id"
    units = numeric(houses, [shape])[shape].to_numpy() if new_shapes else np.arange(len(houses))
    shuffled = np.random.default_rng(random_state).permutation(np.unique(units))
    if len(shuffled) < 4:
        raise ValueError(f"A split needs at least four {'shapes' if new_shapes else 'houses'}.")
    parts = np.split(shuffled, [round(0.6 * len(shuffled)), round(0.8 * len(shuffled))])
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
    A group with nothing to rank, such as one house, is left out. If all are, the result is NaN.
    """
    numeric(houses, [*DESIGN_VARIABLES, output])
    actual, predicted = houses[output].to_numpy(), np.ravel(predicted)
    check_X_y(actual[:, None], predicted, y_numeric=True)
    # Rounding keeps a solver's last digits from ordering houses that the model holds equal.
    pairs = houses[DESIGN_VARIABLES].assign(actual=actual, predicted=predicted.round(4))
    groups = pairs.groupby(DESIGN_VARIABLES)[["actual", "predicted"]]
    agreement = groups.corr("spearman")["actual"].xs("predicted", level=-1).fillna(0)
    return float(agreement[groups.nunique()["actual"] > 1].mean())
