"""Works out what a study measured, and puts its figures on the scale where they can be tested."""

import math
from dataclasses import dataclass

from claimcheck.checks.common.effects import RATIO_MEASURES, on_its_scale
from claimcheck.checks.study import printed
from claimcheck.checks.study.keys import LEVELS, StudyKeys
from claimcheck.model.errors import InputError, Problem
from claimcheck.stats.estimate import Range, Tested
from claimcheck.stats.reported import Rounded

_NEARLY_ONE = 1 - 1e-12


@dataclass(frozen=True)
class Result:
    """A study's figures as fractions, ratios or amounts. `measure` is empty if it gives no size.

    `origin` is the figure that means no effect. `sizes` holds one total, or one for each group.
    """

    measure: str
    estimate: Rounded | None
    limits: tuple[Rounded, Rounded] | None
    level: float
    origin: float
    sizes: tuple[int, ...]
    means: tuple[Rounded, ...]
    statistic: printed.TestStatistic | None
    p: printed.PValue | None
    guessed: bool = False

    def worked(self, value: float) -> float:
        """A figure on the scale where it is about normal, and no effect is zero."""
        if self.measure in RATIO_MEASURES:
            return math.log(max(value, 1e-20))
        if self.measure == "r":
            return math.atanh(min(max(value, -_NEARLY_ONE), _NEARLY_ONE))
        return value - self.origin

    def quoted(self, effect: Tested) -> Range:
        """The reverse: a worked effect as it would be printed."""
        if self.measure in RATIO_MEASURES:
            return on_its_scale(effect, self.measure)

        def back(value: float) -> float:
            value = math.tanh(value) if self.measure == "r" else value + self.origin
            return min(1, max(0, value)) if self.measure == "share" else value

        return effect.span.through(back)


def _refuse(cause: str, remedy: str, key: str) -> InputError:
    return InputError(Problem(cause, remedy, (key,)))


def result(check: StudyKeys) -> Result:
    interval = printed.interval(check.interval) if check.interval else None
    statistic = printed.statistic(check.statistic) if check.statistic else None
    p = check.p or (statistic and statistic.p)
    measure = check.measure_ or _evident_measure(check, interval, statistic)
    guessed = measure is None
    if measure is None:
        measure = _measure_by_symmetry(check, interval)
    means = tuple(
        _times(printed.figure(m).number, 0.01 if check.in_points else 1) for m in check.means
    )
    estimate, limits = _on_one_scale(check, measure, interval)
    measure = {"reduction": "ratio", "points": "difference"}.get(measure, measure)
    if len(means) == 2 and measure in LEVELS:
        measure = "difference"
    if not estimate and means and measure in ("difference", *LEVELS):
        gap = means[0].value - sum(mean.value for mean in means[1:])
        estimate = Rounded(float(f"{gap:.12g}"), sum(mean.step for mean in means))
    elif not estimate and statistic and statistic.name == measure == "r":
        estimate = statistic.number
    found = Result(
        measure if estimate or limits else "",
        estimate,
        limits,
        (interval and interval.level) or 0.95,
        _origin(check, measure),
        check.n or ((statistic.n,) if statistic and statistic.n else ()),
        means,
        statistic,
        printed.p_value(p) if p else None,
        guessed,
    )
    if check.benchmark and not found.measure:
        remedy = 'Give the figure itself under "means", or remove it.'
        raise _refuse("there is nothing to set against it.", remedy, "benchmark")
    _must_be_possible(check, found)
    return found


def _times(number: Rounded, times: float, plus: float = 0) -> Rounded:
    return Rounded(float(f"{plus + number.value * times:.14g}"), abs(number.step * times))


def _origin(check: StudyKeys, measure: str) -> float:
    if not check.benchmark:
        return 0
    if measure not in LEVELS:
        remedy = 'Remove it, or give the figure itself under "means".'
        raise _refuse('"benchmark" is for one mean or percentage.', remedy, "benchmark")
    figure = printed.figure(check.benchmark)
    in_percent = measure == "share" and (figure.unit or figure.number.value > 1)
    return figure.number.value / (100 if in_percent else 1)


def _evident_measure(
    check: StudyKeys, interval: printed.Interval | None, statistic: printed.TestStatistic | None
) -> str | None:
    """The measure, where the other keys leave no doubt. None if it may be a ratio or a gap."""
    figure = check.typed[0] if check.typed else None
    unit = figure.unit if figure else "%" if interval and interval.percent else ""
    if check.means and not (check.estimate and unit == "x"):
        return "difference" if len(check.means) == 2 else "share" if check.in_points else "mean"
    if statistic and statistic.name == "r":
        return "r"
    if unit == "%":
        compares = (figure and figure.signed) or check.direction or check.baseline_risk
        if compares and not check.benchmark:
            return "ratio"
        if not check.benchmark and (check.p or statistic or (interval and not check.n)):
            remedy = 'Add "expect: higher" or "expect: lower" for a change, or "measure: share".'
            raise _refuse("the percentage could be a change or a share.", remedy, "estimate")
        return "share"
    if unit or check.benchmark:
        return {"x": "ratio", "points": "points"}.get(unit, "mean")
    if check.baseline_risk or any(a.form in ("ratio", "percent") for a in check.claimed.values()):
        return "ratio"
    least = interval.low.value if interval else figure.number.value if figure else 0
    return (
        "difference" if least <= 0 or check.unit or check.se or not (interval or figure) else None
    )


def _measure_by_symmetry(check: StudyKeys, interval: printed.Interval | None) -> str:
    """A gap lies midway between its limits, and a ratio midway between their logs."""
    estimate = check.typed[0].number if check.typed else None
    if estimate and interval:
        low, high = interval.low.value, interval.high.value
        misses = {
            "difference": abs((low + high) / 2 - estimate.value),
            "ratio": abs(math.sqrt(low * high) - estimate.value),
        }
        best, other = sorted(misses, key=misses.__getitem__)
        # Above 1, either reading gives the same direction and the same verdict on chance.
        if low > 1:
            return best
        if check.direction < 0 and estimate.value < 1:
            return "ratio"
        # Rounding moves a midpoint by one step at most, and the midpoint of the logs by more.
        if misses[best] <= estimate.step < misses[other] / (1 if best == "ratio" else 2):
            return best
    elif (estimate.value if estimate else interval.low.value if interval else 0) > 1:
        return "difference"
    remedy = 'Add "measure: ratio" (or odds ratio, or hazard ratio) or "measure: difference".'
    key = "estimate" if estimate else "interval"
    raise _refuse("it is not clear whether no effect would be 1 or 0.", remedy, key)


def _on_one_scale(
    check: StudyKeys, measure: str, interval: printed.Interval | None
) -> tuple[Rounded | None, tuple[Rounded, Rounded] | None]:
    """The estimate and its limits. "37% lower" becomes the ratio 0.63, and "3 points" 0.03."""
    figure = printed.figure(check.estimate) if check.estimate else None
    ends = (interval.low, interval.high) if interval else ()
    numbers = [*([figure.number] if figure else []), *ends]
    percent = (figure and figure.unit in ("%", "points")) or (interval and interval.percent)
    above_one = any(number.value > 1 for number in numbers)
    times, plus = 1.0, 0.0
    if measure in RATIO_MEASURES and percent:
        falls = check.direction < 0 and numbers[0].value > 0 and not (figure and figure.signed)
        times, plus = -0.01 if falls else 0.01, 1
    elif measure == "reduction":
        times, plus = -0.01 if percent or above_one else -1, 1
    elif measure == "share" and not check.means:
        times = 0.01 if percent or above_one else 1
    elif check.in_points and measure in ("points", "difference", "share"):
        times = 0.01
    estimate = _times(figure.number, times, plus) if figure else None
    if not interval:
        return estimate, None
    # A change in percent is often printed with the limits of the ratio itself.
    if plus and figure and not interval.percent and not _holds(ends, figure.number):
        times, plus = 1, 0
    low, high = sorted(_times(end, times, plus) for end in ends)
    return estimate, (low, high)


def _holds(limits: tuple[Rounded, ...], number: Rounded) -> bool:
    """Rounding never carries a figure past a limit that has as many digits."""
    return limits[0].value - 0.9 * number.step < number.value < limits[1].value + 0.9 * number.step


def _must_be_possible(check: StudyKeys, found: Result) -> None:
    estimate, limits, measure = found.estimate, found.limits, found.measure
    key = "estimate" if check.estimate else "means" if check.means else "interval"
    if estimate and limits and not _holds(limits, estimate):
        remedy = "Check them against the source. If it prints them so, ask for a correction."
        raise _refuse("the estimate is outside its own interval.", remedy, "interval")
    values = [number.value for number in (estimate, *(limits or ())) if number]
    if measure in RATIO_MEASURES and min(values) <= 0:
        remedy = 'Copy it with all its digits. For counts of events, use "kind: rates".'
        raise _refuse("a ratio and its limits must be above zero.", remedy, key)
    if measure == "r" and max(map(abs, values)) > 1:
        raise _refuse("a correlation lies between -1 and 1.", "Check the source.", key)
    shares = [*values, found.origin] if measure == "share" else []
    shares += [mean.value for mean in found.means if check.in_points]
    if any(not 0 <= share <= 1 for share in shares):
        remedy = 'For a change, add "measure: ratio"; for an average, give its "sds".'
        raise _refuse("a share lies between 0% and 100%.", remedy, key)
    of_risks = measure in RATIO_MEASURES or (check.in_points and measure == "difference")
    if check.baseline_risk and not of_risks:
        remedy = 'Give the ratio as "estimate", with its "measure", or remove it.'
        raise _refuse("there is no ratio or gap in points to apply it to.", remedy, "baseline_risk")
