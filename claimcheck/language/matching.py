"""Is a stated number one of the case's figures, a slip for one, or none of its business?"""

from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from claimcheck.language.known import Known
from claimcheck.language.meant import is_called_a_correlation, is_meant, is_part_of_the_events
from claimcheck.language.named import kinship
from claimcheck.language.options import Option, Options
from claimcheck.language.passage import Passage
from claimcheck.language.stance import is_wished
from claimcheck.language.usage import Usage
from claimcheck.language.vocabulary import EVIDENCE
from claimcheck.model.findings import Role
from claimcheck.model.rules import Thresholds

Status = Literal["right", "close", "wrong", "unchecked"]
Slip = Literal["percent_for_points", "points_for_percent", "odds_as_risk", "other_side"]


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
        self._options = Options(passage, figures)

    def all(self, usages: list[Usage]) -> list[Match]:
        found = [self._as_correlation(usage) or self._right(usage) for usage in usages]
        company = [match.usage for match in found if match]
        passage = self._passage
        on_topic = passage.is_on_topic or passage.has(EVIDENCE)
        if passage.subject.is_a_race or passage.subject.finding.shape != "groups":
            on_topic = on_topic or passage.has(passage.subject.terms)
        matches = []
        for usage, match in zip(usages, found, strict=True):
            if is_wished(passage.sentence, usage.numeral.span):
                matches.append(Match(usage, "unchecked"))
            elif on_topic and not passage.is_elsewhere(usage.numeral.span):
                matches.append(match or self._not_right(usage, company))
            else:
                # Away from the case's words, a match must be too good for coincidence.
                sure = match if company[1:] or _is_exact(usage) else None
                matches.append(sure or Match(usage, "unchecked"))
        return matches

    def _as_correlation(self, usage: Usage) -> Match | None:
        """A number that is called a correlation can be nothing else."""
        if not is_called_a_correlation(self._passage, usage.numeral.span):
            return None
        options = self._options.of(usage, "correlation")
        if (right := self._best(usage, options)) or not options:
            return right
        option = _nearest(usage, options)
        status: Status = "close" if self._is_close(usage, option) else "wrong"
        return Match(usage, status, option, exaggerates=_exaggerates(usage, option))

    def _right(self, usage: Usage) -> Match | None:
        if self._passage.subject.finding.shape == "groups" and is_part_of_the_events(
            self._passage, usage
        ):
            return None
        options = [
            option
            for option in self._options.of(usage)
            if not _is_make_up(option.known) and not self._disowned(usage, option)
        ]
        match = self._best(usage, options) or self._best(usage, self._options.strays(usage))
        return None if match and self._is_rather_the_odds(match) else match

    def _is_rather_the_odds(self, match: Match) -> bool:
        """Is "three times" a poor rounding of a risk of 2.5, and a good one of odds of 3?"""
        usage, close = match.usage, self._thresholds.close
        exact = usage.use in ("ratio", "change") and usage.numeral.amount.hedge == "exactly"
        if self._passage.is_claim or not exact or not match.option:
            return False
        odds = self._options.of(usage, "odds_ratio")
        return match.option.distance(usage) > close * 1.5 and any(
            o.known.standing == "estimate" and o.distance(usage) < close / 2 for o in odds
        )

    def _best(self, usage: Usage, options: list[Option]) -> Match | None:
        fitting = [option for option in options if self._fits(usage, option)]
        return Match(usage, "right", _nearest(usage, fitting)) if fitting else None

    def _disowned(self, usage: Usage, option: Option) -> bool:
        """Is it one side's count given out of the other side's total?"""
        if usage.half != "count" or usage.partner is None or option.known.side is None:
            return False
        whole = usage.partner.value
        totals = [f for f in self._options.figures if f.role == "total" and f.value == whole]
        return bool(totals) and all(total.side not in (None, option.known.side) for total in totals)

    def _not_right(self, usage: Usage, company: list[Usage]) -> Match:
        intended = self._intended(usage)
        if slip := self._slip(usage, intended[0] if intended else None):
            return slip
        meant = (o for o in intended if is_meant(self._passage, usage, o.known, company))
        if not (option := next(meant, None)):
            make_up = [o for o in self._options.of(usage) if _is_make_up(o.known)]
            if is_part_of_the_events(self._passage, usage):
                make_up = [o for o in make_up if o.known.source.role == "count"]
            return self._best(usage, make_up) or Match(usage, "unchecked")
        if usage.side is not None and any(
            other.known.side not in (None, usage.side)
            and other.known.standing == "estimate"
            and self._fits(usage, other)
            for other in self._options.of(replace(usage, side=None))
        ):
            return Match(usage, "wrong", option, "other_side")
        status: Status = "close" if self._is_close(usage, option) else "wrong"
        return Match(usage, status, option, exaggerates=_exaggerates(usage, option))

    def _intended(self, usage: Usage) -> list[Option]:
        """The figures that the number could be a mistake for, the likeliest first."""
        options = [o for o in self._options.of(usage) if o.known.standing == "estimate"]
        options = [o for o in options if usage.half in (None, o.known.role)]
        if self._passage.subgroups:
            options = [o for o in options if o.known.subgroup]
        options = [o for o in options if o.known.polarity == 1] or options
        if usage.side is not None:
            options = [o for o in options if o.known.side is not None] or options
        options.sort(key=lambda option: option.distance(usage))
        if (finding := self._passage.subject.finding).shape != "groups":
            named = partial(kinship, self._passage, usage.numeral.span)
            return sorted(
                options,
                key=lambda o: (named(o.known), o.known.name == finding.headline),
                reverse=True,
            )
        by_role: dict[Role, Option] = {}
        for option in options:
            by_role.setdefault(option.known.role, option)
        return list(by_role.values())

    def _slip(self, usage: Usage, intended: Option | None) -> Match | None:
        """The usual slips: the right digits under the wrong name."""
        numeral = usage.numeral
        if self._passage.is_other_matter(numeral.span) or numeral.amount.hedge in (
            "less_than",
            "at_most",
        ):
            return None
        suspects: list[tuple[Slip, Usage, Role]] = []
        if usage.use == "change" and not numeral.loose:
            suspects.append(("percent_for_points", replace(usage, use="gap"), "points"))
            if self._passage.subject.finding.unit == "%":
                suspects.append(("percent_for_points", replace(usage, use="gap"), "difference"))
        if usage.use in ("change", "ratio"):
            suspects.append(("odds_as_risk", usage, "odds_ratio"))
        if usage.use == "gap" and numeral.shape == "points" and intended:
            suspects.append(("points_for_percent", replace(usage, use="change"), "ratio"))
        for slip, read_as, role in suspects:
            for option in self._options.of(read_as, role):
                near = option.distance(usage) <= self._thresholds.close or read_as.use == "gap"
                if near and option.known.standing != "fork" and self._fits(usage, option):
                    shown = option if read_as.use == "gap" else intended or option
                    # With no risk to set against the odds, the digits are right and the words not.
                    if role == "odds_ratio" and not intended:
                        return Match(usage, "right", shown, slip)
                    overshoots = _exaggerates(usage, intended or shown)
                    return Match(usage, "wrong", shown, slip, overshoots)
        return None

    def _fits(self, usage: Usage, option: Option) -> bool:
        numeral, amount, limits = usage.numeral, usage.numeral.amount, self._thresholds
        actual, off = numeral.written_as(option.value), option.distance(usage)
        if option.known.standing == "margin" and off < 1e-9:
            return True  # "no more than 3 points" names the margin; it does not bound it
        if amount.hedge in ("more_than", "at_least", "less_than", "at_most"):
            if option.known.side == 1 and option.known.value == self._passage.subject.benchmark:
                return off < 1e-9  # likewise "under 30 minutes" can only name the benchmark
            # Any large figure is "more than 500", so it must be the one that is spoken of.
            finding = self._passage.subject.finding
            ours = finding.shape == "groups" or option.known.source in finding.quantities.values()
            return amount.fits(actual) and (
                (ours and option.known.standing == "estimate") or off <= limits.close
            )
        if amount.round_figure and (off > limits.coarse_rounding or _is_everyone(usage, actual)):
            return False
        fits = amount.fits(actual, limits.close * (1.5 if numeral.loose else 1))
        return fits and not amount.flatters(actual, limits.coarse_rounding)

    def _is_close(self, usage: Usage, option: Option) -> bool:
        numeral = usage.numeral
        if numeral.amount.fits(numeral.written_as(option.value)):
            return True
        if abs(numeral.value - option.value) <= self._thresholds.close * abs(option.value):
            return True
        interval = None if self._passage.subject.is_counted else option.interval(usage)
        return interval is not None and interval[0] <= numeral.value <= interval[1]


def _nearest(usage: Usage, options: list[Option]) -> Option:
    return min(options, key=lambda o: (o.known.standing != "estimate", o.distance(usage)))


def _is_make_up(figure: Known) -> bool:
    """A side's share of all rows or events, which must not pass for its rate."""
    return figure.role == "share" and figure.standing == "aside"


def _is_exact(usage: Usage) -> bool:
    amount = usage.numeral.amount
    return amount.hedge == "exactly" and amount.value >= 100 * amount.step


def _is_everyone(usage: Usage, actual: float) -> bool:
    """Nobody reads "100%" as a rounding of 92%."""
    whole = usage.numeral.value == 1 and usage.numeral.amount.hedge == "exactly"
    return whole and (usage.use == "share" or usage.heading < 0) and actual < 99.5


def _exaggerates(usage: Usage, option: Option) -> bool:
    stated = usage.numeral.value
    return stated < option.value if usage.use == "ratio" and stated < 1 else stated > option.value
