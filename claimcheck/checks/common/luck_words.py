"""Where does a claim say more than that luck is, or is not, a good explanation?

No list holds every way to accuse someone. So besides the lists, each statement in a claim must
have a word that describes the figures: "he took a dive" has none.
"""

import re

from claimcheck.model.base import fold

# The prosecutor's fallacy: the odds of the evidence, given as the odds of the explanation.
_ODDS_OF_THE_CAUSE = (
    r"(?:chances?|probability|odds|likelihood) (?:that |of )?(?:[\w’']+ ){0,5}?"
    r"(?:innocen\w+|guilt\w*|(?:is|was|were|are|being) (?:\w+ )?(?:an? )?"
    r"(?:genuine|natural|coincidence|luck|accident|deliberate)\w*)"
    r"|\d+% (?:certain|sure|likely to (?:be|have))"
)
_BLAME = (
    r"needless(?:ly)?|avoidabl[ey]|preventable|unnecessar(?:y|ily)"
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
