"""Where on the map the figures are high, and where the claim says that they are."""

import re
from dataclasses import dataclass
from itertools import product

import numpy as np

from claimcheck.checks.clustering.areas import Areas
from claimcheck.stats.estimate import Z
from claimcheck.stats.scores import share_below, standard

_NORTHWARD, _EASTWARD = {"north": 1, "south": -1, "": 0}, {"east": 1, "west": -1, "": 0}
# A capital after it makes it part of a name, as in West Virginia.
_SIDE = re.compile(
    r"\b(?i:(?=north|south|east|west)(north|south)?(?:[- ]?(east|west))?(?:ern)?)\b(?![- ]?[A-Z])"
)
_LANDMARK = re.compile(
    r"\b(?:near(?:est)?|around|(?:next|close|closest) to|beside|along|surrounding"
    r"|down(?:wind|stream) (?:of|from)) "
    r"(?!(?:the )?(?:country|state|nation|world|map|each|one|other|\d))(?:(?:the|an?) \w+|[A-Z]\w+)"
)


@dataclass(frozen=True)
class Part:
    """The third of the areas that lie furthest one way. `z` is how far they outrank the rest."""

    name: str
    inside: float
    outside: float
    z: float

    @property
    def way(self) -> int:
        """1 if it is clearly high, -1 if clearly low."""
        return (self.z > Z) - (self.z < -Z)


def parts(data: Areas) -> dict[str, Part]:
    ranks, n = standard(share_below(data.scores)), len(data.names)
    places, found = standard(data.places), {}
    weights = np.ones(n) if data.sizes is None else data.sizes
    for (up, y), (across, x) in product(_NORTHWARD.items(), _EASTWARD.items()):
        along = (places @ (x, y)).round(9)
        far, name = along >= np.quantile(along, 2 / 3), f"{up}-{across}".strip("-")
        if (count := int(far.sum())) < n:
            inside, outside = (
                float(np.average(data.values[m], weights=weights[m])) for m in (far, ~far)
            )
            z = float(ranks[far].sum() / np.sqrt(count * (n - count) / (n - 1)))
            found[name] = Part(name, inside, outside, z)
    return found


def landmark(claim: str) -> str:
    """Words such as "near the plant", which put the cluster somewhere that the map cannot."""
    found = _LANDMARK.search(claim)
    return found[0] if found and not claimed_side(found[0]) else ""


def claimed_side(claim: str) -> str:
    """The first compass point in a sentence, or nothing."""
    found = _SIDE.search(claim)
    return "-".join(filter(None, found.groups())).lower() if found else ""
