"""The six models of Storcz et al. (2023), and one trial of a model on the houses."""

import copy
import time
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy import sparse
from sklearn.base import BaseEstimator, RegressorMixin, TransformerMixin
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import Lasso, LinearRegression, Ridge
from sklearn.metrics import mean_squared_error
from sklearn.neural_network import MLPRegressor
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import MaxAbsScaler, PolynomialFeatures, StandardScaler
from sklearn.tree import DecisionTreeRegressor
from sklearn.utils.validation import check_is_fitted, validate_data

from energylib._checks import choice, numeric
from energylib.regression.evaluation import rank_agreement, scores, split_houses
from energylib.regression.inputs import house_inputs

MODELS = ["Least squares", "Ridge", "Lasso", "MAE tree", "MSE tree", "Dense network"]


@dataclass(eq=False, repr=False)
class DistinctTerms(TransformerMixin, BaseEstimator):
    """Polynomial terms, less those that are constant or repeat another on the training rows.

    Inputs are measured from their medians. That keeps their powers from being nearly collinear,
    and keeps a point cloud sparse, so its 85,319 cubic terms are never written out in full.
    """

    degree: int = 2

    def fit(self, X: ArrayLike, y: Any = None) -> Self:
        """Choose ``kept_``, the positions of the terms to keep. Returns the transformer."""
        inputs = validate_data(self, X, dtype=float)
        self.medians_ = np.median(inputs, axis=0)
        self.polynomial_ = PolynomialFeatures(self.degree, include_bias=False).fit(inputs)
        terms = self._expand(inputs)
        # Two random contrasts of the rows fingerprint a term, whatever its offset, scale or sign.
        contrasts = np.random.default_rng(0).normal(size=(2, len(inputs)))
        contrasts -= contrasts.mean(axis=1, keepdims=True)
        spread = StandardScaler(with_mean=False).fit(terms).scale_
        prints = np.abs(contrasts @ terms / spread).round(6)
        _, first = np.unique(prints, axis=1, return_index=True)
        self.kept_ = np.sort(first[prints[:, first].any(axis=0)])
        return self

    def transform(self, X: ArrayLike) -> np.ndarray:
        """Return the kept terms."""
        check_is_fitted(self)
        terms = self._expand(validate_data(self, X, dtype=float, reset=False))
        return terms[:, self.kept_].toarray()

    def _expand(self, inputs: np.ndarray) -> sparse.csr_array:
        return self.polynomial_.transform(sparse.csr_array(inputs - self.medians_))


@dataclass(eq=False, repr=False)
class DenseNetwork(RegressorMixin, BaseEstimator):
    """A ReLU network trained by Adam on a standardised target. Scale its inputs first.

    ``layers`` gives each hidden layer's neurons, by default as in Storcz et al. (2023).
    ``schedule`` pairs learning rates with their epochs, in batches of 64; the paper's 1,800 epochs
    in batches of 16 take minutes, and ours seconds. ``alpha`` penalises the squared weights.
    """

    layers: Sequence[int] = (150, 150)
    schedule: Sequence[tuple[float, int]] = ((0.003, 40), (0.0003, 20))
    random_state: int | None = None
    alpha: float = 0.0001

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Train ``network_``, an ``MLPRegressor``, in single precision. Returns the model."""
        inputs, target = validate_data(self, X, y, dtype=np.float32, y_numeric=True)
        self.scaler_ = StandardScaler()
        target = self.scaler_.fit_transform(target[:, None]).ravel().astype(np.float32)
        self.network_ = MLPRegressor(
            hidden_layer_sizes=self.layers,
            alpha=self.alpha,
            batch_size=min(64, len(target)),
            warm_start=True,
            n_iter_no_change=np.inf,
            random_state=self.random_state,
        )
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            for rate, epochs in self.schedule:
                self.network_.set_params(learning_rate_init=rate, max_iter=epochs)
                self.network_.fit(inputs, target)
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        """Return estimates in the target's units."""
        check_is_fitted(self)
        scaled = self.network_.predict(validate_data(self, X, dtype=float, reset=False))
        return self.scaler_.inverse_transform(scaled[:, None]).ravel()


def trial(
    houses: pd.DataFrame,
    model: str,
    representation: str,
    degree: int = 1,
    new_shapes: bool = True,
    output: str = "heating_kwh",
    random_state: int = 0,
) -> tuple[Pipeline, pd.Series]:
    """Split the houses, fit one of ``MODELS``, and return it with its scores on the test houses.

    The test shapes are new to it, unless ``new_shapes=False`` asks for the paper's random split.
    Terms, scaling and weights come from the training houses, and penalties from the validation
    houses. To ``scores`` are added ``rank`` (see ``rank_agreement``), ``validation_mape``, and
    ``fit_seconds`` of processor time, tuning included. The model takes ``house_inputs``.
    """
    choice("model", model, MODELS)
    numeric(houses, [output])
    parts = split_houses(houses, new_shapes, random_state)
    X_train, X_validation, X_test = (house_inputs(part, representation) for part in parts)
    y_train, y_validation, y_test = (part[output] for part in parts)

    start = time.process_time()
    # Standardising would blow up the 1 of a cell that is seldom filled, and drown the others.
    scaler = MaxAbsScaler() if representation == "point_cloud" else StandardScaler()
    prepare = make_pipeline(DistinctTerms(degree), scaler)
    candidates = _fit_candidates(model, prepare.fit_transform(X_train), y_train, random_state)
    terms = prepare.transform(X_validation)
    best = min(candidates, key=lambda fit: mean_squared_error(y_validation, fit.predict(terms)))
    seconds = time.process_time() - start

    fitted = Pipeline([*prepare.steps, ("model", best)])
    predicted = fitted.predict(X_test)
    result = scores(y_test, predicted)
    result["rank"] = rank_agreement(parts[2], predicted, output)
    result["validation_mape"] = scores(y_validation, best.predict(terms))["mape"]
    result["fit_seconds"] = round(seconds, 3)
    return fitted, result


def _fit_candidates(model: str, X: np.ndarray, y: pd.Series, random_state: int) -> Iterator[Any]:
    """Yield the model fitted with each setting that the validation houses choose from."""
    match model:
        case "Least squares":
            yield LinearRegression().fit(X, y)
        case "Ridge":
            yield from (Ridge(alpha).fit(X, y) for alpha in np.logspace(-2, 4, 7))
        case "Lasso":
            # Each fit starts from the last. The weakest penalties may stop short of convergence.
            lasso = Lasso(precompute=True, warm_start=True, max_iter=3000)
            for share in np.logspace(-1.5, -4, 6):
                with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                    lasso.set_params(alpha=share * y.std()).fit(X, y)
                yield copy.deepcopy(lasso)
        case "MAE tree" | "MSE tree":
            criterion = "absolute_error" if model == "MAE tree" else "squared_error"
            tree = DecisionTreeRegressor(criterion=criterion, max_depth=9)
            yield tree.set_params(random_state=random_state).fit(X, y)
        case "Dense network":
            yield DenseNetwork(random_state=random_state).fit(X, y)
