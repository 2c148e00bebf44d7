"""`subset_sum`. The search itself is tested against enumeration in tests/stats."""

import math

import numpy as np
import pytest
from cases import case, finding, forks, refusal, results, table, value
from pytest import approx

# Federal Election Commission filings: five Trump campaign payments of October 2016.
FIVE = [13431.88, 18731.90, 79043.94, 8544.00, 10248.00]
TOO_LARGE = [200_000 + 1013 * i for i in range(7)]


def search(amounts, **keys):
    check = {
        "kind": "subset_sum",
        "amount": "paid",
        "target": "$130,000",
        "tolerance": 1,
        "pool": 6,
    }
    rows = table("paid", [(amount,) for amount in amounts])
    return case(check | keys, claim="They match too well to be chance.", data=rows, draws=1000)


def test_the_chance_is_the_share_of_pools_that_hold_a_match():
    # Only pools with all five match: 7 of the C(12, 6).
    found = finding(search(FIVE + TOO_LARGE))
    assert found["p"] == value(found, "probability") == approx(7 / math.comb(12, 6))


def test_the_tolerance_is_in_whole_cents_and_includes_its_edge():
    # The five come to $129,999.72.
    near, missed = (results(search(FIVE + TOO_LARGE, tolerance=t)) for t in ("0.28", "0.27"))
    assert near["findings"][0]["outcome"] == "present"
    assert (missed["verdict"]["rating"], missed["findings"][0]["p"]) == ("contradicted", 1)


def test_a_wider_search_makes_it_fragile_unless_it_was_planned():
    amounts = [*FIVE, *np.random.default_rng(0).lognormal(9.3, 1, 45).round(2)]
    loose, planned = (results(search(amounts, pool=10, planned=fixed)) for fixed in (False, True))
    assert (loose["verdict"]["rating"], planned["verdict"]["rating"]) == ("fragile", "holds")
    assert forks(loose["findings"][0])["pool_20"]["value"] > 0.5


def test_a_table_that_is_only_the_pool_is_tried_against_other_targets():
    found = finding(search(FIVE, pool=5))
    assert found["method"] == "other_targets" and found["p"] < 0.01
    # Round amounts reach every round sum, so one such match means nothing.
    assert finding(search([1000 * 2**i for i in range(8)], pool=8))["p"] == 1


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"pool": 60}, "too large to search"),
        ({"pool": 13}, "only 12 payments"),
        ({"tolerance": -1}, "zero or more"),
        ({"target": "10%"}, "is not a sum"),
    ],
)
def test_bad_input_is_explained(keys, cause):
    assert cause in refusal(search(FIVE + TOO_LARGE, **keys))
