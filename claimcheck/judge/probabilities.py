"""Probabilities for the hypotheses, only from stated priors and likelihoods."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from claimcheck.judge.brief import Brief
from claimcheck.model.base import fold
from claimcheck.model.case import Hypothesis
from claimcheck.model.results import Item

_BEST_FIRST = ("high", "medium", "low")


@dataclass(frozen=True)
class Posteriors:
    """For each hypothesis with a prior: its probability, and the range as the priors vary."""

    text: str
    values: dict[str, tuple[float, float, float]] = field(default_factory=dict)


def update(brief: Brief, hypotheses: Sequence[Hypothesis], items: Sequence[Item]) -> Posteriors:
    say = brief.say
    priors = {h.id: h.prior for h in hypotheses if h.prior is not None}
    if not priors:
        return Posteriors("")
    if _could_be_guilt(brief, hypotheses):
        return Posteriors(say("probabilities.guilt"))
    usable = [item for item in items if priors.keys() <= item.likelihood.keys()]
    once: dict[str, Item] = {}
    # Of items that share an origin the most reliable counts, and of those the least telling.
    for item in sorted(
        usable, key=lambda i: (_BEST_FIRST.index(i.reliability), -_evenness(i, priors))
    ):
        once.setdefault(item.origin, item)
    weights = {
        name: prior * math.prod(item.likelihood[name] for item in once.values())
        for name, prior in priors.items()
    }
    if len(priors) < 2 or not once or not any(weights.values()):
        return Posteriors(say("probabilities.too_little"))
    total, reach = sum(weights.values()), brief.rules.evidence.prior_range
    values = {}
    for name, weight in weights.items():
        value, low, high = (
            w / (w + (total - weight)) for w in (weight, weight / reach, weight * reach)
        )
        values[name] = value, low, high
    counted = [item.label for item in items if item in once.values()]
    text = say(
        "probabilities.given",
        counted=counted,
        repeats=[item.label for item in usable if item.label not in counted],
        unweighed=[
            item.label
            for item in items
            if item not in usable and any(item.fits.get(name) == "inconsistent" for name in priors)
        ],
        partial=len(priors) < len(hypotheses) or sum(priors.values()) < 0.999,
        reach=reach,
    )
    return Posteriors(text, values)


def _could_be_guilt(brief: Brief, hypotheses: Sequence[Hypothesis]) -> bool:
    """Does the claim or a hypothesis accuse, or does a hypothesis with a prior name a party?"""
    said = set(re.findall(r"\w+", fold(" ".join(h.text or "" for h in hypotheses if h.prior))))
    surnames = (re.findall(r"\w+", fold(name))[-1:] for name in brief.case.claim.names)
    named = any(said.intersection(surname) for surname in surnames)
    return brief.asserts == "wrongdoing" or brief.accusing_hypotheses or named


def _evenness(item: Item, priors: Mapping[str, float]) -> float:
    likelihoods = [item.likelihood[name] for name in priors]
    return min(likelihoods) / (max(likelihoods) or 1)


def stakes(brief: Brief, claim: tuple[float, float, float] | None) -> tuple[str, float | None]:
    """The probability above which looking further costs less, on average, than letting it go."""
    if brief.case.stakes is None:
        return "", None
    needless, failing = brief.case.stakes.acting_needlessly, brief.case.stakes.failing_to_act
    threshold = needless / (needless + failing)
    text = brief.say("stakes.threshold", threshold=threshold, ratio=failing / needless)
    if claim:
        side = "above" if claim[1] > threshold else "below" if claim[2] < threshold else "astride"
        text += " " + brief.say(f"stakes.{side}", probability=claim[0])
    return text, threshold
