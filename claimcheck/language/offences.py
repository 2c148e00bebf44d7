"""Where does a sentence lay a crime, a liability or an abuse at someone's door?

"Crime" and "theft" are topics as often as charges, so unlike the house rules' accusing words they
count only where the sentence says that someone did them.
"""

from collections.abc import Iterator

from claimcheck.language.numerals import numerals_in
from claimcheck.language.passage import Passage
from claimcheck.language.vocabulary import GENERIC, PEOPLE
from claimcheck.language.words import Cue, Span, stems

_OFFENCE = r"""(?:crimes?|offen[cs]es?|felon(?:y|ies)|misdemeanou?rs?|manslaughter|murders?|
    homicides?|thefts?|robber(?:y|ies)|burglar(?:y|ies)|larceny|arson|assaults?|rapes?|abuses?|
    torture|slavery|trafficking|perjury|treason|blackmail|atrocit(?:y|ies)|genocide|brutality|
    cruelty|exploitation|tax evasion|violations?|breach(?:es)?|libel|slander|plagiarism|
    dereliction)"""
_OFFENDER = r"""(?:criminals?|crooks?|thie(?:f|ves)|murderers?|fraudsters?|felons?|rapists?|
    abusers?|con ?(?:m[ae]n|artists?)|charlatans?|perjurers?|traffickers?|gangsters?|thugs?|
    law-?breakers?|(?:sex|sexual) (?:offenders?|predators?)|pa?edophiles?|tax (?:dodgers?|
    evaders?))"""
_BE = r"(?:is|are|was|were|been|be|remains?)"
_CHARGE = Cue(
    rf"""(?:commit(?:s|ted|ting)?(?! to)|perpetrat(?:e[sd]?|ing)|(?:engag(?:e[sd]?|ing)|
    implicated) in|g[eo]t(?:s|ting)? away with|amount(?:s|ed|ing)? to|constitut(?:e[sd]?|ing)|
    tantamount to|subject(?:s|ed|ing) (?:\w+ ){{1,3}}to) (?:[\w-]+ ){{0,3}}?{_OFFENCE}|
    {_OFFENCE} (?:(?:was|were) )?(?:committed|perpetrated) by|
    {_BE} (?:\w+ly |nothing but |no better than )?(?:an? )?(?:(?!\w+(?:ed|ing) )
    (?:common|serial|plain|petty|corporate|career|war) )?{_OFFENDER}(?! (?:justice|records?|
    courts?|cases?|law|charges?|convictions?|damage|investigations?|defen[cs]e))|
    (?:this|that|it|which)(?: is| was|'s) (?:\w+ly )?(?:an? )?(?:corporate |child |elder |
    modern )?{_OFFENCE}(?= ?(?:[.,;:!]|$|and|against))|{_BE} an? (?:crime|felony)(?= ?(?:[.,;:!]|
    $|and|against))|(?<!found )(?<!pleaded )(?<!pled )(?<!plead )(?<!pleads )guilty of|
    {_BE} (?:\w+ly )?(?:guilty(?= ?(?:[.,;:!]|$))|
    liable(?! to (?!pay)| for (?:\w+ )?(?:tax|vat|duty))|
    at fault|abusive|untruthful|deceitful|derelict in|in the wrong(?= ?(?:[.,;:!]|$)))|
    (?:responsible|to blame) for (?:\w+ )?{_OFFENCE}|(?<=\w's )(?:crimes|theft|abuses?|cruelty|
    brutality|exploitation|lies|greed)(?= (?:of|against|ha[sv]e?|must)\b| ?[.,;])|
    (?:abuse|exploitation|theft|murder|torture) of (?:\w+ ){{1,4}}by|
    (?:legally|criminally) (?:responsible|liable)|criminal (?:acts?|conduct|behaviou?r|enterprise|
    conspiracy|scheme|operation)|(?:belongs?|should be) (?:in (?:jail|prison)|behind bars|jailed|
    prosecuted|locked up)|(?:breach|fail|neglect|shirk)\w* (?:in )?(?:its|their|his|her) (?:\w+ )?
    dut(?:y|ies)|(?:breach|contraven|infring)(?:e?s|ed|ing) (?:\S+ ){{0,4}}?(?:laws?|
    regulations|rights|contracts?|act)|(?:br[eo]a?k|flout|violat)\w* (?:\S+ ){{0,3}}?(?:regulations|
    act|code|contracts?)|(?:t(?:ells?|old|elling)|spreads?|spreading) (?:\w+ ){{0,2}}?(?:lies|a lie|
    falsehoods)|lies (?:about(?! an? | \d| half)|to(?! the (?:north|south|east|west)))|
    {_BE} (?:a lie|lies|a sham|a con|(?:\w+ly )?(?:forged(?! in| by)|a forgery|forgeries))|
    hush money|launder(?:s|ed) (?:\S+ ){{0,2}}?(?:money|payments?|funds|cash)|
    (?:evad|dodg)(?:e[sd]?|ing)
    \s(?:\w+ )?tax(?:es)?|covering (?:it |this |them )?up|covered (?:it|this|them) up|
    (?<!who )doped(?! with| silicon)|(?:is|was|been) doping|(?<=he )(?:poisoned|did it)|
    (?:is|was) (?:an?|the) (?:doper|poisoner|culprit|murderer|thief)(?= ?(?:[.,;:!]|$))"""
)
_CONTEST = r"(?:match(?:es)?|games?|fights?|bouts?|races?)"
_DEALS = r"(?:grants?|options?|trades?|awards?)"
_FOUL_PLAY = Cue(
    rf"""(?:thr[eo]w(?:s|n|ing)?|fix(?:e[sd]|ing)?|tank(?:s|ed|ing)?)
    \s(?:(?!(?:away|for|in|of|at|to)\b)[\w-]+ ){{0,3}}?{_CONTEST}|
    {_CONTEST} (?:\w+ )?(?:was|were|been) (?:\w+ly )?(?:thrown|fixed)|(?:match|spot)[- ]fix\w+|
    point[- ]shaving|shav(?:ed|ing) points|(?:paid|bribed) to lose|insider dealing|
    back-?dat(?:e[sd]?|ing) (?:\w+ ){{0,3}}?{_DEALS}|
    {_DEALS} (?:(?:was|were|been|had|have|has) ){{0,2}}back-?dat(?:ed|ing)|
    (?:us|trad|act|profit|exploit|cash|bought|sold)\w* (?:\w+ ){{0,3}}?
    (?:insider?|non-?public|secret|privileged) (?:information|knowledge|tips?)"""
)
_DEED = Cue(
    r"""steals?|(?:(?<=has )|(?<=have )|(?<=had ))stolen|(?:murder|assault|molest|blackmail|
    maltreat|defam|libell?|slander)(?:e?s|ed|ing)|(?:abus|rap|tortur|enslav|smuggl|
    misappropriat|perjur|brutali[sz]|terrori[sz]|plagiari[sz])(?:e[sd]?|ing)|
    exploit(?:s|ed)?|traffick(?:ed|ing)|
    (?:loot|pilfer|plunder|siphon)(?:s|ed|ing)?|conn(?:ed|ing)|forg(?:e[sd]|ing)(?= (?:\w+ ){0,2}
    (?:records|signatures?|documents|certificates|reports|data))|overcharg(?:e[sd]?|ing)|
    retaliat(?:e[sd]?|ing)(?= against)"""
)
_NOT_A_DOER = Cue(
    r"""(?:an?|the|of|for|in|on|to|with|from|by|and|or|more|fewer|less|most|no|among|than|about|
    against|were|was|is|are|be|been|being|gets?|got|\d+|helps?|supports?|protects?|
    shelters?)(?: \w+ly)?$"""
)
_IS_DOING = Cue(r"(?:is|are|was|were|been)(?: \w+ly)?$")
_VICTIM_FOLLOWS = Cue(r"its|their|his|her|them|him|an?|the")
_OF_A_METHOD = Cue(r"researchers?|stud(?:y|ies)|analysis|authors|economists|scientists|we")
_DONE_BY = Cue(
    r"""(?:murdered|assaulted|abused|exploited|raped|tortured|stolen|conned|overcharged|molested)
    \sby"""
)
_COMPARES = Cue(r"more|less|fewer|than|higher|lower|most|least|cuts?|reduc\w+|stops?|prevents?")
_CRIME = stems(
    """crime criminal offence offense offend reoffend rearrest reconvict recidivism arrest convict
    conviction felony theft steal stolen stole shoplifting burglary robbery murder homicide
    manslaughter assault rape abuse violence violation fraud fraudulent misconduct harassment"""
)


def offences_in(passage: Passage) -> Iterator[Span]:
    text = passage.sentence.text
    if _is_a_crime_statistic(passage):
        return
    yield from (found.span() for cue in (_CHARGE, _DONE_BY, _FOUL_PLAY) for found in cue.all(text))
    yield from (found.span() for found in _DEED.all(text) if _has_a_doer(passage, found.span()))


def is_what_is_counted(passage: Passage, span: Span) -> bool:
    """As "stole" is in "night staff stole more", for a case about thefts."""
    named = passage.subject.label and passage.measured_in(*span) and passage.has(_CRIME, span)
    return bool(named) and _is_a_crime_statistic(passage)


def _is_a_crime_statistic(passage: Passage) -> bool:
    """Where offences are what the case counts, to say who has more is only to report it."""
    sentence, subject = passage.sentence, passage.subject
    if not (subject.label or subject.measure) & _CRIME:
        return False
    figures = passage.has(GENERIC) or any(n.shape != "plain" for n in numerals_in(sentence))
    counted = passage.namings and numerals_in(sentence)
    return bool(figures or counted or _COMPARES.find(sentence.text))


def _has_a_doer(passage: Passage, span: Span) -> bool:
    """Tells "staff abused residents" from "abused children" and "drug abuse rose"."""
    sentence, text = passage.sentence, passage.sentence.text
    verb = text[slice(*span)]
    if not sentence.before(span[0], 1):
        return False
    in_progress = verb.endswith("ing") and _IS_DOING.closes(text, span[0])
    if _NOT_A_DOER.closes(text, span[0]) and not in_progress:
        return False
    if _OF_A_METHOD.find(text, *sentence.clause_at(span[0])) and verb.startswith("exploit"):
        return False
    if in_progress or verb.startswith(("steal", "stolen")) or verb.endswith("ed"):
        return True
    following = [word for word in sentence.after(span[1], 2) if word.text.isalpha()][:1]
    victim = any(w.stem in PEOPLE or passage.named_in(w.start, w.end) for w in following)
    return victim or bool(_VICTIM_FOLLOWS.opens(text, span[1]))
