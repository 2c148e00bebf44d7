"""Each way to get from a study's figures to a p-value. They should all arrive at the same place."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from claimcheck.checks.study import printed
from claimcheck.checks.study.keys import StudyKeys
from claimcheck.checks.study.result import Result
from claimcheck.stats import means, one_rate, rate_tests, reported, two_rates
from claimcheck.stats.estimate import LEVEL, Tested, normal_p, normal_tested, t_tested, valid_p
from claimcheck.stats.reported import Rounded

_LARGE_DF = 1e9
_FISHER = rate_tests.DIFFERENCE_TESTS["fisher"]
# An interval or a summary may have been made by another method than the p-value was.
_SLACK = 0.12


@dataclass(frozen=True)
class Route:
    """`allows` holds the least and the greatest p that rounding in the figures leaves open.

    `test` has limits if the route gives a standard error. Its value is on the worked scale.
    """

    name: str
    test: Tested
    allows: tuple[float, float]

    def agrees_with(self, other: "Route", times: float = 1) -> bool:
        """Could both be true, if the other's p were multiplied by `times`?"""
        least, most = (p * times for p in other.allows)
        return self.allows[0] <= most * (1 + 1e-9) and least <= self.allows[1] * (1 + 1e-9)


def _route(name: str, test: Callable[..., Tested], *numbers: Rounded) -> Route:
    least, most = reported.rounding_allows(lambda *at: test(*at).p, *numbers)
    far, near = reported.z_of(least) * (1 + _SLACK) + 0.1, reported.z_of(most) * (1 - _SLACK) - 0.1
    allows = normal_p(far), normal_p(max(near, 0))
    return Route(name, test(*(number.value for number in numbers)), allows)


def group_sizes(found: Result) -> tuple[float, float] | None:
    """One `n` for two groups is their total, unless the test's degrees of freedom say otherwise."""
    if len(found.sizes) != 1:
        return (found.sizes[0], found.sizes[1]) if found.sizes else None
    n, statistic = found.sizes[0], found.statistic
    each = statistic and statistic.name in ("t", "f") and statistic.df[-1] > n
    return (n, n) if each else (n / 2, n / 2)


def degrees(found: Result) -> float:
    """Those of the t distribution that the source would have used, if it would have used one."""
    statistic = found.statistic
    if found.measure not in ("difference", "mean"):
        return _LARGE_DF
    if statistic and statistic.name in ("t", "f"):
        return statistic.df[-1]
    return (
        max(sum(found.sizes) - (1 if found.measure == "mean" else 2), 1)
        if found.sizes
        else _LARGE_DF
    )


def _of_statistic(found: Result) -> Iterator[Route]:
    if not (statistic := found.statistic):
        return
    df = statistic.df or (sum(found.sizes) - 2,)
    if statistic.name == "r" and df[0] < 1:
        return

    def p(value: float) -> float:
        return reported.p_of(statistic.name, value, df)

    value = statistic.number.value
    test = Tested(value if statistic.name in ("z", "t", "r") else 0, p(value))
    if statistic.name == found.measure == "r":
        test = _correlation(found, value, df[0])
    yield Route("statistic", test, reported.rounding_allows(p, statistic.number))


def _of_interval(found: Result) -> Iterator[Route]:
    if not found.limits:
        return
    df = degrees(found)
    reach = reported.t_of_p(1 - found.level, df)

    def test(low: float, high: float, estimate: float | None = None) -> Tested:
        low, high = found.worked(low), found.worked(high)
        value = (low + high) / 2 if estimate is None else found.worked(estimate)
        usual = t_tested(value, abs(high - low) / (2 * reach), df)
        # Lopsided limits could give a p on the wrong side of the line that they themselves draw.
        if (usual.p < 1 - found.level) != (low * high > 0) and low < value < high:
            nearer = low if value > 0 else high
            usual = t_tested(value, abs(value - nearer) / reach, df)
        if low * high == 0:
            usual = replace(usual, p=max(usual.p, (1 - found.level) * (1 + 1e-6)))
        if math.isclose(found.level, 1 - LEVEL):
            return replace(usual, low=min(low, value), high=max(high, value))
        return usual

    yield _route("interval", test, *found.limits, *([found.estimate] if found.estimate else []))


def _of_two_shares(found: Result, n: int, m: int) -> Route:
    def test(first: float, second: float) -> Tested:
        a, c = (min(max(round(share * size), 0), size) for share, size in ((first, n), (second, m)))
        return Tested(first - second, rate_tests.p_value(_FISHER, two_rates.Counts(a, n, c, m)))

    first, second = (mean.value for mean in found.means)
    route = _route("means", test, *found.means)
    gap = two_rates.gap_range(two_rates.Counts(round(first * n), n, round(second * m), m))
    # Papers more often use the chi-squared test, whose p can be far below the exact one.
    allows = route.allows[0] / 4, route.allows[1]
    return Route("means", replace(route.test, low=gap.low, high=gap.high), allows)


def _of_two_means(check: StudyKeys, found: Result) -> Iterator[Route]:
    sizes, statistic = group_sizes(found), found.statistic
    if len(found.means) != 2 or not sizes or min(sizes) < 2:
        return
    if statistic and statistic.df[-1:] == (found.sizes[0] - 1,):
        return  # A test of pairs, which the two groups' spreads cannot reproduce.
    if check.in_points:
        yield _of_two_shares(found, round(sizes[0]), round(sizes[1]))
    elif check.sds:

        def test(first: float, second: float, *sds: float) -> Tested:
            parts = [(sd**2 / n, n - 1) for sd, n in zip(sds, sizes, strict=True)]
            return means.from_errors(parts, first - second)

        def pooled(first: float, second: float, *sds: float) -> Tested:
            df = sum(sizes) - 2
            variance = sum(sd**2 * (n - 1) for sd, n in zip(sds, sizes, strict=True)) / df
            return t_tested(first - second, math.sqrt(variance * sum(1 / n for n in sizes)), df)

        numbers = *found.means, *(printed.figure(sd).number for sd in (check.sds * 2)[:2])
        welch, student = _route("means", test, *numbers), _route("means", pooled, *numbers)
        either = *welch.allows, *student.allows
        yield replace(welch, allows=(min(either), max(either)))


def _of_estimate(check: StudyKeys, found: Result) -> Iterator[Route]:
    """From the estimate with its standard error, or with the sample's size where that sets it."""
    estimate, n, measure = found.estimate, sum(found.sizes), found.measure
    if not estimate:
        return
    if check.se and measure != "r":
        times = 0.01 if check.in_points and measure in ("difference", "share") else 1

        def test(value: float, se: float) -> Tested:
            return t_tested(found.worked(value), se * times, degrees(found))

        yield _route("se", test, estimate, printed.figure(check.se).number)
    elif measure == "mean" and check.sds and n > 1:

        def one_mean(value: float, sd: float) -> Tested:
            return t_tested(found.worked(value), sd / math.sqrt(n), n - 1)

        yield _route("means", one_mean, estimate, printed.figure(check.sds[0]).number)
    elif n > 3 and measure in _BY_SIZE and not (found.statistic and found.statistic.name == "r"):
        yield _route("size", lambda value: _BY_SIZE[measure](found, value), estimate)


def _share(found: Result, share: float) -> Tested:
    n = sum(found.sizes)
    events = min(max(round(share * n), 0), n)
    span, origin = two_rates.rate_range(events, n), found.origin
    low, high = min(span.low or 0, share) - origin, max(span.high or 1, share) - origin
    p = one_rate.binomial_test(events, n, origin) if 0 < origin < 1 else 1.0
    return Tested(share - origin, p, low, high)


def _correlation(found: Result, r: float, df: float | None = None) -> Tested:
    """Fisher's z gives the limits, and the t distribution the p."""
    df = df or sum(found.sizes) - 2
    test = normal_tested(found.worked(r), max(df - 1, 0.5) ** -0.5)
    return replace(test, p=reported.p_of("r", r, (df,)))


def _cohens_d(found: Result, d: float) -> Tested:
    n, m = group_sizes(found) or (1, 1)
    test = normal_tested(d, math.sqrt(1 / n + 1 / m + d * d / (2 * (n + m))))
    return replace(test, p=reported.p_of("t", d / math.sqrt(1 / n + 1 / m), (n + m - 2,)))


_BY_SIZE: dict[str, Callable[[Result, float], Tested]] = {
    "share": _share,
    "r": _correlation,
    "cohens_d": _cohens_d,
}


def routes(check: StudyKeys, found: Result) -> list[Route]:
    """The most direct first. A bound on p comes last, since it says least."""
    worked_out = [*_of_interval(found), *_of_two_means(check, found), *_of_estimate(check, found)]
    stated = []
    if p := found.p:
        value = min(1, p.number.value * (1 + 1e-6)) if p.sign == ">" else p.number.value
        stated = [Route("reported", Tested(0, valid_p(value)), p.allows)]
    exact = p and p.sign == "=" and p.number.value >= 9.5 * p.number.step
    return [*_of_statistic(found), *(stated + worked_out if exact else worked_out + stated)]
