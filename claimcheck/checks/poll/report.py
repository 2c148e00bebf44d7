"""Everything that the memo shows of a poll."""

import math
from collections.abc import Iterator
from functools import partial

from scipy import special

from claimcheck.checks.common import assembly
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.poll import analysis, charts
from claimcheck.checks.poll.keys import PollKeys
from claimcheck.model.audit import Flag, RowCount
from claimcheck.model.base import Say
from claimcheck.model.findings import (
    BayesFactor,
    Fact,
    Finding,
    Flip,
    Fork,
    Posterior,
    Side,
)
from claimcheck.stats import bayes
from claimcheck.stats.estimate import Z

_PRIOR_WIDTHS = {"usual": 0.05, "tight": 0.02, "wide": 0.15}
"""Half of real leads or changes are taken to be smaller than this."""
_CHECKLIST = ("paid", "who", "how", "when", "wording", "weighting")
_SMALL_SAMPLE = 100


def _words(check: PollKeys, name: str) -> str:
    return check.calls(name) or name


def voice(check: PollKeys, main: Measured, setting: Setting) -> Say:
    waves = [check.now, *([check.before] if check.earlier else [])]
    shares = [share for wave in waves for share in wave.shares.values()]
    in_whole_points = all(math.isclose(100 * s, round(100 * s)) for s in shares)
    known = {
        # Shares are printed as they were typed, and margins no finer than a sample warrants.
        "style": {"yardstick": 0.1 if in_whole_points else 0.01, "in_points": True},
        "a": _words(check, check.first),
        "b": _words(check, check.rival),
        "label": check.label or "",
        "question": check.question,
        "n": [wave.n for wave in waves],
        "first": [wave.share_of(check.first) for wave in waves],
        "second": [wave.share_of(check.rival) for wave in waves],
        "benchmark": check.benchmark,
        "noun": setting.say(f"nouns.{check.question}"),
        "sample": setting.design != "records",
        "p": main.test.p,
    }
    mark = "" if check.benchmark is None else setting.say("benchmark", **known)
    return partial(setting.say, whose=setting.say("whose", **known), mark=mark, **known)


def report(check: PollKeys, main: Measured, forks: tuple[Fork, ...], setting: Setting) -> Finding:
    say, share = voice(check, main, setting), main.quantities["share"]
    outcome = check.outcome_of(main, setting.thresholds)
    shaky = any(fork.id == "total_error" and fork.outcome != outcome for fork in forks)
    phrasing = assembly.phrasing(check, f"say.{check.question}", main, setting, say)
    own = {"caveat": say("caveat.own", shaky=shaky, clear=outcome in ("present", "reversed"))}
    if not main.tested:
        own["uncertainty"] = say("say.share.range", low=share.low, high=share.high)
    rows = tuple(
        (say(f"checklist.{item}.name"), say(f"checklist.{item}.ask")) for item in _CHECKLIST
    )
    checklist = assembly.breakdown("checklist", ("item", "ask"), rows, say)
    asked = check.n + (check.earlier.n if check.earlier else 0)
    return assembly.finding(
        check,
        main,
        forks,
        setting,
        say,
        _flags(check, setting, say),
        rows=RowCount(read=asked, used=asked),
        label=check.label or "",
        sides=tuple(_sides(check, say)),
        facts=tuple(_facts(check, main, say)),
        phrasing=phrasing.model_copy(update=own),
        bayes_factors=tuple(_bayes_factors(check, main, say)),
        posteriors=tuple(_posteriors(check, main, setting, say)),
        flip=_flip(check, main, say),
        figures=tuple(charts.figures(check, main, outcome, setting, say)),
        breakdowns=(checklist,) if setting.design != "records" else (),
        limits=assembly.limits(say, "sampling", "snapshot"),
        method_notes=(say(f"methods.{check.question}", effect=check.design_effect),),
        formula=say("formula", size=check.now.size),
        asks=(say("ask.disclosure"), say("ask.design_effect", given=check.design_effect)),
        steps=(say("steps.other_polls"),) if setting.design != "records" else (),
        terms={"noun": say(f"nouns.{check.question}"), "question": check.question},
    )


def _sides(check: PollKeys, say: Say) -> Iterator[Side]:
    if check.question in ("lead", "benchmark"):
        yield Side(name=check.first, words=_words(check, check.first))
    if check.question == "lead":
        yield Side(name=check.rival, words=_words(check, check.rival))
    elif check.question == "benchmark":
        yield Side(name=say("benchmark"), words=say("benchmark"))


def _facts(check: PollKeys, main: Measured, say: Say) -> Iterator[Fact]:
    waves = {"now": check.now} | ({"before": check.before} if check.earlier else {})
    sides = {("now", check.first): 0}
    if check.question != "benchmark":
        sides[("before", check.first) if check.question == "change" else ("now", check.rival)] = 1
    for when, wave in waves.items():
        for name in (name for name in check.shares if wave.share_of(name) is not None):
            label = say("facts.share", name=_words(check, name), when=when)
            side = sides.get((when, name))
            yield assembly.fact(analysis.share_range(wave, name), "share", label, say, side=side)
        yield assembly.fact(wave.n, "total", say("facts.n", when=when), say)
    if check.benchmark is not None:
        side = 1 if check.question == "benchmark" else None
        yield assembly.fact(check.benchmark, "share", say("facts.benchmark"), say, side=side)
    if check.question == "lead_change":
        yield assembly.fact(
            analysis.lead(check, check.before).value, "points", say("facts.lead"), say
        )
    for name, error in (("one", 0.5 / math.sqrt(check.now.size)), ("own", main.test.se)):
        if error:
            yield assembly.fact(Z * error, "other", say(f"facts.margin.{name}"), say)


def _bayes_factors(check: PollKeys, main: Measured, say: Say) -> Iterator[BayesFactor]:
    """Cauchy priors on the effect in points, with the likelihood taken as normal."""
    if not (error := main.test.se):
        return
    z = min(-float(special.ndtri(main.test.p / 2)), abs(main.test.value) / error * 2)
    for name, width in _PRIOR_WIDTHS.items():
        signed = math.copysign(z, main.test.value)
        log10 = bayes.t_test_factor(signed, error**-2, bayes.KNOWN_ERROR, width, check.direction)
        yield BayesFactor(prior=say("priors.points", width=width, name=name), log10=log10)


def _posteriors(check: PollKeys, main: Measured, setting: Setting, say: Say) -> Iterator[Posterior]:
    """The chance of being ahead, or of having gained."""
    if not (error := main.test.se):
        return
    sign = check.direction or 1
    close = _PRIOR_WIDTHS["usual"]
    errors = {"flat": error, "close": error * math.hypot(1, error / close)}
    errors |= {"total_error": analysis.TOTAL_ERROR * error} if setting.design != "records" else {}
    for name, spread in errors.items():
        yield Posterior(
            statement=say(f"say.{check.question}.statement", up=sign > 0),
            prior=say(f"priors.{name}", width=close),
            probability=float(special.ndtr(sign * main.test.value / spread)),
        )


def _flip(check: PollKeys, main: Measured, say: Say) -> Flip | None:
    if not main.test.se:
        return None
    gap, needed = abs(main.test.value), Z * main.test.se
    # Someone who changes sides takes from one share and adds to the other.
    each = (2 if check.question in ("lead", "lead_change") else 1) / check.n
    values = {
        "needed": needed,
        "clear": gap > needed,
        "people": math.ceil(abs(gap - needed) / each),
        "sample_needed": check.n * (needed / gap) ** 2 if gap else None,
    }
    return Flip(text=say("flip", **values))


def _flags(check: PollKeys, setting: Setting, say: Say) -> Iterator[Flag]:
    if setting.design == "records":
        return
    if check.design_effect is None:
        yield Flag(code="no_design_effect", text=say("flags.no_design_effect"))
    if check.now.size < _SMALL_SAMPLE:
        yield Flag(code="small_sample", text=say("flags.small_sample"), severity="concern")
