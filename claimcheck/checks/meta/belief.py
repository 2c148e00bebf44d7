"""What pooled studies should make us believe, and how far that moves with the prior."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from claimcheck.checks.common import assembly, charts, effect_beliefs, effects
from claimcheck.checks.common.check import Measured
from claimcheck.checks.meta.keys import MetaKeys
from claimcheck.checks.meta.pool import Pool
from claimcheck.model.base import Say
from claimcheck.model.figures import Intervals
from claimcheck.model.findings import RATIOS, Breakdown, Role
from claimcheck.stats import trial_beliefs
from claimcheck.stats.estimate import Range, Tested
from claimcheck.stats.trial_beliefs import Belief

_MOST_MODELLED = 500


@dataclass(frozen=True)
class Model:
    """One set of assumptions, and the belief that follows."""

    name: str
    words: str
    role: Role
    belief: Belief

    @property
    def effect(self) -> Range:
        return effects.on_its_scale(self.belief.effect, self.role)


def priors(data: Pool, test: Tested, role: Role, say: Say) -> effect_beliefs.Priors:
    """A gap has no natural scale, so the studies are taken to be sized for the effects expected."""
    if role in RATIOS:
        return effect_beliefs.ratio_priors(say)
    if data.every_trial:
        return effect_beliefs.gap_priors(4 * (test.se or 1) * data.count**0.5, role, say)
    return effect_beliefs.gap_priors(4 * float(np.median(data.variances)) ** 0.5, role, say)


def _of_backgrounds(data: Pool) -> Iterator[tuple[str, Role, Belief]]:
    """With rare events, what is assumed of the background risks is a prior that matters too."""
    counts = data.every_trial
    if not counts or not counts.sparse or data.count > _MOST_MODELLED:
        return
    if data.exact:
        yield "conditional", "odds_ratio", trial_beliefs.given_totals(data.exact)
    yield "alike", "odds_ratio", trial_beliefs.alike_backgrounds(counts)
    yield "low", "ratio", trial_beliefs.risk_ratio(counts, -0.5)
    yield "uniform", "ratio", trial_beliefs.risk_ratio(counts)
    yield "swapped", "ratio", trial_beliefs.risk_ratio(counts.swapped()).mirrored()
    yield "summed", "ratio", trial_beliefs.risk_ratio(counts.summed(), 1)
    yield "added", "points", trial_beliefs.added_risk(counts)


def models(check: MetaKeys, data: Pool, main: Measured, say: Say) -> Iterator[Model]:
    """Our own estimate under several priors, and then other models of the counts."""
    role = check.role_of(check.effect_of(main))
    ours = effect_beliefs.beliefs(main.test, priors(data, main.test, role, say), say)
    for name, (words, belief) in zip(
        ("flat", "usual", "small", "large"), ours.items(), strict=False
    ):
        yield Model(name, words, role, belief)
    if role not in RATIOS:
        return
    for name, its_role, belief in _of_backgrounds(data):
        yield Model(name, say(f"models.{name}.words"), its_role, belief)
    gap = main.quantities.get("difference")
    if gap and gap.low is not None and gap.high is not None and not data.sparse:
        higher = next(iter(ours.values())).higher
        yield Model("gap", say("models.gap.words"), "points", Belief(gap, higher))


def table(found: list[Model], say: Say) -> Iterator[Breakdown]:
    def row(model: Model) -> tuple[str, ...]:
        effect = assembly.quantity(model.effect, model.role, "", say)
        higher = say("format.probability", value=model.belief.higher)
        return model.words, effect.text, effect.range_text, higher

    if found:
        names = "prior", "effect", "range", "higher"
        backgrounds = any(model.name == "uniform" for model in found)
        yield assembly.breakdown("models", names, map(row, found), say, backgrounds=backgrounds)


def chart(found: list[Model], say: Say) -> Iterator[Intervals]:
    """Drawn where the background risks were modelled, since the answers can then be far apart."""
    ratios = {model.name: model for model in found if model.role in RATIOS}
    if "uniform" in ratios:
        ours, uniform = found[0].effect.value, ratios["uniform"].effect.value
        values = {"ours": ours, "uniform": uniform, "reverses": (ours - 1) * (uniform - 1) < 0}
        rows = (
            charts.row(say(f"models.{name}.short"), m.effect, m.role, say, accent=name == "uniform")
            for name, m in ratios.items()
        )
        yield Intervals(
            **charts.captions("models.chart", say, **values),
            **effects.axis("ratio", partial(say, measure="ratio")),
            rows=tuple(rows),
            tabled=True,
            part="belief",
        )
