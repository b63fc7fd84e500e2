"""The library's size. `make lint` holds its floors."""

import re
import tomllib

from energylib._files import ROOT

#: Lines in the models, engines and ground. The aim is 5,000: lower this as they shrink.
CEILING = 5460


def test_the_core_does_not_grow():
    settings = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    floors = settings["tool"]["importlinter"]["contracts"][0]["layers"]
    lines = dict.fromkeys(re.findall(r"\w+", " ".join(floors[2:5])), 0)
    for path in (ROOT / "energylib").rglob("*.py"):
        room = path.relative_to(ROOT / "energylib").parts[0].removesuffix(".py")
        if room in lines:
            lines[room] += len(path.read_text("utf-8").splitlines())
    assert all(lines.values())
    assert sum(lines.values()) <= CEILING, lines
