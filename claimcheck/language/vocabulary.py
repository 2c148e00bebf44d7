"""What everyday words mean for a measure: its synonyms, its opposites, whether more is good."""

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
    whereas although though clearly really actually new s"""
)
GENERIC = stems(
    """rate risk chance odds likelihood likely probability share proportion average mean median
    typical often frequently common figure level readings incidence effective efficacy ratio"""
)
"""Words that stand for whatever was measured."""
OUTCOMES = stems("results outcomes performance productivity output safety health learning")
"""Broad words for whatever the measure is a sign of."""
GAP = stems("gap difference disparity divide shortfall imbalance pattern effect excess link")
EVIDENCE = stems(
    "data figures numbers statistics study analysis results records trial evidence finding research"
)
PEOPLE = stems(
    """patients participants volunteers people workers staff employees students pupils children
    adults applicants applications respondents subjects residents drivers users customers cases
    teenagers teens kids babies officers voters inmates prisoners women men drinkers smokers owners
    tenants candidates teachers doctors nurses parents families colleagues counterparts peers
    classmates recipients"""
)
OTHER_MATTERS = listed(
    """cost costs price prices budget spending spent funding sales revenue profit profits tuition
    fees tax fares rent rents shares stock enrolment enrollment applications apply applied
    population workforce turnover demand membership premiums dose doses grant
    attendance traffic subscriptions paid pay older younger aged age ages sleep size side"""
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

# Each pair is an outcome and its complement, the welcome one first.
_PAIRS = (
    ("survive survival survivor alive live", "die died dying death dead mortality fatal kill"),
    (
        "admit admission accept acceptance offer approve approval grant place succeed success",
        "reject refuse refusal deny denial unsuccessful",
    ),
    (
        "succeed success successful cure recover recovery heal pass",
        "fail failure unsuccessful flunk",
    ),
    ("graduate finish complete completion", "dropout"),
    ("hire callback interview shortlist", "reject"),
    ("employed employment job", "unemployed unemployment jobless"),
    ("punctual punctuality", "late delay"),
    ("uninjured unhurt unharmed", "injury hurt accident harm wounded"),
    ("healthy", "infect ill illness sick disease catch caught contract"),
    ("pay paid wage salary earn earnings income", ""),
    ("score marks grades perform performance attainment", ""),
    ("promote", ""),
    ("quit", ""),
    ("", "reoffend rearrest reconvict recidivism"),
    ("", "crash collision accident"),
    ("", "wait queue"),
    ("", "readmit readmission"),
    ("", "repeat revascularisation revascularization reoperation"),
)
FAMILIES = tuple((stems(good), stems(bad)) for good, bad in _PAIRS)
WELCOME = frozenset().union(*(good for good, _ in FAMILIES)) | stems(
    "yield turnout satisfaction remission win profit productivity retention response relief"
)
UNWELCOME = frozenset().union(*(bad for _, bad in FAMILIES)) | stems(
    """risk attack stroke cancer complication relapse recurrence crime burglary assault theft
    robbery murder homicide violence arrest error defect complaint pain symptom overdose suicide
    fracture falls flu polio asthma diabetes dementia depression obesity migraine absence
    eviction default pollution hospitalisation hospitalization bleeding clot suspension cases"""
)
_TIME = stems("time wait delay duration stay seconds minutes hours days weeks")
_PRICE = stems("price cost rent fee bill fare premium")
_WEIGHT = stems("weight kg pounds grams")
_INCOME = stems("income pay salary wage earnings wealth")
GRADES = {
    **dict.fromkeys(("faster", "quicker", "sooner"), (-1, _TIME)),
    **dict.fromkeys(("dearer", "costlier"), (1, _PRICE)),
    "slower": (1, _TIME),
    "cheaper": (-1, _PRICE),
    "heavier": (1, _WEIGHT),
    "lighter": (-1, _WEIGHT),
    "taller": (1, stems("height")),
    "richer": (1, _INCOME),
    "poorer": (-1, _INCOME),
}
"""Words that mean more (1) or less (-1), but only of one kind of measure."""
DISEASES = stems("flu influenza polio covid measles malaria hiv cholera dengue virus pneumonia")
"""Each of these is also spoken of as an infection, or as falling ill."""
IDIOMS = (
    (Cue(r"(?:get|gets|got|getting|let) in(?:to)?|w[io]ns? (?:a )?places?"), "admit"),
    (Cue(r"turn(?:s|ed)? (?:\w+ )?(?:down|away)"), "reject"),
    (Cue(r"t(?:ake|akes|ook) home|(?:makes?|made)(?= [$£€])"), "earn"),
    (Cue(r"drop(?:s|ped|ping)? out"), "dropout"),
    (Cue(r"call(?:s|ed)? back"), "callback"),
    (Cue(r"(?:fell|falls?|fallen) (?:ill|sick)|came down with"), "ill"),
    (Cue(r"on time"), "punctual"),
)
"""Phrases that mean the same as one word of a family."""

TRAITS = (
    (stems("women female girls"), stems("sex gender")),
    (stems("black white asian hispanic"), stems("race ethnicity")),
)
"""What tells such sides apart, which a story may name in place of either."""
_SAME_GROUP = (
    "women woman female girls",
    "men man male boys",
    "placebo control dummy sham untreated",
    "vaccine vaccinated jab shot inoculated immunised immunized",
    "drug medicine medication treated",
    "night overnight nighttime graveyard",
    "day daytime",
    "old older existing standard conventional predecessor",
    "new newer",
)
SAME_GROUP = tuple(stems(names) for names in _SAME_GROUP)
