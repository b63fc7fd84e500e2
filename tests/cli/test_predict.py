import json
import re
import subprocess
import sys

import pytest
from click.testing import CliRunner

from energylib import physics, shapes, surrogate
from energylib.cli import main

SETTINGS = "--envelope 1 --window-ratio 0.6 --orientation 180"


def predict(arguments):
    return CliRunner().invoke(main, ["predict", *arguments.split()])


def test_the_table_is_the_functions_answer_and_states_what_it_holds_for():
    cells = shapes.cells_to_text(shapes.catalogue()[60].cells)
    result = predict(f"{cells} {SETTINGS} --house papers")
    assert result.exit_code == 0
    answer = surrogate.predict(
        cells, envelope=1, window_ratio=0.6, orientation=180, assumptions=physics.PAPERS
    )
    heating = re.search(r"Heating.*? ([\d,]+) +([\d,]+) to ([\d,]+)", result.output).groups()
    assert list(heating) == [f"{kwh:,.0f}" for kwh in answer.loc["heating_kwh"]]
    for word in ["Cooling", "Lighting", "90% interval", "Pittsburgh", "Simulated"]:
        assert word in result.output


def test_json_has_the_same_numbers_and_the_assumptions():
    answer = json.loads(predict(f"000 100 010 110 {SETTINGS} --json").output)
    assert list(answer["cooling_kwh"]) == ["estimate", "low", "high"]
    assert "Pittsburgh" in answer["assumptions"]
    table = predict(f"000-100-010-110 {SETTINGS}").output
    assert f"{answer['heating_kwh']['estimate']:,.0f}" in table


def test_a_town_gives_its_own_months():
    answer = json.loads(
        predict(f"000-100-010-110 {SETTINGS} --weather miami --months --json").output
    )
    assert "Miami, FL" in answer["assumptions"]
    assert answer["cooling_kwh"]["low"] > 20 * answer["heating_kwh"]["high"]
    assert sum(answer["months"]["cooling_kwh"]) == pytest.approx(answer["cooling_kwh"]["estimate"])


def test_a_shipped_town_needs_no_slow_import():
    code = "import sys, energylib.cli as c; c.main(standalone_mode=False); print(*sys.modules)"
    arguments = f"predict 000-100-010-110 {SETTINGS} --weather Seattle".split()
    loaded = subprocess.check_output([sys.executable, "-c", code, *arguments], text=True).split()
    assert "Heating," in loaded
    assert not {"sklearn", "scipy", "pvlib", "energylib.simulation"} & set(loaded)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        (f"000-100-200 {SETTINGS}", "4 to 9 blocks"),
        (f"0,0,0 1,0,0 {SETTINGS}", "not three digits"),
        (f"000-100-200-400 {SETTINGS}", "not connected"),
        (f"000-100-200-300 {SETTINGS} --window-ratio 60", "trained on 0.1 to 0.9"),
        (f"000-100-200-300 {SETTINGS} --orientation nan", "finite number"),
        (f"000-100-200-300 {SETTINGS} --weather Atlantis", "no weather file at Atlantis"),
        ("000-100-200-300", "--envelope"),
    ],
)
def test_a_refusal_gives_the_reason_and_no_numbers(arguments, reason):
    result = predict(arguments)
    assert result.exit_code != 0 and isinstance(result.exception, SystemExit)
    assert reason in result.stderr and result.stdout == ""
