"""What a sentence says of a record: which place, and over how long."""

import re
from dataclasses import dataclass

from claimcheck.checks.common.claim_words import NUMBER_WORDS, SUPERLATIVE, YEARS_IN, place_in
from claimcheck.model.amounts import Amount

_MONTHS = "january february march april may june july august september october november december"
_COUNTS: dict[str, float] = {
    **NUMBER_WORDS,
    **{"a": 1, "half a": 0.5, "a quarter of a": 0.25, "a quarter": 0.25},
    **{"twenty-five": 25, "a hundred": 100, "a thousand": 1000},
    **{"hundreds of": 200, "thousands of": 2000},
}
_YEARS = YEARS_IN | {"generation": 20, "centuries": 100}

_COUNT = rf"\d+|{'|'.join(sorted(_COUNTS, key=len, reverse=True))}"
_UNIT, _MONTH = "|".join(_YEARS), _MONTHS.replace(" ", "|")
_AMONG = re.compile(
    rf"\b(?:one of|among) the (?:({_COUNT}) )?{SUPERLATIVE}|\btop[- ]({_COUNT})\b|"
    r"\b(?:near(?:ly)?|close to|almost)[- ](?:an? |the |its )?(?:record|all-time)"
)
_DENIED = re.compile(
    rf"(?:\bnot|n['’]t|\bshort of|\bbelow|\bfar from) (?:an? |the |its )?(?:record|{SUPERLATIVE})"
)
_SPAN = re.compile(
    r"\b(?:(?:in|for|of|over) (?:the (?:last|past) )?(?P<hedge>nearly |almost |about |around )?"
    rf"(?:more than |over |at least )?(?P<count>{_COUNT})?[ -]?(?P<unit>{_UNIT})(?P<several>s)?\b"
    r"(?! running| in a row)|"
    rf"(?P<count2>{_COUNT})[- ](?P<unit2>{_UNIT}) (?:high|low|peak|record))"
)
_SINCE = re.compile(rf"\bsince (?:[a-z]+ ){{0,4}}?(?:(?P<month>{_MONTH}) )?(?P<year>[12]\d{{3}})\b")
_EVER = re.compile(r"\b(?:ever|all[- ]time|in history|never|record|unprecedented|began)\b")
_BOAST = re.compile(
    rf"{SUPERLATIVE}(?: on record| ever)?|(?:all-time|record)(?: highs?| lows?)?|\S+ (?:high|low)\b"
)
_SHARED = re.compile(r"\b(?:joint\w*|equal\w*|tie[sd]?|tying|match\w*|level with)\b")
_OF_ITS_MONTH = re.compile(
    rf"(?:{SUPERLATIVE}|record|high|low) (?:\w+ )?(?:for (?:an? |any |the month of )?)?"
    rf"(?<!since )(?<!in )(?:{_MONTH})\b(?! \d)"
)
_AT_THE_TIME = re.compile(
    r"\b(?:at the time|then|(?:up to|until|at) that \w+|set|broke|hit|reached|since|in \S+ years)\b"
)
_STILL = re.compile(r"\b(?:is|remains|still|holds|stands as) (?:still )?the ")
_WHEN = re.compile(
    rf"(?<!since )(?<!from )(?<!than )(?<!after )(?<!after the )\b(?:(?P<month>{_MONTH}) )?"
    r"(?P<year>[12]\d{3})\b(?![-/]| (?!was|is|has)[a-z]+s\b)"
)
_MOVE = re.compile(
    r"\b(?:(?:bigg|larg|sharp|steep|great|fast)est|record) (?:\S+ )?"
    r"(?:rise|increase|jump|gain|growth|(?P<down>fall|drop|decline|decrease))\b"
)
_FEW = 5
"""How many places "one of the highest" takes in."""


@dataclass(frozen=True)
class Boast:
    """`years` is the span in "highest in 30 years", and `since` the end of the period, in decimal
    years, in "highest since 2008". That period itself may be higher, unless records began then.
    A record that is `still` held has to beat later periods too. `move` is 1 for "the biggest rise"
    and -1 for "the biggest fall". "The worst" `is_a_judgement`, and could be either end.
    """

    place: Amount
    years: float | None = None
    since: tuple[float, float] | None = None
    ever: bool = False
    says_since: bool = False
    shared: bool = False
    of_its_month: bool = False
    at_the_time: bool = False
    still: bool = False
    move: int = 0
    in_percent: bool = False
    is_a_judgement: bool = False
    when: tuple[float, float] | None = None

    @classmethod
    def of(cls, claim: str) -> "Boast":
        text = re.sub(r"(?<=\d),(?=\d{3})", "", " ".join(claim.lower().split()))
        moved = _MOVE.search(text)
        return cls(
            place=_place(text),
            years=_years(text),
            since=_period(_SINCE.search(text)),
            ever=bool(_EVER.search(text)),
            says_since="since" in text or not text,
            shared=bool(_SHARED.search(text)),
            of_its_month=bool(_OF_ITS_MONTH.search(text)),
            at_the_time=bool(_AT_THE_TIME.search(text)),
            still=bool(_STILL.search(text) and _EVER.search(text)),
            when=_when(text),
            move=(-1 if moved["down"] else 1) if moved else 0,
            in_percent=bool(re.search("%|per ?cent|fastest", text)),
            is_a_judgement=bool(re.search(r"\b(best|worst)\b", text)),
        )


def _count(typed: str) -> float:
    return _COUNTS.get(typed) or float(typed)


def _place(text: str) -> Amount:
    if place := place_in(text):
        return place
    if found := _AMONG.search(text):
        typed = found[1] or found[2]
        return Amount(
            text=found[0], value=_count(typed) if typed else _FEW, step=1, hedge="at_most"
        )
    if found := _DENIED.search(text):
        return Amount(text=found[0], value=1, step=1, hedge="more_than")
    found = _BOAST.search(text)
    return Amount(text=found[0] if found else "a record", value=1, step=1)


def _years(text: str) -> float | None:
    """Only a span that follows the boast: in "rose in a year to a record" it is something else."""
    boast = _BOAST.search(text)
    for found in _SPAN.finditer(text, boast.start() if boast else 0):
        count, unit = found["count"] or found["count2"], found["unit"] or found["unit2"]
        if count is None and found["several"]:
            return 2 * _YEARS[unit]  # "in decades"
        if count != "a" or unit in ("decade", "century") or not _EVER.search(text):
            return _count(count or "a") * _YEARS[unit] * (0.85 if found["hedge"] else 1)
    return None


def _when(text: str) -> tuple[float, float] | None:
    """The year or month that the sentence is about, as in "2016 was the hottest"."""
    boast = _BOAST.search(text)
    return _period(_WHEN.search(text, 0, boast.start()) if boast else None)


def _period(found: re.Match[str] | None) -> tuple[float, float] | None:
    if not found:
        return None
    if not found["month"]:
        return float(found["year"]), float(found["year"]) + 1
    start = int(found["year"]) + _MONTHS.split().index(found["month"]) / 12
    return start, start + 1 / 12
