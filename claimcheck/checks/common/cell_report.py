"""What the memo shows of counts in cells: which stand out, the chart and the table."""

import math
from collections.abc import Iterator
from typing import Any

import numpy as np
from scipy import special

from claimcheck.checks.common import assembly, charts, oddity, oddity_words
from claimcheck.checks.common.cell_counts import Counted
from claimcheck.checks.common.check import Check, Measured, Setting
from claimcheck.model.base import Say
from claimcheck.model.figures import Bars, Estimate, Figure, Plot, Trace
from claimcheck.model.findings import BayesFactor, Breakdown, Fact, Flip, Role
from claimcheck.stats.cells import Cells
from claimcheck.stats.estimate import Floats

_LISTED, _DRAWN, _MOST_COLUMNS = 12, 6, 40


def fields(
    check: Check[Any], counted: Counted, main: Measured, family: str, setting: Setting, say: Say
) -> dict[str, Any]:
    """The parts of a finding that come from the cells. None stands out unless the whole does."""
    level = setting.thresholds.chance / check.tried
    flagged = counted.standing_out(level) if main.test.p <= level else []
    found = check.outcome_of(main, setting.thresholds) == "present"
    furthest = counted.describe(counted.ranked[0]) | {"stands_out": bool(flagged)}
    phrasing = assembly.phrasing(check, family, main, setting, say, **furthest)
    return {
        "phrasing": phrasing,
        "flagged": tuple(map(counted.name, flagged[: oddity.MOST_FLAGGED])),
        "facts": tuple(_facts(counted, say)),
        "bayes_factors": _bayes_factors(counted.cells, say),
        "flip": _flip(counted.cells, main.test.p, level, say),
        "figures": (
            _chart(counted, flagged, phrasing.found_headline, say),
            *([_lineup(counted.cells, setting, say)] if check.lineup else []),
        ),
        "breakdowns": (_breakdown(counted, flagged, say),),
    } | (_doubts(counted, flagged, setting.claim, say) if found else {})


def _doubts(counted: Counted, flagged: list[int], claim: str, say: Say) -> dict[str, Any]:
    """A pattern somewhere is no support for a claim about one category, or about a direction."""
    rows, way = oddity_words.singled_out(claim, counted.rows)
    columns, _ = oddity_words.singled_out(claim, counted.columns)
    rows, width = rows if len(rows) < len(counted.rows) else [], len(counted.columns)
    # In a table, "more" is about a column, so it can be checked only if the claim names one.
    way, column = way if width == 1 or len(columns) == 1 else 0, next(iter(columns), 0)
    odd = {0, 1} if len(counted.rows) == 2 else {cell // width for cell in flagged}
    gaps = counted.cells.observed - counted.cells.expected
    if wrong := [row for row in rows if row not in odd or gaps[row, column] * way < 0]:
        names = [f"“{counted.rows[row]}”" for row in wrong[:3]]
        return {"weaknesses": (assembly.weakness("not_the_one", say, names=names),)}
    unchecked = width > 1 and not (rows and way) and oddity_words.says_which_way(claim)
    return {"overstates": say("cells.which_way")} if unchecked else {}


def _chart(counted: Counted, flagged: list[int], title: str, say: Say) -> Figure:
    alt = say("cells.chart.alt", **counted.describe(counted.ranked[0]))
    if counted.places is None or len(counted.rows) > _MOST_COLUMNS:
        rows = tuple(_bar(counted, cell, cell in flagged, say) for cell in counted.ranked[:_DRAWN])
        note = say("cells.chart.note", flagged=flagged, shown=len(rows), count=len(counted.ranked))
        return Bars(title=title, alt=alt, note=note, rows=rows)
    places, seen, due = counted.places, counted.cells.observed[:, 0], counted.cells.expected[:, 0]
    return Plot(
        title=title,
        alt=alt,
        note=say("cells.chart.note", flagged=flagged, shown=0, count=0),
        axis=say("cells.chart.axis"),
        y_axis=say("cells.chart.y_axis"),
        traces=(
            charts.trace("bars", places, seen),
            charts.trace("bars", places, seen * np.isin(range(len(seen)), flagged), accent=True),
            charts.trace("dashed", places, due, label=say("cells.expected")),
        ),
    )


def _bar(counted: Counted, cell: int, accent: bool, say: Say) -> Estimate:
    known = counted.describe(cell)
    value = known["seen"] / (known["of"] if counted.cells.is_table else 1)
    text = say("cells.chart.bar", **known)
    return Estimate(label=counted.name(cell), value=value, text=text, accent=accent)


def _lineup(cells: Cells, setting: Setting, say: Say) -> Figure:
    """The largest cells, since picking the oddest would give the real panel away."""
    shown = np.sort(np.argsort(-cells.expected.ravel(), kind="stable")[:_MOST_COLUMNS])

    def panel(counts: Floats) -> tuple[Trace, ...]:
        heights = Cells(counts, cells.expected).residuals() if cells.is_table else counts
        return (charts.trace("bars", np.arange(len(shown)), heights.ravel()[shown]),)

    return charts.plot_lineup(
        panel(cells.observed), lambda rng: panel(cells.draw(1, rng)[0]), setting, say
    )


def _breakdown(counted: Counted, flagged: list[int], say: Say) -> Breakdown:
    ranked = counted.ranked
    listed = ranked[:_LISTED] if len(ranked) > _LISTED else sorted(ranked)
    parts = ("seen", "due", "p", "odd")
    rows = tuple(
        (
            counted.name(cell),
            *(
                say(f"cells.table.{part}", odd=cell in flagged, **counted.describe(cell))
                for part in parts
            ),
        )
        for cell in listed
    )
    return assembly.breakdown(
        "cells.table", ("name", *parts), rows, say, shown=len(listed), count=len(ranked)
    )


def _facts(counted: Counted, say: Say) -> Iterator[Fact]:
    total = counted.cells.total
    yield assembly.fact(total, "total", say("cells.facts.total"), say)
    for cell in counted.ranked[:_LISTED]:
        known, name = counted.describe(cell), counted.name(cell)
        whole = known["of"] if counted.cells.is_table else total
        figures: dict[str, tuple[float, Role]] = {
            "seen": (known["seen"], "count"),
            "due": (known["due"], "level"),
            "of": (whole, "total"),
            "share": (known["seen"] / whole, "share"),
            "due_share": (known["due"] / whole, "share"),
            "ratio": (known["seen"] / known["due"], "ratio"),
        }
        for part, pair in figures.items():
            yield assembly.fact(*pair, say(f"cells.facts.{part}", name=name), say, subgroup=name)


def _bayes_factors(cells: Cells, say: Say) -> tuple[BayesFactor, ...]:
    """The first averages over sizes of departure, as any one size can be far from the truth."""
    logs = np.array([cells.log10_factor(10**power) for power in range(6)])
    average = logs.max() + np.log10(np.mean(10 ** (logs - logs.max())))
    found = {"default": average, "large": logs[0], "small": logs[2]}
    return tuple(
        BayesFactor(prior=say(f"cells.priors.{name}"), log10=log) for name, log in found.items()
    )


def _flip(cells: Cells, p: float, level: float, say: Say) -> Flip | None:
    """How many cases would have to move, with every gap shrinking or growing in step."""
    needed, statistic = float(special.chdtri(cells.df, level)), cells.statistic
    if statistic < 1e-9 or (statistic > needed) != (p <= level):
        return None
    surplus = float(np.maximum(cells.observed - cells.expected, 0).sum())
    moved = math.ceil(abs(1 - math.sqrt(needed / statistic)) * surplus)
    return Flip(text=say("cells.flip", moved=moved, clear=p <= level, batch=statistic / needed))
