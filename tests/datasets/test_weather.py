import gzip

import pytest

from energylib.datasets.weather import PITTSBURGH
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
        ("w.epw", TEXT.replace(",7.2,6.6,96,", ",99.9,6.6,96,", 1).encode(), "row 1 .* lacks"),
        ("w.epw.gz", PITTSBURGH.read_bytes()[:9000], "truncated"),
    ],
    ids=["empty", "other", "half", "last-row", "gap", "half-gzip"],
)
def test_a_bad_file_is_refused_with_the_cause(tmp_path, name, content, cause):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(ValueError, match=cause):
        read_weather(tmp_path / name)
