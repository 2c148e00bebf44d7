"""Which side is a comparison said of, and which is it measured against?"""

from claimcheck.language.passage import Passage
from claimcheck.language.sides import Naming
from claimcheck.language.words import Cue, Span

_AGAINST = Cue(
    r"""than|compared (?:with|to)|against|versus|vs|relative to|over|unlike|
    as(?! (?:likely|often|many|much|high|common|frequently|big|large|long|prone|well|\w+ as))"""
)
_TAKES_AN_OBJECT = Cue(
    r"""above|below|over|under|within|ahead|beats?|tops?|meets?|breach\w*|out[-\w]+|(?:trail|lag|
    exceed|underp|underc)\w*"""
)
_A_MULTIPLE = Cue(r"(?:twice|double|triple|treble|quadruple|times|half)$")
_OF_THEIRS = Cue(
    r"(?:that|those|(?P<rate>the (?:rate|risk|level))) (?:of|on|for|among|in|at)(?: the)?|the"
)
_NO_OBJECT = Cue(r"for|among|in|at|on|(?:\w+ ){0,3}w(?:as|ere)")
_THAN_ITSELF = Cue(r"than (?:themselves|itself|they (?:are|were|do|did))")
_WHEN = Cue(
    r"""(?P<then>used to|ago|previously|before(?= the |\W*$))|now|today|since|after\w*|
    ha(?:s|ve)(?= \w+(?:ed|en|ot)\b)|getting|these days|improved|worsened"""
)
_UNTREATED = Cue(r"non-?\w+|un\w+ed|not|\w+n't|never|without|no|avoid\w*|skip\w*|abstain\w*")
_CONTROL = Cue(r"control|placebo|usual care|untreated")


def said_of(passage: Passage, span: Span, kind: str) -> int | None:
    """The side that is more or less: the one not introduced by "than" or "compared with"."""
    sentence = passage.sentence
    start, end = sentence.clause_at(span[0])
    namings = passage.named_in(start, end) or passage.named_in(0, start)[:1]
    sides = passage.subject.finding.sides
    baselines = [naming for naming in namings if _is_baseline(passage, naming, span, kind)]
    subjects = [naming for naming in namings if naming not in baselines]
    if kind in ("rise", "fall") and passage.subject.later_side is not None:
        return passage.subject.later_side
    if len({naming.side for naming in subjects}) == 1:
        return None if any(b.side == subjects[0].side for b in baselines) else subjects[0].side
    if baselines and len(sides) == 2:
        return 1 - baselines[0].side
    if subjects:
        return _nearer(passage, subjects, span)
    return _unnamed_side(passage, kind)


def _nearer(passage: Passage, namings: list[Naming], span: Span) -> int | None:
    """The side in "women trailed men", where each stands on its own side of the verb."""
    before = {naming.side for naming in namings if naming.start < span[0]}
    after = [naming for naming in namings if naming.start >= span[1]]
    direct = after and len(passage.sentence.between(span[1], after[0].start)) <= 2
    if len(before) == 1 and direct:
        return before.pop()
    return after[0].side if not before and direct else None


def _is_baseline(passage: Passage, naming: Naming, span: Span, kind: str) -> bool:
    text = passage.sentence.text
    earlier = passage.named_in(0, naming.start)
    if _THAN_ITSELF.opens(text, span[1]):
        return not earlier
    if text.endswith("since ", 0, naming.start):
        return True
    is_multiple = kind in ("up", "down") and _A_MULTIPLE.closes(text, span[1])
    if is_multiple and (theirs := _OF_THEIRS.opens(text, span[1])):
        both = len({other.side for other in passage.namings}) > 1
        gap = text[theirs.end() : naming.start]
        # A benchmark may be described first, as in "double the 30-minute target".
        described = passage.subject.benchmark is not None and 0 < len(gap.split()) <= 2
        if (gap == " " or described) and (both or not theirs["rate"]):
            return True
    if _TAKES_AN_OBJECT.opens(text, span[0]) and naming.start >= span[1]:
        lead_in = passage.sentence.between(span[1], naming.start)
        if len(lead_in) <= 4 and not _NO_OBJECT.opens(text, span[1]):
            return not passage.named_in(span[1], naming.start)
    start = max(passage.sentence.clause_at(naming.start)[0], earlier[-1].end if earlier else 0)
    markers = list(_AGAINST.all(text, start, naming.start))
    if not markers or ", " in text[markers[-1].end() : naming.start]:
        return False
    marker = markers[-1]
    if marker[0] in ("as", "over", "than") and marker.start() < span[1] + 2 * (marker[0] == "as"):
        return False
    between = passage.sentence.between(marker.end(), naming.start)
    return len(between) <= 6 and not (marker[0] == "as" and any(w.text == "as" for w in between))


def _unnamed_side(passage: Passage, kind: str) -> int | None:
    """Who "fell" is said of when no side is named. In a story it may be anyone's history."""
    subject, sides = passage.subject, passage.subject.finding.sides
    if subject.later_side is not None:
        if not (when := _WHEN.find(text := passage.sentence.text)):
            return None
        is_earlier = bool(when["then"]) != (" than " in text[: when.start()])
        return subject.later_side ^ is_earlier
    if kind not in ("rise", "fall"):
        # A claim about a study is about those who had the treatment, unless it says otherwise.
        treated_first = not sides or _CONTROL.find(sides[-1].name.lower())
        plain = passage.is_claim and not _UNTREATED.find(passage.sentence.text)
        return 0 if treated_first and plain else None
    if len(sides) < 2:
        return 0
    return int(bool(_CONTROL.find(sides[0].name.lower()))) if passage.is_claim else None
