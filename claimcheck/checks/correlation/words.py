"""What sentences call a link's two measures and its points."""

import math
from functools import partial

from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.correlation.keys import CorrelationKeys
from claimcheck.checks.correlation.pairs import Pairs
from claimcheck.model.base import Say
from claimcheck.model.findings import Side


def _called(check: CorrelationKeys, column: str, say: Say) -> str:
    return check.calls(column) or say("check.column", column=column)


def sides(check: CorrelationKeys, say: Say) -> tuple[Side, Side]:
    x = Side(name=check.x, words=check.x_label or _called(check, check.x, say))
    return x, Side(name=check.y, words=check.label or _called(check, check.y, say))


def unit(data: Pairs, column: str, given: str | None, say: Say) -> str:
    return say("check.unit", unit=given or data.rows.units.get(column, ""), column=column)


def step(data: Pairs) -> float:
    """A round difference in x that is common in the data, to state the slope by."""
    x = data.line.points.x
    step = 10.0 ** math.floor(math.log10(2 * x.std()))
    return max(step, 1) if (x == x.round()).all() else step


def rise(data: Pairs, main: Measured) -> list[float]:
    """The difference in y that goes with a step in x, and its limits."""
    slope, each = main.quantities["slope"], step(data)
    return [(end or 0) * each for end in (slope.value, slope.low, slope.high)]


def name(check: CorrelationKeys, data: Pairs, point: int, say: Say) -> str:
    if data.clock:
        return data.clock.name(point, say)
    if data.combined:
        return data.combined.names[point]
    if check.names and (code := data.rows.labels[check.names].codes[point]) >= 0:
        return data.rows.labels[check.names].names[int(code)]
    return say("row", number=data.rows.row_numbers[point])


def x_level(check: CorrelationKeys, data: Pairs, value: float, say: Say) -> str:
    style = {"unit": unit(data, check.x, check.x_unit, say), "yardstick": step(data)}
    return say("format.level", value=value, style=style)


def voice(check: CorrelationKeys, data: Pairs, main: Measured, setting: Setting) -> Say:
    say, points, each = setting.say, data.line.points, step(data)
    x, y = sides(check, say)
    rises, trend = rise(data, main), check.time not in (None, check.x)
    held = [_called(check, column, say) for column in (*check.adjust_for, *check.within)]
    held += [say("trend", seasons=data.clock and bool(data.clock.season_terms))] * trend
    x_unit = unit(data, check.x, check.x_unit, say)
    reach = max(abs(rises[0]), (rises[2] - rises[1]) / 4)
    cluster = check.cluster and _called(check, check.cluster, say)
    period = data.clock.noun(say) if data.clock else ""
    return partial(
        say,
        style={"unit": unit(data, check.y, check.unit, say), "yardstick": reach},
        x_unit=x_unit,
        x=x.words,
        y=y.words,
        held=say("held", things=held),
        trend=trend,
        cluster=cluster,
        within=next((_called(check, column, say) for column in data.groups), cluster),
        period=period,
        point=period or (cluster if data.combined else check.noun or "record"),
        combined=bool(data.combined),
        n=len(points.x),
        r=main.test.value,
        raw=data.raw.r,
        step=say("step", value=each, style={"unit": x_unit, "yardstick": 10 * each}),
        rise=rises,
    )
