import re
from itertools import combinations, pairwise
from xml.etree import ElementTree

import numpy as np
import pytest

from claimcheck.model.figures import Bars, Estimate, Intervals, Pin, Plot, Trace
from claimcheck.render.charts import draw
from claimcheck.render.charts.axes import Scale, spread

WORDS = {"title": "", "alt": ""}


def texts(chart):
    """Each text, with its anchor's place."""
    found = ElementTree.fromstring(draw([chart])[0]).findall(".//{*}text")
    return {text.text: (float(text.get("x")), float(text.get("y"))) for text in found}


def rows(*labels, value=1):
    return tuple(Estimate(label=label, value=value, text="1") for label in labels)


@pytest.mark.parametrize("seed", range(20))
def test_spread_labels_keep_their_order_apart_and_within_bounds(seed):
    rng = np.random.default_rng(seed)
    sizes = rng.uniform(5, 20, 5)
    middles = np.array(spread(sorted(rng.normal(rng.uniform(0, 100), 15, 5)), sizes, 0, 100))
    edges = [0, *np.column_stack([middles - sizes / 2, middles + sizes / 2]).flat, 100]
    assert all(b >= a - 1e-9 for a, b in pairwise(edges))


def test_labels_with_room_are_not_moved():
    assert spread([20, 60], [10, 10], 0, 100) == [20, 60]


def test_labels_of_crowded_points_do_not_cover_each_other():
    pins = tuple(Pin(x=9 + n / 100, y=9, label=f"Hospital number {n}") for n in range(5))
    line = Trace(style="line", x=(0, 10), y=(0, 10))
    found = texts(Plot(traces=(line,), pins=pins, **WORDS))
    for one, other in combinations((found[pin.label] for pin in pins), 2):
        assert abs(one[1] - other[1]) > 9 or abs(one[0] - other[0]) > 70


def test_a_label_leaves_a_thicket_of_lines():
    # The zigzag fills the upper half of the plot, and the pin is in the middle of it.
    zigzag = Trace(style="line", x=tuple(range(100)), y=(5, 10) * 50)
    pins = (Pin(x=50, y=8, label="Here"), Pin(x=0, y=0, label=""))
    found = texts(Plot(traces=(zigzag,), pins=pins, **WORDS))
    assert not found["10"][1] < found["Here"][1] < found["5"][1]


@pytest.mark.parametrize(
    ("low", "high", "label"),
    [
        (0, 1e-8, "5 × 10⁻⁹"),
        (0, 1e18, "5 × 10¹⁷"),
        (-1e7, 0, "−5 million"),
        (2_000_000, 2_000_100, "2,000,050"),
    ],
)
def test_ticks_are_short_at_any_size(low, high, label):
    assert label in dict(Scale(low, high, 0, 300).ticks(2)).values()


def test_a_long_logarithmic_axis_counts_in_words_then_in_powers():
    labels = [label for _, label in Scale(0.5, 2e16, 0, 300, log=True).ticks(4)]
    assert labels == ["1", "10,000", "100 million", "1 trillion", "10¹⁶"]


@pytest.mark.parametrize("count", [2, 4])
def test_long_names_that_differ_only_at_the_end_can_be_told_apart(count):
    names = [f"{'Royal Metropolitan Teaching Hospital ' * 9}site {n}" for n in range(count)]
    drawn = " ".join(texts(Intervals(rows=rows(*names), **WORDS)))
    assert re.findall(r"site (\d)", drawn) == [str(n) for n in range(count)]


def test_a_negative_bar_stays_on_the_sheet():
    found = texts(Bars(rows=rows("Gain", value=1) + rows("Loss", value=-5), **WORDS))
    assert all(0 <= x <= 330 for x, _ in found.values())


def test_arabic_is_drawn_as_outlines_and_cyrillic_as_text():
    chart = Bars(rows=rows("القاهرة", "Москва"), **WORDS)
    assert set(texts(chart)) == {"Москва", "1"}
    assert len(draw([chart])[0]) > 1000 + len(draw([Bars(rows=rows("", "Москва"), **WORDS)])[0])
