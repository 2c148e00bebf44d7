"""What should we believe of an effect that several trials share? Posteriors, with no sampler.

Each model must say something of every trial's background risk. With rare events that choice,
rather than the prior on the effect, can decide the answer.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy import special

from claimcheck.stats.bayes import log_sum
from claimcheck.stats.estimate import LEVEL, Floats, Range, Z
from claimcheck.stats.pooling import Mixture
from claimcheck.stats.trials import Conditional, Trials

_POINTS = 41
_NODES = np.linspace(-3.6, 3.6, 25)
_WIDEST_LOG = 12.0


@dataclass(frozen=True)
class Belief:
    """An effect's median and 95% limits, and the probability that it is above zero."""

    effect: Range
    higher: float

    @classmethod
    def of(cls, mixture: Mixture) -> "Belief":
        limits = (mixture.limit(*at) for at in ((0.5, 1), (LEVEL / 2, -1), (LEVEL / 2, 1)))
        return cls(Range(*limits), mixture.beyond(0, 1))

    @classmethod
    def normal(cls, mean: float, sd: float) -> "Belief":
        return cls(Range(mean, mean - Z * sd, mean + Z * sd), float(special.ndtr(mean / sd)))

    def mirrored(self) -> "Belief":
        value, low, high = self.effect.value, self.effect.low or 0, self.effect.high or 0
        return Belief(Range(-value, -high, -low), 1 - self.higher)


def _on_grid(log_density: Callable[[Floats], Floats], reach: float) -> Belief:
    """Narrows a grid around zero until the posterior fills it, then adds the posterior up."""
    low, high = -reach, reach
    for _ in range(20):
        grid = np.linspace(low, high, 13)
        logs = log_density(grid)
        inside = np.flatnonzero(logs > logs.max() - 12)
        low, high = grid[max(inside[0] - 1, 0)], grid[min(inside[-1] + 1, len(grid) - 1)]
        if len(inside) > 3:
            break
    grid, fine = np.linspace(low, high, _POINTS), np.linspace(low, high, 2001)
    weights = special.softmax(np.interp(fine, grid, log_density(grid)))
    below = np.cumsum(weights) - weights / 2
    limits = np.interp([0.5, LEVEL / 2, 1 - LEVEL / 2], below, fine)
    return Belief(Range(*limits.tolist()), 1 - float(np.interp(0, fine, below, 0, 1)))


def given_totals(counted: Conditional) -> Belief:
    """The log odds ratio under a flat prior. Conditioning removes the background risks."""
    return _on_grid(lambda logs: counted.log_chances(logs)[:, counted.seen], _WIDEST_LOG)


def _over_risks(trials: Trials, times: Floats, plus: Floats, power: float) -> Floats:
    """The log likelihood that treated risk is `times` the control risk p, `plus` some more.

    Each trial's p has a prior proportional to p^power, and is integrated out on a logit scale
    over the range that keeps both risks between 0 and 1.
    """
    a, n, c, m = (column[:, None, None] for column in trials.columns)
    times, plus = times[:, None], plus[:, None]
    least = np.maximum(0, -plus / times)
    room = np.minimum(1, (1 - plus) / times) - least

    def log_density(logit: Floats) -> Floats:
        part = 1 / (1 + np.exp(-np.clip(logit, -60, 30)))
        control = least + room * part
        treated = np.maximum(times * least + plus, 0) + times * room * part
        logs = a * np.log(treated) + (n - a) * np.log1p(-np.minimum(treated, 1 - 1e-16))
        logs += (c + power) * np.log(control) + (m - c) * np.log1p(-np.minimum(control, 1 - 1e-16))
        return np.asarray(logs + np.log(room * part * (1 - part)))

    peak, step = np.zeros((len(a), len(times), 1)), 14.0
    width = 1 / np.sqrt(1 + (a + c) * (1 - (a + c) / (n + m)))
    while step > width.min():
        either_side = log_density(peak + np.array([-1e-3, 1e-3]))
        peak, step = peak + step * np.sign(np.diff(either_side)), step / 2
    logs = log_density(peak + width * np.sinh(_NODES)) + np.log(np.cosh(_NODES))
    return np.asarray(log_sum(logs).sum(0))


def risk_ratio(trials: Trials, power: float = 0) -> Belief:
    """The log of the risk ratio, under a flat prior on the ratio itself.

    A `power` of 0 makes every control risk equally likely. That looks innocent, but it acts like
    one extra event in each trial's control arm.
    """

    def log_density(logs: Floats) -> Floats:
        return _over_risks(trials, np.exp(logs), np.zeros_like(logs), power) + logs

    return _on_grid(log_density, _WIDEST_LOG)


def added_risk(trials: Trials) -> Belief:
    """The risk that treatment adds, under flat priors on it and on each control risk."""
    return _on_grid(lambda gaps: _over_risks(trials, np.ones_like(gaps), gaps, 0), 0.999)


def alike_backgrounds(trials: Trials) -> Belief:
    """The log odds ratio when the control arms' log odds come from one normal distribution.

    Its spread is uniform on 0 to 5, on a grid. At each spread the posterior is taken as normal
    about its peak (Laplace). The mean and the log odds ratio are Normal(0, 10²).
    """
    a, n, c, m = trials.columns
    between = (np.arange(0.05, 5, 0.1) ** -2)[:, None]
    logits = np.tile(special.logit((a + c + 0.5) / (n + m + 1)), (len(between), 1))
    centre, effect = logits.mean(1, keepdims=True), np.zeros_like(between)

    def total(terms: Floats) -> Floats:
        return np.asarray(terms.sum(1, keepdims=True))

    for _ in range(60):
        treated, control = special.expit(logits + effect), special.expit(logits)
        shared, pull = n * treated * (1 - treated), between * (logits - centre)
        own = shared + m * control * (1 - control) + between
        slope = a - n * treated + c - m * control - pull
        # Newton's step, with each trial's log odds eliminated to leave two equations.
        ee = total(shared - shared**2 / own) + 0.01
        cc = total(between - between**2 / own) + 0.01
        ec = total(shared * between / own)
        e = total(a - n * treated - shared * slope / own) - effect / 100
        g = total(pull + between * slope / own) - centre / 100
        determinant = ee * cc - ec**2
        to_effect, to_centre = (cc * e - ec * g) / determinant, (ee * g - ec * e) / determinant
        to_logits = (slope - shared * to_effect + between * to_centre) / own
        longest = np.maximum(np.abs(to_logits).max(1, keepdims=True), np.abs(to_effect))
        if longest.max() < 1e-6:
            break
        part = 1 / np.maximum(1, longest)
        effect, centre = effect + part * to_effect, centre + part * to_centre
        logits = logits + part * to_logits
    fit = a * effect + (a + c) * logits + n * special.log_expit(-logits - effect)
    fit += m * special.log_expit(-logits) - (pull**2 / between + np.log(own / between)) / 2
    logs = total(fit) - (effect**2 + centre**2) / 200 - np.log(determinant) / 2
    return Belief.of(Mixture.weighted_by(logs[:, 0], effect[:, 0], (cc / determinant)[:, 0]))
