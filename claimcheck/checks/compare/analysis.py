"""Measures one comparison by one method, and lists the other methods."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

import numpy as np

from claimcheck.checks.common import subgroups
from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.checks.compare.keys import CompareKeys
from claimcheck.checks.compare.samples import Samples
from claimcheck.stats import means, resample, shapes
from claimcheck.stats.estimate import Floats, Range, Tested
from claimcheck.stats.shuffle import Shuffled, flip_signs, shuffle_groups

_FORK_DRAWS = 2_000
_ENOUGH_TO_RESAMPLE = 30
_ENOUGH_HITS = 50  # with this many, p is too well known for more draws to change the rating
_DEFAULTS = {"median": "median", "distribution": "kolmogorov_smirnov"}
_SIMULATED = ("bootstrap_t", "kolmogorov_smirnov")
_FORMULAS: dict[str, Callable[..., Tested]] = {
    "welch": means.welch,
    "bootstrap": resample.bootstrap_means,
    "trimmed": means.trimmed,
    "median": resample.compare_medians,
}


def default_method(check: CompareKeys, samples: Samples, setting: Setting) -> str:
    if check.leads_adjusted(setting):
        return "adjusted"
    if samples.rows and samples.rows.keeps_rows:
        return "clustered"
    varies = any(values[0] < values[-1] for values in samples.tested)
    if check.statistic in ("mean", "spread") and varies and not setting.can_resolve(check.tried):
        return "welch"
    # Flipping signs assumes symmetry, which nothing guarantees around a benchmark.
    if check.benchmark and check.statistic == "mean" and is_skewed(samples.first):
        return "bootstrap_t"
    return _DEFAULTS.get(check.statistic, "shuffle")


def is_skewed(values: Floats) -> bool:
    return len(values) >= 8 and abs(shapes.skewness(values)) > 0.7


def _least_skew(samples: Samples) -> float:
    """A few widely spread amounts, none below zero, are taken to be as skewed as a gamma."""
    values = samples.shown[0]
    unseen = samples.second is None and len(values) < _ENOUGH_TO_RESAMPLE and values.min() > 0
    return 2 * float(values.std() / values.mean()) if unseen else -math.inf


def _shuffle(samples: Samples, draws: int, setting: Setting) -> Shuffled:
    if draws not in samples.shuffles:
        engine: Callable[..., Shuffled] = flip_signs if samples.second is None else shuffle_groups
        samples.shuffles[draws] = engine(*samples.tested, draws=draws, rng=setting.rng())
    return samples.shuffles[draws]


def measure(check: CompareKeys, samples: Samples, setting: Setting, family: int) -> Measured | None:
    method = check.method or default_method(check, samples, setting)
    found = _measure(check, method, samples, setting, family)
    if check.method or not found or method not in ("shuffle", "bootstrap_t") or check.pairs:
        return found
    # Skew fools both when a group is small or the more spread out, so the stricter test decides.
    careful = _measure(check, "skew_corrected", samples, setting, family)
    overturned = careful and check.p_of(found) <= setting.thresholds.chance < check.p_of(careful)
    return careful if overturned else found


def _measure(
    check: CompareKeys, method: str, samples: Samples, setting: Setting, family: int
) -> Measured | None:
    tried = max(check.tried, family)
    draws = setting.draws_for(tried) if setting.can_resolve(check.tried) else setting.draws
    if method in ("shuffle", "classroom"):
        shuffled = _shuffle(samples, setting.draws, setting)
        if shuffled.hits < _ENOUGH_HITS:
            shuffled = _shuffle(samples, draws, setting)
        test, hits = shuffled.tested, shuffled.hits
        if method == "classroom":
            hits = shuffled.raw_hits(check.direction)
            test = Tested(test.value, shuffled.p_of(hits))
        one_sided = check.direction if method == "classroom" else 0
        sizes = _sizes(check, samples, method, test)
        return Measured(
            method,
            test,
            sizes,
            family,
            one_sided,
            shuffled=shuffled,
            hits=hits,
            draws=len(shuffled.gaps),
        )
    if method == "kolmogorov_smirnov" and check.statistic != "distribution":
        draws = min(draws, _FORK_DRAWS * tried)
    if (found := _test(method, samples, draws, setting)) is None:
        return None
    measured = Measured(method, found, _sizes(check, samples, method, found), family)
    never_seen = method in _SIMULATED and math.isclose(found.p, 1 / (draws + 1))
    if never_seen or (method == "bootstrap" and found.p <= resample.RESOLUTION):
        return replace(measured, hits=0, draws=round(1 / found.p) - 1)
    return measured


def _test(method: str, samples: Samples, draws: int, setting: Setting) -> Tested | None:
    first, second, rows = samples.first, samples.second, samples.rows
    if method in _FORMULAS:
        # A formula has nothing to go on when no value differs from the rest of its group.
        found = _FORMULAS[method](*samples.tested)
        return found if found.se or method == "median" else None
    if method == "skew_corrected":
        return means.skew_corrected(first, second, _least_skew(samples))
    if rows and method in ("adjusted", "clustered"):
        strata = rows.strata.codes * (method == "adjusted")
        return means.adjusted_gap(rows.values, rows.in_first, strata, rows.clusters)
    if second is None:
        if method == "bootstrap_t":
            varies = first[0] < first[-1]
            return resample.bootstrap_t(first, draws=draws, rng=setting.rng()) if varies else None
        one_sample: dict[str, Callable[[Floats], Tested]] = {
            "student": means.welch,
            "signs": shapes.signs,
            "ranks": shapes.signed_ranks,
        }
        return one_sample[method](first) if method in one_sample else None
    if method == "kolmogorov_smirnov":
        return shapes.kolmogorov_smirnov(first, second, draws=draws, rng=setting.rng())
    if method == "logs":
        return means.welch(np.log(first), np.log(second)) if min(first[0], second[0]) > 0 else None
    two_samples = {"student": means.student, "ranks": shapes.ranks}
    return two_samples[method](first, second) if method in two_samples else None


def levels(check: CompareKeys, samples: Samples, method: str) -> tuple[float, float]:
    """Each side's own figure."""
    sides = samples.tested if check.statistic == "spread" else samples.shown
    first, second = (float(np.median(x) if method == "median" else x.mean()) for x in sides)
    return first, second


def _sizes(check: CompareKeys, samples: Samples, method: str, test: Tested) -> dict[str, Range]:
    if method in ("ranks", "signs"):
        return {}
    if method == "logs":
        return {"ratio": test.span.through(math.exp)}
    first, second = levels(check, samples, method)
    if method == "kolmogorov_smirnov":
        gap = {"difference": Range(first - second)} if check.statistic == "distribution" else {}
        return {"distance": Range(abs(test.value))} | gap
    sizes = {"difference": test.span}
    # A ratio needs a true zero, which values of both signs may not have, so it must be asked for.
    one_sign = check.statistic == "spread" or min(samples.shown[0][0], samples.shown[1][0]) >= 0
    if (one_sign or check.claimed or check.matters) and first >= 0 < second and method != "trimmed":
        sizes["ratio"] = _ratio(samples, method, test, first, second)
    if check.statistic == "mean" and (sd := means.pooled_sd(*samples.tested)) > 0:
        sizes["cohens_d"] = d = test.span.through(lambda gap: gap / sd)
        sizes["overlap"] = _overlap(d)
    return sizes


def _ratio(samples: Samples, method: str, test: Tested, first: float, second: float) -> Range:
    if samples.second is None or method in ("median", "adjusted", "clustered"):
        # The gap's limits as a share of the second side's figure, which is taken as known.
        ratio = test.span.through(lambda gap: max(0, 1 + gap / second))
        paired_medians = method == "median" and samples.second is None and len(samples.shown[1]) > 1
        return Range(first / second) if paired_medians else ratio
    errors = (float(x.std(ddof=1)) / math.sqrt(len(x)) for x in samples.tested)
    return Range(
        first / second, *means.ratio_limits(first, second, next(errors), next(errors), test)
    )


def _overlap(d: Range) -> Range:
    overlap = Range(means.overlap(d.value))
    if d.low is None or d.high is None:
        return overlap
    ends = means.overlap(d.low), means.overlap(d.high)
    return replace(overlap, low=min(ends), high=1.0 if d.low < 0 < d.high else max(ends))


def variations(check: CompareKeys, samples: Samples, setting: Setting) -> Iterator[Variation]:
    ours = default_method(check.changed(method=None), samples, setting)
    for method, no_vote in _other_methods(check, samples, ours).items():
        if method != ours or method == check.method:
            typical = check.statistic == "mean" and method in ("ranks", "signs")
            choice = "method" if no_vote != "another_question" else "summary"
            caveat = "typical_case" if typical and not samples.rows else ""
            yield Variation(choice, method, {"method": method}, no_vote, caveat)
    if check.within:
        yield from subgroups.variations(ours == "adjusted")
    if check.cluster:
        yield Variation("clusters", "rows", {"cluster": None, "combine": None}, "not_independent")


def _other_methods(check: CompareKeys, samples: Samples, ours: str) -> dict[str, str]:
    """Each method worth showing, with the reason that it has no vote, if any."""
    other = "another_question"
    few = "few_to_resample" if min(map(len, samples.tested)) < _ENOUGH_TO_RESAMPLE else ""
    averages = {"welch": "", "bootstrap": few, "classroom": "classroom"}
    typical = ("median", "ranks", "signs", "trimmed")
    if ours in ("adjusted", "clustered"):
        methods, rest = {}, "crude" if ours == "adjusted" else "not_independent"
    elif check.statistic == "mean":
        shape = dict.fromkeys((*typical, "logs", "kolmogorov_smirnov"), other)
        methods, rest = {"shuffle": "", **averages, **shape}, "equal_spreads"
    elif check.statistic == "median":
        methods, rest = {"ranks": "", "signs": "", "trimmed": "", "shuffle": other}, other
    elif check.statistic == "spread":
        methods, rest = {"welch": "", "bootstrap": few}, other
    else:
        methods, rest = dict.fromkeys(("shuffle", "ranks"), other), other
    if check.method:
        methods[check.method] = "ours" if check.method == ours else methods.get(check.method, rest)
    return methods
