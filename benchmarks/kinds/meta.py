"""Trials that differ among themselves, and trials with few events. The race needs PyMC:

uv run --with pymc python benchmarks/scaling.py meta --races
"""

import logging
from functools import partial
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import special

import claimcheck
from claimcheck.stats import pooling, trials
from kinds import Cell, Race, Simulated, seconds

COUNTS = {"study": "trial", "events": ["a", "c"], "total": ["n", "m"]}
AVANDIA = Path(__file__).parents[2] / "casefiles/avandia"
FOUND_99_IN_100 = 1.96 + 2.326
USUAL = 42


def counted(rng, count, risk, spread, z=0.0):
    """The effect is `z` standard errors of the best test that knew the spread between trials."""
    size = rng.integers(100, 1200, count)
    background = special.logit(risk) + rng.normal(0, 0.4, count)
    effect = 0.0
    for _ in range(4):
        midway = special.expit(background + effect / 2)
        effect = z * (1 / (2 / (size * midway * (1 - midway)) + spread**2)).sum() ** -0.5
    # Split between the arms, so that with no effect neither has more events on average.
    own = rng.normal(0, spread, count) / 2
    treated, control = special.expit(background + effect + own), special.expit(background - own)
    columns = {"a": rng.binomial(size, treated), "c": rng.binomial(size, control), "n": size}
    names = [f"Trial {number}" for number in range(count)]
    return Simulated(COUNTS, {"trials": columns | {"trial": names, "m": size}})


def estimated(rng, count, spread):
    errors = rng.uniform(0.05, 0.3, count)
    columns = {"y": rng.normal(0, np.hypot(errors, spread)), "se": errors}
    names = [f"Study {number}" for number in range(count)]
    check = {"study": "study", "estimate": "y", "se": "se"}
    return Simulated(check, {"trials": columns | {"study": names}})


def fixed_effect(data):
    table = data.tables["trials"]
    if "y" in table:
        return pooling.fixed_effect(table["y"], table["se"] ** 2).p
    counts = trials.Trials(*(table[column].astype(float) for column in "ancm"))
    return pooling.fixed_effect(*trials.peto(counts)).p


def null(name, simulate, truth):
    return Cell(name, simulate, 0.1, truth, fixed_effect)


CELLS = [
    null(
        "10 trials differ among themselves",
        partial(counted, count=10, risk=0.15, spread=0.5),
        ("odds_ratio", 1),
    ),
    null("2 studies differ widely", partial(estimated, count=2, spread=1.5), ("difference", 0)),
    null("5 studies differ widely", partial(estimated, count=5, spread=0.5), ("difference", 0)),
    null(
        "30 sparse trials differ among themselves",
        partial(counted, count=30, risk=0.003, spread=0.7),
        ("odds_ratio", 1),
    ),
    Cell(
        "15 trials that differ",
        partial(counted, count=15, risk=0.15, spread=0.25, z=FOUND_99_IN_100),
    ),
    Cell("40 sparse trials", partial(counted, count=40, risk=0.002, spread=0, z=FOUND_99_IN_100)),
]


def sized(rows, rng):
    return counted(rng, rows, 0.003, 0.2)


def races():
    """The whole check, with its forks and eleven posteriors, against one posterior by sampling."""
    if not find_spec("pymc"):
        print("meta: PyMC is not installed, so there is nothing to race.")
        return
    import pymc as pm

    logging.getLogger("pymc").setLevel(logging.ERROR)
    _, a, _, n, c, _, m = (
        column.to_numpy() for _, column in pd.read_csv(AVANDIA / "trials.csv").items()
    )
    with pm.Model() as model:
        effect, centre = pm.Normal("effect", 0, 10), pm.Normal("centre", 0, 10)
        background = centre + pm.Uniform("spread", 0, 5) * pm.Normal("own", shape=len(a))
        pm.Binomial("treated", n, logit_p=background + effect, observed=a)
        pm.Binomial("control", m, logit_p=background, observed=c)
    sample = partial(pm.sample, model=model, progressbar=False, random_seed=1)
    # The best of several runs leaves out the first one's compiling.
    peer = seconds(sample, repeats=2)
    yield Race("42 trials, against PyMC", seconds(lambda: claimcheck.evaluate(AVANDIA)), peer, 50)
