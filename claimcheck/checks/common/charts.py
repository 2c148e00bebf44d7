"""The charts that several kinds of check share."""

from collections.abc import Callable
from typing import Any, Literal

import numpy as np
from numpy.typing import ArrayLike

from claimcheck.checks.common.check import Setting
from claimcheck.model.base import Say
from claimcheck.model.figures import Distribution, Estimate, Lineup, Mark, Panels, Plot, Trace
from claimcheck.model.findings import Role
from claimcheck.stats.estimate import Floats, Mask, Range

_BARS = 41
_PANELS = 9
_MOST_IN_A_PANEL = 150
_MOST_JOINED = 800
_MOST_DOTS = 1200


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


def bell(
    seen: float, error: float, say: Say, times: float = 1, *, in_logs: bool = False
) -> tuple[Distribution, ...]:
    """`by_chance` for an estimate whose chance distribution is near enough a normal one.

    One that is `in_logs` is drawn as a rise or fall, up to a tenfold rise.
    """
    gaps = shown = np.linspace(-4 * error, 4 * error, 801)
    if in_logs:
        shown = np.linspace(np.expm1(max(gaps[0], -9)), np.expm1(min(gaps[-1], 2.3)), 801)
        gaps = np.log1p(shown)
    weights = np.exp(-((gaps / error) ** 2) / 2 - gaps * in_logs)
    real = float(np.expm1(seen)) if in_logs else seen
    return by_chance(shown, np.abs(gaps) >= abs(seen), real, say, times, weights / weights.sum())


def hidden(
    real: Any, by_chance: Callable[[np.random.Generator], Any], setting: Setting, say: Say
) -> dict[str, Any]:
    """The real chart among eight made by chance (Buja and others 2009)."""
    rng = setting.rng()
    answer = int(rng.integers(_PANELS))
    panels = tuple(real if panel == answer else by_chance(rng) for panel in range(_PANELS))
    return captions("chart.lineup", say) | {"panels": panels, "answer": answer + 1}


def lineup(
    real: tuple[Estimate, ...],
    shuffled: Callable[[np.random.Generator], tuple[Estimate, ...]],
    setting: Setting,
    say: Say,
) -> Lineup:
    return Lineup(**hidden(real, shuffled, setting, say))


def plot_lineup(
    real: tuple[Trace, ...],
    by_chance: Callable[[np.random.Generator], tuple[Trace, ...]],
    setting: Setting,
    say: Say,
    **shared: Any,
) -> Panels:
    """`shared` gives each panel's other fields, such as `levels`."""
    fields = hidden(real, by_chance, setting, say)
    fields["panels"] = [
        Plot(title=str(number), alt="", traces=traces, **shared)
        for number, traces in enumerate(fields["panels"], 1)
    ]
    return Panels(**fields)


def scatter_lineup(x: Floats, y: Floats, setting: Setting, say: Say, *, in_order: bool) -> Panels:
    """A series is slid along in time, which keeps its runs. Other values are shuffled."""
    if not in_order:
        x, y = np.array([x, y])[:, np.lexsort((y, x))]
    shown = slice(None, None, -(-len(x) // _MOST_IN_A_PANEL))

    def panel(values: Floats) -> tuple[Trace, ...]:
        return (trace("dots", x[shown], values[shown]),)

    def made_up(rng: np.random.Generator) -> tuple[Trace, ...]:
        return panel(np.roll(y, rng.integers(1, len(y))) if in_order else rng.permutation(y))

    return plot_lineup(panel(y), made_up, setting, say)


def captions(key: str, say: Say, **values: Any) -> dict[str, Any]:
    """A chart's title, alt text and note, from the three sentences under `key`."""
    return {part: say(f"{key}.{part}", **values) for part in ("title", "alt", "note")}


def row(label: str, span: Range | float, role: Role, say: Say, **more: Any) -> Estimate:
    """One bar, or one line of a chart of estimates."""
    span = span if isinstance(span, Range) else Range(span)
    return Estimate(label=label, text=say(f"format.{role}", value=span.value), **vars(span), **more)


def trace(
    style: Literal["line", "dashed", "dots", "bars", "band"],
    x: ArrayLike,
    y: ArrayLike,
    low: ArrayLike | None = None,
    *,
    label: str = "",
    accent: bool = False,
) -> Trace:
    """A trace in order of x, without blanks, and of bounded size however long the data."""
    table = np.array([x, y] if low is None else [x, y, low], dtype=float)
    table = table[:, np.isfinite(table).all(axis=0)]
    table = _scattered(table) if style == "dots" else _peaks(table[:, np.argsort(table[0])])
    columns = [tuple(float(f"{value:.10g}") for value in column) for column in table]
    named = dict(zip(("x", "y", "low"), columns, strict=False))
    return Trace(style=style, label=label, accent=accent, **named)


def _peaks(table: Floats) -> Floats:
    """Keeps each stretch's highest and lowest point, which is all that a line can show."""
    if (count := table.shape[1]) <= _MOST_JOINED:
        return table
    stretches = np.array_split(np.arange(count), _MOST_JOINED // 2)
    kept = [at[pick(table[1, at])] for at in stretches for pick in (np.argmin, np.argmax)]
    return table[:, np.unique([0, *kept, count - 1])]


def _scattered(table: Floats) -> Floats:
    """Keeps one dot in each cell of a grid, so that outliers stay in view."""
    table = table[:, np.lexsort(table[::-1])]
    cells = 128
    while table.shape[1] > _MOST_DOTS:
        width = np.ptp(table, axis=1, keepdims=True)
        place = (table - table.min(axis=1, keepdims=True)) / np.where(width, width, 1) * cells
        cell = place[0].astype(int) * (cells + 1) + place[1].astype(int)
        table, cells = table[:, np.unique(cell, return_index=True)[1]], cells * 3 // 4
    return table


def spread_out(values: Floats, most: int = 90) -> tuple[float, ...]:
    """Sorted values to plot: all of them, or evenly spaced ones that stand for the rest."""
    if len(values) > most:
        values = values[((np.arange(most) + 0.5) * len(values) / most).astype(int)]
    return tuple(values.tolist())
