"""The models that suit a table, and how each is fitted to one set of training rows."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator, clone
from sklearn.compose import ColumnTransformer
from sklearn.dummy import DummyRegressor
from sklearn.ensemble import HistGradientBoostingRegressor, RandomForestRegressor
from sklearn.exceptions import ConvergenceWarning
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LinearRegression, Ridge, RidgeCV
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import OneHotEncoder, StandardScaler
from sklearn.tree import DecisionTreeRegressor

from energylib.report.study import LEVELS, Study, width


@dataclass
class OnLogs(BaseEstimator):
    """Marks a model to be fitted to the target's logarithm, and to those of long-tailed inputs."""

    model: BaseEstimator


def _is_long_tailed(values: np.ndarray) -> bool:
    known = values[~np.isnan(values)]
    if len(known) < 10 or known.min() < 0 or (known > 0).mean() < 0.9:
        return False
    return bool(known.mean() > 1.1 * np.median(known))


def models_for(study: Study) -> dict[str, BaseEstimator]:
    """Return the book's models that have rows enough to learn from, and will not take too long.

    A long-tailed target also gets models of its logarithm, which a few huge values do not sway.
    The models are unfitted, and keyed by name.
    """
    rows, inputs = len(study.rows), width(study.X)
    is_small = rows * inputs <= 40_000
    has_tail = _is_long_tailed(study.y.to_numpy()) and not study.is_series
    leaf = int(np.clip(rows // 100, 5, 20))
    ridge = RidgeCV(np.logspace(-2, 5, 15)) if rows <= 20_000 else Ridge()
    forest = RandomForestRegressor(25, max_samples=3000 if rows > 5000 else None, random_state=0)
    boosting = HistGradientBoostingRegressor(
        learning_rate=0.15,
        max_iter=60,
        max_leaf_nodes=31 if inputs <= 40 else 15,
        min_samples_leaf=leaf,
        max_bins=127,
        early_stopping=False,
        random_state=0,
    )
    network = MLPRegressor(
        hidden_layer_sizes=(64, 64), early_stopping=True, validation_fraction=0.15, random_state=0
    )
    candidates = [
        ("Mean", DummyRegressor(), True),
        ("Median", DummyRegressor(strategy="median"), has_tail),
        ("Least squares", LinearRegression(), rows >= 3 * inputs),
        ("Ridge", ridge, True),
        ("Ridge on logs", OnLogs(ridge), has_tail),
        ("Decision tree", DecisionTreeRegressor(min_samples_leaf=leaf, random_state=0), is_small),
        ("Random forest", forest, rows >= 50 and is_small),
        ("Gradient boosting", boosting, rows >= 300 and (is_small or not has_tail)),
        ("Gradient boosting on logs", OnLogs(boosting), rows >= 300 and has_tail),
        ("Dense network", network, rows >= 2_000 and is_small and study.groups is None),
    ]
    return {name: model for name, model, suits in candidates if suits}


def matrix(inputs: pd.DataFrame) -> np.ndarray:
    """Write categories as codes, among which a gap is one more category."""
    coded = [x.cat.codes if x.dtype == "category" else x for _, x in inputs.items()]
    return np.column_stack(coded).astype(float)


def _median(known: np.ndarray) -> float:
    """scikit-learn's own median sorts each column, which takes a tenth of a long table's run."""
    return np.median(known) if len(known) else 0


class _Scales:
    """The way from a table's values to a model's and back, learnt from the training rows."""

    def __init__(self, X: np.ndarray, y: np.ndarray, is_text: np.ndarray, on_logs: bool) -> None:
        self.on_logs = on_logs
        self.logged = [on_logs and _is_long_tailed(x) for x in X.T] & ~is_text
        self.floors = np.array([x[x > 0].min() for x in X[:, self.logged].T])
        self.least = np.quantile(y[y > 0], 0.02) if on_logs and (y > 0).any() else 1e-300
        fill = SimpleImputer(strategy=_median, add_indicator=True, keep_empty_features=True)
        levels = OneHotEncoder(handle_unknown="ignore", max_categories=LEVELS, sparse_output=False)
        numbers = make_pipeline(fill, StandardScaler())
        self.encoder = ColumnTransformer(
            [("numbers", numbers, ~is_text), ("text", levels, is_text)]
        )
        self.X = self.encoder.fit_transform(self._logs(X))
        z = np.log(np.maximum(y, self.least)) if on_logs else y
        self.centre, self.spread, self.top = z.mean(), z.std() or 1, z.max()
        self.y = (z - self.centre) / self.spread
        self.lowest = 0 if y.min() >= 0 else -np.inf

    def _logs(self, X: np.ndarray) -> np.ndarray:
        X = X.copy()
        X[:, self.logged] = np.log(np.maximum(X[:, self.logged], self.floors))
        return X

    def inputs(self, X: np.ndarray) -> np.ndarray:
        return self.encoder.transform(self._logs(X))

    def target(self, predicted: np.ndarray) -> np.ndarray:
        z = self.centre + self.spread * np.ravel(predicted)
        # One mistyped input must not be raised to a vast estimate, nor may a use be negative.
        return np.exp(np.minimum(z, self.top + 2)) if self.on_logs else np.maximum(z, self.lowest)


class Fitted:
    """Models fitted to a study's training rows, with the filling, scaling and encoding of those."""

    def __init__(
        self, models: Mapping[str, BaseEstimator], X: np.ndarray, y: np.ndarray, study: Study
    ) -> None:
        is_text = (study.table.dtypes[study.inputs] == "category").to_numpy()
        on_logs = {name: isinstance(model, OnLogs) for name, model in models.items()}
        scales = {logs: _Scales(X, y, is_text, logs) for logs in set(on_logs.values())}
        self._scales = {name: scales[logs] for name, logs in on_logs.items()}
        self._models = {}
        for name, model in models.items():
            fresh, own = clone(model.model if on_logs[name] else model), self._scales[name]
            # A network that is stopped while still learning is scored as it stands.
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                self._models[name] = fresh.fit(own.X, own.y)
        for own in scales.values():
            del own.X, own.y

    def predict(self, X: np.ndarray, *wanted: str) -> np.ndarray:
        """Return a column of predictions, in the target's unit, for each model named."""
        encoded = {scales: scales.inputs(X) for scales in {self._scales[n] for n in wanted}}
        return np.column_stack(
            [
                self._scales[n].target(self._models[n].predict(encoded[self._scales[n]]))
                for n in wanted
            ]
        )
