"""What sentences call a figure, and how finely they print it."""

from functools import partial

import numpy as np

from claimcheck.checks.common import assembly
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.common.scope import Scope
from claimcheck.checks.figure import analysis
from claimcheck.checks.figure.column import Column
from claimcheck.checks.figure.keys import FigureKeys
from claimcheck.model.base import Say
from claimcheck.stats import summaries


def label(check: FigureKeys, say: Say) -> str:
    is_measured = check.value and not (check.among or check.statistic == "count")
    return check.label or (say("check.measure", column=check.value) if is_measured else "")


def is_a_floor(column: Column) -> bool:
    """A total that leaves out suppressed counts can only be too low."""
    withheld = any(rows.code == "suppressed" for rows in column.rows.count.left_out)
    return withheld and column.is_total and column.wholes is None and bool(column.parts.min() >= 0)


def unit(check: FigureKeys, column: Column, main: Measured, say: Say) -> str:
    if main.detail != "level":
        return ""
    typed = check.unit or column.rows.units.get(check.value or "")
    typed = typed or ("%" if check.amount and check.amount.form == "percent" else "")
    return say("check.unit", unit=typed, column=check.value or "")


def _style(check: FigureKeys, column: Column, main: Measured, say: Say) -> dict[str, object]:
    """Three digits, or as many as the claim gave, and no more than a sample can vouch for."""
    span, amount = main.quantities["value"], check.amount
    size = abs(span.value)
    yardstick = size / 10 if main.detail != "share" else size
    if span.low is not None and span.high is not None:
        yardstick = max(yardstick, span.high - span.low) if size else span.high - span.low
    elif main.detail != "share":
        yardstick = max(yardstick, 10 * summaries.resolution(np.array([size])))
    out_of = check.out_of
    if amount and amount.form == "one_in":
        if " per " in amount.text:
            out_of, yardstick = out_of or int(amount.value), 5 * amount.part_step / amount.value
    elif amount and (stated := analysis.claimed_value(check, main.detail)):
        fine = 5 if main.detail == "share" else 10
        yardstick = min(yardstick, fine * amount.step * stated / amount.value)
    return {
        "unit": unit(check, column, main, say),
        "yardstick": yardstick,
        "out_of": out_of or (assembly.base_if_rare(size) if main.detail == "share" else None),
    }


def voice(check: FigureKeys, column: Column, main: Measured, setting: Setting) -> Say:
    say, span, role = setting.say, main.quantities["value"], main.detail
    style, words = _style(check, column, main, say), label(check, say)
    per = check.per if column.wholes is not None and role != "share" else ""
    basis = {"basis": "per" if per else "raw", "per": per or "", "out_of": 1}
    picked = [
        (name, test.one_of, test.start, test.end)
        for name, test in check.among.items()
        if not (test.none_of or test.contains)
    ]
    scope = Scope.of(check, check.value)
    known = {
        "when": scope.period(say, words),
        "whose": [] if check.label else [name for name in scope.labels if name not in words],
        "at_least": is_a_floor(column),
        "style": style,
        "statistic": column.statistic,
        "role": role,
        "label": words,
        "subject": say("series.subject", label=words, **basis) if words or per else "",
        "picked": picked if len(picked) == len(check.among) else [],
        "rows": len(column),
        "sample": setting.design != "records",
        "ranged": span.low is not None,
        "figure": say(f"format.{role}", value=span.value, style=style),
        "middle": None if column.is_total else column.quantile(0.5),
    }
    return partial(say, what=say("what", **known), **known)
