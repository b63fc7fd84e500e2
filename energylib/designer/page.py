"""Put the designer together: its scripts, and the numbers that they take from Python."""

import hashlib
import html
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import numpy as np
from scipy.stats import qmc

from energylib import physics, shapes, surrogate
from energylib.datasets.weather import TOWNS
from energylib.designer import amounts
from energylib.physics import balance, storeys
from energylib.shapes.rules import GRID
from energylib.shapes.shape import DIRECTIONS, RULES
from energylib.surrogate import scope
from energylib.surrogate.model import AnyWeather

_HERE = Path(__file__).parent
_SCRIPTS = ["rules", "storeys", "balance", "model", "words", "address", "picture", "charts"]
_START = {"cells": "110-210-211-310-311-320", "envelope": 0.5, "window_ratio": 0.6}


def _json(value: Any) -> str:
    """Return JSON that is safe inside a script element, whatever a weather file calls its town."""
    return json.dumps(value, separators=(",", ":"), default=np.ndarray.tolist).replace(
        "<", r"\u003c"
    )


def _read(name: str) -> str:
    return (_HERE / name).read_text(encoding="utf-8")


def _others(blocks: int) -> list[dict[str, Any]]:
    """Return the designs that the scatter shows beside a house of some blocks."""
    rng, (low, high) = np.random.default_rng(blocks), surrogate.RANGES["window_ratio"]
    points = qmc.scale(qmc.Sobol(2, scramble=False).random(128), [-0.5, low], [1, high]).round(2)
    drawn = (shapes.cells_to_text(shapes.random_shape(blocks, rng).cells) for _ in points)
    return [
        {"cells": cells, "envelope": envelope, "window_ratio": ratio}
        for cells, (envelope, ratio) in zip(drawn, points, strict=True)
    ]


def _physics() -> dict[str, Any]:
    usual, sky = physics.ASSUMPTIONS, {"points": storeys.POINTS, "rays": storeys.RAYS.round(9)}
    envelopes = {"old": physics.OLD, "standard": physics.STANDARD, "passive": physics.PASSIVE}
    return {
        "weights": surrogate.load_weights(),
        "envelopes": {name: vars(u) for name, u in envelopes.items()},
        "block": shapes.BLOCK_M,
        "days": balance.DAYS,
        "steps": balance.STEPS,
        "films": balance.FILMS,
        "absorptance": balance.ABSORPTANCE,
        "albedo": balance.ALBEDO,
        "lamps": {
            "from": usual.lights_from_hour,
            "until": usual.lights_until_hour,
            "w_per_m2": usual.lighting_w_per_m2,
        },
        "sky": sky
        | {"view": storeys.VIEW.round(9)}
        | {"columns": len(storeys.AZIMUTHS), "rows": len(storeys.ALTITUDES)},
        "materials": {
            "conductivity": amounts.CONDUCTIVITY,
            "bare": amounts.BARE,
            "prices": amounts.PRICES,
        },
    }


def _script(loaded: list[physics.Climate], **page: Any) -> str:
    """Return the whole designer. It starts in the first of the climates that it holds."""
    presets = {
        preset: {name: getattr(assume, name) for name in scope.VARIED}
        for preset, assume in {"home": physics.ASSUMPTIONS, "papers": physics.PAPERS}.items()
    }
    fewest, most = surrogate.BLOCKS
    trained = f"The surrogate was trained on houses of {fewest} to {most} blocks"
    data = {
        "markup": _read("designer.html"),
        "grid": GRID,
        "directions": DIRECTIONS,
        "blocks": surrogate.BLOCKS,
        "rules": RULES | {"size": trained + ", and this one has {count}."},
        "ranges": {"window_ratio": surrogate.RANGES["window_ratio"], **scope.VARIED}
        | {"envelope": (-1, 1), "orientation": (0, 359)},
        "presets": presets,
        "start": {**_START, "orientation": 180, "town": loaded[0].name, **presets["home"]},
        "others": {blocks: _others(blocks) for blocks in range(fewest, most + 1)},
    }
    return "\n".join(
        [
            f"const designerData = {_json(data | _physics() | page)};",
            f"const designerClimates = {_json({one.name: one.to_dict() for one in loaded})};",
            *(_read(f"{name}.js") for name in [*_SCRIPTS, "designer"]),
        ]
    )


def write_site(folder: Path) -> None:
    """Write ``designer.js`` and ``designer.css`` for the book's page, and a file for each town."""
    folder.mkdir(parents=True, exist_ok=True)
    files, towns = {"designer.css": _read("designer.css")}, {}
    for town in sorted(TOWNS):
        text = f"designerClimates[{_json(town)}] = {_json(physics.climate_of(town).to_dict())};"
        # The name follows the contents, so that no browser keeps an old copy.
        towns[town] = f"town-{hashlib.sha256(text.encode()).hexdigest()[:12]}.js"
        files[towns[town]] = text
    files["designer.js"] = _script([physics.climate_of()], towns=towns, notebook=False)
    for name, text in files.items():
        (folder / name).write_text(text, encoding="utf-8")


@dataclass(frozen=True, repr=False)
class Designer:
    """The designer as a notebook's output. ``html`` is a whole page, which needs no other file."""

    html: str

    def __repr__(self) -> str:
        return "The house designer. It shows in a trusted notebook, or write .html to a file."

    def _repr_html_(self) -> str:
        frame = 'title="House designer" style="border: 0; height: 1300px; width: 100%"'
        return f'<div><iframe {frame} srcdoc="{html.escape(self.html)}"></iframe></div>'


def show(weather: AnyWeather = None, link: str = "") -> Designer:
    """Open the designer in a notebook, for a shipped town or an EPW file.

    ``link`` is an address copied from the book's page. Its house opens in this weather. A climate
    that the surrogate was not trained for raises ``ValueError``, with the reason.

    Returns
    -------
    Designer
        It shows when it ends a cell. Its ``html`` can be saved as a page.
    """
    if not isinstance(link, str):
        raise TypeError(f"The link is {link!r}; give the designer's address as text.")
    climate = physics.climate_of(weather)
    scope.conditions(climate, physics.ASSUMPTIONS)
    source = str(weather) if isinstance(weather, str | Path) else climate.name
    query = urlsplit(link).query or link
    script = _script([climate], towns={climate.name: ""}, notebook=True, query=query, source=source)
    parts = {"/* style */": _read("designer.css"), "/* script */": script}
    page = _read("notebook.html")
    for mark, text in parts.items():
        page = page.replace(mark, text)
    return Designer(page)
