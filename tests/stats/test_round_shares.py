from fractions import Fraction

import numpy as np
import pytest
from scipy import stats

from claimcheck.stats import round_shares


@pytest.mark.parametrize("multiple", [1, 5])
def test_the_chances_match_a_sum_over_every_count(multiple):
    events, totals = np.array([0, 3, 50, 333, 1200, 7]), np.array([9, 7, 100, 701, 2000, 7])
    chances, by_percent = round_shares.chances(events, totals, multiple, 5)
    for chance, k, n in zip(chances, events.tolist(), totals.tolist(), strict=True):
        steps = [Fraction(100 * count, n * multiple) for count in range(n + 1)]
        near = [abs(step - round(step)) * multiple <= Fraction(1, 20) for step in steps]
        assert chance == pytest.approx(stats.binom.pmf(range(n + 1), n, k / n) @ near, abs=1e-7)
        assert round_shares.is_round(np.arange(n + 1), n, multiple, 5).tolist() == near
    assert by_percent.sum() == pytest.approx(chances.sum())


def test_the_tail_is_close_to_the_exact_one():
    chances = np.append(np.random.default_rng(1).beta(2, 12, 200), [1, 1, 0])
    for seen in (30, 40, 48):
        exact = stats.poisson_binom.sf(seen - 1, chances)
        assert round_shares.upper_tail(seen, chances) == pytest.approx(exact, rel=0.1)
