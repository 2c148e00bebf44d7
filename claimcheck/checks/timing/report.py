"""Everything that the memo shows of the timing of trades."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from claimcheck.checks.common import assembly, charts, screen_report
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.common.screen import Sifted
from claimcheck.checks.common.screen_luck import without_luck
from claimcheck.checks.timing import analysis
from claimcheck.checks.timing.keys import TimingKeys
from claimcheck.checks.timing.trades import Dealings
from claimcheck.model.audit import Flag, LeftOut
from claimcheck.model.base import Say
from claimcheck.model.figures import Mark, Plot, Trace
from claimcheck.model.findings import Fact, Finding, Flip, Fork
from claimcheck.stats import trade_dates
from claimcheck.stats.estimate import Mask

_MOST_REMOVED = 20


def _about(check: TimingKeys, data: Dealings, sifted: Sifted) -> Mask:
    """The trades that the finding speaks of: the subject's, those of the flagged, or all."""
    people = [sifted.focus] if check.subject else sifted.flagged or sifted.order
    return np.isin(data.trades.who, people)


def _averages(check: TimingKeys, data: Dealings, sifted: Sifted) -> dict[str, float | None]:
    gains, about = analysis.gains(check, data), _about(check, data, sifted)
    drift = np.array([rise.mean() for rise in analysis.moves(check, data)])
    return {
        "gain": gains[about].mean(),
        "others": None if about.all() else gains[~about].mean(),
        "usual": (drift[data.trades.stock] * data.trades.weight)[about].mean(),
    }


def voice(check: TimingKeys, data: Dealings, main: Measured, setting: Setting) -> Say:
    about = _about(check, data, main.detail)
    sides = data.trades.weight[about]
    return screen_report.voice(
        check,
        main,
        setting,
        **_averages(check, data, main.detail),
        trades=int(about.sum()),
        side=1 if (sides > 0).all() else -1 if (sides < 0).all() else 0,
        window=check.window,
        what=check.label or setting.say("what"),
        barred=bool(check.blackout),
    )


def _paths(check: TimingKeys, data: Dealings, sifted: Sifted, say: Say) -> Plot:
    """The average price around a trade, with sales turned over so that up is always a gain."""
    trades, about = data.trades, _about(check, data, sifted)
    levels = [np.append(0, np.cumsum(stock.daily)) for stock in data.stocks]
    starts = np.cumsum([0, *map(len, levels)])[trades.stock]
    level, days = np.concatenate(levels), np.arange(-check.window, check.window + 1)

    def path(which: Mask, accent: bool) -> Trace:
        first, now, side = starts[which], (starts + trades.day)[which], trades.weight[which]
        moved = (np.expm1(level[np.maximum(now + day, first)] - level[now]) for day in days)
        label = say("chart.paths.line", accent=accent)
        return charts.trace(
            "line", days, [np.mean(side * m) for m in moved], label=label, accent=accent
        )

    return Plot(
        **charts.captions("chart.paths", say),
        axis=say("chart.paths.axis"),
        y_axis=say("chart.paths.y_axis"),
        y_times=100,
        traces=(path(about, True), *([] if about.all() else [path(~about, False)])),
        marks=(Mark(value=0, label=say("chart.paths.mark")),),
    )


def _flip(check: TimingKeys, data: Dealings, sifted: Sifted, say: Say) -> Flip | None:
    """How many of their best trades the focus could lose and still stand out."""
    if sifted.focus not in sifted.flagged:
        return Flip(text=say("flip.never")) if not sifted.reachable[sifted.focus] else None
    days, own = analysis.calendar(check, data), data.trades.who == sifted.focus
    scores = (data.at_trades(days.scores) * data.trades.weight)[own]
    best_first = data.trades[own][np.argsort(-scores, kind="stable")]
    trades = replace(best_first, who=np.zeros(len(scores), int))
    for removed in range(1, min(len(scores), _MOST_REMOVED + 1)):
        rest = trades[np.arange(removed, len(scores))]
        if trade_dates.well_timed(rest, days, check.window).p[0] > sifted.needed:
            break
    else:
        if len(scores) > _MOST_REMOVED:
            return Flip(text=say("flip.firm", removed=_MOST_REMOVED))
        removed = len(scores)
    text = say("flip.counted", removed=removed, all=len(scores))
    return Flip(text=text, rows=removed if sifted.rests_on_focus else None)


def _flags(data: Dealings, sifted: Sifted, say: Say) -> Iterator[Flag]:
    if len(rows := data.postponed):
        yield Flag(code="market_shut", text=say("flags.market_shut", number=len(rows), row=rows[0]))
    jumps = [(s.name, str(day)) for s in data.stocks for day in s.days[1:][s.jumps]]
    if jumps:
        text = say("flags.split", jumps=jumps[:3], number=len(jumps))
        yield Flag(code="possible_split", text=text, severity="concern")
    if barred := int((data.at_trades([stock.open for stock in data.stocks]) == 0).sum()):
        yield Flag(code="in_blackout", text=say("flags.in_blackout", number=barred))
    if beyond := int((~sifted.reachable).sum()):
        yield Flag(code="too_few_trades", text=say("flags.too_few", number=beyond))


def _facts(check: TimingKeys, data: Dealings, sifted: Sifted, say: Say) -> Iterator[Fact]:
    for name, gain in _averages(check, data, sifted).items():
        yield from (
            [] if gain is None else [assembly.fact(gain, "change", say(f"facts.{name}"), say)]
        )
    yield assembly.fact(_about(check, data, sifted).sum(), "total", say("facts.trades"), say)
    yield assembly.fact(check.window, "count", say("facts.window"), say)


def _left_out(data: Dealings, say: Say) -> Iterator[LeftOut]:
    for code, rows in data.unusable.items():
        if len(rows):
            why, first = say(f"left_out.{code}"), tuple(rows[:10].tolist())
            yield LeftOut(code=code, why=why, count=len(rows), lost=True, first_rows=first)


def report(
    check: TimingKeys, data: Dealings, main: Measured, forks: tuple[Fork, ...], setting: Setting
) -> Finding:
    sifted: Sifted = main.detail
    say, found = voice(check, data, main, setting), sifted.screened
    counts, shrunken = np.bincount(data.trades.who), without_luck(found.effects, found.errors)

    def cells(at: int) -> list[str]:
        gains = found.effects[at], None if shrunken is None else shrunken[at]
        return [str(counts[at]), *(say("table.gain", value=gain) for gain in gains)]

    return screen_report.finding(
        check,
        main,
        forks,
        setting,
        say,
        _flags(data, sifted, say),
        cells,
        figures=(_paths(check, data, sifted, say),),
        facts=tuple(_facts(check, data, sifted, say)),
        flip=_flip(check, data, sifted, say),
        label=check.label or "",
        left_out=tuple(_left_out(data, say)),
    )
