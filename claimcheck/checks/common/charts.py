"""The charts that several kinds of check share."""

from collections.abc import Callable

import numpy as np

from claimcheck.checks.common.check import Setting
from claimcheck.model.base import Say
from claimcheck.model.figures import Distribution, Estimate, Lineup, Mark
from claimcheck.stats.estimate import Floats, Mask

_BARS = 41
_PANELS = 9


def by_chance(
    gaps: Floats,
    extreme: Mask,
    seen: float,
    say: Say,
    times: float = 1,
    weights: Floats | None = None,
) -> tuple[Distribution, ...]:
    """The gaps that chance gives, beside the real one. Nothing if chance gives only one."""
    weights = np.full(len(gaps), 1 / len(gaps)) if weights is None else weights
    likely = gaps[weights > 1e-6 * weights.max()]
    if np.ptp(likely) <= 1e-9 * np.abs(likely).max():
        return ()
    # Bars a whole number of steps wide, so that evenly spaced gaps do not look like a comb.
    steps = np.diff(np.unique(np.round((likely - likely.min()) / np.ptp(likely), 7)))
    step = float(steps.min() * np.ptp(likely))
    width = step * np.ceil(np.ptp(likely) / step / _BARS)
    edges = np.arange(likely.min() - step / 2, likely.max() + width, width)
    heights = np.histogram(gaps, edges, weights=weights)[0]
    tails = np.histogram(gaps, edges, weights=weights * extreme)[0]
    values = {"share": float(weights @ extreme), "seen": seen}
    return (
        Distribution(
            title=say("chart.chance.title", **values),
            alt=say("chart.chance.alt", **values),
            note=say("chart.chance.note", **values),
            axis=say("chart.gap_axis"),
            times=times,
            edges=tuple(edges.tolist()),
            heights=tuple(heights.round(7).tolist()),
            extreme=tuple(tails.round(7).tolist()),
            marks=(Mark(value=seen, label=say("chart.chance.mark"), accent=True),),
        ),
    )


def lineup(
    real: tuple[Estimate, ...],
    shuffled: Callable[[np.random.Generator], tuple[Estimate, ...]],
    setting: Setting,
    say: Say,
) -> Lineup:
    """The real chart among eight made by chance (Buja and others 2009)."""
    rng = setting.rng()
    answer = int(rng.integers(_PANELS))
    return Lineup(
        title=say("chart.lineup.title"),
        alt=say("chart.lineup.alt"),
        note=say("chart.lineup.note"),
        panels=tuple(real if panel == answer else shuffled(rng) for panel in range(_PANELS)),
        answer=answer + 1,
    )


def spread_out(values: Floats, most: int = 90) -> tuple[float, ...]:
    """Sorted values to plot: all of them, or evenly spaced ones that stand for the rest."""
    if len(values) > most:
        values = values[((np.arange(most) + 0.5) * len(values) / most).astype(int)]
    return tuple(values.tolist())
