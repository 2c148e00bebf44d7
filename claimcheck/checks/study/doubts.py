"""What looks wrong in a study's own figures, and what had to be assumed to read them."""

import math
from collections.abc import Iterator

from claimcheck.checks.common.check import Measured
from claimcheck.checks.common.effects import RATIO_MEASURES
from claimcheck.checks.study.analysis import Published
from claimcheck.checks.study.keys import LEVELS, StudyKeys
from claimcheck.checks.study.result import Result
from claimcheck.checks.study.routes import Route, group_sizes
from claimcheck.model.audit import Flag
from claimcheck.model.base import Say
from claimcheck.stats import reported
from claimcheck.stats.estimate import LEVEL

_SMALL_STUDY = 40


def errors(check: StudyKeys, data: Published, say: Say) -> Iterator[Flag]:
    """Figures that cannot all be true."""
    for one, other in data.clashes[:1]:
        yield Flag(code="inconsistent", text=_clash(data, one, other, say), severity="concern")
    found = data.result
    if len(found.means) == 2 and check.estimate and found.measure == "difference":
        assert found.estimate
        gap = found.means[0].value - found.means[1].value
        if gap * found.estimate.value < 0:
            yield Flag(code="inconsistent", text=say("flags.signs"), severity="concern")
    yield from _impossible(check, data.result, say)


def _impossible(check: StudyKeys, found: Result, say: Say) -> Iterator[Flag]:
    """A percentage always counts whole people. A mean with a unit is taken to be fine-grained."""
    is_share = found.measure == "share" or check.in_points
    figures = list(zip(check.means, found.means, strict=True))
    if found.measure in LEVELS and check.estimate and found.estimate:
        figures = [(check.estimate, found.estimate)]
    sure = is_share or bool(check.whole_numbers)
    if len(figures) != len(found.sizes) or not (
        sure or (check.whole_numbers is None and not check.unit)
    ):
        return
    code = "impossible_percentage" if is_share else "impossible_mean"
    for (text, figure), n in zip(figures, found.sizes, strict=True):
        if not reported.can_be_average(figure, n):
            near = [(math.floor(figure.value * n) + step) / n for step in (0, 1)]
            said = say("flags.impossible", text=text, n=n, near=near, is_share=is_share, sure=sure)
            yield Flag(code=code, text=said, severity="concern")


def _clash(data: Published, one: Route, other: Route, say: Say) -> str:
    worked, stated = sorted((one, other), key=lambda route: route.name == "reported")
    p = data.result.p
    return say(
        "flags.inconsistent",
        routes=[say(f"forks.{route.name}") for route in (stated, worked)],
        ps=[stated.test.p, worked.test.p],
        sign=p.sign if p and stated.name == "reported" else "=",
        halved=stated.name == "reported" and worked.agrees_with(stated, times=2),
        decides=(stated.test.p <= LEVEL) != (worked.test.p <= LEVEL),
    )


def notes(check: StudyKeys, data: Published, main: Measured, say: Say) -> Iterator[Flag]:
    found, sizes = data.result, group_sizes(data.result)
    is_ratio = found.measure in RATIO_MEASURES
    applies = {
        "measure_guessed": found.guessed,
        "no_size": not found.measure,
        "no_direction": not data.way_known,
        "no_uncertainty": main.outcome == "unclear" and not main.tested,
        "limits_worked_out": main.test.low is not None and not found.limits,
        "other_level": not math.isclose(found.level, 1 - LEVEL),
        "even_split": len(found.means) == 2 and sizes and found.sizes == (sum(sizes),),
        "relative_only": is_ratio and not check.baseline_risk,
        "small_study": main.tested and 0 < sum(found.sizes) < _SMALL_STUDY,
        "peeking": check.looks > 1,
        "many_outcomes": check.tried > 1,
    }
    values = {
        "level": found.level,
        "by_peeking": reported.p_after_peeking(LEVEL, check.looks),
        "by_trying": any_passes(check.tried),
        "line": LEVEL / check.tried,
    }
    for code in filter(applies.get, applies):
        text = say(f"flags.{code}", **values)
        yield Flag(code=code, text=text, severity="concern" if code == "small_study" else "note")


def any_passes(tried: int) -> float:
    """The chance that at least one of so many unrelated tests of nothing passes."""
    return -math.expm1(tried * math.log1p(-LEVEL))
