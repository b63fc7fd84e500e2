"""Houses made of blocks, the catalogue of 167, and the numbers that describe a shape."""

from energylib.shapes.descriptors import COUNTS, DESCRIPTORS, counts, describe, edges, vertices
from energylib.shapes.growth import random_shape
from energylib.shapes.rules import broken_rule, catalogue
from energylib.shapes.shape import BLOCK_M, Cell, Face, Shape, cells_from_text, cells_to_text

__all__ = [
    "BLOCK_M",
    "COUNTS",
    "DESCRIPTORS",
    "Cell",
    "Face",
    "Shape",
    "broken_rule",
    "catalogue",
    "cells_from_text",
    "cells_to_text",
    "counts",
    "describe",
    "edges",
    "random_shape",
    "vertices",
]
