"""One figure and one place for each area, and who its neighbours are."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

import numpy as np

from claimcheck.checks.clustering import geography
from claimcheck.checks.clustering.geography import Rings
from claimcheck.checks.clustering.keys import ClusteringKeys
from claimcheck.checks.common.columns import combined, refuse_repeats, refuse_rows
from claimcheck.model.audit import LeftOut
from claimcheck.model.base import Say
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.rows import Rows
from claimcheck.stats import moran, neighbours
from claimcheck.stats.estimate import Codes, Floats
from claimcheck.stats.neighbours import Links

FEWEST_AREAS, MOST_AREAS = 8, 300_000
_USUAL_NEIGHBOURS = 6


@dataclass(frozen=True)
class Areas:
    """`values` are figures, or rates among `sizes` people.

    `rings` are the areas' outlines, if known, and `blank` those of areas with no figure.
    """

    names: tuple[str, ...]
    values: Floats
    sizes: Floats | None
    unit: str
    left_out: tuple[LeftOut, ...]
    places: Floats
    rings: tuple[Rings, ...]
    blank: tuple[Rings, ...]

    @cached_property
    def scores(self) -> Floats:
        """What is tested."""
        return self.values if self.sizes is None else moran.rate_scores(self.values, self.sizes)

    @cached_property
    def shared_corners(self) -> tuple[Links, Codes] | None:
        """None if most areas touch nothing, as when their borders were drawn apart."""
        if not self.rings:
            return None
        links, corners = neighbours.touching([np.concatenate(rings) for rings in self.rings])
        apart = 2 * len(neighbours.alone(links, len(self.names))) >= len(self.names)
        return None if apart else (links, corners)

    def nearest_count(self, asked: int | None) -> int:
        """How many of the nearest areas are neighbours; 0 if it goes by borders."""
        return asked or (0 if self.shared_corners else min(_USUAL_NEIGHBOURS, len(self.names) // 3))

    def links(self, nearest: int, least_corners: int = 1) -> Links:
        if nearest or not self.shared_corners:
            return neighbours.nearest(self.places, nearest)
        links, corners = self.shared_corners
        return neighbours.with_islands(links[:, corners >= least_corners], self.places)


def areas(check: ClusteringKeys, rows: Rows, say: Say) -> Areas:
    labels = rows.labels[check.who]
    _require_one_row_each(check, rows)
    values, sizes = _figures(check, rows)
    kept = np.ones(len(values), bool) if sizes is None else sizes > 0
    left_out = rows.set_aside(~kept[labels.codes], "no_total", say("left_out.no_total"))
    if check.shapes:
        found = geography.matched(labels.names, rows.outlines, check.shapes_key)
        unplaced, kept = kept & (found < 0), kept & (found >= 0)
        why = say("left_out.no_shape", names=list(compress(labels.names, unplaced))[:3])
        left_out += rows.set_aside(unplaced[labels.codes], "no_shape", why, lost=True)
    places, rings, blank = (
        _outlined(rows, found[kept]) if check.shapes else (_places(check, rows)[kept], (), ())
    )
    values, sizes = (
        (values[kept], None) if sizes is None else (values[kept] / sizes[kept], sizes[kept])
    )
    _require_a_map(check, values, places)
    names, unit = tuple(compress(labels.names, kept)), rows.units.get(check.value or "", "")
    return Areas(names, values, sizes, unit, left_out, places, rings, blank)


def _outlined(rows: Rows, used: Codes) -> tuple[Floats, tuple[Rings, ...], tuple[Rings, ...]]:
    """The places and outlines of the features that are used, and the outlines of the rest."""
    flat = geography.laid_flat(rows.outlines)
    rings = tuple(flat[at] for at in used)
    places = np.array([geography.middle(outline) for outline in rings])
    if all(len(ring) < 3 for outline in rings for ring in outline):
        return places, (), ()
    return places, rings, tuple(flat[at] for at in np.setdiff1d(np.arange(len(flat)), used))


def _require_one_row_each(check: ClusteringKeys, rows: Rows) -> None:
    labels = rows.labels[check.who]
    if len(labels.names) > MOST_AREAS:
        cause = f"there are {len(labels.names):,} areas, and the most is {MOST_AREAS:,}."
        raise InputError(Problem(cause, "Add the figures up into larger areas.", ("who",)))
    if not check.combine:
        remedy = 'Use a code unique to each area, pick rows with "where", or add "combine".'
        refuse_repeats(rows, labels.codes, lambda at: f'"{labels.names[at]}"', "who", remedy)


def _figures(check: ClusteringKeys, rows: Rows) -> tuple[Floats, Floats | None]:
    """Each area's value, or its events and its total."""
    codes = rows.labels[check.who].codes
    if check.value:
        return combined(rows.numbers[check.value], codes, check.combine) * check.scale, None
    events, totals = (
        rows.numbers[name or ""] * check.scale for name in (check.events, check.total)
    )
    remedy, no_total = 'Correct it, or leave it out with "where".', (totals == 0) & (events > 0)
    refuse_rows(rows, events < 0, "events", check.events or "", "which is not a count", remedy)
    refuse_rows(
        rows, (totals < 0) | no_total, "total", check.total or "", "so it has no rate", remedy
    )
    return combined(events, codes, "sum"), combined(totals, codes, "sum")


def _places(check: ClusteringKeys, rows: Rows) -> Floats:
    codes, x, y = rows.labels[check.who].codes, check.x or "", check.y or ""
    places = np.column_stack([combined(rows.numbers[name], codes, "mean") for name in (x, y)])
    is_latitude = re.compile(r"(?i)lat(itude)?\b|(\b|_)lat").search
    if is_latitude(x) and not is_latitude(y):
        raise InputError(Problem('"y" is for the latitude.', 'Swap "x" and "y".', ("x",)))
    return (
        geography.flattened(places) if is_latitude(y) and geography.in_degrees(places) else places
    )


def _require_a_map(check: ClusteringKeys, values: Floats, places: Floats) -> None:
    if len(values) < FEWEST_AREAS:
        cause = f"the check needs at least {FEWEST_AREAS} areas, and has {len(values)}."
        raise InputError(Problem(cause, "Add more areas, or use smaller ones.", ("who",)))
    if np.ptp(values) <= 1e-12 * np.abs(values).max():
        cause = "every area has the same figure, so there is nothing that could cluster."
        raise InputError(
            Problem(cause, "Check the column.", ("value" if check.value else "events",))
        )
    if (most := np.unique(places @ (1, 1j), return_counts=True)[1].max()) > min(
        12, len(places) // 2
    ):
        remedy = "Check for stand-in coordinates, such as 0, 0, or add such areas together."
        raise InputError(Problem(f"{most:,} areas are at the very same place.", remedy, ("who",)))
    if (check.neighbours or 0) > len(values) // 2:
        cause = f"{check.neighbours} neighbours are too many for {len(values)} areas."
        raise InputError(Problem(cause, f"The most is {len(values) // 2}.", ("neighbours",)))
