"""Everything that the memo shows of a reweighted share."""

from collections.abc import Iterator
from functools import partial

import numpy as np
from scipy import special

from claimcheck.checks.common import assembly
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.common.claim_words import shares_in
from claimcheck.checks.reweight import analysis, charts
from claimcheck.checks.reweight.cells import key
from claimcheck.checks.reweight.keys import ReweightKeys
from claimcheck.checks.reweight.survey import Survey
from claimcheck.model.audit import Flag
from claimcheck.model.base import Say
from claimcheck.model.findings import Fact, Finding, Flip, Fork, Posterior, Weakness

_TOO_WIDE = 0.3
"""A 95% range wider than this is no basis for printing one figure."""
_TOO_MANY_UNHEARD = 0.05
_SAME_SHARE = 0.05


def called(check: ReweightKeys, name: str) -> str:
    return next((words for label, words in check.called.items() if key(label) == key(name)), "")


def voice(check: ReweightKeys, data: Survey, main: Measured, setting: Setting) -> Say:
    say, share, raw = setting.say, main.quantities["share"], main.quantities.get("raw_share")
    width = (share.high or 0) - (share.low or 0)
    traits = [c for c in data.cells.traits if c != data.area or not data.subject]
    return partial(
        say,
        style={"in_points": True, "out_of": check.out_of, "yardstick": max(5 * width, 0.01)},
        what=say("what", label=check.label, column=check.outcome, answers=data.cells.answers),
        place=data.subject and (called(check, data.subject) or data.subject),
        area=data.area and say("check.column", column=data.area),
        traits=[called(check, c) or say("check.column", column=c) for c in traits],
        share=[share.value, share.low, share.high],
        raw=raw and raw.value,
        asked=int(data.cells.asked[data.about].sum()),
        everyone=int(data.cells.asked.sum()),
        benchmark=analysis.benchmark(check, data),
        overall=not check.benchmark and bool(data.subject),
    )


def report(
    check: ReweightKeys, data: Survey, main: Measured, forks: tuple[Fork, ...], setting: Setting
) -> Finding:
    say, against = voice(check, data, main, setting), analysis.benchmark(check, data)
    phrasing = assembly.phrasing(check, "said", main, setting, say)
    words = {"uncertainty": "", "caveat": f"{say('said.uncertainty')} {say('said.caveat')}"}
    other_side = _other_side(check, main, setting.claim, say)
    is_known = check.opinion_counted or not data.cells.answers[0].isdigit()
    return assembly.finding(
        check,
        main,
        forks,
        setting,
        say,
        _flags(check, data, say),
        label=check.label or say("check.measure", column=check.outcome),
        left_out=data.cells.left_out,
        phrasing=phrasing.model_copy(update=words),
        facts=tuple(_facts(data, against, say)),
        posteriors=tuple(_posteriors(check, data, main, against or 0.5, say)),
        flip=_flip(main, against or 0.5, say),
        weaknesses=tuple(_weaknesses(data, main, say)),
        refuted=_refuted(check, main, say) or (other_side if is_known else ""),
        overstates="" if is_known else other_side,
        figures=(charts.estimates(data, against, say),),
        breakdowns=(charts.make_up(data, say), *charts.areas(data, say)),
        limits=assembly.limits(say, "hidden", "range", "borrowed"),
        method_notes=(say(f"methods.{main.method}", predictors=list(data.cells.predictors)),),
        terms={"raw": say("in_the_raw")},
        formula=say("formula") if main.method == "post_stratified" else "",
    )


def _facts(data: Survey, against: float | None, say: Say) -> Iterator[Fact]:
    yield assembly.fact(data.cells.asked.sum(), "total", say("facts.everyone"), say)
    if data.subject:
        yield assembly.fact(data.cells.asked[data.about].sum(), "total", say("facts.asked"), say)
    if against:
        yield assembly.fact(against, "share", say("facts.benchmark"), say)


def _posteriors(
    check: ReweightKeys, data: Survey, main: Measured, against: float, say: Say
) -> Iterator[Posterior]:
    way = check.direction or (1 if main.detail.value >= against else -1)
    statement = say("belief.statement", way=way, against=against)
    for prior, share in {main.method: main.detail, **data.under_other_priors}.items():
        chance = float(special.ndtr(way * share.errors_above(against)))
        yield Posterior(statement=statement, prior=say(f"priors.{prior}"), probability=chance)


def _flip(main: Measured, against: float, say: Say) -> Flip | None:
    span = main.detail.span
    gaps = span.low - against, span.high - against
    return (
        Flip(text=say("flip", gap=min(gaps, key=abs), against=against))
        if np.prod(gaps) > 0
        else None
    )


def _unheard(data: Survey) -> Iterator[tuple[str, str, float]]:
    """Each group in the population with nobody in the sample, and its share of the people."""
    cells, people = data.cells, data.cells.people * data.about
    for column, labels in cells.traits.items():
        shares = np.bincount(labels.codes, people) / people.sum()
        for at in np.flatnonzero((np.bincount(labels.codes, cells.asked) == 0) & (shares > 0)):
            yield column, labels.names[at], float(shares[at])


def _weaknesses(data: Survey, main: Measured, say: Say) -> Iterator[Weakness]:
    missing = [group for group in _unheard(data) if group[0] != data.area or data.subject]
    if sum(share for _, _, share in missing) > _TOO_MANY_UNHEARD:
        yield assembly.weakness("nobody_asked", say, names=[name for _, name, _ in missing][:3])
    span = main.detail.span
    if span.high - span.low > _TOO_WIDE and not main.tested:
        yield assembly.weakness("too_few_answers", say)


def _refuted(check: ReweightKeys, main: Measured, say: Say) -> str:
    """A figure can be right by the source's method and still be far from the population's."""
    span, claimed = main.detail.span, check.claimed.get("") or check.claimed.get("share")
    if not check.method or claimed is None or claimed.fits(claimed.written(span.value)):
        return ""
    share = claimed.fraction / (100 if claimed.fraction > 1 else 1)
    return "" if span.low <= share <= span.high else say("refuted", claimed=claimed.text)


def _other_side(check: ReweightKeys, main: Measured, claim: str, say: Say) -> str:
    """Is the share who said yes given as the share who are against?"""
    stated = check.claimed.get("") or next(shares_in(claim), None)
    rest = main.quantities.get("rest")
    if not stated or not rest:
        return ""
    share = stated.fraction / (100 if stated.fraction > 1 else 1)
    swapped = (share < 0.5) != (rest.value < 0.5) and abs(1 - share - rest.value) < _SAME_SHARE
    wrong = not stated.fits(stated.written(rest.value))
    return say("other_side", claimed=stated.text, rest=rest.value) if swapped and wrong else ""


def _flags(check: ReweightKeys, data: Survey, say: Say) -> Iterator[Flag]:
    cells = data.cells
    if cells.others:
        yield Flag(code="other_answers", text=say("flags.others", names=cells.others[:6]))
    if count := int(cells.asked[cells.people == 0].sum()):
        text = say("flags.no_weight", count=count, table=check.population)
        yield Flag(code="cell_not_in_population", text=text, severity="concern")
    if names := [name for _, name, _ in _unheard(data)]:
        text = say("flags.unheard", names=names[:3], count=len(names))
        yield Flag(code="nobody_asked", text=text, severity="concern")
