"""Everything that the memo shows of a ranking."""

from collections.abc import Iterator
from functools import partial
from typing import Any

import numpy as np

from claimcheck.checks.common import assembly, screen_report
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.common.scope import Scope
from claimcheck.checks.common.screen import Sifted
from claimcheck.checks.ranking import analysis, charts, doubts
from claimcheck.checks.ranking.analysis import Table
from claimcheck.checks.ranking.keys import RankingKeys
from claimcheck.checks.ranking.units import Units
from claimcheck.model.audit import Flag, LeftOut
from claimcheck.model.base import Say
from claimcheck.model.findings import Fact, Finding, Flip, Fork
from claimcheck.stats import league as leagues

_FEW_CASES = 10
_PLAINLY = 4
"""Standard errors from the rest, beyond which chance alone is no explanation."""


def _out_of(check: RankingKeys, data: Units) -> int | None:
    return check.out_of or (assembly.base_if_rare(data.league.rates.max()) if check.total else None)


def _style(check: RankingKeys, data: Units, say: Say) -> dict[str, Any]:
    unit = say("check.unit", unit=check.unit or data.unit, column=check.value or "")
    return {
        "out_of": _out_of(check, data),
        "yardstick": np.ptp(data.league.rates),
        "unit": unit,
    }


def _measure(check: RankingKeys, say: Say) -> str:
    return check.label or say("check.measure", column=check.events or check.value)


def voice(check: RankingKeys, data: Units, main: Measured, setting: Setting) -> Say:
    sifted: Sifted = main.detail
    league, focus, say = data.league, sifted.focus, setting.say
    rates, side = league.rates, doubts.nearer_end(data, sifted.focus)
    measure = _measure(check, say)
    form = "expected" if check.expected else "average" if league.family == "average" else "rate"
    writing = {"style": _style(check, data, say), "role": check.role_of("rate")}
    place = analysis.rank_of(rates, focus, side)
    figures = {
        "rate": rates[focus],
        "others": analysis.others_rates(league)[focus],
        "highest": rates.max(),
        "lowest": rates.min(),
    }
    voiced = screen_report.voice(
        check,
        main,
        setting,
        **writing,
        **{name: say("figure", value=value, **writing) for name, value in figures.items()},
        what=say(f"what.{form}", label=measure),
        sized_by=say("check.measure", column=check.divisor[1]),
        events=league.amounts[focus] if check.events else None,
        size=league.sizes[focus],
        per=check.divisor[0],
        at_least=data.ceilings[focus] > rates[focus],
        place=place,
        joint=analysis.level_with(rates, focus) > 0,
        high=side > 0,
        above=sifted.screened.effects[focus] > 0,
        apart=abs(sifted.screened.effects[focus]) > _PLAINLY * sifted.screened.errors[focus],
        is_fact=setting.is_fact,
        hidden=len(data.hidden),
        below=data.below,
        contested=bool(check.subject and place == 1 and data.rivals(focus, side)),
        when=Scope.of(check, check.events or check.value).period(say, measure),
    )
    return partial(voiced, figures=voiced("figures"))


def _flip(check: RankingKeys, data: Units, sifted: Sifted, say: Say) -> Flip | None:
    """The change in the focus's count that would take it across the edge of the funnel."""
    table: Table = sifted.screened.working
    league, focus = data.league, sifted.focus
    if not check.events:
        return None
    side, size = 1 if sifted.screened.effects[focus] >= 0 else -1, league.sizes[[focus]]
    out = focus in sifted.flagged
    others = ~np.isin(np.arange(len(league.sizes)), [focus, *sifted.flagged])
    spread = league[others].spread() if others.sum() > 1 else table.ordinary
    edge = float((leagues.limits(league, size, spread, sifted.needed, side) * size)[0])
    if not out and (edge <= 0 or (check.total and edge >= size[0])):
        return Flip(text=say("flip.never"))
    change = int(abs(league.amounts[focus] - edge)) + 1
    text = say("flip.counted", change=change, more=(side > 0) != out)
    # Any narrow result is one case from the edge. That decides it only if the excess is small too.
    decides = sifted.rests_on_focus and abs(sifted.screened.effects[focus]) * size[0] < _FEW_CASES
    return Flip(text=text, rows=change if decides else None)


def _facts(check: RankingKeys, data: Units, sifted: Sifted, say: Say) -> Iterator[Fact]:
    league, focus, role = data.league, sifted.focus, check.role_of("rate")
    others = analysis.others_rates(league)[focus]
    yield assembly.fact(league.rates[focus], role, say("facts.rate"), say)
    yield assembly.fact(others, role, say("facts.others"), say)
    for end, rate in (("highest", league.rates.max()), ("lowest", league.rates.min())):
        yield assembly.fact(rate, role, say(f"quantities.{end}"), say)
    yield assembly.fact(league.pooled, role, say("facts.overall"), say)
    if check.subject and league.pooled > 0:
        yield assembly.fact(league.rates[focus] / league.pooled, "ratio", say("facts.ratio"), say)
    yield assembly.fact(len(league.sizes) - 1, "other", say("facts.rest"), say)
    if check.events:
        yield assembly.fact(league.amounts[focus], "count", say("facts.events"), say)
    yield assembly.fact(league.sizes[focus], "count", say("facts.size"), say)
    if data.hidden:
        yield assembly.fact(len(data.hidden), "count", say("facts.hidden"), say)
        yield assembly.fact(len(data.hidden) + len(league.sizes), "count", say("facts.all"), say)


def _flags(data: Units, say: Say) -> Iterator[Flag]:
    if partly := int((data.ceilings > data.league.rates).sum()):
        text = say("flags.partly_withheld", number=partly)
        yield Flag(code="partly_withheld", text=text, severity="concern")
    if data.hidden:
        text = say("flags.unranked", others=list(data.hidden))
        yield Flag(code="unranked", text=text, severity="concern")


def report(
    check: RankingKeys, data: Units, main: Measured, forks: tuple[Fork, ...], setting: Setting
) -> Finding:
    sifted: Sifted = main.detail
    table: Table = sifted.screened.working
    say, league = voice(check, data, main, setting), data.league
    name = partial(screen_report.name_of, check, sifted, setting)

    def cells(at: int) -> list[str]:
        rate, likely = (say("figure", value=rates[at]) for rates in (league.rates, table.shrunken))
        rank = say("format.rank", value=analysis.rank_of(league.rates, at))
        return [rank, say("format.count", value=league.sizes[at]), rate, likely]

    times = (_out_of(check, data) or 100) if check.in_shares else 1
    left_out = tuple(
        LeftOut(code=code, why=say(f"left_out.{code}"), count=count, lost=code == "withheld")
        for code, count in data.unused.items()
        if count
    )
    return screen_report.finding(
        check,
        main,
        forks,
        setting,
        say,
        _flags(data, say),
        cells,
        figures=(
            charts.funnel(sifted, times, name, say),
            charts.ranks(data, sifted, doubts.nearer_end(data, sifted.focus), name, say),
        ),
        facts=tuple(_facts(check, data, sifted, say)),
        weaknesses=tuple(doubts.weaknesses(check, data, sifted, setting, say)),
        refuted=doubts.refutation(check, data, name, setting, say),
        overstates=doubts.overstatement(check, data, sifted, setting.claim, say),
        flip=_flip(check, data, sifted, say),
        label=_measure(check, say),
        left_out=left_out,
    )
