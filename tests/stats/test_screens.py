"""The engines behind rankings, trade timing and upsets, against enumeration and other libraries."""

from itertools import product

import numpy as np
import pytest
from scipy import integrate, special, stats

from claimcheck.stats import losses, multiplicity, screening, shrinkage
from claimcheck.stats.league import League, all_alike, standing_out
from claimcheck.stats.trade_dates import Calendar, Trades, crowd_p, day_scores, well_timed

# Templon's analysis for BuzzFeed News (2016): the 15 smallest p-values among 39 players.
TENNIS = np.array(
    [96, 178, 195, 410, 2259, 2737, 5258, 5684, 5984, 16370, 20464, 27810, 33895, 42248, 47099]
) / 1e6  # fmt: skip


def test_the_tennis_list_under_each_allowance():
    """R's p.adjust with n = 39 passes four by Bonferroni, four by Holm and nine by BH."""
    assert sum(multiplicity.bonferroni(p, 39) <= 0.05 for p in TENNIS) == 4
    assert (multiplicity.holm(TENNIS, 39) <= 0.05).sum() == 4
    assert (multiplicity.benjamini_hochberg(TENNIS, 39) <= 0.05).sum() == 9


def test_losing_runs_match_enumeration():
    rng = np.random.default_rng(1)
    who = rng.permutation(np.repeat(np.arange(4), [1, 3, 6, 9]))
    chances, lost = rng.random(len(who)), np.array([1, 0, 5, 7])
    p, lucky = losses.losing_runs(who, chances, lost)
    for player, count in enumerate(lost):
        own = chances[who == player]
        ways = np.array(list(product([0, 1], repeat=len(own))))
        weights = np.where(ways, own, 1 - own).prod(1)
        tails = [weights[ways.sum(1) >= k].sum() for k in range(len(own) + 2)]
        assert p[player] == pytest.approx(tails[count])
        assert lucky[player] == pytest.approx(max(tail for tail in tails if tail <= 0.05))


@pytest.mark.parametrize(("lost", "played"), [(90, 100), (1000, 3000)])
def test_a_far_tail_of_losses_is_not_lost(lost, played):
    p, _ = losses.losing_runs(np.zeros(played, int), np.full(played, 0.3), np.array([lost]))
    assert p[0] == pytest.approx(stats.binom.sf(lost - 1, played, 0.3), rel=1e-9, abs=0)


def trades_on(days, weights=1.0, who=0, stock=0):
    who, stock, days, weights = map(np.array, np.broadcast_arrays(who, stock, days, weights))
    return Trades(who, stock, days, days, weights)


@pytest.mark.parametrize("barred", [False, True])
def test_timing_matches_enumerating_every_shift_of_every_block(barred):
    scores = np.random.default_rng(2).integers(-24, 25, (2, 30)) / 12  # on the engine's own steps
    is_open = np.arange(30) % 5 != 4 if barred else np.ones(30, bool)
    blocks = [[(0, 1, 1), (0, 2, -1)], [(0, 11, 1), (1, 12, 1)], [(1, 25, -1)]]
    totals = [
        [
            sum(side * scores[stock, (day + shift) % 30] for stock, day, side in block)
            for shift in range(30)
            if all(is_open[(day + shift) % 30] for _, day, _ in block)
        ]
        for block in blocks
    ]
    real = sum(total[0] for total in totals)
    expected = np.mean([sum(way) >= real - 1e-9 for way in product(*totals)])
    stock, days, sides = np.array([trade for block in blocks for trade in block]).T
    calendar = Calendar(list(scores), np.zeros(2, int), [is_open] * 2 if barred else None)
    found = well_timed(trades_on(days, sides * 1.0, stock=stock), calendar, apart=5)
    assert (found.p[0], found.blocks[0]) == (pytest.approx(expected), 3)


def test_stocks_with_prices_over_different_days_are_shifted_to_the_same_dates():
    scores = np.random.default_rng(6).integers(-24, 25, 60) / 12
    calendar = Calendar([scores, scores[25:]], np.array([0, 25]))
    when = 25 + np.argsort(scores[25:])[-4]
    both = Trades(
        np.zeros(2, int), np.arange(2), when - calendar.start, np.full(2, when), np.ones(2)
    )
    assert well_timed(both, calendar, 5).p[0] == pytest.approx(np.mean(scores[25:] >= scores[when]))
    assert crowd_p(both, calendar) == pytest.approx(np.mean(scores >= scores[when]))


def test_a_burst_of_trades_counts_as_one_decision():
    scores = day_scores(np.random.default_rng(3).normal(0, 0.01, 520), 20)
    found = well_timed(
        trades_on([scores.argmax()] * 12), Calendar([scores], np.zeros(1, int)), apart=20
    )
    assert found.p[0] == pytest.approx(found.best[0]) and found.p[0] >= 1 / len(scores)


def test_colleagues_who_trade_together_are_one_piece_of_evidence():
    scores = np.random.default_rng(4).normal(size=200)
    together = trades_on(np.argsort(scores)[-10], who=np.arange(50))
    assert crowd_p(together, Calendar([scores], np.zeros(1, int))) == 10 / 200


def test_shrinkage_matches_the_eight_schools():
    """Gelman and others, Bayesian Data Analysis, 3rd edition, section 5.5, by quadrature."""
    y = np.array([28.0, 8, -3, 7, -1, 1, 18, 12])
    v = np.array([15.0, 10, 16, 11, 9, 11, 10, 18]) ** 2

    def weighted(tau):
        w = 1 / (v + tau**2)
        centre = w @ y / w.sum()
        density = np.sqrt(w.prod() / w.sum()) * np.exp(-w @ (y - centre) ** 2 / 2)
        return density * np.append(y + v * w * (centre - y), 1)

    *sums, total = integrate.quad_vec(weighted, 0, 60)[0]
    spread = shrinkage.spread_of(y, v, widest=60)
    means, errors = shrinkage.shrunken(y, v, spread)
    assert means == pytest.approx(np.array(sums) / total, abs=0.1)
    draws = shrinkage.true_figures(y, v, spread, 20_000, np.random.default_rng(5))
    assert draws.mean(0) == pytest.approx(means, abs=0.2)
    assert draws.std(0) == pytest.approx(errors, rel=0.04)


def test_outliers_do_not_hide_each_other():
    events = np.array([150.0, 148, 152, 52, 47, 55, 44, 50, 58, 49, 46, 53])
    p, _ = standing_out(League(events, np.full(12, 500.0), "binomial"))
    assert list(np.flatnonzero(np.abs(p) * 12 <= 0.05)) == [0, 1, 2] and (p[:3] > 0).all()


def test_the_test_of_one_rate_for_all_is_pearsons_on_large_counts():
    events, sizes = np.array([510.0, 470, 560, 495]), np.full(4, 5000.0)
    pearson = stats.chi2_contingency([events, sizes - events]).pvalue
    assert all_alike(League(events, sizes, "binomial")) == pytest.approx(pearson, rel=0.01)


def test_a_bayes_factor_is_the_likelihood_averaged_over_the_prior():
    z = 2.7
    averaged = integrate.quad(lambda d: stats.norm.pdf(z - d) * stats.halfnorm.pdf(d, 0, 3), 0, 40)
    logs = screening.log_factors(special.ndtr(-np.array([z])), 3, sides=1)
    assert np.exp(logs[0]) == pytest.approx(averaged[0] / stats.norm.pdf(z))
    assert 10 ** screening.screen_factor(logs, 10, 0) == pytest.approx((np.exp(logs[0]) + 9) / 10)
