"""Classes of everyday words: those that name nothing, people, or something beside the case."""

from claimcheck.language.words import Cue, listed, stems

FILLER = listed(
    """a an the this that these those it its they their them he she his her we our you your i
    of to in on at for by with from as than and or but so if into over under about after before
    is are was were be been being has have had having do does did will would can could may might
    who which what when where while there here not no non nor only just also still even much far
    very more less most least fewer higher lower greater smaller larger bigger better worse all
    each every per some any both other others such same out up down off among between against
    compared versus vs times twice half double nearly almost around roughly approximately one two
    three four five six seven eight nine ten percent cent percentage point points group groups
    get gets got given took taking take received receiving people those since during why how
    slightly somewhat significantly substantially markedly considerably overall however yet
    ones whereas although though clearly really actually new s"""
)
GENERIC = stems(
    """rate risk chance odds likelihood likely probability share proportion average mean median
    typical often frequently common figure level readings incidence effective efficacy ratio"""
)
"""Words that stand for whatever was measured."""
OUTCOMES = stems("results outcomes performance productivity output safety health learning")
"""Broad words for whatever the measure is a sign of."""
GAP = stems("gap difference disparity divide shortfall imbalance pattern effect excess link edge")
EVIDENCE = stems(
    "data figures numbers statistics study analysis results records trial evidence finding research"
)
PEOPLE = stems(
    """patients participants volunteers people workers staff employees students pupils children
    adults applicants applications respondents subjects residents drivers users customers cases
    teenagers teens kids babies officers voters inmates prisoners women men drinkers smokers owners
    tenants candidates teachers doctors nurses parents families colleagues counterparts peers
    classmates recipients players riders defendants motorists youngsters offenders
    passengers households mothers infants jobseekers"""
)
OTHER_MATTERS = listed(
    """cost costs price prices budget spending spent funding sales revenue profit profits tuition
    fees tax fares rent rents shares stock enrolment enrollment applications apply applied
    population workforce turnover demand membership premiums dose doses grant attendance traffic
    subscriptions paid pay earn earns earned older younger aged age ages sleep size side"""
)
"""Things that a story gives figures for in passing, unless they are what the case measures."""
ELSEWHERE = Cue(
    r"""nation(?:ally|wide)|national (?:average|rate|figure|gap)|worldwide|globally|elsewhere|
    abroad|across the (?:country|industry|world|sector)|(?:another|separate|earlier|previous|
    unrelated|different|other|rival|neighbou?ring) (?:\w+ )?(?:stud(?:y|ies)|trials?|surveys?|
    reports?|research|cases?|countr(?:y|ies)|compan(?:y|ies)|firms?|plants?|schools?|universit(?:y|
    ies)|hospitals?|cit(?:y|ies))|separately,|an unrelated|^(?:\w+ ){1,3}ago|previously|(?:year|
    decade)s? (?:before|earlier)|(?:the|an?|its) (?:\w+ )?(?:target|goal)|forecasts?|
    industry(?:-?wide| average)|general population|historically|at its peak|we (?:spoke to|
    interviewed|contacted|met)"""
)

TIME = stems("time wait delay duration stay seconds minutes hours days weeks")
_PRICE = stems("price cost rent fee bill fare premium")
_WEIGHT = stems("weight kg pounds grams")
_INCOME = stems("income pay salary wage earnings wealth")
GRADES = {
    **dict.fromkeys(("faster", "quicker", "sooner"), (-1, TIME)),
    **dict.fromkeys(("dearer", "costlier", "pricier"), (1, _PRICE)),
    "slower": (1, TIME),
    "cheaper": (-1, _PRICE),
    "heavier": (1, _WEIGHT),
    "lighter": (-1, _WEIGHT | stems("sentence")),
    "taller": (1, stems("height tall")),
    "richer": (1, _INCOME),
    "poorer": (-1, _INCOME),
}
"""Words that mean more (1) or less (-1), but only of one kind of measure."""

TRAITS = (
    (stems("women female girls"), stems("sex gender")),
    (stems("black white asian hispanic"), stems("race ethnicity")),
)
"""What tells such sides apart, which a story may name in place of either."""
