"""League tables. The subject is whichever unit came out highest, as it is in a news story."""

from functools import partial

import numpy as np
from scipy import special, stats

from kinds import Cell, Race, Simulated, seconds

USUAL = 400


def league(rng, units=100, between=0.0, rate=0.05, sizes=(50, 2000), outliers=0, by=0.0):
    total = np.exp(rng.uniform(*np.log(sizes), units)).astype(int)
    total[:outliers] = np.sqrt(np.prod(sizes))
    odds = special.logit(rate) + rng.normal(0, between, units) + by * (np.arange(units) < outliers)
    events = rng.binomial(total, special.expit(odds))
    names = [f"Place {number}" for number in range(units)]
    subject = names[0 if outliers else np.argmax(events / total)]
    check = {"who": "place", "events": "events", "total": "total", "subject": subject}
    return Simulated(check, {"places": {"place": names, "events": events, "total": total}})


def waits(rng, units=100):
    size = np.exp(rng.uniform(np.log(5), np.log(500), units)).astype(int)
    wait = 30 * rng.lognormal(0, 0.3, units) * rng.gamma(size, 1 / size)
    names = [f"Place {number}" for number in range(units)]
    check = {"who": "place", "value": "wait", "size": "size", "subject": names[wait.argmax()]}
    return Simulated(check, {"places": {"place": names, "wait": wait, "size": size}})


def against_the_rest(data):
    """The subject alone against the overall rate."""
    table = data.tables["places"]
    at, rate = (
        table["place"].index(data.check["subject"]),
        sum(table["events"]) / sum(table["total"]),
    )
    return 2 * stats.binom.sf(table["events"][at] - 1, table["total"][at], rate)


CELLS = [
    Cell("the worst of 100 places that are all alike", league, 0.07, textbook=against_the_rest),
    Cell(
        "the worst of 100 places that differ in ordinary ways",
        partial(league, between=0.3),
        0.07,
        textbook=against_the_rest,
    ),
    Cell(
        "the worst of 100 places, with a handful of events each",
        partial(league, between=0.3, rate=0.003),
        0.07,
        textbook=against_the_rest,
    ),
    Cell("the longest average wait of 100 places, skewed", waits, 0.07),
    Cell("one real outlier among 100", partial(league, between=0.1, outliers=1, by=1.15)),
    Cell(
        "one of five real outliers among 25",
        partial(league, units=25, between=0.1, outliers=5, by=1.3),
    ),
]


def sized(rows, rng):
    return league(rng, units=rows, between=0.2)


def races():
    import pymc as pm

    data = sized(USUAL, np.random.default_rng(1))
    table = data.tables["places"]
    with pm.Model():
        centre, spread = pm.Normal("centre", 0, 10), pm.Uniform("spread", 0, 2)
        odds = centre + spread * pm.Normal("offsets", shape=USUAL)
        pm.Binomial("events", table["total"], logit_p=odds, observed=table["events"])
        peer = seconds(partial(pm.sample, chains=2, progressbar=False, random_seed=1), 2)
    yield Race("400 units, against PyMC", seconds(partial(data.measure, "ranking")), peer, 50)
