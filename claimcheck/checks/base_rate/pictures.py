"""The charts of a base rate: a frequency tree, and how the answer moves with the prior."""

import math
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

import numpy as np
from scipy import special

from claimcheck.checks.base_rate.evidence import Evidence
from claimcheck.checks.base_rate.keys import BaseRateKeys
from claimcheck.checks.base_rate.two_answers import shortlists
from claimcheck.checks.common.charts import captions, row, trace
from claimcheck.model.base import Say
from claimcheck.model.figures import Bars, Branch, Figure, Mark, Pin, Plot, Tree
from claimcheck.stats import updating

_FEWEST_SHOWN = 5
_LARGEST_POWER = 12


class Crowd(NamedTuple):
    """A round number of people, as they would be expected to divide."""

    everyone: int
    cases: int
    caught: int
    false_alarms: int


def crowd(data: Evidence, out_of: int | None) -> Crowd | None:
    """By default, the smallest that has a few people on both positive branches."""
    if not data.rates:
        return None
    shares = data.prior * data.rates[0], (1 - data.prior) * data.rates[1]
    power = math.ceil(math.log10(_FEWEST_SHOWN / max(min(filter(None, shares), default=1), 1e-99)))
    if power > _LARGEST_POWER and not out_of:
        return None
    everyone = out_of or 10 ** max(2, power)
    return Crowd(everyone, *(int(everyone * share + 0.5) for share in (data.prior, *shares)))


def charts(
    check: BaseRateKeys, data: Evidence, people: Crowd | None, sure: float, say: Say
) -> Iterator[Figure]:
    if table := data.table:
        lists = shortlists(table, check.level, say)[table.observed]
        yield _bars(
            "chart.table", table.after, table.subject, partial(say, lists=lists, level=check.level)
        )
    elif people:
        yield _tree(people, say)
    else:
        weights = np.cumsum(np.log(check.likelihood_ratios)).tolist() or [data.log_ratio]
        steps = [
            (say("chart.steps.row", step=step), updating.posterior(data.prior, weight))
            for step, weight in enumerate([0, *weights])
        ]
        yield _bars("chart.steps", steps, len(weights), say)
    if math.isfinite(data.log_ratio):
        yield _by_prior(data, sure, say)


def _bars(key: str, chances: list[tuple[str, float]], accent: int, say: Say) -> Bars:
    rows = (
        row(label, chance, "probability", say, accent=i == accent)
        for i, (label, chance) in enumerate(chances)
    )
    return Bars(**captions(key, say), rows=tuple(rows))


def _tree(people: Crowd, say: Say) -> Tree:
    def branch(name: str, count: int, *branches: Branch, accent: bool = False) -> Branch:
        text, label = say("chart.tree.count", count=count), say(f"chart.tree.{name}")
        return Branch(label=label, text=text, accent=accent, branches=branches)

    def tested(name: str, count: int, positive: int) -> Branch:
        positive = min(positive, count)
        leaves = branch("positive", positive, accent=True), branch("negative", count - positive)
        return branch(name, count, *leaves)

    cases = tested("cases", people.cases, people.caught)
    rest = tested("rest", people.everyone - people.cases, people.false_alarms)
    root = branch("everyone", people.everyone, cases, rest)
    return Tree(**captions("chart.tree", say, crowd=people), root=root)


def _by_prior(data: Evidence, sure: float, say: Say) -> Plot:
    priors = np.geomspace(min(data.prior / 20, 0.01), 0.999, 120)
    after = special.expit(special.logit(priors) + data.log_ratio)
    ours = updating.posterior(data.prior, data.log_ratio)
    return Plot(
        **captions("chart.prior", say),
        traces=(trace("line", priors, after),),
        pins=(Pin(x=data.prior, y=ours, label=say("chart.prior.pin")),),
        levels=(Mark(value=sure, label=say("chart.prior.sure", sure=sure)),),
        axis=say("chart.prior.axis"),
        y_axis=say("chart.prior.y_axis"),
        times=100,
        y_times=100,
        log_x=True,
        part="belief",
    )
