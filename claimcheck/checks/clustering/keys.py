"""The casefile keys of `clustering`."""

import re
from collections.abc import Iterator, Sequence
from typing import Annotated, Any, ClassVar

from pydantic import Field

from claimcheck.checks.common.oddity import OddityCheck
from claimcheck.model.base import Text, Whole
from claimcheck.model.errors import Problem
from claimcheck.model.findings import Expect, Role
from claimcheck.model.marks import Basic, CountColumn, FileName, LabelColumn, NumberColumn
from claimcheck.model.rows import Need

_ACROSS, _UP = ("x", "lon", "lng", "east"), ("y", "lat", "north")
_PEOPLE = re.compile(r"(?i)pop|resident|people|inhabitant|total|household|births|voters")
_Usual = Annotated[NumberColumn | None, Basic()]


class ClusteringKeys(OddityCheck[Any]):
    quantity_names = ("morans_i",)
    roles: ClassVar[dict[str, Role]] = {"morans_i": "correlation"}
    effect_name = "morans_i"
    rival_ids = ("who_lives_there", "recording", "shared_services")
    methods = ("normal",)
    method_aliases: ClassVar[dict[str, str]] = {"moran": "normal", "z": "normal"}
    analysis_keys = ("method",)
    idle_keys = ("called",)

    who: LabelColumn = Field(description="The column that names each area.")
    value: _Usual = Field(None, description="The column of figures.")
    events: CountColumn | None = Field(None, description="For a rate: the column of counts.")
    total: NumberColumn | None = Field(None, description="For a rate: the column of populations.")
    x: _Usual = Field(None, description="The column of longitudes or eastings.")
    y: _Usual = Field(None, description="The column of latitudes or northings.")
    shapes: Annotated[Text | None, FileName((".geojson", ".json")), Basic()] = Field(
        None, description="A GeoJSON file of the areas, in place of `x` and `y`."
    )
    shapes_key: Text | None = Field(
        None, description="The GeoJSON property that holds the names. Default: the best match."
    )
    neighbours: Whole | None = Field(
        None,
        ge=1,
        le=50,
        description="How many of the nearest areas are neighbours. Default: all that touch, or 6.",
    )

    @property
    def expectation(self) -> Expect:
        """Neighbours that are unlike each other are the opposite of a cluster."""
        return "higher" if self.expect is None or self.expect == "different" else self.expect

    def map_file(self) -> str | None:
        return self.shapes

    def needs(self) -> tuple[Need, ...]:
        numbers = self._given("value", "total", "x", "y")
        return (
            Need("who", self.who, "label"),
            *([self.count_need("events", self.events)] if self.events else []),
            *(Need(key, getattr(self, key), "number", weighs=key == "total") for key in numbers),
        )

    def _given(self, *keys: str) -> tuple[str, ...]:
        return tuple(key for key in keys if getattr(self, key))

    def mistakes(self) -> Iterator[Problem]:
        yield from super().mistakes()
        if self._given("value", "events", "total") not in (("value",), ("events", "total")):
            remedy = 'Give "value", or "events" and "total".'
            yield Problem("it is not clear what to map.", remedy, ("who",))
        if self._given("x", "y", "shapes") not in (("x", "y"), ("shapes",)):
            remedy = 'Give "x" and "y", or a GeoJSON file as "shapes".'
            yield Problem("it is not clear where the areas are.", remedy, ("who",))
        if self.shapes_key and not self.shapes:
            yield Problem("there is no GeoJSON file.", 'Add "shapes".', ("shapes_key",))
        if self.out_of and not self.total:
            yield Problem('"out_of" is for rates.', 'Give "events" and "total".', ("out_of",))

    @classmethod
    def starters(cls, columns: Sequence[Any]) -> Iterator[dict[str, Any]]:
        numbers = [column.name for column in columns if column.type in ("number", "count")]
        x, y = (
            [n for n in numbers if n.casefold().startswith(starts)][:1] for starts in (_ACROSS, _UP)
        )
        if not (x and y):
            return
        who = min(columns, key=lambda column: (column.type != "label", -column.distinct)).name
        places = {"who": who, "x": x[0], "y": y[0]}
        others = [name for name in numbers if name not in places.values()]
        # A map of raw counts only shows where people live, so rates come first.
        for total in filter(_PEOPLE.search, others):
            counts = (c.name for c in columns if c.type == "count" and c.name in others)
            yield from (places | {"events": n, "total": total} for n in counts if n != total)
        yield from (places | {"value": value} for value in others)
