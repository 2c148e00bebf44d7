"""Everything that the memo shows of a coincidence."""

import math
from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from claimcheck.checks.coincidence.keys import CoincidenceKeys
from claimcheck.checks.common import assembly, charts
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.model.audit import Flag
from claimcheck.model.base import Say
from claimcheck.model.figures import Estimate, Figure, Intervals, Mark, Pin, Plot
from claimcheck.model.findings import BayesFactor, Fact, Finding, Flip, Fork
from claimcheck.stats.coincidence import Guesses

_RAISED = (10, 2, 100)
_PLAUSIBLE_OPPORTUNITIES = 10**8


def report(
    check: CoincidenceKeys,
    guesses: Guesses,
    main: Measured,
    forks: tuple[Fork, ...],
    setting: Setting,
) -> Finding:
    say = check.voice(guesses, main, setting)
    line = setting.thresholds.chance / check.tried
    clear, enough = guesses.anywhere <= line, guesses.opportunities_for(line)
    uncounted = not (check.opportunities or check.planned or check.tried > 1)
    picked = uncounted and clear and enough < _PLAUSIBLE_OPPORTUNITIES
    phrasing = assembly.phrasing(check, "luck", main, setting, say)
    misleads = guesses.anywhere > 10 * guesses.here
    return assembly.finding(
        check,
        main,
        forks,
        setting,
        say,
        [Flag(code="no_opportunities", text=say("flags.uncounted"), severity="concern")]
        * uncounted,
        label=check.label or "",
        phrasing=phrasing.model_copy(
            update={"caveat": say("caveat.assumed", uncounted=uncounted and not picked)}
        ),
        figures=[*_figures(guesses, line, say)],
        facts=[*_facts(check, guesses, say)],
        bayes_factors=[
            BayesFactor(prior=say("priors.raised", times=times), log10=guesses.factor(times))
            for times in _RAISED
        ],
        flip=_flip(guesses, line, say),
        weaknesses=[assembly.weakness("opportunities_uncounted", say, enough=enough)] * picked,
        limits=assembly.limits(say, "guesses", "fallacy"),
        method_notes=[say("methods.binomial")],
        formula=say("formula"),
        sensitive=clear,
        avoid=[assembly.avoid("odds_here", say)] * misleads,
        asks=[say("asks.where"), say("asks.related")],
    )


def _facts(check: CoincidenceKeys, guesses: Guesses, say: Say) -> Iterator[Fact]:
    yield assembly.fact(guesses.chance, "probability", say("facts.chance"), say)
    for name in ("trials", "events", "opportunities"):
        yield assembly.fact(getattr(guesses, name), "count", say(f"facts.{name}"), say)
    for count in check.opportunities:
        yield assembly.fact(count, "count", say("facts.opportunities"), say)


def _flip(guesses: Guesses, line: float, say: Say) -> Flip:
    """The opportunities, and the number of separate events, at which the answer changes."""
    clear, needed = guesses.anywhere <= line, None
    if clear and guesses.events > 1:
        counts = range(1, guesses.events + 1)
        needed = 1 + bisect_left(
            counts, True, key=lambda k: guesses.as_separate(k).anywhere <= line
        )
    return Flip(
        text=say("flip", clear=clear, enough=guesses.opportunities_for(line), needed=needed)
    )


def _figures(guesses: Guesses, line: float, say: Say) -> Iterator[Figure]:
    linked = guesses.events > 1 and guesses.anywhere <= line
    if guesses.opportunities > 1 or not linked:
        yield _by_opportunities(guesses, say)
    if linked:
        yield _by_independence(guesses, line, say)


def _by_opportunities(guesses: Guesses, say: Say) -> Plot:
    """The chance anywhere, rising towards certainty as the opportunities mount."""
    last = max(10 * guesses.opportunities, min(guesses.opportunities_for(0.99), 1e15))
    counts = np.geomspace(1, last, 120)
    chances = [replace(guesses, opportunities=count).anywhere for count in counts]
    pins = [Pin(x=1, y=guesses.here, label=say("chart.anywhere.here"), accent=False)]
    if guesses.opportunities > 1:
        pins.append(
            Pin(x=guesses.opportunities, y=guesses.anywhere, label=say("chart.anywhere.all"))
        )
    return Plot(
        **charts.captions("chart.anywhere", say, even=guesses.opportunities_for(0.5)),
        traces=(charts.trace("line", counts, chances, accent=True),),
        pins=tuple(pins),
        axis=say("chart.anywhere.axis"),
        y_axis=say("chart.anywhere.y_axis"),
        y_times=100,
        log_x=True,
    )


def _by_independence(guesses: Guesses, line: float, say: Say) -> Intervals:
    """The odds against, if fewer and fewer of the events are separate ones."""
    counts = sorted({1, *(math.ceil(guesses.events / size) for size in (1, 2, 3, 5, 10))})[::-1]
    chances = [guesses.as_separate(count).anywhere for count in counts]
    rows = [
        Estimate(
            label=say("chart.separate.row", count=count),
            value=1 / chance,
            text=say("format.probability", value=chance),
            accent=count == guesses.events,
        )
        for count, chance in zip(counts, chances, strict=True)
    ]
    return Intervals(
        **charts.captions("chart.separate", say, halved=rows[1].text, half=counts[1]),
        rows=tuple(rows),
        marks=(Mark(value=1 / line, label=say("chart.separate.line", line=line)),),
        axis=say("chart.separate.axis"),
        log=True,
        tabled=True,
        part="forks",
    )
