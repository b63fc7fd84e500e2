"""A fast heat balance. Each storey is one heavy mass, and the air that it encloses.

Arrays end in an axis of storeys, and are single precision, for speed. The designer's script must
compute the same.
"""

from collections.abc import Mapping, Sequence
from types import SimpleNamespace
from typing import Any

import numpy as np

from energylib.climate import MONTH_DAYS
from energylib.physics.house import ASSUMPTIONS, ENERGIES, FILMS, fabric_loss
from energylib.physics.storeys import ALTITUDES, AZIMUTHS, BLOCK_M2, SIDE_M2, VIEW, measure
from energylib.physics.summary import STEPS, Climate
from energylib.shapes import BLOCK_M, Cell

DAYS = np.array(list(MONTH_DAYS.values()))
#: The ways in which heat enters. With the heating, less the cooling, they sum to zero.
FLOWS = ["wall", "glass", "roof", "ground", "air", "sun", "people", "stored"]
#: First guesses, from the materials and the usual films. The surrogate calibrates its own copy.
CONSTANTS = {
    "concrete": 310e3,  # J/m²K that take part in the day's swing
    "brick": 150e3,
    "still_air": 0.6,  # W/m²K from a surface to the room's air, and its rise with √ΔT
    "moving_air": 0.9,
    "slab": 2.5,  # W/m²K from one storey's mass to the next
    "inner_opaque": 0.02,  # m²K/W from the mass to an inner surface
    "inner_glass": 0.09,
    "ground": 0.04,  # m²K/W more for a floor on the ground, which has no outer film to take off
    "glass_to_air": 0.25,  # the share of the glass's loss that the air supplies
    "airing": 1.0,  # the air that open windows let in, over the stated amount
    "calm": 7.0,  # W/m²K of the outer film, and its rise with each m/s of wind
    "wall_wind": 2.0,
    "roof_wind": 2.4,
    "wall_sky": 0.32,  # the share of a black roof's radiation to the sky
    "roof_sky": 0.9,
    "wall_nook": 0.15,  # the share of a face's sun that an adjoining wall takes
    "roof_nook": 0.12,
    "glancing": 2.6,  # the higher, the less of a glancing beam the glass reflects
    "beam_gain": 1.0,  # solar gain, over the rated one
    "diffuse_gain": 0.8,
    "escape": 0.5,  # light that leaves by the windows again
    "sun_to_air": 0.05,
    "own_window": 0.04,  # daylight over its target, for each W/m² on a wall of glass
    "next_window": 0.006,
    "far_window": 0.002,
    "bounce": 0.15,
    "sunbeam": 0.5,
}
ABSORPTANCE, ALBEDO = 0.6, 0.2


def _by_step(hourly: Any) -> Any:
    return hourly.reshape(12, STEPS, 24 // STEPS, -1).mean(axis=2)


def _films(wind: Any, k: Any) -> list[Any]:
    """Return the outer film of a wall, and of a roof, in m²K/W."""
    return [1 / (k.calm + rise * wind) for rise in (k.wall_wind, k.roof_wind)]


def _fabric(s: Any, c: Any, k: Any) -> tuple[dict[str, Any], dict[str, Any]]:
    """Return, by month, each part's W/K from the mass, and its outer film in m²K/W."""
    side, top = _films(c.wind, k)
    outer = {"wall": side, "floor": side, "roof": top, "glazing": side}
    solid = {
        part: 1 / (getattr(s, f"{part}_u") + s.thermal_bridges_w_per_m2k)
        - films
        + (k.inner_glass if part == "glazing" else k.inner_opaque)
        for part, films in FILMS.items()
    }
    u = {part: 1 / (solid[part] + outer[part]) for part in FILMS}
    loss = fabric_loss(vars(s) | {"balcony": 0}, s.glass, u)
    loss["wall"] += loss.pop("arcade")
    loss["ground"] = np.tile(s.ground / (solid["floor"] + k.ground), (12, 1))
    return loss, {"wall": side, "glass": side, "roof": top}


def _sunshine(s: Any, c: Any, k: Any) -> dict[str, Any]:
    """Return, by month and hour, the light on each part for a unit of beam, and of diffuse."""
    level, height = np.cos(np.radians(c.altitude)), np.sin(np.radians(c.altitude))
    north, east = level * np.cos(np.radians(c.azimuth)), level * np.sin(np.radians(c.azimuth))
    cosine, sine = np.cos(np.radians(s.orientation)), np.sin(np.radians(s.orientation))
    ahead, right = north * cosine + east * sine, east * cosine - north * sine
    facing = np.maximum(ahead, 0)
    turn = (c.azimuth - s.orientation + 450).astype(np.int16) // 10  # from the window's left
    column = np.minimum(turn - turn // 36 * 36, len(AZIMUTHS) - 1)
    patch = column * len(ALTITUDES) + c.altitude.astype(np.int16) // 10
    lit = s.lit.T.take(patch + np.arange(len(s.floor)) * len(VIEW))
    through = k.beam_gain * lit * facing * (1 - np.abs(1 - facing) ** k.glancing)
    on_walls = (s.sides[0] - s.glass) * facing + s.sides[2] * (facing - ahead)
    on_walls += s.sides[3] * np.maximum(right, 0) + s.sides[1] * np.maximum(-right, 0)
    wall = 1 - k.wall_nook * SIDE_M2 * s.nooks[0] / s.wall
    roof = 1 - k.roof_nook * BLOCK_M2 * s.nooks[1] / np.maximum(s.roof, 1)
    sky, ground = c.wall_sky[:, None], ALBEDO / 2
    parts = {
        "glass": (
            through + k.diffuse_gain * ground * height,
            k.diffuse_gain * (sky * (VIEW.astype(np.float32) @ s.lit) + ground),
        ),
        "wall": (wall * on_walls / (s.wall - s.glass) + ground * height, wall * sky + ground),
        "roof": (roof * height, roof),
    }
    return {name: (b * c.beam_profile, d * c.diffuse_profile) for name, (b, d) in parts.items()}


def _lamps(s: Any, c: Any, k: Any, light: Any) -> Any:
    """Return the lamps' watts by month and step. Each block's are dimmed by its daylight."""
    on = slice(ASSUMPTIONS.lights_from_hour, ASSUMPTIONS.lights_until_hour)
    beam, diffuse, summer = (
        np.stack([days.mean(axis=0) for days in np.split(daily, DAYS.cumsum()[:-1])])[:, None]
        for daily in (c.beam, c.diffuse, c.summer)
    )
    sun, sky = beam * light[0][:, on], diffuse * light[1][:, on]
    direct = s.window_ratio * (sky + k.sunbeam * sun)
    bounced = k.bounce * s.glass / s.inside * (sky + sun)
    blocks = np.zeros_like(light[0])
    for count, share in zip(s.windows, [k.own_window, k.next_window, k.far_window], strict=True):
        for days, passed in [(1 - summer, 1), (summer, 1 - s.blinds)]:
            daylight = passed * (share * direct + bounced)
            blocks[:, on] += count * days / (1 + daylight**2)
    return _by_step(blocks) * BLOCK_M2 * ASSUMPTIONS.lighting_w_per_m2


def _year(s: Any, c: Any, k: Any) -> list[dict[str, Any]]:
    """Step through the year, after a December to settle. Return each month's mean watts."""
    (losses, outer), light = _fabric(s, c, k), _sunshine(s, c, k)
    lamps = _lamps(s, c, k, light["glass"])
    light = {part: np.array([*map(_by_step, pair)]) for part, pair in light.items()}
    sunny = dict(zip(["wall", "roof"], _films(c.sunny_wind, k), strict=True))
    views = {"wall": k.wall_sky, "glass": k.wall_sky, "roof": k.roof_sky}
    aperture = s.glass * s.solar_heat_gain_coefficient / (1 + k.escape * s.glass / s.inside)
    concrete = s.floor + (s.roof + s.ground + s.arcade) / 2  # a shared slab counts half
    capacity = (k.concrete * concrete + k.brick * (s.wall - s.glass)) * STEPS / 86400
    opaque, slab = s.inside - s.glass, k.slab * s.slab[:-1]
    still, moving = k.still_air * opaque, k.moving_air * opaque
    fresh = s.floor * c.air_heat * s.ventilation_l_per_s_m2
    per_ach = s.floor * c.air_heat * BLOCK_M[2] / 3.6
    low, high = s.heating_setpoint_c, s.cooling_setpoint_c
    mass = air = middle = (low + high) / 2

    months = []
    for month in [11, *range(12)]:
        days = slice(DAYS[:month].sum(), DAYS[: month + 1].sum())
        outdoors, beam, diffuse = c.air_c[days], c.beam[days, None], c.diffuse[days, None]
        loss = {part: watts[month] for part, watts in losses.items()}
        (glass_beam, glass_sky), pane = light["glass"][:, month], k.glass_to_air * loss["glass"]
        sun = beam * glass_beam + diffuse * glass_sky
        sun *= aperture * (1 - s.blinds * c.summer[days, None])
        people = s.floor * s.internal_gains_w_per_m2 + lamps[month]
        # Of the sun and sky on an outer surface, the share that goes inward is U times its film.
        soaked = {p: ABSORPTANCE * loss[p] * sunny[p][month] * light[p][:, month] for p in sunny}
        steady = {p: -loss[p] * outer[p][month] * v * c.sky_loss[month] for p, v in views.items()}
        steady["ground"] = loss["ground"] * c.ground_c[month]
        per_beam, per_diffuse = soaked["wall"] + soaked["roof"]
        conductance = sum(loss.values()) - pane
        to_air = 0.6 * people + k.sun_to_air * sun
        to_mass = 0.4 * people + sum(steady.values()) + (1 - k.sun_to_air) * sun
        to_mass += beam * per_beam
        to_mass += diffuse * per_diffuse
        to_mass += outdoors * (conductance - loss["ground"])
        shut = pane + fresh + per_ach * s.leakage_ach
        recovered, opened = shut - fresh * s.heat_recovery, shut + k.airing * per_ach * s.airing_ach
        rate = 1 / (capacity + (conductance + opaque) / 2)  # damped, so that long steps are stable
        between = slab / (1 + slab * (rate[:-1] + rate[1:]))  # likewise

        steps, start = DAYS[month] * STEPS, mass
        heating, cooling, masses, airs = np.empty((4, steps, len(mass)), np.float32)
        forcing = (series.reshape(steps, -1) for series in (outdoors, to_air, to_mass))
        for i, (out, air_gain, mass_gain) in enumerate(zip(*forcing, strict=True)):
            film = still + moving * np.sqrt(np.abs(air - mass))
            push = air_gain + film * (mass - out)  # what would warm the air, were it as outdoors
            recovering, airing = film + recovered, film + opened
            snug = out + push / recovering  # the air's temperature with heat recovery,
            aired = out + push / airing  # with open windows,
            free = out + push / (film + shut)  # and with neither
            heating[i] = recovering * (low - snug)
            cooling[i] = np.minimum(airing * (aired - high), recovering * (snug - high))
            air = np.minimum(np.minimum(free, high), np.maximum(aired, middle))
            # EnergyPlus recovers heat in full whenever the room would be cold without it.
            np.copyto(air, np.maximum(snug, low), where=free < low)
            flow = mass_gain - conductance * mass + film * (air - mass)
            upward = between * (mass[:-1] - mass[1:])
            flow[:-1] -= upward
            flow[1:] += upward
            masses[i], airs[i] = mass, air
            mass = mass + rate * flow

        mean_c = masses.mean(axis=0)
        watts = {p: steady[p] + loss[p] * (outdoors.mean(axis=(0, 1)) - mean_c) for p in outer}
        watts["ground"] = steady["ground"] - loss["ground"] * mean_c
        watts["glass"] += pane * (mean_c - airs.mean(axis=0))
        for part, (by_beam, by_diffuse) in soaked.items():
            watts[part] += (beam.mean(0) * by_beam + diffuse.mean(0) * by_diffuse).mean(axis=0)
        watts["sun"], watts["people"] = sun.mean(axis=(0, 1)), people.mean(axis=0)
        watts["stored"] = (start - mass) / (rate * int(steps))
        heat, cool = np.maximum(heating, 0).mean(axis=0), np.maximum(cooling, 0).mean(axis=0)
        watts["air"] = cool - heat - sum(watts.values())
        energies = zip(ENERGIES, [heat, cool, lamps[month].mean(axis=0)], strict=True)
        months.append(watts | dict(energies))
    return months[1:]


def heat_balance(
    houses: Sequence[Sequence[Cell]],
    inputs: Mapping[str, Any],
    climates: Sequence[Climate],
    constants: Mapping[str, float] = CONSTANTS,
) -> dict[str, Any]:
    """Balance the heat of many houses through a year. Nothing is checked: see ``surrogate``.

    Parameters
    ----------
    houses
        The cells of each house, under the catalogue's rules.
    inputs
        A number, or one for each house, under each name in ``surrogate.RANGES`` but ``envelope``.
    climates
        One climate for all, or one for each house.
    constants
        By default, first guesses. ``surrogate.load_weights()`` has calibrated ones.

    Returns
    -------
    dict
        The ``ENERGIES`` and the ``FLOWS``, by month and house, in kWh for each m² of floor.
        ``people`` includes appliances and lamps, and ``wall`` the undersides of arcades.
    """
    s = SimpleNamespace(**measure(houses))
    for name, value in inputs.items():
        setattr(s, name, np.broadcast_to(np.float32(value), len(houses))[s.house])
    s.glass, s.wall = s.sides[0] * s.window_ratio, s.sides.sum(axis=0)
    s.inside = s.wall + 2 * s.floor
    c = SimpleNamespace()
    for name in vars(climates[0]).keys() - {"name"}:
        stacked = np.stack([getattr(one, name) for one in climates], -1, dtype=np.float32)
        setattr(c, name, stacked.take(s.house, axis=-1) if len(climates) > 1 else stacked)
    months = _year(s, c, SimpleNamespace(**constants))

    firsts = np.flatnonzero(s.ground)
    scale = DAYS[:, None] * 24 / 1000 / np.add.reduceat(s.floor, firsts)
    return {
        name: scale * np.add.reduceat([month[name] for month in months], firsts, axis=1)
        for name in months[0]
    }
