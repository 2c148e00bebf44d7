"""Does a story own up to each limit of the finding, in any of the usual ways?"""

from claimcheck.language.passage import Passage
from claimcheck.language.sentences import Sentence
from claimcheck.language.stance import is_denied
from claimcheck.language.vocabulary import EVIDENCE
from claimcheck.language.words import Cue, level
from claimcheck.model.remarks import Allowance

_DOUBT = r"""(?:not|\w+n't|cannot|no|never|nothing|none|neither|nobody|unclear|unknown|uncertain|
    whether|too (?:early|soon)|impossible|unable|hard to|short of|rather than)"""
_NO_CAUSE = Cue(
    rf"""{_DOUBT} (?:\S+ ){{0,12}}?(?:why|caus\w+|reasons?|expla\w+|blame|responsible|because|
    due to|behind|driv\w+|leads? to|prove[sn]?|proof|at fault)|(?:why|causes?|reasons?|causation|
    explanation) (?:\S+ ){{0,10}}?(?:unclear|unknown|not|open|\w+n't)|(?:other|many|several|outside|
    third|hidden|unmeasured) (?:\w+ )?(?:factors?|explanations?|reasons|causes|differences|things)|
    something else|say nothing about|(?:an? open|unanswered) question|correlation|observational|
    confound\w+|not (?:\w+ ){{0,2}}random\w+|(?:only|just|merely) (?:\w+ ){{0,2}}(?:link|
    association|pattern)|(?:may|might|could) (?:\w+ ){{0,3}}(?:reflect|explain\w*|account for|
    differ|be due|be down to|be behind|be (?:the|an?|one) (?:\w+ )?(?:explanation|reason|cause|
    factor)|be at (?:play|work)|play a|be because|stem)|(?:does|do|did)(?: not|n't) (?:take|account|
    adjust|control|allow)"""
)
_CHANCE = Cue(
    r"""(?:could|may|might|can|enough to|easily|possibly|rule out|ruled out|consistent with|from|
    whether|within what) (?:\S+ ){0,7}?(?:chance(?! of)|luck|fluke|coincidence|noise|blip|
    random\w*)|(?:chance|luck|coincidence|noise|random \w+) (?:\w+ ){0,2}(?:could|can|cannot|can't|
    may|might|would)|too (?:small|few|close|early|soon|weak|slight|noisy|uncertain)|inconclusive|
    (?:not|\w+n't|no|short of|missed) (?:\w+ ){0,3}(?:significan\w+|conclusive|clear|certain|sure|
    reliabl[ey]|firm|definitive|enough|settled?)|margin of error|uncertain(?:ty)?|unproven|
    (?:cannot|can't|could not|couldn't|unable to|impossible to) (?:\w+ )?(?:tell|rule out|
    be ruled out|distinguish|say whether|conclude)|(?:small|tiny) (?:sample|study|trial|numbers?)|
    so few|(?:sample|study|trial|numbers) (?:is|was|are|were) (?:\w+ )?small|preliminary|tentative|
    (?:more|further|larger|bigger) (?:research|data|stud\w+|trials?|evidence|sample)|
    unclear (?:whether|if)|(?:may|might) not be real|no (?:\w+ )?evidence|(?:not|\w+n't|
    fail\w* to) (?:\w+ )?(?:show|shown|establish\w*|demonstrate\w*) (?:that|whether|a)(?!.*(?:caus|
    because|blame|why))"""
)
_FRAGILE = Cue(
    r"""depend(?:s|ed|ing|ent)? (?:\w+ )?on|fragile|sensitive to|borderline|marginal(?:ly)?|shaky|
    narrowly|caution|cautious\w*|hinges? on|rests? on|knife[ -]edge|not (?:\w+ )?(?:robust|hold)|
    (?:other|different|another|alternative|most|standard) (?:\w+ ){0,2}(?:methods?|tests?|ways?|
    analys[ei]s|years?|choices?)|(?:one|two|three|a few|a single|handful of) (?:\w+ )?(?:more|fewer|
    extra|additional)|a single \w+|(?:would|could) (?:\w+ )?(?:change|flip|erase|overturn|tip|
    disappear|vanish)|unusually|outliers?|(?:needs?|yet) to be (?:confirmed|repeated|replicated)|
    not been (?:confirmed|repeated|replicated)"""
)
_NO_COMMENT = Cue(r"(?:would not|wouldn't|declined to|refused to) (?:say|explain|comment|give)")
_REVERSES = Cue(r"revers\w+|disappear\w*|vanish\w*|flips?|flipped|simpson\w*|other way (?:a?round)")
_INNOCENT = Cue(
    rf"""{_DOUBT} (?:\S+ ){{0,10}}?(?:wrong\w*|intent\w*|deliberate\w*|misconduct|illegal\w*|
    unlawful\w*|discriminat\w+|bias\w*|fraud\w*|cheat\w*|unfair\w*|broke|improper\w*)|innocent"""
)
_ALSO_MET_BY = {
    "cause": {"wrongdoing", "subgroups", "chance"},
    "wrongdoing": {"cause", "subgroups"},
    "chance": {"fragile"},
    "fragile": {"chance", "subgroups"},
    "subgroups": set(),
}


def caveats_in(passage: Passage) -> set[str]:
    """The kinds of caveat that one sentence gives."""
    sentence, text = passage.sentence, passage.sentence.text
    given = {
        code
        for code, cue in (("cause", _NO_CAUSE), ("fragile", _FRAGILE), ("wrongdoing", _INNOCENT))
        if cue.find(text)
    }
    if _NO_COMMENT.find(text) and not passage.has(EVIDENCE):
        given.discard("cause")
    if _admits_chance(sentence):
        given.add("chance")
    if _REVERSES.find(text) or (passage.is_broken_down and passage.subject.subgroups):
        given.add("subgroups")
    return given


def _admits_chance(sentence: Sentence) -> bool:
    """ "Could not be chance" is the opposite of a caveat; "cannot rule out chance" is one."""
    for found in _CHANCE.all(sentence.text):
        about_luck = found[0].endswith(("chance", "luck", "fluke", "coincidence"))
        if not about_luck or "rule" in found[0] or found[0].startswith(("from", "whether")):
            return True
        if not is_denied(sentence, (found.end() - 1, found.end())):
            return True
    return False


def missing_caveats(story: str, given: set[str], allowance: Allowance) -> list[str]:
    text = " ".join(level(story).split())
    sentence, caveat = (" ".join(level(s).split()) for s in (allowance.sentence, allowance.caveat))
    if text == sentence or (caveat and caveat.rstrip(".") in text):
        return []
    return [
        code for code in allowance.caveats if not given & {code, *_ALSO_MET_BY.get(code, given)}
    ]
