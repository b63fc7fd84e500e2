"""Draw and simulate the surrogate's runs, data/runs.csv. Stop it at any time: it resumes.

Run it with `python tools/simulate_runs.py`. A run takes about two seconds of one core. It adds
the runs that the table lacks, so delete the table first if the simulator or the draw has changed.
"""

import dataclasses

import numpy as np
import pandas as pd
from derive_climates import KINDS, derive, name_of
from tqdm import tqdm

from energylib import datasets, physics
from energylib._files import DATA, replace_text
from energylib.datasets.weather import TOWNS
from energylib.shapes import Shape
from energylib.simulation import energyplus
from energylib.surrogate.scope import U_RANGES, VARIED

RUNS = 2000  # the first draws stay the same if you raise it
#: Chosen before any modelling, to span cold, mild, dry and humid. Derived climates go with them.
SET_ASIDE = [
    "Atlanta, GA",
    "Denver, CO",
    "Orlando, FL",
    "Rochester, MN",
    "Seattle, WA",
    "Tucson, AZ",
]
MONTHLY = [f"{name}_{month}" for name in physics.ENERGIES for month in range(1, 13)]


def draw(random_state: int = 0) -> pd.DataFrame:
    """Return the runs in random order. Set-aside towns get the set-aside shapes, and no others."""
    rng, designs = np.random.default_rng(random_state), datasets.load_designs()

    def spread(low: float, high: float) -> float:
        """Draw more often near the ends of a range, where a search for the best house ends up."""
        return round(low + (high - low) * rng.beta(0.7, 0.7), 2)

    runs = []
    for _ in range(RUNS):
        town, kind = rng.choice(list(TOWNS)), rng.choice(KINDS, p=[0.3, *[0.14] * 5])
        shapes = designs.loc[designs["set_aside"] == (town in SET_ASIDE)]
        run = shapes.iloc[rng.integers(len(shapes))][["cells", "blocks", "family", "set_aside"]]
        if rng.random() < 0.35:
            u = {f"{part}_u": u for part, u in physics.u_by_part(spread(0, 1)).items()}
        else:  # the parts of a house are of much the same age
            age = rng.random()
            u = {
                part: low + (high - low) * np.clip(age + rng.normal(0, 0.25), 0, 1)
                for part, (low, high) in U_RANGES.items()
            }
        base = physics.PAPERS if rng.random() < 0.15 else physics.ASSUMPTIONS
        changed = rng.choice([0, 0.3, 0.8], p=[0.25, 0.4, 0.35])
        runs.append(
            {"town": town, "kind": kind, **run}
            | {part: round(value, 3) for part, value in u.items()}
            | {"window_ratio": spread(0.1, 0.9), "orientation": rng.integers(360)}
            | {
                name: spread(*ends) if rng.random() < changed else getattr(base, name)
                for name, ends in VARIED.items()
            }
        )
    return pd.DataFrame(runs)


def simulate(run: pd.Series) -> dict[str, float]:
    """Return a run's years, and then its months."""
    u = physics.UValues(**{name.removesuffix("_u"): run[name] for name in U_RANGES})
    design = physics.Design(Shape(run["cells"]), u, run["window_ratio"], run["orientation"])
    assume = dataclasses.replace(physics.ASSUMPTIONS, **run[list(VARIED)])
    months = energyplus.simulate(design, derive(run["town"], run["kind"]), assume).round(1)
    return dict(months.sum().round(1)) | dict(zip(MONTHLY, months.unstack(), strict=True))


def main() -> None:
    runs, path = draw(), DATA / "runs.csv"
    runs.insert(2, "climate", list(map(name_of, runs["town"], runs["kind"])))
    done = pd.read_csv(path).to_dict("records") if path.exists() else []
    for _, run in tqdm(list(runs[len(done) :].iterrows())):
        done.append({**run, **simulate(run)})
        replace_text(path, pd.DataFrame(done).to_csv(index=False, lineterminator="\n"))


if __name__ == "__main__":
    main()
