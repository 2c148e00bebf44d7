import numpy as np
import pytest
from scipy import stats

from claimcheck.stats import cells
from claimcheck.stats.cells import Cells

TABLE = np.array([[3.0, 1, 0], [1, 4, 2], [0, 1, 5]])


def test_a_table_matches_scipy():
    table = Cells.crossed(TABLE)
    assert table.chi_squared_p() == pytest.approx(stats.chi2_contingency(TABLE).pvalue)
    assert table.likelihood_p() == pytest.approx(stats.chi2_contingency(TABLE, lambda_=0).pvalue)
    assert table.effect().value == pytest.approx(stats.contingency.association(TABLE.astype(int)))


def test_drawn_tables_keep_their_margins_and_agree_with_scipys():
    table, rng = Cells.crossed(TABLE), np.random.default_rng(1)
    drawn = table.draw(50, rng)
    assert (drawn.sum(1) == TABLE.sum(0)).all()
    assert (drawn.sum(2) == TABLE.sum(1)).all()
    theirs = stats.random_table(TABLE.sum(1), TABLE.sum(0)).rvs(20_000, random_state=rng)
    hits, draws = cells.simulated(table, 20_000, rng)
    share = (table.pearson(theirs) >= table.statistic - 1e-9).mean()
    assert hits / draws == pytest.approx(share, abs=0.005)


def test_ties_count_in_a_simulated_fit():
    # By enumeration: three throws of three faces are all alike in 3 of 27 ways.
    fit = Cells(np.array([[3.0], [0], [0]]), np.ones((3, 1)))
    hits, draws = cells.simulated(fit, 20_000, np.random.default_rng(1))
    assert hits / draws == pytest.approx(3 / 27, abs=0.01)


@pytest.mark.parametrize(("statistic", "df", "shift"), [(20, 8, 3), (2e4, 5, 1.95e4), (70, 8, 5)])
def test_the_noncentral_tail_matches_scipy(statistic, df, shift):
    expected = stats.ncx2.logsf(statistic, df, shift)
    assert np.log(cells.beyond(statistic, df, shift)) == pytest.approx(expected, rel=0.02)


def test_the_bayes_factor_for_a_fit_is_the_dirichlet_multinomial_ratio():
    counts = np.array([5, 9, 20])
    fit = Cells(counts[:, None] * 1.0, np.full((3, 1), 34 / 3))
    own = stats.dirichlet_multinomial.pmf(counts, [2, 2, 2], 34)
    assert 10 ** fit.log10_factor(2) == pytest.approx(
        own / stats.multinomial.pmf(counts, 34, [1 / 3] * 3)
    )


def test_an_open_top_class_does_not_drag_the_fitted_mean_down():
    counts = 10_000 * np.array([*stats.poisson.pmf(range(3), 2.5), stats.poisson.sf(2, 2.5)])
    fit, _, mean = cells.poisson_cells(np.arange(4.0), counts, open_top=True)
    assert mean == pytest.approx(2.5)
    assert fit.statistic == pytest.approx(0, abs=1e-6)
