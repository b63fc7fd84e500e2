"""The designer on the built page, in a browser, against the library."""

import re
from urllib.parse import urlencode

import numpy as np
import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

from energylib import datasets, shapes, surrogate

pytestmark = pytest.mark.book

STOREYS = ["Ground", "First", "Second"]
SLIDERS = {"envelope": "Envelope", "window_ratio": "Windows", "orientation": "Facing"}
START = {"envelope": 0.5, "window_ratio": 0.6, "orientation": 180}


@pytest.fixture
def visit(browser, site):
    """Open the page from its file, as no server is needed. Any script error fails the test."""
    contexts, errors = [], []

    def open_page(query="", **device):
        contexts.append(browser.new_context(**device))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.goto(f"{site.as_uri()}/chapters/design.html?{query}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert errors == []


def build(page, cells, press="click"):
    getattr(page.get_by_role("button", name="Clear the blocks"), press)()
    for x, y, z in shapes.cells_from_text(cells):
        getattr(page.get_by_role("radio", name=STOREYS[z]), press)()
        getattr(page.get_by_role("button", name=f"Cell {x}, {y}, {z}"), press)()


def assert_shows(page, cells, **settings):
    for name, values in surrogate.predict(cells, **settings).iterrows():
        text = "{:.1f}" if name == "comfort_pct" else "{:,.0f}"
        estimate, low, high = map(text.format, values)
        expect(page.locator(f"[data-output={name}] td")).to_have_text(
            [estimate, f"{low} to {high}"]
        )


def test_houses_built_by_clicking_get_pythons_numbers_and_can_be_shared(visit):
    page = visit()
    for cells, values in [
        ("000-100-010-110", [0, 0.2, 0]),
        ("110-210-310-211-311-301", [1, 0.9, 205]),
        ("020-120-220-210-200-021-121-022-122", [0.37, 0.55, 93]),
    ]:
        settings = dict(zip(SLIDERS, values, strict=True))
        build(page, cells)
        for name, label in SLIDERS.items():
            page.get_by_role("slider", name=label).fill(str(settings[name]))
        assert_shows(page, cells, **settings)
    assert_shows(visit(page.url.partition("?")[2]), cells, **settings)
    expect(page.locator(".designer .conditions")).to_have_text(surrogate.CONDITIONS)
    expect(page.locator(".designer .house .roof")).to_have_count(9)


def test_the_script_agrees_with_the_library_to_the_last_digits(visit):
    designs = datasets.load_designs().iloc[:200]
    houses = designs[list(SLIDERS)].assign(cells=designs["cells"].map(shapes.cells_from_text))
    answers = visit().evaluate(
        "houses => houses.map(house => Object.values(designerModel.estimate(house)))",
        houses.to_dict("records"),
    )
    expected = surrogate.predict_many(designs).to_numpy().reshape(-1, 3, 4).transpose(0, 2, 1)
    np.testing.assert_allclose(answers, expected, rtol=1e-6, atol=1e-6)


def test_the_script_refuses_what_the_library_does_in_the_same_words(visit):
    def reason(cells):
        try:
            surrogate.predict(cells, **START)
        except ValueError as error:
            return str(error)
        return None

    rng, houses = np.random.default_rng(0), [[], [(0, 0, 1)]]
    for _ in range(300):
        cells = set(shapes.random_shape(rng.integers(3, 11), rng).cells)
        houses.append(sorted(cells ^ {tuple(rng.integers(3, size=3).tolist())}))
    reasons = visit().evaluate("houses => houses.map(designerModel.problem)", houses)
    assert reasons == list(map(reason, houses))
    assert len({re.sub(r"\d+", "", str(text)) for text in reasons}) == 8  # valid, and seven rules


def test_an_invalid_house_shows_its_rule_and_no_numbers(visit):
    page = visit()
    build(page, "000-100-001-101-002")
    expect(page.locator(".designer .problem")).to_contain_text("half of the blocks")
    expect(page.locator("[data-output] td")).to_have_text(["–"] * 8)
    page.get_by_role("button", name="Cell 0, 0, 2").click()
    expect(page.locator(".designer .problem")).to_be_empty()
    assert_shows(page, "000-100-001-101", **START)


def test_the_keyboard_alone_builds_a_house(visit):
    page = visit("cells=")
    page.get_by_role("radio", name="Ground").focus()
    keys = "Tab Space ArrowRight Space ArrowUp Enter Shift+Tab ArrowRight Tab Space"
    for key in f"{keys} Tab Tab ArrowRight Tab ArrowLeft Tab End".split():
        page.keyboard.press(key)
    assert_shows(page, "220-320-330-331", envelope=1, window_ratio=0.61, orientation=179)


def test_it_works_by_touch_on_a_phone(visit):
    phone = {"viewport": {"width": 360, "height": 740}, "has_touch": True, "is_mobile": True}
    page = visit(**phone)
    build(page, "000-100-200-101", press="tap")
    assert_shows(page, "000-100-200-101", **START)
    assert page.get_by_role("button", name="Cell 0, 0, 1").bounding_box()["width"] >= 24
    assert page.locator(".designer").evaluate("box => box.scrollWidth <= box.clientWidth")


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ({"cells": "<img src=x onerror=alert(1)>"}, "cells"),
        ({"cells": "000-000-100-200"}, "cells"),
        ({"cells": "000-100-2"}, "cells"),
        ({"envelope": '"><script>alert(1)</script>'}, "envelope"),
        ({"window_ratio": "0.95"}, "window ratio must be a number from 0.2 to 0.9"),
        ({"orientation": "Infinity"}, "orientation"),
    ],
)
def test_a_garbled_address_is_explained_and_stays_text(visit, query, cause):
    page = visit(urlencode(query))
    expect(page.locator(".designer .notice")).to_contain_text(f"cannot be read: its {cause}")
    expect(page.locator(".designer :is(img, script)")).to_have_count(0)
    expect(page.locator("[data-output=heating_kwh]")).to_contain_text(" to ")


@pytest.mark.parametrize(("query", "scheme"), [("cells=000-440", "light"), ("cells=x", "dark")])
def test_axe_finds_nothing_serious(visit, query, scheme):
    page = visit(query, color_scheme=scheme)
    page.get_by_role("radio", name="First").check()
    found = Axe().run(page, context={"include": [[".designer"]]}).response["violations"]
    assert [v["id"] for v in found if v["impact"] in ("serious", "critical")] == []
