"""Regression on the 5,010 houses: the inputs, the splits and the scores that Part I shares."""

from energylib.regression.evaluation import rank_agreement, scores, split_houses
from energylib.regression.inputs import DESIGN_VARIABLES, REPRESENTATIONS, house_inputs

__all__ = [
    "DESIGN_VARIABLES",
    "REPRESENTATIONS",
    "house_inputs",
    "rank_agreement",
    "scores",
    "split_houses",
]
