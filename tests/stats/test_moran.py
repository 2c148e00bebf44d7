from itertools import permutations

import numpy as np
import pytest

from claimcheck.stats import moran, neighbours

VALUES = np.array([1.0, 2, 2, 5, 9, 4])
PLACES = np.array([[0, 0], [1, 0], [2.5, 0], [0, 1.2], [3, 3], [4, 3.3]])


def by_definition(values, links):
    weights = np.zeros((len(values), len(values)))
    weights[*links] = 1
    weights /= weights.sum(1, keepdims=True)
    gaps = values - values.mean()
    return gaps @ weights @ gaps / (gaps @ gaps)


def test_morans_i_and_its_textbook_variance_match_every_shuffle():
    links = neighbours.nearest(PLACES, 2)
    every = np.array([by_definition(np.array(order), links) for order in permutations(VALUES)])
    found = moran.likeness(VALUES, links, 99, np.random.default_rng(1))
    assert found.value == pytest.approx(every[0])
    assert moran.textbook(VALUES, links)[1] == pytest.approx(
        (every[0] - every.mean()) / every.std()
    )


def test_squares_touch_by_corner_or_by_side_and_an_island_joins_its_nearest():
    square = np.array([[0.0, 0], [1, 0], [1, 1], [0, 1], [0, 0]])
    places = np.array([(x, y) for x in range(3) for y in range(3)] + [(2, 9)], float)
    corners = [square + place for place in places]
    links, shared = neighbours.touching(corners)
    assert np.bincount(links[0]).tolist() == [3, 5, 3, 5, 8, 5, 3, 5, 3]
    assert np.bincount(links[0, shared > 1]).tolist() == [2, 3, 2, 3, 4, 3, 2, 3, 2]
    assert neighbours.with_islands(links, places)[:, -1].tolist() == [9, 8]


def test_places_tied_for_nearest_are_all_neighbours():
    places = np.array([(x, y) for x in range(3) for y in range(3)], float)
    links = neighbours.nearest(places, 1)
    assert sorted(links[1, links[0] == 4]) == [1, 3, 5, 7]
