"""Where does a claim say more than that luck is, or is not, a good explanation?

No list holds every way to accuse someone. So besides the lists, each statement in a claim must
have a word that describes the figures: "he took a dive" has none.
"""

import re

from claimcheck.checks.common.claim_words import NUMBER_WORDS
from claimcheck.model.base import fold

# The prosecutor's fallacy: the odds of the evidence, given as the odds of the explanation.
_ODDS_OF_THE_CAUSE = (
    r"(?:chances?|probability|odds|likelihood) (?:that |of )?(?:[\w’']+ ){0,5}?"
    r"(?:innocen\w+|guilt\w*|(?:is|was|were|are|being) (?:\w+ )?(?:an? )?"
    r"(?:genuine|natural|coincidence|luck|accident|deliberate)\w*)"
    r"|\d+% (?:certain|sure|likely to (?:be|have))"
)
_BLAME = (
    r"ill-gotten|dictated|needless(?:ly)?|avoidabl[ey]|preventable|unnecessar(?:y|ily)"
    r"|(?:cost|claimed) (?:\S+ ){0,3}lives"
    r"|(?:made|mak(?:es?|ing)) (?:\w+ )?up(?= (?:the|their|its|his|her|by)\b|[.,]|$)|made-up"
    r"|invent(?:s|ed|ing)|stuff(?:ed|ing)|massag\w+|fudg\w+|concoct\w+|padd(?:ed|ing)|traced"
    r"|copied|front-?r[au]n\w*|pockets?|funnell?\w+|reimburs\w+|disguis\w+|conceal\w+|staged"
    r"|orchestrat\w+|engineered|by design|for (?:money|cash)|to order|so (?:that|as to)|in order to"
)
# Choosing, contriving or having a purpose, and what should be done about it.
_INTENT = (
    r"cho(?:se|oses)|(?:agree|decide|arrange|contrive)[ds]? to|(?:meant|intended|planned|wanted) to"
    r"|(?<!the )let(?! alone)|help(?:ed)?|us(?:e[ds]|ing) (?:his|her|their|its)|learn(?:ed|t)"
    r"|alter(?:ed|ing)|hasten\w+|victims?|at (?:\S+ ){1,2}hands|cash(?:ed|ing) in"
    r"|when(?:ever)? it (?:suit|pa[iy]|matter)\w+|convenient(?:ly)?|on (?:cue|demand|request)"
    r"|(?:should|must) (?:be (?:investigat|bann|sack|fir|charg|punish)\w+|resign|answer)"
    r"|to (?:please|profit|benefit|hide|hit|meet|favou?r|boost|inflate|avoid|enrich|suit|reward)"
)
_OF_CHANCE = (
    r"\w*luck|fortun|chance|coinciden|fluke|accident|random|odds|\w*probab|\w*likel|\w*expect"
    r"|predict|\w*usual|\w*normal|\w*ordinar|odd\b|strange|anomal|remarkabl|surpris|rare"
    r"|st(?:and|oo)\w* out|outlier|flag|pattern|compar|statistic|significan|too\b|than\b|often"
    r"|happen|\w+ in (?:a |\d)|[\w,]+[ -]to[ -](?:1|one)\b|bound to"
)
_NEXT_STATEMENT = re.compile(
    r"(?<=[a-z]{4})[.!?] |[;:] |, so |,? because |,? (?:which |and (?:that |this )?)?"
    r"(?:prov(?:es|ing)|meaning|(?<=which )(?:means|shows|suggests))"
    r"|, (?:showing|suggesting|a sign|proof) "
)
_FEWEST_WORDS = 3
# How the words begin that a fair account of someone's trades or matches is made of.
_EVERYDAY = """about accord account across after against allow almost alone also alway among amount
    analy anoth anyone appear around averag award back bear becam because been being below bett
    betting between beyond big board book bookmak both bought buy calcul came can career chief
    chosen class clear climb close colleag come compan congress consist contest corporat could count
    data date day deal declin defi defy did differ dip direct disclos doe doing done down dozen drop
    during each earl earn easi either else employ enjoy enough entire even ever exact examin except
    excess execut explain explan extra extrem fail fair fall far favo few figur filing financ find
    firm first found frequent from game general given goes good grant great group had half hand hard
    has have having heav here high hold however huge hundred impl includ increas indicat individ
    insiders into itself jump just large last late lead leag least less level like long look loss
    made main major make making man margin market match mean member million moment month more most
    move much near neither never next nobody none notabl number occasion offic once only open oppon
    option other over overall own past peer people percent period person pick plausib play point
    possib profession public purchas put quite rall rank rate rather real receiv record regular
    regulat repeat report rest result reveal review right rival run sale same saw say screen season
    seem sell senat senior set sever share sharp short should show simpl since single slump small
    soar sold some soon spike sport start still stock streak striking string strong studi study such
    suffer suggest surg take team tend tennis test that their them then there these they this those
    though thousand through time tiny took total tour trad transact turn twice typical uncann under
    upon value very was week went were what when where which while who whole wide win with won wors
    would year"""
_FAMILIAR = "|".join((*_EVERYDAY.split(), *NUMBER_WORDS, _OF_CHANCE))


def overreach(claim: str, describing: str, opposite: str) -> tuple[str, str] | None:
    """The first fault in a claim, and the words that have it."""
    faults = {"fallacy": _ODDS_OF_THE_CAUSE, "blame": f"{_BLAME}|{_INTENT}", "opposite": opposite}
    for fault, words in faults.items():
        if found := re.search(rf"\b(?:{words})\b", fold(claim)):
            return fault, found[0]
    for statement in _NEXT_STATEMENT.split(claim) if describing else ():
        is_described = re.search(rf"\b(?:{_OF_CHANCE}|{describing})", fold(statement))
        # A few words before a colon only introduce the statement.
        if not is_described and len(statement.split()) >= _FEWEST_WORDS + (statement != claim):
            return "undescribed", statement.strip(" .,")
    return None


def unfamiliar(claim: str, describing: str, own: str) -> list[str]:
    """The words, names apart, that neither describe a record nor are among the check's `own`."""
    known = re.compile(f"{_FAMILIAR}|{describing}")
    words = dict.fromkeys(re.findall(r"\b[a-z]{4,}\b", claim))
    return [word for word in words if not (known.match(word) or word.removesuffix("s") in own)]
