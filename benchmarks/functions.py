"""Every command and public function on a small and a large input, beside the last release.

Times are CPU times on one thread, of one call on a fresh input, after a call on another has warmed
the imports. Growth is the time a unit when large over that when small: above 1 is worse than
linear. Arguments choose rows, as in `python benchmarks/functions.py fuzzy read_table`.
"""

import contextlib
import importlib
import json
import os
import pkgutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import pandas as pd
from _bills import generate
from _released import COMMIT, ROOT, released

import energylib
from energylib import datasets, shapes


def rows(n, rng):
    """Five inputs and a target, as ``X`` and ``y``. ``x`` is the first input."""
    X = pd.DataFrame(rng.normal(size=(n, 5)), columns=list("abcde"))
    return {"X": X, "x": X["a"], "y": 20 + X @ [3, 2, 1, 0, 0] + rng.normal(size=n)}


def columns(n, rng):
    """A thousand rows of ``n`` inputs."""
    X = pd.DataFrame(rng.normal(size=(1000, n))).add_prefix("x")
    return {"X": X, "y": 20 + X["x0"] + rng.normal(size=1000)}


def stock(n, rng):
    """Rows like the WiDS table's, each with a floor area of its own, also saved as a file."""
    frame = datasets.make_stock().sample(n, replace=True, random_state=rng, ignore_index=True)
    frame[["floor_area", "site_eui"]] *= rng.lognormal(0, 0.1, (n, 2))
    frame.to_csv("table.csv", index=False)
    return {"frame": frame}


def readings(n, rng):
    """A meter's hours, saved as a file."""
    hours = pd.date_range("2015", periods=n, freq="h")
    outdoors = 10 - 10 * np.cos(hours.day_of_year / 58) + rng.normal(0, 3, n)
    kwh = rng.normal(60, 3, n) + 30 * (hours.hour > 8) - outdoors
    frame = pd.DataFrame({"time": hours.strftime("%d/%m/%Y %H:%M"), "temp": outdoors, "kwh": kwh})
    frame.round(2).to_csv("table.csv", index=False)
    return {}


def houses(n, rng):
    """Simulated houses of the catalogue."""
    frame = datasets.load_houses().sample(n, replace=True, random_state=rng, ignore_index=True)
    return {"frame": frame, "y": frame["heating_kwh"], "guess": rng.uniform(1, 9, n)}


def designs(n, rng):
    """Random houses, as ``cells`` and as a table of designs."""
    cells = [shapes.random_shape(blocks, rng).cells for blocks in rng.integers(4, 10, n)]
    settings = rng.uniform([0, 0.2, 0], [1, 0.9, 360], (n, 3))
    frame = pd.DataFrame(settings, columns=["envelope", "window_ratio", "orientation"])
    return {"cells": cells, "frame": frame.assign(cells=list(map(shapes.cells_to_text, cells)))}


def bills(n, rng):
    """As many bills before a change as after it."""
    before, after, *_ = generate(rng, "both", n, n)
    ends = pd.Timestamp("1900") + pd.to_timedelta(before["days"].cumsum(), "D")
    return {"before": before.assign(end=ends.dt.strftime("%d/%m/%Y")), "after": after}


def notebooks(n, _):
    """A class's notebooks, each with one answer."""
    cells = [{"cell_type": "code", "source": "my_rmse = 1.0"}]
    notebook = {"cells": cells, "metadata": {"energylib": {"chapter": "judging"}}}
    for number in range(n):
        Path(f"{number}.ipynb").write_text(json.dumps(notebook))
    return {}


def calls(n, _):
    """How often to call, and a function to store."""

    def table(k):
        import pandas

        return pandas.DataFrame({"value": [k]})

    return {"n": n, "table": table}


def command(line):
    start = [sys.executable, "-P", "-c", "from energylib.cli import main; main()"]
    subprocess.run(start + line.split(), check=True, capture_output=True)


HOUSE = "shapes.catalogue()[0].cells, envelope=1, window_ratio=0.6, orientation=0"
STUDY = "study = report.prepare(frame, 'site_eui')"
RESULT = f"{STUDY}; result = report.evaluate(study, tests=[report.RANDOM])"
MIDDLE = "middle = {k: sum(ends) / 2 for k, ends in surrogate.RANGES.items() if k != 'envelope'}"
POSTERIOR = "result = bayes.fit_flat(X, y)"
LOADERS = "uci houses designs runs bills whiteside washington pittsburgh_temperatures"
MEASURES = "spearman distance_correlation mutual_information information_gain gain_ratio chi_square"

# Under each input, with its sizes, are the calls. What precedes a call's last semicolon is untimed.
CASES = {
    (calls, 1): [
        *(f"datasets.load_{name}()" for name in [*LOADERS.split(), "published_uci_scores"]),
        "datasets.make_stock()",
        "shapes.catalogue()",
        "simulation.read_weather()",
        "physics.climate_of('Miami')",
        "physics.climate_of(ROOT / 'data/weather/Seattle_WA.epw.gz')",
        "datasets.uci_shapes(datasets.load_uci())",
        "datasets.find_wids() and datasets.load_wids()",
        "designer.show()",
        "papers.published('polynomial')",
        "exercises.check('judging-rmse', 1.0)",
        "command('notebooks out')",
        "command('predict 000-100-001-101 --envelope 1 --window-ratio 0.6 --orientation 0')",
        f"shapes.catalogue(); simulation.simulate_house({HOUSE}, daylight=False)",
        "command('simulate --sample 1 -j 1')",
    ],
    (calls, 1, 30): [
        f"[surrogate.predict({HOUSE}) for _ in range(n)]",
        f"[surrogate.predict_months({HOUSE}) for _ in range(n)]",
        "results.stored(data=[])(table).over(k=range(n))",
        "plots.add_slider(plots.house_scene(), {k: [{'y': [k]}] for k in range(10 * n)}, 'k')",
    ],
    (notebooks, 1, 4): ["command('check . -o marks.csv')"],
    (readings, 500, 50_000): [
        "command('report table.csv --target kwh')",
        "frame = tables.read_table('table.csv'); report.prepare(frame, 'kwh')",
    ],
    (stock, 500, 50_000): [
        "pd.read_csv('table.csv')",
        "tables.read_table('table.csv')",
        *(f"datasets.{name}(frame)" for name in ["residential", "building_ids", "prepare_wids"]),
        "climate.degree_days(frame.filter(regex='._avg_temp'), 65)",
        "climate.add_degree_days(frame)",
        "climate.normalised_eui(frame)",
        STUDY,
        *(f"{STUDY}; report.{name}(study)" for name in ["rank", "inflation", "suspects", "leaks"]),
    ],
    (stock, 300, 3_000): [
        "command('report table.csv --target site_eui')",
        f"{STUDY}; report.evaluate(study)",
        *(f"{RESULT}; report.{name}(result)" for name in ["importance", "expected", "furthest"]),
        f"{RESULT}; report.predict(result, frame)",
        f"{RESULT}; report.figures.scores(result), report.figures.residuals(result)",
    ],
    (columns, 10, 200): [
        "report.prepare(X.assign(y=y), 'y')",
        "ranking.score_features(X, y)",
        "ranking.drop_off(ranking.global_score(X.T.iloc[:, :6]))",
        "robust.IRLSRegressor().fit(X, y)",
    ],
    (columns, 5, 15): ["fuzzy.FIRRegressor().fit(X, y)", "regression.DistinctTerms(3).fit(X)"],
    (rows, 1_000, 100_000): [
        "x.corr(y, 'spearman')",
        *(f"ranking.{name}(x, y)" for name in MEASURES.split()),
        "pd.qcut(x, 10, labels=False)",
        "ranking.bin_numbers(x)",
        "robust.IRLSRegressor().fit(X, y).predict(X)",
        "fuzzy.FIRRegressor().fit(X, y).predict(X)",
        "model = fuzzy.FIRRegressor().fit(X, y); model.neighbours(X), model.rules()",
        "fuzzy.ANFISRegressor(epochs=5).fit(X, y).predict(X)",
        "fuzzy.Partition.from_values(x, 3).fuzzify(x)",
        "regression.DistinctTerms(3).fit_transform(X)",
        "regression.scores(y, y + x)",
        "plots.predicted_vs_actual(y, {'a': x}, 'kWh')",
        "meters.ChangePointRegressor().fit(9 * X[['a']], y).predict(X[['a']])",
    ],
    (rows, 200, 5_000): [
        "regression.DenseNetwork(schedule=[(0.003, 10)]).fit(X, y).predict(X)",
        *(f"bayes.{name}(X, y)" for name in ["fit", "fit_flat", "sample_prior"]),
        f"{POSTERIOR}; bayes.predict(result, X, noise=True)",
        f"{POSTERIOR}; bayes.log_likelihood(result, X, y)",
        "result = bayes.fit(X, y); bayes.convergence(result)",
    ],
    (houses, 1_000, 50_000): [
        "regression.house_inputs(frame, 'counts')",
        "regression.split_houses(frame, new_shapes=True)",
        "regression.rank_agreement(frame, guess)",
        "regression.trial(frame, 'Ridge', 'counts', 2)",
    ],
    (designs, 30, 3_000): [
        "surrogate.predict_many(frame)",
        "designer.materials(frame)",
        f"{MIDDLE}; physics.heat_balance(cells, middle, [physics.climate_of()])",
        "[shapes.as_house(shapes.cells_from_text(text)) for text in frame['cells']]",
        "regression.house_inputs(frame, 'physical')",
        "[shapes.broken_rule(one) for one in cells]",
        "[physics.face_areas(shapes.Shape(one)) for one in cells]",
        "[shapes.random_shape(len(one), rng) for one in cells]",
        "shapes.describe('counts', [shapes.Shape(one) for one in cells])",
    ],
    (designs, 1, 10): ["[plots.draw_house(shapes.Shape(one)) for one in cells]"],
    (bills, 12, 1_200): [
        "meters.bill_periods(before, end='end', days='days', dayfirst=True)",
        "meters.savings(before, after, use='use', days='days', temperature='temp_c')",
    ],
}


def clock():
    return time.process_time() + sum(os.times()[2:4])


def seconds(code, make, size, seed):
    """Time the last statement of some code, in a folder of its own."""
    setup, _, call = code.rpartition("; ")
    names = {"pd": pd, "ROOT": ROOT, "command": command, "rng": np.random.default_rng(seed)}
    for part in pkgutil.iter_modules(energylib.__path__):
        if f"{part.name}." in code:
            names[part.name] = importlib.import_module(f"energylib.{part.name}")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        names |= make(size, names["rng"])
        exec(setup, names)
        compiled, start = compile(call, "case", "exec"), clock()
        exec(compiled, names)
        return clock() - start


def measure(chosen, is_release):
    """Yield each case's seconds, by size. What the release cannot do takes NaN."""
    for code, make, sizes in chosen:
        try:
            if len(sizes) > 1 and "command" not in code:
                seconds(code, make, sizes[0], seed=0)
            yield [seconds(code, make, size, seed=size) for size in sizes]
        except (NameError, AttributeError, KeyError):
            if not is_release:
                raise
            yield [np.nan] * len(sizes)


def main(words):
    chosen = [
        (code, make, sizes)
        for (make, *sizes), codes in CASES.items()
        for code in codes
        if not words or any(word in code.rpartition("; ")[2] for word in words)
    ]
    if output := os.environ.get("TIMES"):
        is_release = not Path(energylib.__file__).is_relative_to(ROOT)
        Path(output).write_text(json.dumps(list(measure(chosen, is_release))))
        return
    from energylib.classroom import ONE_THREAD  # the release, which also runs this file, lacks it

    with released() as release:
        output, times = release / "times.json", []
        for root in [ROOT, release]:
            environment = os.environ | ONE_THREAD | {"PYTHONPATH": str(root), "TIMES": str(output)}
            subprocess.run(
                [sys.executable, "-Wignore", __file__, *words], env=environment, check=True
            )
            times.append(json.loads(output.read_text()))
    print(f"| Call | Input | ms | µs a unit | Growth | Time over {COMMIT}'s |")
    print("| --- " * 6 + "|")
    for (code, make, sizes), new, old in zip(chosen, *times, strict=True):
        each = 1e6 * np.divide(new, sizes)
        cells = [
            f"`{code.rpartition('; ')[2]}`",
            f"{make.__name__}: {listed(sizes, ',')}",
            listed(1e3 * np.array(new), ",.1f"),
            f"{each[-1]:,.1f}",
            f"{each[-1] / each[0]:.2f}" if len(sizes) > 1 else "",
            listed(np.divide(new, old), ".2f"),
        ]
        print(f"| {' | '.join(cells)} |")


def listed(values, form):
    return "; ".join(format(value, form) for value in values if not np.isnan(value))


if __name__ == "__main__":
    main(sys.argv[1:])
