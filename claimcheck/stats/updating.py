"""Bayes's rule for a few rival hypotheses, and the frequentist's answer to the same evidence."""

import math

import numpy as np
from scipy import special

from claimcheck.stats.estimate import Floats, Mask

_DUST = 1e-9


def posterior(prior: float, log_ratio: float) -> float:
    """The probability after evidence with this (natural) log likelihood ratio."""
    if math.isinf(log_ratio):
        return float(log_ratio > 0)
    return float(special.expit(special.logit(prior) + log_ratio))


def prior_needed(sure: float, log_ratio: float) -> float:
    """The prior from which the evidence would make one this sure."""
    return posterior(sure, -log_ratio)


def posteriors(priors: Floats, table: Floats) -> Floats:
    """For each outcome (a column), the probability of each hypothesis (a row)."""
    joint = priors[:, None] * table
    return np.asarray(joint / np.where(joint.any(0), joint.sum(0), 1))


def _likeliest(chances: Floats, level: float) -> Mask:
    """In each row, the fewest entries that add up to `level`. Equal ones go in or out together."""
    likelier = (chances[:, None, :] * (chances[:, None, :] > chances[:, :, None] + _DUST)).sum(2)
    return np.asarray((likelier < level - _DUST) & (chances > 0))


def confidence_sets(table: Floats, level: float) -> Mask:
    """The hypotheses kept at each outcome, so that any true one is kept `level` of the time.

    Neyman's construction: it needs no prior, and promises nothing about any one outcome.
    """
    return _likeliest(table, level)


def credible_sets(priors: Floats, table: Floats, level: float) -> Mask:
    """The hypotheses that hold `level` of the probability, given each outcome and the prior."""
    return _likeliest(posteriors(priors, table).T, level).T


def coverage(table: Floats, kept: Mask) -> Floats:
    """For each hypothesis, how often it is kept when it is the true one."""
    return np.asarray((table * kept).sum(1))
