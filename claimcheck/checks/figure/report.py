"""Everything that the memo shows of one figure."""

import re
from collections.abc import Iterator

from claimcheck.checks.common import assembly
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.common.scope import Scope
from claimcheck.checks.figure import analysis, charts, words
from claimcheck.checks.figure.column import Column
from claimcheck.checks.figure.keys import FigureKeys
from claimcheck.model.audit import Flag
from claimcheck.model.base import Say
from claimcheck.model.findings import Breakdown, Fact, Finding, Flip, Fork, Phrasing, Role, Weakness
from claimcheck.stats import summaries

_QUANTILES = {"min": 0, "lower": 0.25, "median": 0.5, "upper": 0.75, "max": 1}
_A_FLOOR = re.compile(r"(?i)\b(?:at least|more than|over|upwards? of) \W?\d")
_NARROW, _WIDE = 0.05, 0.3
"""A share's range is never too wide to quote below the first, and always is above the second."""


def report(
    check: FigureKeys, column: Column, main: Measured, forks: tuple[Fork, ...], setting: Setting
) -> Finding:
    say, span = words.voice(check, column, main, setting), main.quantities["value"]
    value = assembly.quantity(span, main.detail, say("quantities.value"), say)
    summary = () if column.is_total else tuple(_summary(column, main.detail, say))
    rows = tuple((say("summary.row", name=fact.label), fact.text) for fact in summary)
    table = Breakdown(title=say("summary.title"), columns=("Measure", "Figure"), rows=rows)
    return assembly.finding(
        check,
        main,
        forks,
        setting,
        say,
        _flags(check, column, say),
        quantities={"value": value},
        way=check.direction,
        label=words.label(check, say),
        unit=words.unit(check, column, main, say),
        facts=(*summary, *_counts(check, column, main.detail, say)),
        weaknesses=(
            *_imprecise(column, main, setting, say, value.range_text),
            *_only_a_floor(check, column, setting, say),
            *Scope.of(check, check.value).another_year(setting.claim, say),
        ),
        flip=_flip(check, main, say),
        phrasing=_phrasing(check, column, say, value.range_text),
        figures=tuple(charts.figures(check, column, main, say)),
        breakdowns=(table,) if summary and len(column) > 4 else (),
        limits=assembly.limits(say, "complete", "meaning"),
        method_notes=(say("method_note", value=span.value, tally=column.tally and check.weight),),
        formula=say("formula", **{key: getattr(check, key) for key in ("value", "weight", "per")}),
        asks=(say("ask.definition"),),
        terms={"range": value.range_text, "sample": "yes" if setting.design != "records" else ""},
    )


def _tallied(check: FigureKeys, column: Column) -> list[float]:
    """A share's part and whole, if they are numbers of cases."""
    ends = [column.part, column.whole]
    of_cases = column.statistic == "share" and (column.tally or not check.weight)
    counted = of_cases and not (check.unit or column.rows.units) and check.scale == 1
    return ends if counted and all(end == round(end) for end in ends) else []


def _largest_share(column: Column) -> float:
    if not charts.is_made_of_parts(column):
        return 0.0
    return float(summaries.largest_parts(column.amounts, 1)[0])


def _phrasing(check: FigureKeys, column: Column, say: Say, span: str) -> Phrasing:
    lost = sum(rows.count for rows in column.rows.count.left_out if rows.lost)
    headline = say("headline")
    sentence = say("sentence", counts=_tallied(check, column), value=column.value)
    return Phrasing(
        question=say("question"),
        plain_headline=headline,
        plain=sentence,
        found_headline=headline,
        found=sentence,
        uncertainty=say("uncertainty", range=span) if span else "",
        method=say("for_readers"),
        caveat=say("caveat.own", lost=lost, largest=_largest_share(column), per=check.per),
    )


def _summary(column: Column, role: Role, say: Say) -> Iterator[Fact]:
    figures = {name: column.quantile(share) for name, share in _QUANTILES.items()}
    for name, figure in (figures | {"mean": column.mean}).items():
        yield assembly.fact(figure, role, say(f"facts.{name}"), say)


def _counts(check: FigureKeys, column: Column, role: Role, say: Say) -> Iterator[Fact]:
    if tallied := _tallied(check, column):
        yield assembly.fact(tallied[0], "count", say("facts.part"), say)
        yield assembly.fact(tallied[1], "total", say("facts.whole"), say)
    elif column.is_total and column.wholes is not None:
        for name, figure in (("part", column.part), ("whole", column.whole)):
            yield Fact(
                value=figure, role="level", label=say(f"facts.{name}"), text=f"{figure:,.12g}"
            )
    if not tallied and (check.among or role != "count"):
        yield assembly.fact(len(column), "total", say("facts.rows"), say)


def _imprecise(
    column: Column, main: Measured, setting: Setting, say: Say, range_text: str
) -> Iterator[Weakness]:
    """A sample's estimate is no figure to print if its range is wider than it is large."""
    span = main.quantities["value"]
    if span.low is None or span.high is None:
        estimated = column.statistic in ("mean", "median", "share") and len(column) > 1
        if estimated and setting.design != "records":
            yield assembly.weakness("imprecise", say, range="")
        return
    most = abs(span.value)
    if main.detail == "share":
        most = min(max(most, _NARROW), _WIDE)
    if span.high - span.low > most and main.outcome == "present":
        yield assembly.weakness("imprecise", say, range=range_text)


def _only_a_floor(
    check: FigureKeys, column: Column, setting: Setting, say: Say
) -> Iterator[Weakness]:
    hedged = (check.amount and check.amount.bound > 0) or _A_FLOOR.search(setting.claim)
    if words.is_a_floor(column) and not hedged:
        yield assembly.weakness("only_a_floor", say)


def _flip(check: FigureKeys, main: Measured, say: Say) -> Flip | None:
    """How far the figure is from the number that the claim gave."""
    line, value = analysis.claimed_value(check, main.detail), main.quantities["value"].value
    if not (check.amount and line and value) or (line == value and not check.amount.bound):
        return None
    side = check.amount.bound * (value - line)
    values = {"claimed": check.amount.text, "bound": check.amount.bound, "met": side >= 0}
    return Flip(text=say("flip", change=(line - value) / abs(value), **values))


def _flags(check: FigureKeys, column: Column, say: Say) -> Iterator[Flag]:
    if column.one_whole and column.wholes is not None:
        yield Flag(code="one_whole", text=say("flags.one_whole", per=check.per, whole=column.whole))
    if check.statistic == "count" and check.value:
        yield Flag(code="rows_counted", text=say("flags.rows_counted", value=check.value))
    if _largest_share(column) > 0.5 and (row := analysis.weightiest(column)) is not None:
        name, share = charts.name_of(check, column, row, say), _largest_share(column)
        yield Flag(code="one_large_row", text=say("flags.one_large_row", name=name, share=share))
    if (
        column.statistic == "sum"
        and "%" in (check.unit, *column.rows.units.values())
        and len(column) > 1
        and not check.per
    ):
        yield Flag(code="percentages_added", text=say("flags.percentages"), severity="concern")
