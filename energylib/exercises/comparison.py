"""Self-checks for *Which model, which descriptor*."""

from typing import Any

import numpy as np
from sklearn.linear_model import LinearRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

from energylib.datasets import load_houses
from energylib.exercises._checking import expect_number
from energylib.regression import house_inputs, scores, trial
from energylib.shapes import catalogue


def regret(answer: Any) -> None:
    actual = np.array([8000, 8200, 8500, 9000])
    estimates = np.array([[8250, 8200, 8150, 9000], [8800, 9000, 9400, 9900]])
    expected = actual[estimates.argmin(axis=1)] - actual.min()
    mistakes = {
        "Give model A's regret first.": expected[::-1],
        "Subtract the heating of the best house.": actual[estimates.argmin(axis=1)],
        "Estimates only pick the house. Compare simulated values.": estimates.min(1) - actual.min(),
    }
    hint = "Find the house with each model's lowest estimate, then look up its simulated heating."
    expect_number(answer, expected, hint, mistakes, rtol=0)


def paired(answer: Any) -> None:
    houses = load_houses()

    def errors(representation: str) -> np.ndarray:
        runs = [
            trial(houses, "Least squares", representation, new_shapes=True, random_state=split)
            for split in range(10)
        ]
        return np.array([result["mape"] for _, result in runs])

    single, counts = errors("a_over_s"), errors("counts")
    wins = (counts < single).sum()
    mistakes = {
        "Those are the wins of A/S. A lower MAPE is better.": 10 - wins,
        "Compare each split with the same split, not with a mean.": (counts < single.mean()).sum(),
    }
    hint = "Keep least squares at degree 1 on new shapes, and compare the rows split by split."
    expect_number(answer, wins, hint, mistakes, rtol=0)


def cooling(answer: Any) -> None:
    houses = load_houses()
    new, known = (
        trial(houses, "Least squares", "physical", 3, new_shapes, "cooling_kwh")[1]
        for new_shapes in [True, False]
    )
    mistakes = {
        "That is the MSE. Take its square root.": new["mse"],
        "That is on a random split. Hold out whole shapes.": known["mse"] ** 0.5,
        "That is the MAPE. Give an error in kWh.": new["mape"],
    }
    hint = 'Pass degree=3, new_shapes=True and output="cooling_kwh", and leave the seed alone.'
    expect_number(answer, new["mse"] ** 0.5, hint, mistakes, rtol=0.02)


def storeys(answer: Any) -> None:
    houses = load_houses()
    inputs, heating = house_inputs(houses, "physical"), houses["heating_kwh"]
    tall = np.array([shape.storeys == 3 for shape in catalogue()])[houses["shape_id"]]

    def mape(train: np.ndarray, test: np.ndarray) -> float:
        model = make_pipeline(StandardScaler(), PolynomialFeatures(3), LinearRegression())
        model.fit(inputs[train], heating[train])
        return scores(heating[test], model.predict(inputs[test]))["mape"]

    mistakes = {
        "That is on the training houses. Score the tall ones.": mape(~tall, ~tall),
        "The tall houses must stay out of training.": mape(tall | ~tall, tall),
        "Train on the low houses and test on the tall, not the reverse.": mape(tall, ~tall),
    }
    hint = "Standardise, expand to degree 3, and fit least squares to all the low houses."
    expect_number(answer, mape(~tall, tall), hint, mistakes, rtol=0.015)
