"""Estimate a house of 4 to 9 blocks without simulating it. *Design a house* trains the model."""

from energylib.surrogate.descriptors import DESCRIPTORS, describe, expand
from energylib.surrogate.model import OUTPUTS, load_weights, predict, predict_many, targets
from energylib.surrogate.scope import CONDITIONS

__all__ = [
    "CONDITIONS",
    "DESCRIPTORS",
    "OUTPUTS",
    "describe",
    "expand",
    "load_weights",
    "predict",
    "predict_many",
    "targets",
]
