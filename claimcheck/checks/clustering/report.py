"""Everything that the memo shows of a map."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from claimcheck.checks.clustering import maps, whereabouts
from claimcheck.checks.clustering.areas import Areas
from claimcheck.checks.clustering.keys import ClusteringKeys
from claimcheck.checks.clustering.whereabouts import Part
from claimcheck.checks.common import assembly, oddity, oddity_words
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.model.audit import Flag
from claimcheck.model.base import Say
from claimcheck.model.findings import Breakdown, Fact, Finding, Flip, Fork, Role
from claimcheck.stats import moran, neighbours
from claimcheck.stats.multiplicity import holm
from claimcheck.stats.scores import share_below

_LISTED = 8
_PLAINLY_HIGH = 3  # a side is picked from eight, so it must stand well clear to be named unasked


def report(
    check: ClusteringKeys, data: Areas, main: Measured, forks: tuple[Fork, ...], setting: Setting
) -> Finding:
    say = check.voice(data, main, setting)
    part, fields = None, dict[str, Any]()
    if check.outcome_of(main, setting.thresholds) == "present":
        part, fields = _where(data, main, setting.thresholds.chance / check.tried, setting, say)
    phrasing = assembly.phrasing(check, "overall", main, setting, say, part=part and vars(part))
    nearest, mean = data.nearest_count(check.neighbours), main.detail.shape[1] / len(data.names)
    fields |= {
        "phrasing": phrasing,
        "left_out": data.left_out,
        "label": say("label"),
        "facts": tuple(_facts(data, part, say)),
        "bayes_factors": oddity.bayes_factors(main, max(main.test.se or 0, 1e-6), 1, say),
        "figures": tuple(maps.maps(data, phrasing.found_headline, check.lineup, setting, say)),
        "limits": assembly.limits(say, "why", "borders", "small", "people"),
        "method_notes": (
            say("methods.neighbours", nearest=nearest, mean=mean),
            say("methods.shuffle", draws=main.draws),
        ),
    }
    return assembly.finding(check, main, forks, setting, say, _flags(check, data, say), **fields)


def _where(
    data: Areas, main: Measured, level: float, setting: Setting, say: Say
) -> tuple[Part | None, dict[str, Any]]:
    """The side of the map to tell readers of, and what else follows once there are clusters.

    Clusters somewhere are no support for a claim about one part of the map.
    """
    hot, parts = _hot_spots(data, main, level), whereabouts.parts(data)
    named, way = oddity_words.singled_out(setting.claim, data.names)
    claimed, way = parts.get(whereabouts.claimed_side(setting.claim)), way or 1
    ranks = share_below(data.scores * way)
    doubted = [data.names[at] for at in named if at not in hot and ranks[at] < 0.75][:3]
    doubted += [say("side", name=claimed.name)] if claimed and claimed.way != way else []
    turned = moran.areas_that_end_it(data.scores, main.detail, level)
    fields = {
        "flagged": tuple(data.names[at] for at in hot[: oddity.MOST_FLAGGED]),
        "breakdowns": (_hot_table(data, hot, say),) if hot else (),
        "flip": Flip(text=say("flip", count=turned)),
        "weaknesses": (assembly.weakness("not_the_one", say, names=doubted),) if doubted else (),
        "refuted": say("other_side", part=vars(claimed)) if claimed and claimed.way == -way else "",
    }
    if not named and (words := whereabouts.landmark(setting.claim)):
        fields["overstates"] = say("luck.overstates.near", words=words)
    if claimed and claimed.way == way:
        return claimed, fields
    highest = max(parts.values(), key=lambda part: part.z, default=None)
    return highest if highest and highest.z > _PLAINLY_HIGH else None, fields


def _hot_spots(data: Areas, main: Measured, level: float) -> list[int]:
    """Areas that are above the middle themselves, in a neighbourhood that stands out."""
    p = holm(moran.hot_spot_p(data.scores, main.detail))
    hot = np.flatnonzero((p <= level) & (data.scores > np.median(data.scores)))
    return list(hot[np.argsort(-data.values[hot], kind="stable")].tolist())


def _role(data: Areas) -> Role:
    return "level" if data.sizes is None else "share"


def _facts(data: Areas, part: Part | None, say: Say) -> Iterator[Fact]:
    yield assembly.fact(len(data.names), "total", say("facts.areas"), say)
    figures = {"overall": float(np.average(data.values, weights=data.sizes))}
    figures |= {"inside": part.inside, "outside": part.outside} if part else {}
    for name, value in figures.items():
        yield assembly.fact(value, _role(data), say(f"facts.{name}", name=part and part.name), say)


def _hot_table(data: Areas, hot: list[int], say: Say) -> Breakdown:
    written = f"format.{_role(data)}"
    rows = [(data.names[at], say(written, value=data.values[at])) for at in hot[:_LISTED]]
    return assembly.breakdown("hot", ("area", "figure"), rows, say, shown=len(rows), count=len(hot))


def _flags(check: ClusteringKeys, data: Areas, say: Say) -> Iterator[Flag]:
    if data.rings and not check.neighbours:
        if not data.shared_corners:
            yield Flag(
                code="borders_apart", text=say("flags.apart", count=data.nearest_count(None))
            )
        elif len(islands := neighbours.alone(data.shared_corners[0], len(data.names))):
            names = [data.names[at] for at in islands[:3]]
            yield Flag(code="islands", text=say("flags.islands", count=len(islands), names=names))
    if check.value and data.values.min() >= 0 and (data.values == data.values.round()).all():
        yield Flag(code="counts_not_rates", text=say("flags.counts"))
