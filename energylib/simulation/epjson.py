"""Describe a design to EnergyPlus: a zone for each storey, with ideal heating and cooling."""

from collections import defaultdict
from typing import Any

import numpy as np
from numpy.typing import NDArray

from energylib.climate import MONTH_DAYS
from energylib.datasets.weather import SUMMER_C, Weather, running_mean_c
from energylib.physics import Assumptions, Design
from energylib.physics.house import FILMS
from energylib.shapes import BLOCK_M
from energylib.shapes.panels import panels

Model = dict[str, dict[str, Any]]

#: EnergyPlus's names for the energies, which it reports for each zone and month.
VARIABLES = {
    "heating_kwh": "Zone Ideal Loads Supply Air Sensible Heating Energy",
    "cooling_kwh": "Zone Ideal Loads Supply Air Sensible Cooling Energy",
    "lighting_kwh": "Zone Lights Electricity Energy",
}
OPERATIVE = "Zone Operative Temperature"

_UNUSED_FILES = ["mtr", "eio", "tabular", "audit", "bnd", "rdd", "mdd", "mtd", "shd", "dfs"]
_BRICK = {"thickness": 0.25, "conductivity": 0.5, "density": 1000, "specific_heat": 900}
_CONCRETE = {"thickness": 0.15, "conductivity": 2.0, "density": 2300, "specific_heat": 900}
# A face's kind: (EnergyPlus's surface type, construction, what lies outside).
_SURFACES = {
    "wall": ("Wall", "wall", "Outdoors"),
    "roof": ("Roof", "roof", "Outdoors"),
    "balcony": ("Roof", "roof", "Outdoors"),
    "arcade": ("Floor", "arcade", "Outdoors"),
    "ground": ("Floor", "ground", "Ground"),
    "slab": ("Ceiling", "slab", "Zone"),
}


def build(design: Design, weather: Weather, assume: Assumptions) -> Model:
    """Return the epJSON model of a design."""
    model: Model = defaultdict(dict)
    _add_settings(model, design, weather, assume)
    _add_constructions(model, design, assume)
    _add_surfaces(model, design)
    _add_schedules(model, weather, assume)
    for storey in range(design.shape.storeys):
        zone = f"storey {storey}"
        blocks = np.array([cell for cell in design.shape.cells if cell[2] == storey])
        area = len(blocks) * BLOCK_M[0] * BLOCK_M[1]
        # EnergyPlus cannot work out the volume of blocks that touch only at an edge.
        model["Zone"][zone] = {"floor_area": area, "volume": area * BLOCK_M[2]}
        _add_gains(model, zone, assume)
        _add_air_system(model, zone, assume)
        _add_outdoor_air(model, zone, assume)
        if design.window_ratio:
            sensors = (blocks + np.array([0.5, 0.5, 0])) * BLOCK_M + [0, 0, assume.work_plane_m]
            _add_dimming(model, zone, sensors, assume)
            if assume.blinds:
                _add_blinds(model, zone)
    return dict(model)


def _add_settings(model: Model, design: Design, weather: Weather, assume: Assumptions) -> None:
    months = [f"{month}_ground_temperature" for month in MONTH_DAYS]
    settings = {
        "Version": {"version_identifier": "25.2"},
        "Timestep": {"number_of_timesteps_per_hour": assume.steps_per_hour},
        "Building": {
            "north_axis": float(design.orientation - 180) % 360,  # unturned, −y faces south
            "terrain": "Suburbs",
            "solar_distribution": "FullExterior",
            "maximum_number_of_warmup_days": 100,
        },
        "RunPeriod": {
            "begin_month": 1,
            "begin_day_of_month": 1,
            "end_month": 12,
            "end_day_of_month": 31,
            "use_weather_file_daylight_saving_period": "No",
        },
        "GlobalGeometryRules": {
            "starting_vertex_position": "UpperLeftCorner",
            "vertex_entry_direction": "Counterclockwise",
            "coordinate_system": "Relative",
        },
        "OutputControl:Files": {f"output_{name}": "No" for name in _UNUSED_FILES},
        "Site:GroundTemperature:BuildingSurface": dict(
            zip(months, weather.ground_c.round(2).tolist(), strict=True)
        ),
    }
    for kind, fields in settings.items():
        model[kind][kind] = fields
    frequencies = dict.fromkeys(VARIABLES.values(), "Monthly")
    if assume.report_comfort:
        frequencies[OPERATIVE] = "Hourly"
    for variable, frequency in frequencies.items():
        model["Output:Variable"][variable] = {
            "key_value": "*",
            "variable_name": variable,
            "reporting_frequency": frequency,
        }


def _add_constructions(model: Model, design: Design, assume: Assumptions) -> None:
    """Each part is a heavy layer, inside enough massless insulation to give its U-value."""
    parts = {
        "wall": (design.u.wall, _BRICK, assume.wall_reflectance, FILMS["wall"]),
        "roof": (design.u.roof, _CONCRETE, assume.ceiling_reflectance, FILMS["roof"]),
        "arcade": (design.u.floor, _CONCRETE, assume.floor_reflectance, FILMS["floor"]),
        "ground": (design.u.floor, _CONCRETE, assume.floor_reflectance, 0.17),
    }
    for name, (u, heavy, reflectance, films) in parts.items():
        # A wall too poor to need insulation gets a thinner heavy layer.
        solid = 1 / (u + assume.thermal_bridges_w_per_m2k) - films
        thickness = min(heavy["thickness"], (solid - 0.002) * heavy["conductivity"])
        resistance = solid - thickness / heavy["conductivity"]
        heavy = heavy | {"thickness": thickness}
        rough = {"roughness": "MediumRough", "solar_absorptance": 0.6}
        model["Material"][f"{name} mass"] = rough | heavy | {"visible_absorptance": 1 - reflectance}
        model["Material:NoMass"][f"{name} insulation"] = rough | {"thermal_resistance": resistance}
        model["Construction"][name] = {
            "outside_layer": f"{name} insulation",
            "layer_2": f"{name} mass",
        }
    between = 1 - (assume.floor_reflectance + assume.ceiling_reflectance) / 2
    model["Material"]["slab"] = model["Material"]["roof mass"] | {"visible_absorptance": between}
    model["Construction"]["slab"] = {"outside_layer": "slab"}
    for name, passed in {"window": 1, "window with blinds": 1 - assume.blinds}.items():
        model["WindowMaterial:SimpleGlazingSystem"][name] = {
            "u_factor": design.u.glazing + assume.thermal_bridges_w_per_m2k,
            "solar_heat_gain_coefficient": passed * assume.solar_heat_gain_coefficient,
            "visible_transmittance": passed * assume.visible_transmittance,
        }
        model["Construction"][name] = {"outside_layer": name}


def _add_surfaces(model: Model, design: Design) -> None:
    for number, panel in enumerate(panels(design.shape)):
        name = f"{panel.kind} {number}"
        surface_type, construction, outside = _SURFACES[panel.kind]
        surface = model["BuildingSurface:Detailed"][name] = {
            "surface_type": surface_type,
            "construction_name": construction,
            "zone_name": f"storey {panel.storey}",
            "outside_boundary_condition": outside,
            "sun_exposure": "SunExposed" if outside == "Outdoors" else "NoSun",
            "wind_exposure": "WindExposed" if outside == "Outdoors" else "NoWind",
            "vertices": [_point("vertex_{}_coordinate", corner) for corner in panel.corners],
        }
        if panel.kind == "slab":  # EnergyPlus adds the floor on its other side
            surface["outside_boundary_condition_object"] = f"storey {panel.storey + 1}"
        if (corners := panel.window(design.window_ratio)) is not None:
            window = {"surface_type": "Window", "construction_name": "window"}
            for position, corner in enumerate(corners, start=1):
                window |= _point(f"vertex_{position}_{{}}_coordinate", corner)
            window["building_surface_name"] = name
            model["FenestrationSurface:Detailed"][f"window {number}"] = window


def _point(field: str, point: NDArray[np.float64]) -> dict[str, Any]:
    return {field.format(axis): float(value) for axis, value in zip("xyz", point, strict=True)}


def _add_schedules(model: Model, weather: Weather, assume: Assumptions) -> None:
    constants = {
        "always": 1,
        "dual setpoint": 4,  # EnergyPlus's code for that kind of thermostat
        "heating": assume.heating_setpoint_c,
        "cooling": assume.cooling_setpoint_c,
    }
    for name, value in constants.items():
        model["Schedule:Constant"][name] = {"hourly_value": value}
    fields = ["Through: 12/31", "For: AllDays", f"Until: {assume.lights_from_hour}:00", 0]
    fields += [f"Until: {assume.lights_until_hour}:00", 1, "Until: 24:00", 0]
    model["Schedule:Compact"]["awake"] = {"data": [{"field": field} for field in fields]}
    fields = []
    days = weather.air_c.index[::24].strftime("%m/%d")
    for day, summer in zip(days, running_mean_c(weather.air_c) > SUMMER_C, strict=True):
        fields += [f"Through: {day}", "For: AllDays", "Until: 24:00", int(summer)]
    model["Schedule:Compact"]["summer"] = {"data": [{"field": field} for field in fields]}
    model["ThermostatSetpoint:DualSetpoint"]["setpoints"] = {
        "heating_setpoint_temperature_schedule_name": "heating",
        "cooling_setpoint_temperature_schedule_name": "cooling",
    }


def _add_gains(model: Model, zone: str, assume: Assumptions) -> None:
    gains = {
        "Lights": ("awake", assume.lighting_w_per_m2),
        "ElectricEquipment": ("always", assume.internal_gains_w_per_m2),  # people too
    }
    for kind, (schedule, watts) in gains.items():
        model[kind][f"{zone} {kind}"] = {
            "zone_or_zonelist_or_space_or_spacelist_name": zone,
            "schedule_name": schedule,
            "design_level_calculation_method": "Watts/Area",
            "watts_per_floor_area": watts,
            "fraction_radiant": 0.4,
        }


def _add_dimming(
    model: Model, zone: str, sensors: NDArray[np.float64], assume: Assumptions
) -> None:
    """A sensor in the middle of each block dims that block's lights."""
    controls = []
    for number, sensor in enumerate(sensors):
        name = f"{zone} sensor {number}"
        position = _point("{}_coordinate_of_reference_point", sensor)
        model["Daylighting:ReferencePoint"][name] = {"zone_or_space_name": zone} | position
        controls.append(
            {
                "daylighting_reference_point_name": name,
                "fraction_of_lights_controlled_by_reference_point": 0.999999 / len(sensors),
                "illuminance_setpoint_at_reference_point": assume.lighting_target_lux,
            }
        )
    model["Daylighting:Controls"][f"{zone} dimming"] = {
        "zone_or_space_name": zone,
        "lighting_control_type": "Continuous",
        "minimum_input_power_fraction_for_continuous_or_continuousoff_dimming_control": 0,
        "minimum_light_output_fraction_for_continuous_or_continuousoff_dimming_control": 0,
        "control_data": controls,
    }


def _add_blinds(model: Model, zone: str) -> None:
    walls = model["BuildingSurface:Detailed"]
    model["WindowShadingControl"][f"{zone} blinds"] = {
        "zone_name": zone,
        "shading_type": "SwitchableGlazing",
        "construction_with_shading_name": "window with blinds",
        "shading_control_type": "OnIfScheduleAllows",
        "shading_control_is_scheduled": "Yes",
        "schedule_name": "summer",
        "daylighting_control_object_name": f"{zone} dimming",
        "fenestration_surfaces": [
            {"fenestration_surface_name": name}
            for name, window in model["FenestrationSurface:Detailed"].items()
            if walls[window["building_surface_name"]]["zone_name"] == zone
        ],
    }


def _add_outdoor_air(model: Model, zone: str, assume: Assumptions) -> None:
    """Air always leaks in. Windows open above the middle of the set-points, if that cools."""
    flow = {
        "zone_or_zonelist_or_space_or_spacelist_name": zone,
        "schedule_name": "always",
        "design_flow_rate_calculation_method": "AirChanges/Hour",
        "density_basis": "Standard",
    }
    if assume.leakage_ach:
        leaks = {"air_changes_per_hour": assume.leakage_ach}
        model["ZoneInfiltration:DesignFlowRate"][f"{zone} leaks"] = flow | leaks
    if assume.airing_ach:
        middle = (assume.heating_setpoint_c + assume.cooling_setpoint_c) / 2
        model["ZoneVentilation:DesignFlowRate"][f"{zone} airing"] = flow | {
            "air_changes_per_hour": assume.airing_ach,
            "minimum_indoor_temperature": middle,
            "delta_temperature": 0,
        }


def _add_air_system(model: Model, zone: str, assume: Assumptions) -> None:
    model["ZoneControl:Thermostat"][f"{zone} thermostat"] = {
        "zone_or_zonelist_name": zone,
        "control_type_schedule_name": "dual setpoint",
        "control_1_object_type": "ThermostatSetpoint:DualSetpoint",
        "control_1_name": "setpoints",
    }
    model["DesignSpecification:OutdoorAir"]["ventilation"] = {
        "outdoor_air_method": "Flow/Area",
        "outdoor_air_flow_per_zone_floor_area": assume.ventilation_l_per_s_m2 / 1000,
    }
    model["ZoneHVAC:IdealLoadsAirSystem"][f"{zone} system"] = {
        "zone_supply_air_node_name": f"{zone} supply",
        "dehumidification_control_type": "None",
        "design_specification_outdoor_air_object_name": "ventilation",
        "heat_recovery_type": "Sensible",
        "sensible_heat_recovery_effectiveness": assume.heat_recovery,
    }
    equipment = {
        "zone_equipment_object_type": "ZoneHVAC:IdealLoadsAirSystem",
        "zone_equipment_name": f"{zone} system",
        "zone_equipment_cooling_sequence": 1,
        "zone_equipment_heating_or_no_load_sequence": 1,
    }
    model["ZoneHVAC:EquipmentList"][f"{zone} equipment"] = {"equipment": [equipment]}
    model["ZoneHVAC:EquipmentConnections"][f"{zone} connections"] = {
        "zone_name": zone,
        "zone_conditioning_equipment_list_name": f"{zone} equipment",
        "zone_air_inlet_node_or_nodelist_name": f"{zone} supply",
        "zone_air_node_name": f"{zone} air",
        "zone_return_air_node_or_nodelist_name": f"{zone} return",
    }
