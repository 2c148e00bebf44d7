"""What is a finding about, in the words that a story may use?"""

import re

from claimcheck.language import vocabulary
from claimcheck.language.sides import SideFinder, later_side
from claimcheck.language.thesaurus import UNWELCOME, WELCOME, kin, terms_in
from claimcheck.language.vocabulary import FILLER, GAP, GENERIC, PEOPLE
from claimcheck.language.words import Cue, level, stem, stems, words_in
from claimcheck.model.findings import Finding, Role
from claimcheck.model.remarks import Allowance

_COMPOUND = re.compile(r"(\w{4,})(?:back|out|off|down|over)")
"""A story may say "call" for "callback"."""
_UNEVEN = 1.25
"""Groups nearer in size than this have counts that tell the same story as their rates."""
_NEGATED = Cue(r"not|\w+n't|no(?![ -]show)|never|without")
DOINGS = stems(
    """cause make lead cut raise reduce increase rise rose fall fell drop double triple halve
    boost prove show find found say work help than beat outperform trail lag ahead behind fared
    likelier safer jump climb decline"""
)
_COMPLEMENTS = stems(
    """reject refuse deny fail survive survival avoid free turned live alive recover cure healthy
    lose lost miss escape spared attendance pass punctuality reliable"""
)
_IN_PASSING = frozenset(map(stem, vocabulary.OTHER_MATTERS))
NAMES_NOTHING = GENERIC | GAP | stems("event outcome value count total number recorded")


def content(text: str) -> frozenset[str]:
    """The stems of the words that carry a text's meaning."""
    words = words_in(level(text))
    plain = {w.stem for w in words if w.text not in FILLER and not w.text.isdigit()}
    return frozenset(plain | {key for _, key in terms_in(words) if "_" in key})


class Subject:
    """The words by which a story may refer to one finding."""

    def __init__(self, finding: Finding, allowance: Allowance) -> None:
        self.finding = finding
        self.sides = SideFinder(finding.sides, finding.label)
        self.prose = level(" ".join((*allowance.topic, *allowance.names, finding.label)))
        self.topic = content(self.prose) - DOINGS - GENERIC
        self.topic |= {
            t for sides, traits in vocabulary.TRAITS if sides & self.sides.stems for t in traits
        }
        label = content(finding.label) - NAMES_NOTHING
        self.label = label - self.sides.stems - PEOPLE or label
        # With no label, the claim's own words are all that says what was measured.
        named = (
            self.label or content(self.prose) - DOINGS - self.sides.stems - PEOPLE - NAMES_NOTHING
        )
        if not self.label and (named - _IN_PASSING) & UNWELCOME:
            named -= _IN_PASSING
        same, self.opposite = kin(named)
        self.measure = named | same
        # In "missed appointments" the second word is as true of the complement as of the measure.
        self.setting = named - same - WELCOME - UNWELCOME if self.opposite else frozenset()
        self.halves = {stem(found[1]) for root in named if (found := _COMPOUND.fullmatch(root))}
        # With no label, a claim about rejections may well come with counts of admissions.
        self.is_ambiguous = not self.label and bool(content(self.prose) & _COMPLEMENTS)
        self.sense = -1 if _NEGATED.find(level(finding.label)) else 1
        self.welcome = 0 if self.is_ambiguous else self.sense * _valence(named)
        self.label_cue = Cue(re.escape(" ".join(level(finding.label).split())))
        self.later_side = later_side(finding.sides)
        self.is_counted = allowance.is_counted and finding.shape == "change"
        self.is_a_race = finding.effect == "lead"
        self.is_a_pause = finding.effect == "slowdown"
        labels = (figure.label for figure in (*finding.quantities.values(), *finding.facts))
        phrasing = finding.phrasing
        self.said = level(f"{phrasing.found_headline}. {phrasing.found} {phrasing.caveat}")
        # What its own sentences and figures are called, beyond the label and the claim.
        self.terms = content(" ".join((phrasing.found, *labels))) | self.topic
        self.benchmark = _benchmark(finding)
        self.counts = _counts(finding)
        self.subgroups = tuple(dict.fromkeys(f.subgroup for f in finding.facts if f.subgroup))
        # The heading over the subgroups' names says what they are: departments, say.
        tables = (t for t in finding.breakdowns if t.rows and t.rows[0][0] in self.subgroups)
        split_by = [table.columns[0].replace("_", " ") for table in tables]
        self.split_by = content(" ".join(split_by)) - self.sides.stems - self.measure


def _by_side(finding: Finding, role: Role) -> dict[int | None, float]:
    return {f.side: f.value for f in reversed(finding.facts) if f.role == role and not f.subgroup}


def _benchmark(finding: Finding) -> float | None:
    """The second side's figure, if it is a fixed one with no rows behind it."""
    totals = _by_side(finding, "total")
    if 0 not in totals or 1 in totals:
        return None
    return (_by_side(finding, "share") | _by_side(finding, "level")).get(1)


def _counts(finding: Finding) -> tuple[float, float] | None:
    """Each side's events, if the groups differ in size so that counts and rates disagree."""
    counts, totals = _by_side(finding, "count"), _by_side(finding, "total")
    if not {0, 1} <= counts.keys() & totals.keys():
        return None
    small, large = sorted((totals[0], totals[1]))
    return (counts[0], counts[1]) if large > _UNEVEN * small else None


def _valence(named: frozenset[str]) -> int:
    """1 if more of the measure is good, -1 if it is bad, 0 if the words do not say."""
    if named & UNWELCOME:
        return 0 if named & stems("survival success recovery cure free") else -1
    return int(bool(named & WELCOME))
