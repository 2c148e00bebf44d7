import hashlib
import json

import numpy as np
import pytest
from cases import case, example, finding, flag_codes, refusal, results, table, value
from pytest import approx

import claimcheck
from claimcheck.render import charts
from claimcheck.tables import limits

GRID = [(x, y) for x in range(8) for y in range(6)]
NOISE = np.random.default_rng(1).normal(size=len(GRID)).round(2)
EASTWARD = [x + noise for (x, _), noise in zip(GRID, NOISE, strict=True)]


def on_points(values, claim="The map was checked.", places=GRID, header="ward,x,y,v", **keys):
    rows = [
        (f"Ward {n}", *place, v) for n, (place, v) in enumerate(zip(places, values, strict=True))
    ]
    check = {"kind": "clustering", "who": "ward", "value": "v", "x": "x", "y": "y"} | keys
    return case(check, data=table(header, rows), claim=claim, draws=999)


def square(code, x, y):
    ring = [[x, y], [x + 1, y], [x + 1, y + 1], [x, y + 1], [x, y]]
    geometry = {"type": "Polygon", "coordinates": [ring]}
    return {
        "type": "Feature",
        "properties": {"code": f"{code:05}", "state": "A"},
        "geometry": geometry,
    }


def on_shapes(folder, values, places=GRID, features=None, **keys):
    features = features or [square(n, *place) for n, place in enumerate(places)]
    (folder / "map.json").write_text(
        json.dumps({"type": "FeatureCollection", "features": features})
    )
    check = {"kind": "clustering", "who": "code", "value": "v", "shapes": "map.json"} | keys
    return case(check, data=table("code,v", enumerate(values)), draws=999)


def test_morans_i_on_touching_squares_is_as_defined_and_the_file_is_hashed(tmp_path):
    apart = np.abs(np.array(GRID)[:, None] - np.array(GRID)).max(2)
    weights, gaps = (apart == 1) / (apart == 1).sum(1, keepdims=True), EASTWARD - np.mean(EASTWARD)
    memo = results(on_shapes(tmp_path, EASTWARD), folder=tmp_path)
    assert value(memo["findings"][0], "morans_i") == approx(gaps @ weights @ gaps / (gaps @ gaps))
    digest = hashlib.sha256((tmp_path / "map.json").read_bytes()).hexdigest()
    assert memo["provenance"]["inputs"]["map.json"] == digest


def test_a_chessboard_is_the_opposite_of_a_cluster():
    found = finding(on_points([(x + y) % 2 for x, y in GRID], neighbours=2))
    assert (found["outcome"], value(found, "morans_i")) == ("reversed", approx(-1))


def test_a_map_across_the_date_line_is_the_same_map():
    def at(longitude):
        places = [((longitude + x + 180) % 360 - 180, y) for x, y in GRID]
        return value(
            finding(on_points(EASTWARD, places=places, header="ward,lon,lat,v", x="lon", y="lat")),
            "morans_i",
        )

    assert at(176) == approx(at(10))


@pytest.mark.parametrize(
    ("claim", "rating"),
    [
        ("Asthma clusters in the east.", "holds"),
        ("Asthma is lowest in the western wards.", "holds"),
        ("Asthma clusters within West Virginia.", "holds"),
        ("Asthma clusters in the north.", "fragile"),
        ("Asthma clusters around Ward 1.", "fragile"),
        ("Asthma clusters in the west.", "contradicted"),
        ("Asthma does not cluster.", "contradicted"),
        ("The smelter causes asthma in the east.", "overstated"),
    ],
)
def test_the_verdict_is_on_the_sentence(claim, rating):
    assert results(on_points(EASTWARD, claim))["verdict"]["rating"] == rating


def test_a_row_with_no_shape_is_counted_a_shape_with_no_row_is_blank_and_an_island_is_kept(
    tmp_path,
):
    features = [square(n, *place) for n, place in enumerate(GRID[:-2])]
    features += [square(46, 20, 0), square(99, -1, 0)]
    found = results(on_shapes(tmp_path, EASTWARD, features=features), folder=tmp_path)["findings"][
        0
    ]
    assert [(rows["code"], rows["count"]) for rows in found["rows"]["left_out"]] == [
        ("no_shape", 1)
    ]
    assert (found["figures"][0]["panels"][0].count("0"), "islands" in flag_codes(found)) == (
        1,
        True,
    )


def test_the_lineup_hides_the_real_map_among_shuffles_of_it():
    lineup = example("county-map").results.findings[0].figures[1]
    assert len(set(lineup.panels)) == 9
    assert len({"".join(sorted(panel)) for panel in lineup.panels}) == 1
    assert f"number {lineup.answer}" in example("county-map").html


def test_a_map_of_thousands_of_areas_stays_small(tmp_path):
    places = [(x, y) for x in range(60) for y in range(40)]
    values = np.random.default_rng(1).normal(size=len(places)).round(2)
    memo = claimcheck.evaluate(on_shapes(tmp_path, values, places), folder=tmp_path)
    (svg,) = charts.draw(memo.results.findings[0].figures)
    assert len(svg) < 100_000


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("{", "map.json, line 1: this is not valid JSON"),
        ('{"type": "Topology"}', "TopoJSON"),
        ("[" * 5000, "cannot be read as JSON"),
        ('{"features": [{"geometry": {"type": "Point", "coordinates": [NaN, 1]}}]}', "feature 1"),
        (json.dumps({"features": [square(900, 0, 0)]}), "not named in the GeoJSON"),
        (
            json.dumps({"features": [square(n % 40, n, 0) for n in range(41)]}),
            "more than one feature",
        ),
    ],
    ids=range(6),
)
def test_a_bad_shapes_file(tmp_path, text, words):
    a_case = on_shapes(tmp_path, EASTWARD)
    (tmp_path / "map.json").write_text(text)
    assert words in refusal(a_case, folder=tmp_path)


def test_shapes_stay_inside_the_folder_and_under_the_limit(tmp_path, monkeypatch):
    (tmp_path / "case").mkdir()
    outside = on_shapes(tmp_path, EASTWARD, shapes="../map.json")
    assert "inside the casefile's folder" in refusal(outside, folder=tmp_path / "case")
    monkeypatch.setattr(limits, "SHAPES_BYTES", 100)
    assert "too large" in refusal(on_shapes(tmp_path, EASTWARD), folder=tmp_path)


@pytest.mark.parametrize(
    ("a_case", "words"),
    [
        (on_points([3] * 48), "the same figure"),
        (on_points([1, 2, 3], places=GRID[:3]), "at least 8 areas"),
        (on_points(NOISE, places=[(0, 0)] * 20 + GRID[20:]), "20 areas are at the very same place"),
        (on_points(NOISE, shapes_key="name"), 'Add "shapes"'),
        (on_points(NOISE, events="x"), "not clear what to map"),
    ],
)
def test_bad_input(a_case, words):
    assert words in refusal(a_case)
