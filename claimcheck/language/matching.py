"""Is a stated number one of the case's figures, a slip for one, or none of its business?"""

import math
from dataclasses import dataclass, replace
from typing import Literal

from claimcheck.language.known import Known
from claimcheck.language.meant import is_meant
from claimcheck.language.subject import Passage
from claimcheck.language.usage import Usage, Use
from claimcheck.language.words import Cue
from claimcheck.model.findings import Role
from claimcheck.model.rules import Thresholds

Status = Literal["right", "close", "wrong", "unchecked"]
Slip = Literal["percent_for_points", "points_for_percent", "odds_as_risk", "other_side"]

_ROLES: dict[Use, tuple[Role, ...]] = {
    "share": ("share",),
    "change": ("ratio",),
    "ratio": ("ratio",),
    "gap": ("points", "difference"),
    "size": ("count", "total", "level"),
    "probability": ("probability", "other"),
    "label": (),
}
_A_RANGE = Cue(
    r"""between|interval|range[sd]?|anywhere|plausibl[ey]|could|may|might|as (?:much|little|high|
    low|many|few) as|up to|at (?:most|least|worst|best)|limits?|bound|ci|compatible|consistent|
    rule[sd]? out|\d%? ?(?:to|-|–) ?\S?\d\S*"""
)
_ANOTHER_WAY = Cue(r"method\w*|test|analysis|adjust\w*|exclud\w+|without|leav\w+ out|depend\w*")
_ODDS = Cue(r"odds")
_MEDIAN = Cue(r"median")
_MEAN = Cue(r"mean|averag\w+")


@dataclass(frozen=True)
class Option:
    """A known figure on the scale of a stated one: a ratio of 0.68 is also "32% less"."""

    known: Known
    value: float
    inverted: bool = False


@dataclass(frozen=True)
class Match:
    """`option` is the figure that was matched, or else the one that should have been given."""

    usage: Usage
    status: Status
    option: Option | None = None
    slip: Slip | None = None
    exaggerates: bool = False


class Matcher:
    """Matches the numbers of one passage with the figures of its finding."""

    def __init__(self, passage: Passage, figures: list[Known], thresholds: Thresholds) -> None:
        self._passage, self._thresholds = passage, thresholds
        self._figures = [figure for figure in figures if self._in_view(figure)]

    def _in_view(self, figure: Known) -> bool:
        """Limits, forks and subgroups are many, so each counts only where it is spoken of."""
        passage, text = self._passage, self._passage.sentence.text
        if figure.subgroup:
            return (
                figure.subgroup in passage.subgroups
                if passage.subgroups
                else passage.is_broken_down
            )
        if figure.standing == "limit":
            return bool(_A_RANGE.find(text))
        if figure.standing == "fork":
            return passage.is_broken_down or bool(_ANOTHER_WAY.find(text))
        if figure.role == "level" and _MEDIAN.find(text) and not _MEAN.find(text):
            return not _MEAN.find(figure.source.label.lower())
        return True

    def all(self, usages: list[Usage]) -> list[Match]:
        if not self._passage.is_on_topic:
            return [self._off_topic(usage) for usage in usages]
        found = [self._right(usage) for usage in usages]
        company = [match.usage for match in found if match]
        return [
            match or self._not_right(usage, company)
            for usage, match in zip(usages, found, strict=True)
        ]

    def _off_topic(self, usage: Usage) -> Match:
        """Away from the case's words, only a number too exact for coincidence is matched."""
        amount = usage.numeral.amount
        exact = amount.hedge == "exactly" and amount.value >= 100 * amount.step
        return (self._right(usage) if exact else None) or Match(usage, "unchecked")

    def _right(self, usage: Usage) -> Match | None:
        fitting = [o for o in self._own_options(usage) if self._fits(usage, o)]
        if usage.partner:
            fitting = [o for o in fitting if not self._disowned(usage, o)]
        if not fitting and usage.use in ("share", "size", "probability"):
            fitting = [o for o in self._stray_options(usage) if self._fits(usage, o)]
        if not fitting:
            return None
        return Match(usage, "right", min(fitting, key=lambda o: _distance(usage, o)))

    def _disowned(self, usage: Usage, option: Option) -> bool:
        """Is it one side's count given out of the other side's total?"""
        if usage.half != "count" or usage.partner is None or option.known.side is None:
            return False
        totals = [f for f in self._figures if f.role == "total" and f.value == usage.partner.value]
        return bool(totals) and all(total.side != option.known.side for total in totals)

    def _not_right(self, usage: Usage, company: list[Usage]) -> Match:
        options = [o for o in self._own_options(usage) if o.known.standing == "estimate"]
        if self._passage.subgroups:
            options = [o for o in options if o.known.subgroup]
        options = (
            [o for o in options if o.known.polarity == 1] if not self._polarity(usage) else options
        )
        if usage.use != "size":
            options = options or [o for o in self._own_options(usage) if o.known.polarity < 0]
        if usage.side is not None:
            options = [o for o in options if o.known.side is not None] or options
        nearest = min(options, key=lambda o: _distance(usage, o), default=None)
        if slip := self._slip(usage, nearest):
            return slip
        if not nearest or not is_meant(self._passage, usage, nearest.known, company):
            return Match(usage, "unchecked")
        swapped = self._options(replace(usage, side=None), self._roles(usage))
        if any(self._fits(usage, o) and o.known.side not in (None, usage.side) for o in swapped):
            return Match(usage, "wrong", nearest, "other_side" if usage.side is not None else None)
        status: Status = "close" if self._is_close(usage, nearest) else "wrong"
        return Match(usage, status, nearest, exaggerates=_exaggerates(usage, nearest))

    def _slip(self, usage: Usage, nearest: Option | None) -> Match | None:
        """The usual slips: the right digits under the wrong name."""
        passage, numeral = self._passage, usage.numeral
        if passage.is_elsewhere or passage.is_other_matter(numeral.span):
            return None
        suspects: list[tuple[Slip, Usage, Role]] = []
        if usage.use == "change" and not numeral.loose:
            suspects.append(("percent_for_points", replace(usage, use="gap"), "points"))
        if usage.use in ("change", "ratio"):
            suspects.append(("odds_as_risk", usage, "odds_ratio"))
        if usage.use == "gap" and numeral.shape == "points" and nearest:
            suspects.append(("points_for_percent", replace(usage, use="change"), "ratio"))
        for slip, read_as, role in suspects:
            for option in self._options(read_as, (role,)):
                if option.known.standing != "fork" and self._fits(usage, option):
                    shown = option if slip == "percent_for_points" else nearest or option
                    return Match(usage, "wrong", shown, slip, exaggerates=True)
        return None

    def _polarity(self, usage: Usage) -> int:
        passage = self._passage
        return (
            passage.polarity(usage.numeral.span)
            if passage.subject.label and passage.measures
            else 0
        )

    def _roles(self, usage: Usage) -> tuple[Role, ...]:
        numeral, text = usage.numeral, self._passage.sentence.text
        in_percent = self._passage.subject.finding.unit.strip() in ("%", "percent", "per cent")
        if usage.use in ("ratio", "change") and _ODDS.find(text):
            return ("odds_ratio",) if "odds ratio" in text else ("odds_ratio", "ratio")
        if usage.use == "share" and in_percent:
            return ("share", "level")
        if usage.use == "gap" and numeral.shape == "plain":
            return ("difference",)
        if usage.use == "size" and (numeral.money or numeral.shape == "points"):
            return ("level",)
        return (usage.half,) if usage.half else _ROLES[usage.use]

    def _own_options(self, usage: Usage) -> list[Option]:
        return self._options(usage, self._roles(usage))

    def _stray_options(self, usage: Usage) -> list[Option]:
        """Figures given bare, as in "a ratio of 0.68" or "women earn 88% of men's pay"."""
        roles: tuple[Role, ...] = ("other", "probability")
        if usage.numeral.shape == "plain" and not usage.half:
            roles += ("ratio", "odds_ratio", "difference")
        elif usage.use == "probability":
            roles += ("share",)
        elif not any(
            figure.role == "share" for figure in self._figures if figure.standing != "aside"
        ):
            roles += ("ratio",)
        pinned = usage.side is not None and usage.use == "share" and "ratio" not in roles
        exact = usage.numeral.amount.hedge in ("exactly", "about", "nearly")
        return [] if pinned or not exact else self._options(replace(usage, side=None), roles)

    def _options(self, usage: Usage, roles: tuple[Role, ...]) -> list[Option]:
        polarity = self._polarity(usage)
        return [
            option
            for figure in self._figures
            if figure.role in roles and _belongs(figure, usage, polarity)
            for option in _restated(figure, usage)
        ]

    def _fits(self, usage: Usage, option: Option) -> bool:
        numeral, limits = usage.numeral, self._thresholds
        actual = numeral.written_as(option.value)
        slack = limits.close * (1.5 if numeral.loose else 1)
        bounded = numeral.amount.hedge in ("more_than", "at_least", "less_than", "at_most")
        if bounded and option.known.standing == "aside" and _distance(usage, option) > 0.2:
            return False
        fits = numeral.amount.fits(actual, slack)
        return fits and not numeral.amount.flatters(actual, limits.coarse_rounding)

    def _is_close(self, usage: Usage, option: Option) -> bool:
        numeral, source = usage.numeral, option.known.source
        if numeral.amount.fits(numeral.written_as(option.value)):
            return True
        if abs(numeral.value - option.value) <= self._thresholds.close * abs(option.value):
            return True
        if source.low is None or source.high is None or option.known.value != source.value:
            return False
        ends = [
            _scaled(replace(option.known, value=end), usage, option)
            for end in (source.low, source.high)
        ]
        return min(ends) <= numeral.value <= max(ends)


def _belongs(figure: Known, usage: Usage, polarity: int) -> bool:
    if usage.side is not None and figure.side != usage.side:
        return figure.side is None and figure.role not in ("share", "count", "level")
    two_faced = figure.role in ("share", "count", "ratio") and usage.use != "probability"
    if figure.standing == "aside" and figure.role != "ratio":
        return True
    return not (two_faced and polarity) or figure.polarity == polarity


def _restated(figure: Known, usage: Usage) -> list[Option]:
    if figure.role in ("ratio", "odds_ratio") and usage.use in ("ratio", "change"):
        ways = [Option(figure, 0), *([Option(figure, 0, True)] if figure.value > 0 else [])]
        options = [replace(way, value=_scaled(figure, usage, way)) for way in ways]
        if usage.use == "ratio":
            return [o for o in options if (o.value >= 1) == (usage.numeral.value >= 1)] or options
        rises = [(o, (o.known.value > 1) != o.inverted) for o in options]
        return [o for o, rising in rises if usage.heading in (0, 1 if rising else -1)]
    value = abs(figure.value)
    in_points = usage.numeral.amount.form in ("points", "percent")
    return [
        Option(
            figure, value / 100 if in_points and figure.role in ("level", "difference") else value
        )
    ]


def _scaled(figure: Known, usage: Usage, like: Option) -> float:
    """A figure turned the same way as the estimate `like`, so that it may fall below zero."""
    if usage.use in ("ratio", "change"):
        ratio = (
            figure.value if not like.inverted else 1 / figure.value if figure.value else math.inf
        )
        rising = (like.known.value > 1) != like.inverted
        return ratio if usage.use == "ratio" else ratio - 1 if rising else 1 - ratio
    return figure.value * like.value / like.known.value if like.known.value else figure.value


def _distance(usage: Usage, option: Option) -> float:
    stated, actual = usage.numeral.value, option.value
    return abs(stated - actual) / max(abs(stated), abs(actual), 1e-300)


def _exaggerates(usage: Usage, option: Option) -> bool:
    stated = usage.numeral.value
    return stated < option.value if usage.use == "ratio" and stated < 1 else stated > option.value
