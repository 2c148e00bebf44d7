"""The map, and the lineup of maps, at a size that does not grow with the number of areas."""

from collections.abc import Iterator, Sequence

import numpy as np

from claimcheck.checks.clustering.areas import Areas
from claimcheck.checks.clustering.geography import Rings
from claimcheck.checks.common import charts
from claimcheck.checks.common.check import Setting
from claimcheck.model.base import Say
from claimcheck.model.figures import Map
from claimcheck.stats import moran, neighbours
from claimcheck.stats.estimate import Codes, Floats

_MOST_CORNERS = 40_000
_MOST_SQUARES = 4000
_SQUARE = np.array([[-1, -1], [1, -1], [1, 1], [-1, 1]]) / 2
_FIFTHS = (0.2, 0.4, 0.6, 0.8)


def maps(data: Areas, title: str, lineup: bool, setting: Setting, say: Say) -> Iterator[Map]:
    """Rates are drawn pulled towards the overall one, or the smallest areas take every extreme."""
    shown = data.values if data.sizes is None else moran.shrunken_rates(data.values, data.sizes)
    shown = shown if np.ptp(shown) > 0 else data.values
    outlines, drawn = _simplified([*data.rings, *data.blank] or _squares(data.places))

    def panel(figures: Floats) -> str:
        shades = 1 + np.searchsorted(np.quantile(figures, _FIFTHS), figures)
        return "".join(map(str, np.pad(shades, (0, len(data.blank)))[drawn]))

    steps = np.quantile(shown, _FIFTHS, method="lower")
    thinned = (drawn < len(shown)).sum() < len(shown)
    yield Map(
        title=title,
        alt=say("chart.map.alt"),
        note=say(
            "chart.map.note",
            pulled=shown is not data.values,
            thinned=thinned,
            blank=len(data.blank),
        ),
        axis=say("chart.map.axis"),
        outlines=outlines,
        panels=(panel(shown),),
        steps=tuple(say("chart.map.step", value=step, gap=np.ptp(steps)) for step in steps),
    )
    if lineup:
        # The scores are what chance could have dealt to any area, whatever its size.
        fields = charts.hidden(
            panel(data.scores), lambda rng: panel(rng.permutation(data.scores)), setting, say
        )
        yield Map(**fields, part="chance", outlines=outlines)


def _squares(places: Floats) -> list[Rings]:
    """A square for each place, about as wide as places are far apart. Hidden ones are empty."""
    width = float(np.ptp(places, axis=0).max())
    here, near = neighbours.nearest(places, 1)
    apart = float(np.quantile(np.hypot(*(places[here] - places[near]).T), 0.4))
    side, kept = max(min(apart, width / 3), width / 70), np.arange(len(places))
    if len(places) > _MOST_SQUARES:
        kept = np.unique((places // side) @ (1, 1j), return_index=True)[1]
    squares: list[Rings] = [()] * len(places)
    for at in kept:
        squares[at] = (places[at] + side * _SQUARE,)
    return squares


def _simplified(outlines: Sequence[Rings]) -> tuple[tuple[str, ...], Codes]:
    """The outlines that can be seen, and their indexes.

    Corners snap to a grid, which is made coarser until few enough are left. Neighbours' shared
    corners snap alike, so no gaps open.
    """
    rings = [ring for outline in outlines for ring in outline]
    owners = np.repeat(np.arange(len(outlines)), [len(outline) for outline in outlines])
    ring_of = np.repeat(np.arange(len(rings)), [len(r) for r in rings])
    points = np.concatenate(rings)
    points = (points - points.min(0)) / np.ptp(points, axis=0).max()
    for cells in 999 * 0.85 ** np.arange(40):
        snapped = np.rint(points * cells).astype(int)
        fresh = np.append(True, np.diff(snapped, axis=0).any(1) | (np.diff(ring_of) > 0))
        sizes = np.bincount(ring_of[fresh])
        if (kept := fresh & (sizes[ring_of] > 3)).sum() <= _MOST_CORNERS:
            break
    texts: dict[int, list[str]] = {}
    visible = np.split(snapped[kept], np.cumsum(sizes[sizes > 3]))
    for owner, ring in zip(owners[sizes > 3], visible, strict=False):
        texts.setdefault(owner, []).append(" ".join(map(str, ring.ravel().tolist())))
    return tuple(";".join(parts) for parts in texts.values()), np.array(list(texts), np.intp)
