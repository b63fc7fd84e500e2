"""A house: its design, its envelope, and the assumptions about how it is built and lived in."""

import math
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from energylib._checks import number
from energylib.shapes import Shape
from energylib.shapes.panels import MAX_WINDOW_RATIO

#: What a designer chooses besides the shape, with the values in the papers' grid.
LEVELS = {
    "envelope": (0, 1),
    "window_ratio": (0.3, 0.6, 0.9),
    "orientation": (90, 135, 180, 225, 270),
}
DESIGN_VARIABLES = list(LEVELS)
#: The energies that are simulated and predicted, each in kWh.
ENERGIES = ["heating_kwh", "cooling_kwh", "lighting_kwh"]


@dataclass(frozen=True)
class UValues:
    """Heat flow through each part of the envelope, in W/m²K, surface resistances included."""

    wall: float
    floor: float
    roof: float
    glazing: float

    def __post_init__(self) -> None:
        for part, value in vars(self).items():
            highest = 5.8 if part == "glazing" else 1.5  # single glass; about the bare structure
            number(f"{part}'s U-value", value, 0.01, highest)


# Storcz et al. (2023), doi:10.3390/en16165896, section 2.
STANDARD = UValues(wall=0.24, floor=0.28, roof=0.17, glazing=1.0)
PASSIVE = UValues(wall=0.11, floor=0.17, roof=0.14, glazing=0.7)
#: Our example of an old house: hardly any insulation, and plain double glazing.
OLD = UValues(wall=1.0, floor=0.8, roof=0.7, glazing=2.8)

#: The resistance of the two films of air that a U-value includes, in m²K/W (ISO 6946).
FILMS = {"wall": 0.17, "roof": 0.14, "floor": 0.21, "glazing": 0.17}


def u_values(envelope: float | UValues) -> UValues:
    """Return U-values in W/m²K, on the line from 0 (``STANDARD``) to 1 (``PASSIVE``)."""
    if isinstance(envelope, UValues):
        return envelope
    number("envelope", envelope, 0, 1)
    return UValues(**u_by_part(envelope))


def u_by_part(envelope: Any) -> dict[str, Any]:
    """Return each part's U-value for an envelope, or an array of them, with no check of range."""
    return {
        part: standard + envelope * (getattr(PASSIVE, part) - standard)
        for part, standard in vars(STANDARD).items()
    }


def face_areas(shape: Shape) -> dict[str, float]:
    """Return the m² of ``ground``, ``roof``, ``balcony``, ``wall`` (with its glass), ``arcade``."""
    kinds = ["ground", "roof", "balcony", "wall", "arcade"]
    return {kind: sum(face.area_m2 for face in shape.faces if face.kind == kind) for kind in kinds}


def fabric_loss(areas: Any, glazed_m2: Any, u: UValues | Mapping[str, Any]) -> dict[str, Any]:
    """Return the loss through ``wall``, ``glass``, ``roof``, ``arcade`` and ``ground``, in W/K.

    ``areas`` is like :func:`face_areas`, and ``u`` may come from :func:`u_by_part`. Any of the
    numbers may be arrays or columns. All but ``ground`` is lost to the air.
    """
    u = vars(u) if isinstance(u, UValues) else u
    return {
        "wall": u["wall"] * (areas["wall"] - glazed_m2),
        "glass": u["glazing"] * glazed_m2,
        "roof": u["roof"] * (areas["roof"] + areas["balcony"]),
        "arcade": u["floor"] * areas["arcade"],
        "ground": u["floor"] * areas["ground"],
    }


@dataclass(frozen=True)
class Design:
    """One house. ``orientation`` is the main façade's bearing, in degrees clockwise from north."""

    shape: Shape
    u: UValues
    window_ratio: float
    orientation: float

    def __post_init__(self) -> None:
        if self.window_ratio != 0:
            number("window ratio", self.window_ratio, 0.01, MAX_WINDOW_RATIO)
        number("orientation", self.orientation)


@dataclass(frozen=True)
class Assumptions:
    """How a house is built and lived in. ``docs/simulation.md`` gives each default's source."""

    heating_setpoint_c: float = 21.0
    cooling_setpoint_c: float = 26.0
    ventilation_l_per_s_m2: float = 0.42  # EN 16798-1, dwellings, category II
    heat_recovery: float = 0.0
    internal_gains_w_per_m2: float = 3.0
    lighting_w_per_m2: float = 4.0
    lights_from_hour: int = 7
    lights_until_hour: int = 23
    lighting_target_lux: float = 300.0
    solar_heat_gain_coefficient: float = 0.35
    visible_transmittance: float = 0.5
    floor_reflectance: float = 0.2
    wall_reflectance: float = 0.5
    ceiling_reflectance: float = 0.7
    work_plane_m: float = 0.85
    #: ``None`` takes it from the site's sky, as EN 17037 does.
    daylight_factor_threshold_pct: float | None = None
    steps_per_hour: int = 4
    #: Air changes an hour through cracks: the IECC's limit of 3 at 50 Pa, divided by 20.
    leakage_ach: float = 0.15
    #: Added to every U-value, as DIN 4108 Beiblatt 2 does for well-made joints.
    thermal_bridges_w_per_m2k: float = 0.05
    #: The share of the sun's heat and light that blinds keep out in summer (RESNET 301).
    blinds: float = 0.3
    #: Air changes an hour through open windows, while that cools a warm house (DIN 4108-2).
    airing_ach: float = 2.0
    #: Whether to report the papers' measure of comfort, which mostly describes the thermostat.
    report_comfort: bool = False

    def __post_init__(self) -> None:
        highest = {"heat_recovery": 1, "blinds": 0.95, "thermal_bridges_w_per_m2k": 0.5}
        highest |= {"solar_heat_gain_coefficient": 0.95, "visible_transmittance": 0.95}
        highest |= {"heating_setpoint_c": self.cooling_setpoint_c}
        for name, value in sorted(vars(self).items()):  # the cooling set-point comes first
            if value is not None or name != "daylight_factor_threshold_pct":
                number(name, value, -100 * name.endswith("_c"), highest.get(name, math.inf))


#: A believable home.
ASSUMPTIONS = Assumptions()

#: The house of Part I. Its ventilation and daylight threshold are from Storcz et al. (2023). Its
#: heat recovery and solar gain are calibrated, to bring the loads near the papers' ranges.
PAPERS = Assumptions(
    ventilation_l_per_s_m2=2.0,
    heat_recovery=0.7,
    daylight_factor_threshold_pct=1.7,
    leakage_ach=0.0,
    thermal_bridges_w_per_m2k=0.0,
    blinds=0.0,
    airing_ach=0.0,
    report_comfort=True,
)
