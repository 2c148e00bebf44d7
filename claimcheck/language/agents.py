"""Finds a claim of effect by the shape of its clause, whatever the verb.

English has more ways to say "causes" than a list can hold, and few to say "has" or "shows". So
where the supposed cause is the subject and the outcome follows, any other verb is taken as causal.
"""

from collections.abc import Iterator

from claimcheck.language.passage import Passage
from claimcheck.language.vocabulary import EVIDENCE, FILLER, GAP, GENERIC, PEOPLE
from claimcheck.language.words import Cue, Span, Word, listed, stems

_REMEDIES = stems("treatment programme program scheme policy method therapy")
_DESCRIBING = stems(
    """record log report show see saw seen post register suffer experience face average achieve
    account make made link associate tie connect correlate relate carry involve lead led top rank
    remain go goes went come came stand stood run ran tend seem appear look track count cover
    include list contain receive end finish notch tally beat outperform match draw attract score
    differ vary rise fall lag trail exceed compare measure predict accompany coincide need require
    treat handle publish plan want aim hope promise deny say know mean prove find detect tell
    settle rule establish reach test explain respond comment answer use collect classify define
    describe diagnose assess monitor review investigate study represent reflect raise offer keep
    favour favor prefer boast enjoy hold rank serve employ take"""
)
_NOT_AN_ACT = listed(
    """according during following including comparing looking taking adjusting allowing accounting
    regarding considering nothing something everything anything speaking writing counting
    excluding leaving pooling breaking splitting assuming reporting measuring"""
)
_MODALS = listed("will would can does do")
_BETWEEN = _MODALS | listed("is are been has have really actually also itself alone you now")
_OPENERS = listed("the a an your that this much too more each every extra")
_NO_OBJECT = listed("of for is are was were have has had and or in at on with that by as than")
_DID_NOT = Cue(
    r"""(?:(?:do|does|did|will|has|have) ?(?:not|n't)|won't|fail(?:s|ed)? to|neither|not to)
    (?: \w+ly)? (?P<verb>\w+)"""
)
_DONE_BY = Cue(r"(?:is|are|was|were|been|being) (?:\w+ly )?(?P<verb>\w+(?:ed|en)|fed|made \w+) by")


def is_agent(passage: Passage, word: Word) -> bool:
    """Could this word be the supposed cause? People and the data themselves cannot."""
    subject = passage.subject
    if word.stem in PEOPLE | EVIDENCE | GAP and not word.text.startswith(("work", "use")):
        return False
    ours = word.stem in subject.topic | subject.sides.stems | _REMEDIES
    named = ours or bool(passage.named_in(word.start, word.end))
    return named and not passage.measured_in(word.start, word.end) and not _is_people(word)


def opens_with_act(passage: Passage) -> bool:
    """Is the subject something that one does, as in "Working nights ..."?"""
    first = passage.sentence.words[0]
    is_act = first.text.endswith("ing") and len(first.text) > 4 and first.text not in _NOT_AN_ACT
    return is_act and not passage.measured_in(first.start, first.end)


def effects_in(passage: Passage) -> Iterator[Span]:
    """Verbs in "the night shift VERBS injuries" and "injuries are VERBED by the night shift"."""
    sentence = passage.sentence
    for start, end in sentence.clauses:
        if verb := _verb_of_an_agent(passage, sentence.between(start, end)):
            yield verb.start, verb.end
    for found in _DONE_BY.all(sentence.text):
        doers = [word for word in sentence.after(found.end(), 4) if word.text not in _OPENERS]
        by_agent = doers and is_agent(passage, doers[0]) and not any(map(_is_people, doers))
        verb_words = sentence.between(*found.span("verb"))
        outcome = passage.measured_in(sentence.clause_at(found.start())[0], found.start())
        if by_agent and outcome and _is_an_action(passage, verb_words[0]):
            yield found.start("verb"), found.end()


def failures_in(passage: Passage) -> Iterator[Span]:
    """Words such as "did not dent" in "the cameras did not dent complaints"."""
    sentence = passage.sentence
    for found in _DID_NOT.all(sentence.text):
        earlier = [word for word in sentence.before(found.start(), 6) if word.text not in FILLER]
        (verb,) = sentence.between(*found.span("verb"))[:1] or earlier[:1] or sentence.words[:1]
        acts = verb.text in ("make", "raise") or _is_an_action(passage, verb)
        outcome = passage.measured_in(found.end(), sentence.clause_at(found.start())[1])
        if earlier and is_agent(passage, earlier[-1]) and acts and outcome:
            yield found.span()


def _is_people(word: Word) -> bool:
    return word.text in ("group", "those") or (
        word.stem in PEOPLE and word.text not in ("work", "working", "use", "using")
    )


def _is_an_action(passage: Passage, verb: Word) -> bool:
    plain = verb.text in FILLER or verb.stem in _DESCRIBING | GENERIC | EVIDENCE or "'" in verb.text
    return not (plain or _is_people(verb) or passage.measured_in(verb.start, verb.end))


def _verb_of_an_agent(passage: Passage, words: list[Word]) -> Word | None:
    """Only in the present or future: results are reported in the past, and generalised from."""
    is_act = bool(words) and words[0].start == 0 and opens_with_act(passage)
    for index, word in enumerate(words[:7]):
        if _is_people(word):
            return None
        opened = is_act or all(
            w.text in _OPENERS or is_agent(passage, w) for w in words[:index][-2:]
        )
        rest = words[index + 1 :]
        if not (opened and rest and is_agent(passage, word)) or is_agent(passage, rest[0]):
            continue
        led_in = (
            {w.text for w in rest[:2] if w.text in _BETWEEN} if rest[0].text in _BETWEEN else set()
        )
        verb, *objects = rest[len(led_in) :] or rest
        gets_them = verb.text in ("get", "gets") and any(map(_is_people, objects[:2]))
        acts = gets_them or _is_an_action(passage, verb)
        if acts and _is_present(word, led_in, verb) and _reaches_the_measure(passage, objects):
            return verb
    return None


def _is_present(subject: Word, led_in: set[str], verb: Word) -> bool:
    if led_in & {"is", "are", "been"}:
        return verb.text.endswith("ing")
    if led_in & _MODALS:
        return True
    if led_in & {"has", "have"} or verb.text.endswith(("ed", "ing", "ly", "ew")):
        return False
    return verb.text.endswith("s") != subject.text.endswith("s")


def _reaches_the_measure(passage: Passage, objects: list[Word]) -> bool:
    """A word followed by "of" or "was" is a noun, not a verb."""
    if not objects or objects[0].text in _NO_OBJECT:
        return False
    for word in objects[:7]:
        if (
            word.text in ("is", "are", "was", "were", "had", "that")
            or word.stem in _DESCRIBING - GENERIC
        ):
            return passage.measured_in(word.start, word.end)
        if passage.measured_in(word.start, word.end):
            return True
    return False
