"""The shipped weights against EnergyPlus, and against the code and the docs that go with them."""

import re
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from energylib import datasets, physics, shapes, surrogate
from energylib.physics import ENERGIES
from energylib.shapes.shape import poses
from energylib.surrogate import correction, training
from tools.fit_surrogate import fit

DOCS = Path(__file__).parents[2] / "docs" / "surrogate.md"


def scores(truth, answer):
    """Return the total absolute error over the total, and the coverage, in per cent."""
    truth = truth[ENERGIES]
    error = (answer["estimate"] - truth).abs().sum() / truth.sum()
    return 100 * error, 100 * ((answer["low"] <= truth) & (truth <= answer["high"])).mean()


def accuracy_table():
    test = datasets.load_runs().query("set_aside")
    groups = {"all": test} | dict(list(test.groupby("kind")))
    answer = training.predict(test)
    lines = []
    for name, runs in groups.items():
        error, covered = scores(runs, answer.loc[runs.index])
        cooling = runs["cooling_kwh"].sum() / (25 * runs["blocks"].sum())
        cells = [name, len(runs), *(f"{value:.1f}%" for value in error), f"{cooling:.1f}"]
        lines.append([*cells, ", ".join(f"{value:.0f}%" for value in covered)])
    return "\n".join("| " + " | ".join(map(str, line)) + " |" for line in lines)


def test_what_is_set_aside_shares_no_town_or_shape_with_the_rest():
    runs = datasets.load_runs()
    both = pd.concat([runs, datasets.load_designs()], ignore_index=True)
    shape = both["cells"].map(lambda text: min(poses(shapes.cells_from_text(text))))
    assert both["set_aside"].groupby(shape).nunique().max() == 1
    assert runs.groupby("town")["set_aside"].nunique().max() == 1


def test_unseen_shapes_in_unseen_climates():
    test = datasets.load_runs().query("set_aside")
    error, covered = scores(test, training.predict(test))
    assert error["heating_kwh"] < 1.5 and error["cooling_kwh"] < 3
    assert covered.between(84, 96).all()  # 90%, to within two standard errors of so few runs


def test_the_papers_house_in_pittsburgh():
    test = datasets.load_designs().query("set_aside")
    estimate = surrogate.predict_many(test, assumptions=physics.PAPERS)["estimate"]
    mape = 100 * (estimate["heating_kwh"] / test["heating_kwh"] - 1).abs().mean()
    stated = re.search(r"heating's MAPE is\s+([\d.]+)%", DOCS.read_text("utf-8"))
    assert mape < 1 and mape == pytest.approx(float(stated[1]), abs=0.01)


def test_the_docs_state_the_measured_accuracy():
    table = accuracy_table()
    stated = re.search(r"(?m)^\| all .*(\n\|.*)*", DOCS.read_text("utf-8"))[0]
    ours, theirs = (np.array(re.findall(r"[\d.]+", text), float) for text in (table, stated))
    assert ours == pytest.approx(theirs, abs=0.11), f"Put this in {DOCS.name}:\n{table}"


def test_the_weights_were_fitted_with_todays_code_and_no_run_that_is_set_aside():
    weights, seen = surrogate.load_weights(), datasets.load_runs().query("not set_aside")
    advice = "The balance, its terms or the runs have changed. Run tools/fit_surrogate.py."
    answer = training.predict(seen.head(len(weights["snapshot"])))
    np.testing.assert_allclose(answer, weights["snapshot"], rtol=5e-4, atol=0.2, err_msg=advice)
    refitted = training.predict(seen.head(len(answer)), fit(seen, weights["constants"]))
    np.testing.assert_allclose(refitted, answer, rtol=2e-3, atol=1, err_msg=advice)


def test_weights_for_other_terms_are_refused(monkeypatch):
    monkeypatch.setattr(correction, "CONTEXT", correction.CONTEXT[1:])
    with pytest.raises(ValueError, match="weights belong to other terms"):
        surrogate.predict("000-100-010-110", envelope=0, window_ratio=0.5, orientation=180)
