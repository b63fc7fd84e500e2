import gzip

import pandas as pd
import pytest

from energylib import simulation
from energylib.datasets.weather import PITTSBURGH, TOWNS, parse_weather
from energylib.simulation import read_weather

TEXT = gzip.decompress(PITTSBURGH.read_bytes()).decode().replace("\r\n", "\n")


def test_pittsburgh_has_its_known_degree_days():
    daily = read_weather().air_c.resample("D").mean()
    assert (18 - daily).clip(lower=0).sum() == pytest.approx(2834, abs=1)


@pytest.mark.parametrize(
    "saved",
    [TEXT.encode(), TEXT.replace("\n", "\r\n").encode("utf-8-sig"), (TEXT + "\n\n").encode()],
    ids=["plain", "windows", "blank-lines"],
)
def test_the_same_weather_saved_another_way_is_the_same(tmp_path, saved):
    (tmp_path / "w.epw").write_bytes(saved)
    assert read_weather(tmp_path / "w.epw").sha256 == read_weather().sha256


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("w.epw", b"", "not an EPW"),
        ("w.epw", b"a,b\n1,2\n", "not an EPW"),
        ("w.epw", TEXT[:900_000].encode(), "truncated"),
        ("w.epw", TEXT[:-60].encode(), "truncated"),
        ("w.epw", TEXT.replace(",7.2,6.6,96,", ",99.9,6.6,96,", 1).encode(), "row 1 lacks"),
        ("w.epw.gz", PITTSBURGH.read_bytes()[:9000], "truncated"),
    ],
    ids=["empty", "other", "half", "last-row", "gap", "half-gzip"],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ValueError, match=cause):
        read_weather(tmp_path / name)


def spoiled(fields, value, days=range(365)):
    lines = [line.split(",") for line in TEXT.splitlines()]
    for hour, line in enumerate(lines[8:]):
        for field in fields if hour // 24 in days else []:
            line[field] = value
    return "\n".join(map(",".join, lines))


@pytest.mark.parametrize(
    ("fields", "value", "days", "cause"),
    [
        ([14, 15], "-999", range(59), "row 1 lacks its direct .*1,416"),
        ([15], "9999", [1], "row 25 lacks its diffuse"),
        ([14, 15], "0", range(365), "no diffuse solar"),
        ([13, 14, 15], "0", range(10, 17), "no diffuse solar .*168"),
        ([14], "0", range(31, 59), "month with no direct solar"),
    ],
)
def test_missing_sunshine_is_refused(fields, value, days, cause):
    with pytest.raises(ValueError, match=cause):
        parse_weather(spoiled(fields, value, days))


def leap_year():
    lines = TEXT.replace("SAVINGS,No", "SAVINGS,Yes").splitlines()
    end = 8 + 59 * 24
    lines[end:end] = [line.replace(",2,28,", ",2,29,", 1) for line in lines[end - 24 : end]]
    return "\n".join(lines)


def clock_three_hours_fast():
    lines = TEXT.replace(",-5.0,380.0", ",-2.0,380.0").splitlines()
    rows = [line.split(",", 4) for line in lines[8:]]
    moved = [",".join(row[:4] + rows[hour - 3][4:]) for hour, row in enumerate(rows)]
    return "\n".join(lines[:8] + moved)


@pytest.mark.parametrize("saved", [leap_year, clock_three_hours_fast])
def test_another_calendar_or_clock_gives_the_engine_the_same_year(saved):
    weather = parse_weather(saved())
    assert weather.text == read_weather().text
    pd.testing.assert_frame_equal(weather.hours, read_weather().hours)


def test_a_town_is_found_by_its_name():
    assert len(TOWNS) == 27
    assert read_weather("new york").sha256 == read_weather(TOWNS["New York, NY"]).sha256
    with pytest.raises(FileNotFoundError, match="Seattle, WA"):
        read_weather("Seatle")
    with pytest.raises(TypeError, match=r"the weather as .* not a int"):
        simulation.read_weather(3)
