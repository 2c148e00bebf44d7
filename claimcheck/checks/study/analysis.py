"""Settles on one reading of a study's figures, and lists the other readings."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import combinations

from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.checks.common.effects import RATIO_MEASURES, risk_after
from claimcheck.checks.study.keys import LEVELS, StudyKeys
from claimcheck.checks.study.result import Result, result
from claimcheck.checks.study.routes import Route, degrees, routes
from claimcheck.stats import reported
from claimcheck.stats.estimate import Range, Tested, normal_p, t_tested, valid_p

EVEN_ODDS = 0.5


@dataclass(frozen=True)
class Published:
    """`routes` is empty if nothing in the figures bears on chance."""

    result: Result
    routes: tuple[Route, ...]
    spans: tuple[Tested, ...]

    @property
    def clashes(self) -> list[tuple[Route, Route]]:
        pairs = combinations(self.routes, 2)
        return [(one, other) for one, other in pairs if not one.agrees_with(other)]

    @property
    def chosen(self) -> Route:
        """The most direct route or, if the figures contradict each other, the most cautious."""
        doubted = [route for pair in self.clashes for route in pair]
        return max((self.routes[0], *doubted), key=lambda route: route.test.p)

    @property
    def bound(self) -> str:
        """< or >, if all that is known of the p-value is a bound."""
        only = self.routes and self.chosen.name == "reported" and self.result.p
        return only.sign.strip("=") if only else ""

    def is_plain(self, check: StudyKeys) -> bool:
        """Is it a mean or a percentage that is compared with nothing?"""
        return self.result.measure in LEVELS and not self.routes and not check.stated_expectation

    @property
    def way_known(self) -> bool:
        return bool(self.result.measure) or any(route.test.value for route in self.routes)


def read(check: StudyKeys) -> Published:
    found = result(check)
    every = routes(check, found)
    # Two means give their gap, which is not the scale of a ratio or a d quoted beside them.
    apart = found.measure not in ("difference", *LEVELS)
    spans = [
        route.test
        for route in sorted(every, key=lambda route: route.name != "interval")
        if route.test.low is not None and not (apart and route.name == "means")
    ]
    if found.measure in LEVELS and not check.benchmark:
        every = [route for route in every if route.name in ("statistic", "reported")]
    return Published(found, tuple(every), tuple(spans))


def _effect(check: StudyKeys, data: Published, p: float) -> Tested:
    """The effect on the worked scale, with whatever limits the figures give it."""
    found = data.result
    if not found.measure or (found.measure in LEVELS and not check.benchmark):
        way = next((route.test.value for route in data.routes if route.test.value), None)
        signed = found.statistic and found.statistic.name in ("z", "t", "r")
        return Tested(way or (0 if signed else check.direction or 1), p)
    value = found.worked(found.estimate.value) if found.estimate else data.spans[0].value
    if span := next(iter(data.spans), None):
        assert span.low is not None and span.high is not None
        return Tested(value, p, min(span.low, value), max(span.high, value), span.se)
    if not data.routes or data.bound or not value or not 1e-200 < p < 0.95:
        return Tested(value, p)
    df = degrees(found)
    return replace(t_tested(value, abs(value) / reported.t_of_p(p, df), df), p=p)


def _quantities(check: StudyKeys, data: Published, effect: Tested) -> dict[str, Range]:
    found, measure = data.result, data.result.measure
    if not measure:
        if found.statistic:
            return {"statistic": Range(found.statistic.number.value)}
        return {"p": Range(effect.p)}
    if measure in LEVELS and not check.benchmark:
        level = found.estimate.value if found.estimate else data.spans[0].value
        return {
            measure: found.quoted(replace(data.spans[0] if data.spans else effect, value=level))
        }
    span = found.quoted(effect)
    # The trip through logs leaves dust on figures that should come back as they were typed.
    low, high = (end and float(f"{end:.12g}") for end in (span.low, span.high))
    span = Range(float(f"{span.value:.12g}"), low, high)
    quantities = {measure: span}
    if measure in LEVELS:
        quantities["difference"] = effect.span
    elif len(found.means) == 2 and measure == "difference":
        first, second = (mean.value for mean in found.means)
        quantities |= {"ratio": Range(first / second)} if min(first, second) > 0 else {}
    return quantities | (
        _absolute(check.baseline_risk, span, measure) if check.baseline_risk else {}
    )


def _absolute(before: float, effect: Range, measure: str) -> dict[str, Range]:
    def each(span: Range, plus: float, times: float = 1) -> Range:
        return span.through(lambda end: (end + plus) * times)

    if measure not in RATIO_MEASURES:
        return {"absolute_risk": risk_after(before, each(effect, before, 1 / before), "ratio")}
    risk = risk_after(before, effect, measure)
    ratio = {"ratio": each(risk, 0, 1 / before)} if measure == "odds_ratio" else {}
    return {"absolute_risk": risk, "difference": each(risk, -before), **ratio}


def measured(check: StudyKeys, data: Published, route: Route | None = None) -> Measured | None:
    if not data.routes:
        effect = _effect(check, data, 1.0)
        unsure = Measured.untested("untested", _quantities(check, data, effect), "unclear")
        plain = replace(
            unsure, test=effect, outcome="present" if data.is_plain(check) else "unclear"
        )
        return None if check.method else plain
    route = route or data.chosen
    effect = _effect(check, data, route.test.p)
    quantities = _quantities(check, data, effect)
    if check.method:
        return _by_another_test(check, data, effect, quantities)
    if not (unsaid := route.name == "reported" and data.result.p and data.result.p.sign == ">"):
        best = reported.largest_factor(check.p_of(Measured(route.name, effect)))
        risk = reported.false_positive_risk(best, check.prior or EVEN_ODDS)
        quantities["false_positive_risk"] = Range(risk)
    return Measured(route.name, effect, quantities, outcome="unclear" if unsaid else None)


def _by_another_test(
    check: StudyKeys, data: Published, effect: Tested, quantities: dict[str, Range]
) -> Measured | None:
    if check.method == "one_sided":
        if not check.direction or data.bound or not data.way_known:
            return None
        p = effect.p / 2 if effect.value * check.direction > 0 else 1 - effect.p / 2
        test = replace(effect, p=valid_p(p))
        return Measured("one_sided", test, quantities, one_sided=check.direction)
    summary = next((r.test for r in data.routes if r.name in ("means", "se") and r.test.se), None)
    if not summary or not summary.se:
        return None
    p = normal_p(summary.value / summary.se)
    return Measured("z", replace(effect, p=p), quantities)


def variations(check: StudyKeys, data: Published, setting: Setting) -> Iterator[Variation]:
    """The routes restate one result, so none has a vote: where they clash, ours is the weakest."""
    ours = check.changed(method=None)
    for route in data.routes:
        why = "ours" if route is data.chosen else "same_result"
        yield Variation("route", route.name, {}, why, measured=measured(ours, data, route))
    yield Variation("method", "z", {"method": "z"}, "known_spread")
    yield Variation("method", "one_sided", {"method": "one_sided"}, "one_sided")
