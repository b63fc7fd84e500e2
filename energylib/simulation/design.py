"""What is simulated: a design, and the assumptions that all designs share."""

import math
from dataclasses import dataclass
from typing import Any

from energylib.shapes import Shape
from energylib.shapes.panels import MAX_WINDOW_RATIO


class SimulationError(RuntimeError):
    """An engine crashed, or reported a severe error."""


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
            if not 0.01 <= value <= highest:
                raise ValueError(f"The {part}'s U-value is {value}; give 0.01 to {highest} W/m²K.")


# Storcz et al. (2023), doi:10.3390/en16165896, section 2.
STANDARD = UValues(wall=0.24, floor=0.28, roof=0.17, glazing=1.0)
PASSIVE = UValues(wall=0.11, floor=0.17, roof=0.14, glazing=0.7)


def u_values(envelope: float) -> UValues:
    """Return the U-values of an envelope from 0 (standard) to 1 (passive), linear between."""
    if not 0 <= envelope <= 1:
        raise ValueError(f"The envelope is {envelope}; give 0 (standard) to 1 (passive).")
    return UValues(**u_by_part(envelope))


def u_by_part(envelope: Any) -> dict[str, Any]:
    """Return each part's U-value for an envelope, or an array of them, with no check of range."""
    return {
        part: standard + envelope * (getattr(PASSIVE, part) - standard)
        for part, standard in vars(STANDARD).items()
    }


@dataclass(frozen=True)
class Design:
    """One house. ``orientation`` is the main façade's bearing, in degrees clockwise from north."""

    shape: Shape
    u: UValues
    window_ratio: float
    orientation: float

    def __post_init__(self) -> None:
        if not (self.window_ratio == 0 or 0.01 <= self.window_ratio <= MAX_WINDOW_RATIO):
            raise ValueError(
                f"The window ratio is {self.window_ratio}; give 0, or 0.01 to {MAX_WINDOW_RATIO}."
            )
        if not math.isfinite(self.orientation):
            raise ValueError(f"The orientation is {self.orientation}; give it in degrees.")


@dataclass(frozen=True)
class Assumptions:
    """What every house shares. The ventilation rate and the daylight threshold are the papers'.

    The rest is ours. The heat recovery and the glass's solar gain are calibrated: they were set,
    before any regression, to bring heating and cooling near the papers' ranges.
    """

    heating_setpoint_c: float = 21.0
    cooling_setpoint_c: float = 26.0
    ventilation_l_per_s_m2: float = 2.0
    heat_recovery: float = 0.7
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
    daylight_factor_threshold_pct: float = 1.7
    steps_per_hour: int = 4


ASSUMPTIONS = Assumptions()
