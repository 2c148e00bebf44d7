"""Which known figures could a stated number be, and on what scale?"""

import math
from dataclasses import dataclass, replace

from claimcheck.language.counts import is_of_counts
from claimcheck.language.known import Known
from claimcheck.language.passage import Passage
from claimcheck.language.usage import Usage, Use
from claimcheck.language.words import Cue
from claimcheck.model.findings import Quantity, Role

_ROLES: dict[Use, tuple[Role, ...]] = {
    "share": ("share",),
    "change": ("ratio", "change"),
    "ratio": ("ratio",),
    "gap": ("points", "difference"),
    "size": ("count", "total", "level"),
    "probability": ("probability", "other"),
    "label": (),
}
_A_RANGE = Cue(
    r"""between|interval|range[sd]?|anywhere|plausibl[ey]|could|may|might|as (?:much|little|high|
    low|many|few) as|up to|at (?:most|least|worst|best)|limits?|bound|ci|compatible|consistent|
    rule[sd]? out|(?<!from )[\d.,]+%? ?(?:to|-|–) ?\S?\d\S*"""
)
_ANOTHER_WAY = Cue(r"method\w*|adjust\w*|exclud\w+|leav\w+ out|depend\w*|an?other \w+")
_ONLY_WHERE_SPOKEN_OF = {
    "spread": Cue(r"lowest|best|safest|var[iy]\w*|between|rang\w+|spread|\w+fold|gap|differ\w*"),
    "lucky": Cue(r"own|first|alone|individual\w*|unusual|significant\w*|5%|20"),
    "raw_share": Cue(
        r"raw|before|in the survey|unweighted|unadjusted|respon\w+|sample|answer\w*|replie[sd]"
    ),
}
"""Quantities that are easily taken for the answer, and the words that show they are meant."""
_NEGATIVE = Cue(r"not|\w+n't|no(?![ -]show)|never|without|lost")
_ODDS = Cue(r"odds")
_MEDIAN = Cue(r"median")
_MEAN = Cue(r"mean|averag\w+")


@dataclass(frozen=True)
class Option:
    """A known figure on the scale of a stated one: a ratio of 0.68 is also "32% less"."""

    known: Known
    value: float
    inverted: bool = False

    def distance(self, usage: Usage) -> float:
        """How far off the stated number is, from 0 to 1."""
        stated = usage.numeral.value
        return abs(stated - self.value) / max(abs(stated), abs(self.value), 1e-300)

    def interval(self, usage: Usage) -> tuple[float, float] | None:
        """The figure's limits on the same scale, where one may fall below zero."""
        source = self.known.source
        if source.low is None or source.high is None or self.known.value != source.value:
            return None
        low, high = sorted(self.rescaled(end, usage) for end in (source.low, source.high))
        return low, high

    def rescaled(self, value: float, usage: Usage) -> float:
        if usage.use not in ("ratio", "change") or self.known.role not in ("ratio", "odds_ratio"):
            return value * self.value / self.known.value if self.known.value else value
        ratio = value if not self.inverted else 1 / value if value else math.inf
        if usage.use == "ratio":
            return ratio
        return ratio - 1 if self.is_rise else 1 - ratio

    @property
    def is_rise(self) -> bool:
        return (self.known.value > 1) != self.inverted


class Options:
    """The figures of a finding that one passage may be quoting."""

    def __init__(self, passage: Passage, figures: list[Known]) -> None:
        self._passage = passage
        text = passage.sentence.text
        # Limits, forks and subgroups are many, so each counts only where it is spoken of.
        standings = {"estimate", "aside", "margin"}
        standings |= {"limit"} if _A_RANGE.find(text) else set()
        standings |= {"fork"} if passage.is_broken_down or _ANOTHER_WAY.find(text) else set()
        subgroups = passage.subgroups or (
            passage.subject.subgroups if passage.is_broken_down else ()
        )
        median_only = _MEDIAN.find(text) and not _MEAN.find(text)
        unspoken = {name for name, cue in _ONLY_WHERE_SPOKEN_OF.items() if not cue.find(text)}
        # A claim's figure may be the source's own, which the verdict weighs.
        unspoken &= {"spread"} if passage.is_claim else unspoken
        unspoken -= {passage.subject.finding.headline}
        self.figures = [
            figure
            for figure in figures
            if figure.standing in standings
            and figure.name not in unspoken
            and (not figure.subgroup or figure.subgroup in subgroups)
            and not (median_only and _MEAN.opens(figure.source.label.lower()))
        ]

    def of(self, usage: Usage, *roles: Role) -> list[Option]:
        """Those in the given roles, or else in the roles that the number's use calls for."""
        roles, polarity = roles or self._roles(usage), self.polarity(usage)
        return [
            option
            for figure in self._of_counts(usage) or self.figures
            if figure.role in roles and _belongs(figure, usage, polarity)
            for option in _restated(figure, usage, self._runs_forwards(usage))
        ]

    def _runs_forwards(self, usage: Usage) -> bool:
        """What has halved has not "doubled", though it was once twice as high."""
        said = self._passage.sentence.text[slice(*usage.numeral.span)]
        return self._passage.subject.finding.shape == "change" and said.endswith("ed")

    def _of_counts(self, usage: Usage) -> list[Known]:
        """ "Three times as many injuries" is not borne out by three times the rate."""
        counts = self._passage.subject.counts
        if usage.use not in ("ratio", "change") or not counts or not all(counts):
            return []
        if not is_of_counts(self._passage, usage.numeral.span):
            return []
        ratio = counts[0] / counts[1]
        return [Known(ratio, "ratio", Quantity(value=ratio), of_counts=True)]

    def strays(self, usage: Usage) -> list[Option]:
        """Figures given bare, as in "a ratio of 0.68" or "women earn 88% of men's pay"."""
        numeral, text = usage.numeral, self._passage.sentence.text
        if usage.half or numeral.amount.hedge not in ("exactly", "about", "nearly"):
            return []
        if self._passage.subject.finding.shape != "groups":
            return self._loosely(usage)
        roles: tuple[Role, ...] = ()
        if usage.use == "probability":
            roles = ("share",)
        elif usage.use == "share":
            has_rates = any(f.role == "share" and f.standing == "estimate" for f in self.figures)
            roles = () if has_rates else ("ratio",)
            if not has_rates and usage.side is None:
                return [
                    *self.of(replace(usage, use="change")),
                    *self.of(usage, "ratio", "other"),
                ]
            roles += ("other",) if usage.side is None else ()
        elif numeral.shape == "points" and "margin of error" in text:
            roles = ("other",)
        elif usage.use == "gap" and numeral.shape == "points" and not usage.heading:
            # The spread of a percentage is itself in points.
            spreads = self.of(usage, "level")
            return [o for o in spreads if o.known.source.label.startswith("spread")]
        elif usage.use == "size" and (numeral.money or numeral.amount.step < 1 or "ratio" in text):
            roles = (
                ("difference",)
                if numeral.money
                else ("difference", "ratio", "odds_ratio", "other", "probability")
            )
        return self.of(replace(usage, side=None), *roles) if roles else []

    def _loosely(self, usage: Usage) -> list[Option]:
        """Outside comparisons of groups, the words around a figure say less of what it is."""
        numeral = usage.numeral
        roles: tuple[Role, ...] = ("share", "probability", "correlation", "change", "other")
        if numeral.shape == "plain":
            roles = ("level", "difference", "count", "total", "rank")
            roles += ("ratio", "odds_ratio", "correlation", "probability", "other")
        elif numeral.shape == "ratio":
            roles = ("other",)
        elif numeral.shape == "points":
            roles = ("points", "difference", "level")
        if self._passage.is_claim and self._passage.subject.finding.shape == "change":
            roles = tuple(role for role in roles if role != "probability")  # "12%" is no p-value
        if usage.use in ("label", "change"):
            roles = ("change", "other") if usage.use == "change" else ()
        stated = (f for f in self.figures if f.role in roles and f.polarity > 0)
        return [option for figure in stated for option in _restated(figure, usage)]

    def polarity(self, usage: Usage) -> int:
        """Whether the measure or its complement is counted; 0 lets either match."""
        passage, numeral = self._passage, usage.numeral
        rest = numeral.end, passage.sentence.clause_at(numeral.start)[1]
        # A "not" or an unknown word may turn the measure round, as in "a clean injury record".
        negated = _NEGATIVE.find(passage.sentence.text, *rest)
        turned = negated and not passage.named_in(negated.start(), negated.end() + 20)
        polarity = 0 if passage.subject.is_ambiguous else passage.polarity(numeral.span)
        exact = numeral.amount.hedge in ("exactly", "about", "nearly") and not numeral.loose
        unknown = exact and usage.use == "share" and passage.strangers(*rest)
        if passage.subject.finding.shape != "groups" and not turned:
            return polarity or 1
        return 0 if polarity > 0 and (turned or unknown) else polarity

    def _odds_are_risks(self) -> bool:
        """Is the outcome so rare that a headline odds ratio is as good as the ratio of risks?"""
        finding = self._passage.subject.finding
        odds, risks = finding.quantities[finding.headline], finding.quantities.get("ratio")
        if odds.role != "odds_ratio" or not risks:
            return False
        return abs(odds.value - risks.value) <= abs(risks.value - 1) / 20

    def _roles(self, usage: Usage) -> tuple[Role, ...]:
        numeral, text = usage.numeral, self._passage.sentence.text
        is_a_rate = self._passage.subject.finding.unit.startswith(("%", "per"))
        if usage.use in ("ratio", "change") and _ODDS.find(text):
            return ("odds_ratio",) if "odds ratio" in text else ("odds_ratio", "ratio")
        if usage.use in ("ratio", "change") and self._odds_are_risks():
            return (*_ROLES[usage.use], "odds_ratio")
        if usage.use == "share" and is_a_rate:
            return ("share", "level")
        if usage.use == "gap" and numeral.shape == "plain":
            return ("difference", "count")
        unit = self._passage.subject.finding.unit.lower()
        in_unit = unit and not usage.half and text.startswith(f" {unit}", numeral.end)
        if usage.use == "size" and (numeral.money or numeral.shape == "points" or in_unit):
            return ("level",)
        if usage.half == "total":
            return ("total", "count")  # as in "216 of the 468 injuries"
        return (usage.half,) if usage.half else _ROLES[usage.use]


def _belongs(figure: Known, usage: Usage, polarity: int) -> bool:
    if usage.use == "gap" and figure.role == "count":
        return figure.standing == "aside"
    if usage.side is not None and figure.side != usage.side:
        return figure.side is None and figure.role not in ("share", "count", "level")
    two_faced = figure.role in ("share", "count", "ratio") and usage.use != "probability"
    if figure.standing == "aside":
        return True
    return not (two_faced and polarity) or figure.polarity == polarity


def _restated(figure: Known, usage: Usage, forwards: bool = False) -> list[Option]:
    if figure.role not in ("ratio", "odds_ratio") or usage.use not in ("ratio", "change"):
        # A level in points, percent or "per 1,000" is held as it is written, not as a fraction.
        scale = usage.numeral.written_as(1) if figure.role in ("level", "difference") else 1
        return [Option(figure, abs(figure.value) / scale)]
    ways = [Option(figure, 0)]
    ways += [Option(figure, 0, inverted=True)] if figure.value > 0 and not forwards else []
    options = [replace(way, value=way.rescaled(figure.value, usage)) for way in ways]
    if usage.use == "ratio":
        return [o for o in options if (o.value >= 1) == (usage.numeral.value >= 1)] or options
    return [o for o in options if usage.heading in (0, 1 if o.is_rise else -1)]
