"""Turns what was found into remarks: the place, the reason and a rewrite."""

import math
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from claimcheck.language.matching import Match
from claimcheck.language.options import Option
from claimcheck.language.passage import Passage
from claimcheck.language.sentences import Sentence
from claimcheck.language.words import YEAR, Span, level
from claimcheck.model.base import Say
from claimcheck.model.findings import Finding
from claimcheck.model.remarks import Allowance, Fault, Mention, Remark

_SLIP_FAULTS: dict[str | None, Fault] = {
    "percent_for_points": "percent_for_points",
    "points_for_percent": "percent_for_points",
    "odds_as_risk": "odds_as_risk",
}


class Adviser:
    """Words each remark from the desk's sentences under `draft.KEY.why` and `.rewrite`."""

    def __init__(self, allowance: Allowance, say: Say) -> None:
        self._allowance, self._say = allowance, say

    def remark(
        self, code: Fault, passage: Passage, span: Span, key: str = "", **values: Any
    ) -> Remark:
        sentence, finding = passage.sentence, passage.subject.finding
        is_main = finding is self._allowance.findings[0]
        words = sentence.written[slice(*span)]
        values = {
            "words": " ".join(words.split()),
            "sentence": (is_main and self._allowance.sentence) or finding.phrasing.plain,
            "figures": finding.phrasing.plain,
            "caveat": self._allowance.caveat,
            "kind": finding.kind,
            **values,
        }
        return Remark(
            code=code,
            start=sentence.start + span[0],
            end=sentence.start + span[1],
            words=words,
            why=self._say(f"draft.{key or code}.why", **values),
            rewrite=self._say(f"draft.{key or code}.rewrite", **values),
        )

    def on_number(self, passage: Passage, match: Match) -> Remark:
        assert match.option is not None
        code = _SLIP_FAULTS.get(match.slip, "wrong_number")
        key = match.slip or ("close_number" if match.status == "close" else "wrong_number")
        actual = self._actual(passage.sentence, match, match.option)
        about = self._about(passage.subject.finding, match, match.option)
        return self.remark(code, passage, match.usage.numeral.span, key, actual=actual, about=about)

    def mention(self, passage: Passage, match: Match, *, attributed: bool) -> Mention:
        sentence, numeral, option = passage.sentence, match.usage.numeral, match.option
        in_passing = not option and (
            passage.is_other_matter(numeral.span) or sentence.is_aside(numeral.start)
        )
        uses = ["ratio", "change", "gap"]
        uses += ["size", "share"] if passage.subject.finding.is_a_figure else []
        return Mention(
            start=sentence.start + numeral.start,
            end=sentence.start + numeral.end,
            words=sentence.written[slice(*numeral.span)],
            status=match.status,
            about=self._about(passage.subject.finding, match, option) if option else "",
            actual=self._actual(sentence, match, option) if option else "",
            exaggerates=match.exaggerates,
            is_effect=match.usage.use in uses and not in_passing,
            attributed=attributed,
            incidental=_is_incidental(passage, match),
        )

    def _about(self, finding: Finding, match: Match, option: Option) -> str:
        known = option.known
        side = finding.sides[known.side].words if finding.sides and known.side is not None else ""
        label = known.source.label or known.role.replace("_", " ")
        if known.of_counts:
            key = "counts"
        elif match.usage.use == "change" and known.role == "ratio":
            key = "change"
        elif known.standing in ("limit", "fork"):
            key = known.standing
        elif known.polarity < 0:
            key = "complement"
        else:
            key = "stated" if known.value == known.source.value else "derived"
        values = {"label": label, "side": side, "subgroup": known.subgroup}
        return self._say(f"draft.about.{key}", **values, kind=finding.kind)

    def _actual(self, sentence: Sentence, match: Match, option: Option) -> str:
        """The true figure in the form that the story used, so that it can be pasted in."""
        numeral, known = match.usage.numeral, option.known
        if match.slip == "percent_for_points" or (numeral.shape, known.role) == (
            "points",
            "points",
        ):
            return self._say("draft.unit.points", number=_rounded(100 * option.value))
        if numeral.shape == "ratio" or (match.usage.use == "ratio" and numeral.loose):
            if sentence.text[slice(*numeral.span)].endswith("halved") and option.value < 1:
                return self._say("draft.unit.fall", number=_rounded(100 * (1 - option.value)))
            return self._say("draft.unit.times", number=_rounded(option.value))
        if numeral.per > 1:
            number = _rounded(option.value * numeral.per)
            return self._say("draft.unit.per", number=number, per=f"{numeral.per:,.0f}")
        if match.usage.use in ("change", "ratio") or known.role in ("share", "change"):
            return f"{_rounded(100 * option.value)}%"
        if known.value == known.source.value and known.source.text:
            return (
                known.source.text.lstrip("+-−") if known.role == "difference" else known.source.text
            )
        return _rounded(option.value)


def _is_incidental(passage: Passage, match: Match) -> bool:
    finding, usage = passage.subject.finding, match.usage
    if match.option:
        known = match.option.known
        given = known.role in ("count", "total") and not known.name and finding.shape != "groups"
        return match.status == "right" and not usage.half and (given or known.role == "total")
    text, (start, end) = passage.sentence.text, usage.numeral.span
    with_its_noun = (text[start : word.end] for word in passage.sentence.after(end, 1))
    quoted = usage.use == "size" and any(s in level(finding.phrasing.plain) for s in with_its_noun)
    return quoted or bool(YEAR.opens(text, start) and end - start == 4)


def _rounded(value: float) -> str:
    """Two significant figures or a whole number, rounded half up."""
    if not value or abs(value) >= 1e15:
        return f"{value:,.0f}"
    places = max(0, 1 - math.floor(math.log10(abs(value))))
    rounded = Decimal(f"{value:.12g}").quantize(Decimal(10) ** -places, ROUND_HALF_UP)
    return f"{rounded:,f}"
