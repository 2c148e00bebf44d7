"""Finds each area on the map, and lays longitudes and latitudes flat."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from claimcheck.model.base import fold
from claimcheck.model.errors import InputError, Problem, suggest
from claimcheck.model.outlines import Outline, signed_area
from claimcheck.stats.estimate import Codes, Floats

Rings = tuple[Floats, ...]


def _key(name: str) -> str:
    """Spreadsheets drop the leading zeros of codes, so 01001 is 1001."""
    return re.sub(r"^0+(?=\d+$)", "", fold(name))


def matched(names: Sequence[str], outlines: Sequence[Outline], named: str | None) -> Codes:
    """The index of each name's outline, or -1 if it has none."""
    found = _feature_names(names, outlines, named)
    times, place = Counter(found), {name: index for index, name in enumerate(found)}
    if twice := next((name for name in names if times[_key(name)] > 1), None):
        cause = f'more than one feature is called "{twice}".'
        raise InputError(Problem(cause, "Use a code that is unique to each area.", ("shapes",)))
    return np.array([place.get(_key(name), -1) for name in names])


def _feature_names(
    names: Sequence[str], outlines: Sequence[Outline], named: str | None
) -> list[str]:
    """By the property that was named, or else the one that matches most of the table's names."""
    known = sorted({p for outline in outlines for p in outline.names})
    sought = set(map(_key, names))
    if named and named not in known:
        cause = f'the features have no property called "{named}".'
        raise InputError(Problem(cause, suggest(named, known), ("shapes_key",)))
    by = {p: [_key(o.names.get(p, "")) for o in outlines] for p in ([named] if named else known)}
    matches = {p: len(sought.intersection(found)) for p, found in by.items()}
    if 2 * (most := max(matches.values(), default=0)) < len(names):
        cause = f'most areas, such as "{names[0]}", are not named in the GeoJSON file.'
        remedy = f"Use names or codes that it has too. It has: {', '.join(known[:12]) or 'none'}."
        raise InputError(Problem(cause, remedy, ("shapes",)))
    best, *rivals = (p for p in by if matches[p] == most)
    for rival in (rival for rival in rivals if by[rival] != by[best]):
        cause = f'the areas could be named by "{best}" or by "{rival}", which disagree.'
        raise InputError(Problem(cause, 'Say which, with "shapes_key".', ("shapes",)))
    return by[best]


def in_degrees(points: Floats) -> bool:
    return bool((np.abs(points) <= (360, 90)).all())


def flattened(points: Floats) -> Floats:
    """Degrees on a sheet that is true to shape at mid-latitude, even over the date line."""
    turns = np.radians(points[:, 0])
    middle = np.degrees(np.arctan2(np.sin(turns).sum(), np.cos(turns).sum()))
    across = (points[:, 0] - middle + 180) % 360 - 180
    # A map of the whole world is already cut where it should be.
    across = points[:, 0] if np.ptp(across) > 300 else across
    squeeze = np.cos(np.radians((points[:, 1].min() + points[:, 1].max()) / 2))
    return np.column_stack([across * max(squeeze, 0.05), points[:, 1]])


def laid_flat(outlines: Sequence[Outline]) -> list[Rings]:
    """GeoJSON is in degrees, unless its numbers are too large to be."""
    rings = [ring for outline in outlines for ring in outline.rings]
    if in_degrees(points := np.concatenate(rings)):
        rings = np.split(flattened(points), np.cumsum([len(r) for r in rings[:-1]], dtype=int))
    each = iter(rings)
    return [tuple(next(each) for _ in outline.rings) for outline in outlines]


def middle(rings: Rings) -> Floats:
    """The middle of the box round an area's largest part."""
    largest = rings[0] if len(rings) == 1 else max(rings, key=signed_area)
    return np.asarray((largest.min(0) + largest.max(0)) / 2)
