"""Docstrings that the library reference would show garbled."""

import ast
import re

import pytest

from energylib._files import ROOT

FAULTS = {
    "a Returns section needs a type, with its text indented below": r"Returns\n-+\n.*(\n\S|$)",
    "parameters on one line each get the whole text": r"Parameters\n-+\n(.+\n)*?\w+, \w+.*\n ",
}


def documented():
    for path in sorted((ROOT / "energylib").rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.FunctionDef | ast.ClassDef) and ast.get_docstring(node):
                yield f"{path.name}: {node.name}", node


@pytest.mark.parametrize("fault", FAULTS)
def test_sections_are_in_numpys_form(fault):
    found = [
        name for name, node in documented() if re.search(FAULTS[fault], ast.get_docstring(node))
    ]
    assert not found


def test_no_property_has_a_colon_which_sphinx_takes_for_a_type():
    found = [
        name
        for name, node in documented()
        if any("property" in ast.unparse(mark) for mark in node.decorator_list)
        and not node.name.startswith("_")
        and ":" in ast.get_docstring(node).splitlines()[0]
    ]
    assert not found
