"""The few ordinary words that tell a label's part in a sentence, and that it is not a name."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


PLURALS = _words(
    """adults applicants boys buses carers cases children controls cyclists days drivers employees
    executives families females girls graduates homeowners hospitals immigrants locals males
    managers men nights non-smokers nonsmokers nurses others owners patients people police pupils
    renters residents schools shifts smokers staff students teachers teenagers tenants veterans
    visitors voters weekdays weekends women workers"""
)
MODIFIERS = _words(
    """after afternoon agency artificial away before big charter city coastal comparison contract
    control county day domestic drug early east eastern electric evening experimental female
    foreign full-time grass high home indoor inner intervention junior keyhole large late local
    long low male manual married morning natural new night no non-union none northern old older
    online open ordinary other outdoor outer part-time permanent placebo poor private public remote
    rich rural senior short single small smart southern standard state suburban summer surgery
    temporary treatment union urban usual vaccine weekday weekend west western winter yes young
    younger"""
)
LEAD_INS = _words(
    "after against allowing counting dating ending from if starting taking up using with without"
)
COMPASS = _words("north south east west")
SINGULAR_THINGS = _words(
    """arm area branch class clinic cohort college department district division factory group
    hospital office plant prison programme region rest route scheme school sector shift site
    station stent store team unit ward warehouse"""
)
# Column names that describe a person, so that "each age" needs to be "each age group".
ATTRIBUTES = _words("age education ethnicity experience income race risk severity size tenure")
EMPTY_COLUMNS = _words(
    """case cases count event events false flag no number outcome result status total true val
    value values var variable yes"""
)
UNITS = _words(
    "days dollars euros hours kilograms metres miles minutes months pounds seconds weeks"
)
SIGNS = {
    "dollars": "$",
    "usd": "$",
    "euros": "€",
    "eur": "€",
    "gbp": "£",
    "percent": "%",
    "per cent": "%",
}
IRREGULAR_PAST = _words("alive caught dead held hurt left lost made paid sent sold")
# These cannot be taken for an adjective, as "lost" can in "lost luggage".
PLAINLY_VERBS = _words("did fell got had took was went were won")
ACTIVE_VERBS = PLAINLY_VERBS | _words(
    """agreed applied attended complained crashed died dropped escaped failed finished graduated
    improved left lost passed recovered relapsed reoffended replied responded returned succeeded
    survived voted"""
)
# A label that goes on with one of these describes people: "Tenants without a lawyer".
QUALIFIERS = _words("given not that using which who with without")
ARTICLES = _words("a an it the their")
PREPOSITIONS = _words("after at before by for from in of off on out to up with within")
