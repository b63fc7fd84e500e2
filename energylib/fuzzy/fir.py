"""Fuzzy inductive reasoning as a scikit-learn estimator."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from functools import partial
from typing import Self

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from scipy.spatial import KDTree
from sklearn.base import BaseEstimator, RegressorMixin
from sklearn.utils.validation import check_is_fitted, validate_data

from energylib._checks import number
from energylib.fuzzy import masks, neighbours
from energylib.fuzzy._inputs import Floats, conditions, input_names, per_input
from energylib.fuzzy.partitions import Partition


@dataclass(eq=False, repr=False)
class FIRRegressor(RegressorMixin, BaseEstimator):
    """Fuzzy inductive reasoning (FIR), after Nebot and Mugica, doi:10.5220/0004621405040511.

    Every variable is recoded in fuzzy classes. The *mask* is the set of inputs whose classes best
    predict the target's class. A prediction blends the five records nearest on those inputs.

    Parameters
    ----------
    n_classes
        The number of classes of every input, or of each. The target has ``n_output_classes``.
    partition
        Equal ``"frequency"`` or equal ``"width"``, likewise. The target has ``output_partition``.
    mask
        The positions of the columns to use, or ``None`` to search.
    max_inputs
        The longest mask to try. With ``None``, a long table lets irrelevant inputs in.

    Attributes
    ----------
    mask_, search_
        The columns in use, and how they were found: ``"exhaustive"``, ``"greedy"`` or ``"given"``.
    mask_qualities_
        Each mask tried, best first: its ``mask``, the names of its ``inputs``, and its
        ``entropy_reduction``, ``observation_ratio`` and ``quality``.
    partitions_, output_partition_
        The :class:`Partition` of each input, and of the target.
    """

    n_classes: int | Sequence[int] = 3
    mask: Sequence[int] | None = None
    _: KW_ONLY
    partition: str | Sequence[str] = "frequency"
    n_output_classes: int = 3
    output_partition: str = "frequency"
    max_inputs: int | None = 5

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Recode the data, choose the mask and keep the records. Returns the model."""
        inputs, target = validate_data(self, X, y, y_numeric=True, dtype=float)
        counts, methods = per_input(self, "n_classes"), per_input(self, "partition")
        self.partitions_ = list(map(Partition.from_values, inputs.T, counts, methods))
        n_out = number("n_output_classes", self.n_output_classes, 2, whole=True)
        self.output_partition_ = Partition.from_values(target, n_out, self.output_partition)
        self._target = target.astype(float)
        classes = list(map(Partition.classify, self.partitions_, inputs.T))
        sizes = [partition.n_classes for partition in self.partitions_]
        output = self.output_partition_.classify(target)
        rate = partial(masks.score, classes, sizes, output, self.output_partition_.n_classes)
        if self.mask is None:
            longest = len(sizes) if self.max_inputs is None else self.max_inputs
            number("max_inputs", longest, 1, whole=True)
            varied = [column for column, size in enumerate(sizes) if size > 1]
            tried, self.search_ = masks.search(rate, varied or [0], longest)
        else:
            tried, self.search_ = [rate(masks.checked(self.mask, len(sizes)))], "given"
        names = input_names(self)
        self.mask_ = list(tried[0].mask)
        self.mask_qualities_ = pd.DataFrame(tried)
        self.mask_qualities_.insert(1, "inputs", [tuple(names[i] for i in s.mask) for s in tried])
        self._states = [classes[column] for column in self.mask_]
        # Records at one point are pooled, so that repeated rows cost a prediction nothing.
        positions = pd.DataFrame(self._positions(inputs))
        outputs = pd.Series(self.output_partition_.position(target))
        pooled = outputs.groupby([positions[column] for column in positions])
        self._point_of, self._counts = pooled.ngroup().to_numpy(), pooled.size().to_numpy()
        self._moments = np.array([pooled.mean(), pooled.var(ddof=0)])
        self._tree = KDTree(pooled.size().index.to_frame(), leafsize=32)
        return self

    def predict(
        self, X: ArrayLike, return_confidence: bool = False
    ) -> Floats | tuple[Floats, Floats]:
        """Return predictions within the training targets' range and, if asked, confidences.

        A confidence is 1 / ((1 + d)(1 + s)), for the neighbours' weighted mean distance d and the
        weighted standard deviation s of their targets, in class widths. It is not a probability.
        """
        near = self._nearest(X)
        mean, variance = self._moments[:, near["point"]]

        def blend(values: ArrayLike) -> Floats:
            return np.bincount(near["query"], near["weight"] * values).astype(float)

        position = blend(mean)
        spread = np.sqrt(blend(variance + (mean - position[near["query"]]) ** 2))
        confidence = 1 / ((1 + blend(near["distance"])) * (1 + spread))
        ends = self.output_partition_.borders[[0, -1]]
        predicted = np.clip(self.output_partition_.value(position), *ends)
        return (predicted, confidence) if return_confidence else predicted

    def neighbours(self, X: ArrayLike) -> pd.DataFrame:
        """Return the training records behind each prediction, nearest first.

        The columns are ``query`` and ``record`` (row numbers in ``X`` and in the training data),
        ``distance`` (in class widths), ``weight`` and the record's ``target``.
        """
        near = self._nearest(X)
        near["weight"] /= self._counts[near["point"]]
        records = pd.DataFrame({"point": self._point_of, "target": self._target})
        table = near.merge(records.reset_index(names="record"), on="point")
        table = table.sort_values(["query", "distance", "record"], ignore_index=True)
        return table[["query", "record", "distance", "weight", "target"]]

    def rules(self) -> pd.DataFrame:
        """Return an if-then ``rule`` for each input state that occurred, indexed by its classes.

        It names the commonest ``output`` class. ``agreement`` is that class's share of ``records``.
        """
        check_is_fitted(self)
        names = [input_names(self)[column] for column in self.mask_]
        levels = [
            pd.Categorical.from_codes(classes, self.partitions_[column].labels, ordered=True)
            for column, classes in zip(self.mask_, self._states, strict=True)
        ]
        output = pd.get_dummies(self.output_partition_.classify(self._target))
        counts = output.groupby(list(map(pd.Series, levels)), observed=True).sum()
        index = pd.MultiIndex.from_frame(counts.index.to_frame(), names=names)
        words = np.take(self.output_partition_.labels, counts.idxmax(axis=1))
        table = pd.DataFrame({"output": words, "records": counts.to_numpy().sum(axis=1)}, index)
        table["agreement"] = counts.to_numpy().max(axis=1) / table["records"]
        return table.assign(rule=conditions(index) + " THEN output is " + table["output"])

    def _nearest(self, X: ArrayLike) -> pd.DataFrame:
        check_is_fitted(self, "mask_")
        positions = self._positions(validate_data(self, X, reset=False, dtype=float))
        return neighbours.nearest(self._tree, self._counts, positions)

    def _positions(self, inputs: Floats) -> Floats:
        return np.column_stack([self.partitions_[i].position(inputs[:, i]) for i in self.mask_])
