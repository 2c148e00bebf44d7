"""How firm is a link? Its Bayes factors, the rows that it rests on, and its shape."""

import math
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from scipy import special

from claimcheck.checks.common import assembly, influence
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.correlation import analysis
from claimcheck.checks.correlation.keys import CorrelationKeys
from claimcheck.checks.correlation.pairs import Pairs
from claimcheck.model.base import Say
from claimcheck.model.findings import BayesFactor, Flip, Weakness
from claimcheck.stats import correlation
from claimcheck.stats.estimate import Mask, Tested, boundary

_LEAST_IN_AN_ARM = 5


def worth(data: Pairs, main: Measured) -> float:
    """How many separate, well-behaved rows would give this correlation this p-value."""
    most, r = data.line.df + 2, main.test.value

    def too_sure(n: float) -> bool:
        return bool(special.betainc(n / 2 - 1, 0.5, 1 - r * r) < main.test.p * (1 - 1e-9))

    if not too_sure(most):
        return most
    return math.exp(boundary(lambda log: too_sure(math.exp(log)), math.log(most), math.log(3)))


def bayes_factors(
    check: CorrelationKeys, data: Pairs, main: Measured, say: Say
) -> tuple[BayesFactor, ...]:
    """With separate rows, the exact factor, unless our cautious test gives the link a lower one."""
    sizes = [worth(data, main), *([] if check.cluster or data.clock else [data.line.df + 2])]
    priors = {name: (width, check.direction) for name, width in correlation.PRIORS.items()}
    priors |= {"either": (1.0, 0)} if check.direction else {}
    return tuple(
        BayesFactor(
            prior=say(f"priors.{name}", direction=check.direction),
            log10=min(correlation.factor(main.test.value, n, *prior) for n in sizes),
        )
        for name, prior in priors.items()
    )


def decisive(check: CorrelationKeys, data: Pairs, main: Measured, setting: Setting) -> list[int]:
    line = data.line

    def without(kept: Mask) -> Tested | None:
        found = analysis.ours(line.points, data.clock, kept)
        return found.test if found else None

    order = np.lexsort((line.y, line.x, -np.sign(main.test.value) * line.pull()))
    alpha = setting.thresholds.chance / check.tried
    return influence.decisive(main.test, alpha, without, order, [int(np.abs(line.x).argmax())])


def flip(
    check: CorrelationKeys, data: Pairs, main: Measured, named: list[str], alpha: float, say: Say
) -> Flip:
    """`named` are the decisive points."""
    clear = check.p_of(main) <= alpha
    least = math.sqrt(1 - special.betaincinv(worth(data, main) / 2 - 1, 0.5, alpha / check.tried))
    text = say("flip", count=len(named), name=named[0] if named else "", clear=clear, least=least)
    return Flip(text=text, rows=len(named) if clear and named else None)


def bend(data: Pairs, alpha: float) -> tuple[Measured, float] | None:
    """A clear curve: the test of x², and the x at which the curve would turn."""
    points = data.line.points
    centred = points.x - points.x.mean()
    found = analysis.ours(replace(points, x=centred**2).holding(centred), data.clock)
    if not found or found.test.p > alpha:
        return None
    rise = analysis.ours(points.holding(centred**2), data.clock)
    if rise is None:
        return None
    turn = -rise.quantities["slope"].value / found.quantities["slope"].value / 2
    return found, float(points.x.mean() + turn)


def turns_back(data: Pairs, turn: float, alpha: float) -> bool:
    """Does y clearly rise on one side of the turn and fall on the other (Simonsohn 2018)?"""
    points, ways = data.line.points, set()
    for arm in (points.x <= turn, points.x >= turn):
        if arm.sum() < max(_LEAST_IN_AN_ARM, len(arm) / 10):
            return False
        found = analysis.ours(points, data.clock, arm)
        ways.add(np.sign(found.test.value) if found and found.test.p <= alpha else 0)
    return ways == {-1, 1}


def reversal(data: Pairs, main: Measured, alpha: float, say: Say) -> Iterator[Weakness]:
    """Does the link clearly run the other way inside the clusters?"""
    inside = analysis.within_clusters(data)
    if inside and inside.test.p <= alpha and inside.test.value * main.test.value < 0:
        values = {"crude": main.test.value, "adjusted": inside.test.value}
        yield assembly.weakness("reverses_within_subgroups", say, "subgroups", "inside", **values)
