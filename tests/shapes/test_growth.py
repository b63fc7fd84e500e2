"""Random houses, and houses as text."""

import numpy as np
import pytest

from energylib.shapes import broken_rule, cells_from_text, cells_to_text, random_shape
from energylib.shapes.rules import polycubes


@pytest.mark.parametrize("blocks", [1, 4, 9, 12])
def test_a_random_house_has_its_blocks_and_keeps_the_rules(blocks):
    rng = np.random.default_rng(0)
    for _ in range(20):
        cells = random_shape(blocks, rng).cells
        assert len(cells) == blocks
        assert broken_rule(cells) is None
        assert np.min(cells, axis=0).tolist() == [0, 0, 0]


def test_every_small_house_can_be_drawn():
    rng = np.random.default_rng(0)
    drawn = {random_shape(3, rng).cells for _ in range(300)}
    assert drawn == {cells for cells in polycubes(3) if not broken_rule(cells)}
    assert len(drawn) == 10  # two rows and four corners on the ground; four with a block on top


def test_the_seed_fixes_the_house():
    first, again, other = (random_shape(9, np.random.default_rng(seed)) for seed in (1, 1, 2))
    assert first == again != other


@pytest.mark.parametrize("blocks", [0, 13])
def test_a_size_that_cannot_be_drawn_is_refused(blocks):
    with pytest.raises(ValueError, match="give 1 to 12"):
        random_shape(blocks, np.random.default_rng(0))


@pytest.mark.parametrize("text", ["000-100-121", "000 100 121", " 000, 100,121\n"])
def test_text_gives_x_then_y_then_z(text):
    cells = [(0, 0, 0), (1, 0, 0), (1, 2, 1)]
    assert cells_from_text(text) == cells
    assert cells_to_text(cells) == "000-100-121"


@pytest.mark.parametrize("word", ["10", "1000", "1a0", "١٠٠"])
def test_a_cell_that_is_not_three_digits_is_named(word):
    with pytest.raises(ValueError, match=f"'{word}' is not three digits"):
        cells_from_text(f"000-{word}")


@pytest.mark.parametrize("cell", [(-1, 0, 0), (10, 0, 0), (0.5, 0, 0)])
def test_a_cell_that_would_not_read_back_is_not_written(cell):
    with pytest.raises(ValueError, match="from 0 to 9"):
        cells_to_text([(0, 0, 0), cell])
