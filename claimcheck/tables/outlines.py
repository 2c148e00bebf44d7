"""Reads the areas in a GeoJSON file (RFC 7946) from the casefile's folder."""

import hashlib
import json
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from claimcheck.model.audit import DataSource
from claimcheck.model.errors import InputError, KeyPath, Problem
from claimcheck.model.outlines import Outline, signed_area
from claimcheck.tables import limits
from claimcheck.tables.files.folder import locate

_CONVERT = "Export the areas as a GeoJSON FeatureCollection, in UTF-8, from QGIS or mapshaper."
_FARTHEST = 1e12


def read_outlines(name: str, folder: Path, path: KeyPath) -> tuple[tuple[Outline, ...], DataSource]:
    """The features that have a shape, and the file's record for the provenance."""
    file = locate(name, folder, path)
    remedy = "Simplify the borders, for instance with mapshaper."
    limits.refuse_past(limits.SHAPES_BYTES, file.stat().st_size, "bytes", name, remedy)
    try:
        raw = file.read_bytes()
    except OSError as error:
        cause = f"the file cannot be opened ({error.strerror})."
        raise InputError(Problem(cause, "Check that you may read it.", place=name)) from None
    features = _features(raw, name)
    outlines = []
    for number, feature in enumerate(features, 1):
        try:
            outlines.append(Outline(_names(feature), tuple(_rings(feature.get("geometry")))))
        except (AttributeError, KeyError, TypeError, ValueError, OverflowError, RecursionError):
            cause = "this is not a polygon or a point with an x and a y for each corner."
            raise InputError(Problem(cause, _CONVERT, place=f"{name}, feature {number}")) from None
    source = DataSource(
        name=file.name,
        file=name,
        sha256=hashlib.sha256(raw).hexdigest(),
        rows=len(features),
        reading=("Read as GeoJSON, with a row for each feature.",),
    )
    return tuple(outline for outline in outlines if outline.rings), source


def _features(raw: bytes, name: str) -> list[Any]:
    try:
        document = json.loads(raw)
    except json.JSONDecodeError as error:
        place = f"{name}, line {error.lineno}"
        raise InputError(Problem("this is not valid JSON.", _CONVERT, place=place)) from None
    except (ValueError, RecursionError):
        raise InputError(Problem("this cannot be read as JSON.", _CONVERT, place=name)) from None
    document = document if isinstance(document, dict) else {}
    features = document.get("features")
    if not isinstance(features, list) or not features:
        topology = document.get("type") == "Topology"
        cause = "this is TopoJSON, not GeoJSON." if topology else 'it has no list of "features".'
        raise InputError(Problem(cause, _CONVERT, place=name))
    return features


def _names(feature: dict[str, Any]) -> dict[str, str]:
    given = {"id": feature.get("id")} | (feature.get("properties") or {})
    return {
        key: f"{value:.15g}" if isinstance(value, float) else str(value)
        for key, value in given.items()
        if isinstance(value, str | int | float)
    }


def _rings(geometry: dict[str, Any] | None) -> Iterator[NDArray[np.float64]]:
    match geometry:
        case None | {"coordinates": []}:
            return
        case {"type": "GeometryCollection", "geometries": parts}:
            # Clipping a polygon can leave stray lines beside it, which enclose nothing.
            yield from (r for part in parts if "Line" not in part["type"] for r in _rings(part))
        case {"type": "MultiPolygon", "coordinates": polygons}:
            yield from (ring for polygon in polygons for ring in _wound(polygon))
        case {"type": "Polygon", "coordinates": rings}:
            yield from _wound(rings)
        case {"type": "Point", "coordinates": point}:
            yield _corners([point])
        case _:
            raise ValueError


def _wound(polygon: list[Any]) -> Iterator[NDArray[np.float64]]:
    """The shore anticlockwise and its holes clockwise, which older files do not promise."""
    for index, ring in enumerate(map(_corners, polygon)):
        yield ring if (signed_area(ring) >= 0) == (index == 0) else ring[::-1]


def _corners(ring: list[Any]) -> NDArray[np.float64]:
    corners = np.array([position[:2] for position in ring], dtype=float)
    if corners.shape[1:] != (2,) or not (np.abs(corners) < _FARTHEST).all():
        raise ValueError
    return corners
