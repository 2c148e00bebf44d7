"""Measures a link by one method, and lists the other fair ways to look at it."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.checks.common.clock import Clock
from claimcheck.checks.correlation.keys import CorrelationKeys
from claimcheck.checks.correlation.pairs import Pairs
from claimcheck.model.base import keyword
from claimcheck.stats import correlation, regression, two_series
from claimcheck.stats.estimate import Floats, Mask, Range, Tested
from claimcheck.stats.regression import Line, Points
from claimcheck.stats.scores import ranked

_DRAWS = 2_000
_ENOUGH_TO_RESAMPLE = 30
_PERIODS = re.compile(r"(.*_)?(year|yr|quarter|month|week|day|date|period)")


def _tamed(values: Floats) -> Floats:
    return np.asarray(np.clip(values, *np.quantile(values, [0.1, 0.9])))


_RESHAPINGS: dict[str, Callable[[Floats], Floats]] = {"ranks": ranked, "tamed": _tamed}


def _from_slope(method: str, slope: Tested, unit: float) -> Measured:
    r = correlation.as_r(slope, unit)
    sizes = {"r": r, "slope": slope.span}
    return Measured(method, Tested(r.value, slope.p, r.low, r.high), sizes)


def _of_line(method: str, line: Line, slope: Tested) -> Measured:
    return _from_slope(method, slope, (line.plain().se or 0) * math.sqrt(line.df))


def _by_our_method(line: Line, steps: Floats | None) -> Measured | None:
    if steps is None:
        return _of_line("robust", line, correlation.slope(line))
    found = two_series.slope(line, steps)
    return found and _from_slope("series", *found)


def ours(points: Points, clock: Clock | None, kept: Mask | None = None) -> Measured | None:
    """Our own method on other points. With `kept`, on some of them."""
    steps = clock.steps if clock else None
    if kept is not None:
        points, steps = points.only(kept), None if steps is None else steps[kept]
    line = regression.fit(points)
    return _by_our_method(line, steps) if line else None


def measure(check: CorrelationKeys, data: Pairs, setting: Setting) -> Measured | None:
    if check.method:
        return _by_another_method(check.method, data, setting)
    if (found := _by_our_method(data.line, data.clock.steps if data.clock else None)) is None:
        return None
    sizes = {**found.quantities, "r_squared": Range(found.test.value**2)}
    if check.is_adjusted:
        sizes |= {"raw_r": Range(data.raw.r), "raw_slope": Range(data.raw.slope)}
    return replace(found, quantities=sizes)


def _by_another_method(method: str, data: Pairs, setting: Setting) -> Measured | None:
    line, points = data.line, data.line.points
    if method == "pearson":
        return _of_line(method, data.raw, data.raw.plain())
    if method == "bootstrap":
        test = correlation.bootstrap(line, draws=_DRAWS, rng=setting.rng())
        found = Measured(method, test, {"r": test.span})
        return replace(found, hits=0, draws=_DRAWS) if test.p * _DRAWS < 1 else found
    if method == "total_least_squares":
        slope, plain = correlation.total_least_squares(line), ours(points, data.clock)
        if slope is None or plain is None:
            return None
        return replace(plain, method=method, quantities={"slope": Range(slope)})
    reshaped = _reshaped(method, line, data.clock)
    measured = ours(reshaped, None if method == "changes" else data.clock) if reshaped else None
    return measured and replace(measured, method=method, quantities={"r": measured.quantities["r"]})


def _reshaped(method: str, line: Line, clock: Clock | None) -> Points | None:
    points = line.points
    if method == "changes":
        return Points.of(np.diff(line.x), np.diff(line.y)) if clock else None
    if method == "logs":
        positive = min(points.x.min(), points.y.min()) > 0
        return replace(points, x=np.log(points.x), y=np.log(points.y)) if positive else None
    return replace(points, x=_RESHAPINGS[method](line.x), y=_RESHAPINGS[method](line.y))


def within_clusters(data: Pairs) -> Measured | None:
    """The link among rows of the same cluster, if they differ in x."""
    points = data.line.points
    if points.clusters is None or data.groups:
        return None
    return ours(replace(points, strata=points.clusters), None)


def units(data: Pairs) -> int:
    """The separate pieces of evidence: clusters, or else points."""
    clusters = data.line.points.clusters
    return len(data.line.x) if clusters is None else int(clusters.max()) + 1


def variations(check: CorrelationKeys, data: Pairs, setting: Setting) -> Iterator[Variation]:
    methods = {"ranks": "", "tamed": ""}
    if data.clock:
        methods["changes"] = ""
    else:
        methods["bootstrap"] = "few_to_resample" if units(data) < _ENOUGH_TO_RESAMPLE else ""
    methods |= dict.fromkeys(("logs", "total_least_squares"), "another_question")
    for method, no_vote in methods.items():
        yield Variation("method", method, {"method": method}, no_vote)
    why = "crude" if check.is_adjusted else "not_independent" if check.cluster else "equal_spreads"
    yield Variation("adjustment", "pearson", {"method": "pearson"}, why)
    if inside := within_clusters(data):
        yield Variation("clusters", "within_clusters", {}, "another_question", measured=inside)
    if not (check.time or check.cluster) and setting.tables:
        # Rows that are one to a period are a series, whether or not the casefile says so.
        headings = setting.tables.headings(data.rows.table)
        for column in (name for name in headings if _PERIODS.fullmatch(keyword(name))):
            yield Variation("time", "time", {"time": column}, caveat="time")
