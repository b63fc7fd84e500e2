"""What a window sees: the sky in patches, the sun in each, and the blocks that hide them."""

import functools
import io

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from energylib.shapes import BLOCK_M
from energylib.shapes.rules import GRID
from energylib.simulation import read_weather

#: The middles of the patches, in degrees: clockwise from straight ahead, and above the horizon.
STEP = 10
AZIMUTHS, ALTITUDES = np.arange(-85, 90, STEP), np.arange(5, 90, STEP)
#: Eight points on a window, which is on the −y side of the block at (0, 0, 0).
POINTS = [(x / 8, 0, z) for x in (1, 3, 5, 7) for z in (0.33, 0.67)]
_SPAN = 2 * np.array(GRID) - 1

_azimuth, _altitude = np.radians(np.meshgrid(AZIMUTHS, ALTITUDES, indexing="ij")).reshape(2, -1)
_cosine = np.cos(_altitude) * np.cos(_azimuth)  # of the angle at which light strikes the window
#: The way to each patch, in blocks. Someone who looks out along −y has −x on the right.
RAYS = np.array([-np.cos(_altitude) * np.sin(_azimuth), -_cosine, np.sin(_altitude)]).T / BLOCK_M
#: The share of a patch's beam that counts. Glass reflects more of a glancing beam.
CATCH = _cosine * (1 - (1 - _cosine) ** 3)
#: The share of an evenly bright sky's light that comes from each patch.
VIEW = CATCH * np.cos(_altitude) / (CATCH @ np.cos(_altitude))


def step_number(steps: NDArray[np.integer]) -> NDArray[np.intp]:
    """Number each step (dx, dy, dz) from one cell of the grid to another."""
    return np.ravel_multi_index(tuple(np.moveaxis(steps + _SPAN // 2, -1, 0)), tuple(_SPAN))


def light(steps: NDArray[np.intp], orientation: NDArray[np.float64]) -> NDArray[np.float64]:
    """Return, by house and block, a window's share of open sky and its two seasons' sun in kWh/m².

    ``steps`` holds the step numbers from each block to every other.
    """
    seen = 1 - np.bitwise_count(np.bitwise_or.reduce(_shadows()[steps], axis=2)) / len(POINTS)
    before, part = np.divmod((orientation[:, None] % 360 + AZIMUTHS) / STEP, 1)
    one, other = (sunshine().take(before.astype(int) + k, axis=1, mode="wrap") for k in (0, 1))
    winter, summer = (one + part[..., None] * (other - one)).reshape(2, -1, len(CATCH)) * CATCH
    return seen @ np.stack(np.broadcast_arrays(VIEW, winter, summer), axis=-1)


@functools.cache
def _shadows() -> NDArray[np.uint8]:
    """Return, by step number and patch, a bit for each of the points that a block there hides."""
    steps = np.array(list(np.ndindex(*_SPAN))) - _SPAN // 2
    corner = steps[:, None, None] - np.array(POINTS)
    near, far = (side / RAYS[:, None] for side in (corner, corner + 1))
    enters, leaves = np.minimum(near, far).max(axis=-1), np.maximum(near, far).min(axis=-1)
    return np.packbits(leaves > np.maximum(enters, 0), axis=-1)[..., 0]


@functools.cache
def sunshine() -> NDArray[np.float64]:
    """Return Pittsburgh's direct sunshine in kWh/m², by season, compass bearing and altitude.

    The seasons are the days that average under 12 °C, and those over 18 °C. The bearings are
    0°, 10° and so on.
    """
    weather = read_weather()
    latitude, longitude, zone = map(float, weather.text.split(",", 9)[6:9])
    beam_wh = pd.read_csv(io.StringIO(weather.text), skiprows=8, header=None, usecols=[14])[14]
    daily = weather.air_c.resample("D").transform("mean").to_numpy()
    # In an hour the sun jumps over whole patches, so follow it every ten minutes.
    hours = (np.arange(6 * len(daily)) + 0.5) / 6
    tilt = np.radians(23.45) * np.sin(2 * np.pi * (hours / 24 + 284) / 365)
    turn, site = np.radians(15 * (hours - 12 - zone) + longitude), np.radians(latitude)
    up = np.sin(site) * np.sin(tilt) + np.cos(site) * np.cos(tilt) * np.cos(turn)
    north = np.cos(site) * np.sin(tilt) - np.sin(site) * np.cos(tilt) * np.cos(turn)
    bearing = np.degrees(np.arctan2(-np.cos(tilt) * np.sin(turn), north)) + STEP / 2
    sun = [bearing % 360, np.degrees(np.arcsin(up))]
    edges = [np.arange(0, 361, STEP), np.arange(0, 91, STEP)]
    seasons = [np.repeat(beam_wh.to_numpy() * days / 6000, 6) for days in (daily < 12, daily > 18)]
    return np.array([np.histogramdd(sun, edges, weights=kwh)[0] for kwh in seasons])
