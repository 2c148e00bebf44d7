"""The other words that a story may use for a measure or a group.

An underscore joins the words of a phrase. Words after a bar have other senses too: they are
understood in a story, but a label that has one does not belong to the family on that account.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from claimcheck.language.vocabulary import PEOPLE
from claimcheck.language.words import Span, Word, listed, stem, stems

# Each pair is an outcome and its complement, the welcome one first.
_OUTCOMES = (
    (
        "survive survival survivor alive | live pull_through",
        "die died dying death dead mortality fatal fatality kill | perish deadly lose_life "
        "lose_lives lose_patient",
    ),
    (
        "admit admission accept acceptance approve approval grant offer | win won place "
        "succeed success get_in get_into let_in take_on say_yes",
        "reject refuse refusal deny denial turn_down turn_away | unsuccessful knock_back say_no",
    ),
    (
        "succeed success successful cure recover recovery heal pass | get_better get_licence",
        "fail failure unsuccessful flunk | fall_short",
    ),
    ("graduate finish complete completion | diploma stay_course", "dropout drop_out | quit"),
    ("hire callback call_back interview shortlist | hear_back invite", "| reject"),
    (
        "employed employment job find_work | hire back_to_work in_work into_work land_role",
        "unemployed unemployment jobless out_of_work",
    ),
    (
        "punctual punctuality on_time | on_schedule timely",
        "late delay behind_schedule | overdue tardy hold_up overrun overran keep_waiting "
        "miss_deadline",
    ),
    (
        "attend attendance turn_up show_up | keep_appointment come_back",
        "miss no_show absent absence absenteeism truancy skip | truant fail_to_appear stay_away",
    ),
    (
        "uninjured unhurt unharmed | unscathed",
        "injury hurt accident harm wounded | casualty mishap",
    ),
    (
        "healthy",
        "infect ill illness sick disease | catch caught contract fall_ill fall_sick come_down_with",
    ),
    (
        "| keep_home stay_housed",
        "evict eviction repossess foreclosure lose_home | put_out throw_out kick_out force_out",
    ),
    (
        "",
        "suspend suspension exclude exclusion expel expulsion | send_home kick_out throw_out",
    ),
    ("acquit acquittal | cleared", "convict conviction | guilty"),
    (
        "| go_straight",
        "reoffend rearrest reconvict recidivism | offend back_to_prison back_in_jail "
        "back_in_prison behind_bars another_crime new_crime",
    ),
    ("| walk_free", "jail imprison incarcerate detain custody | prison lock_up behind_bars"),
    ("repay repaid repayment | pay_back", "default arrears | fall_behind"),
    ("retain retention | stay", "resign turnover attrition | quit leave left"),
    ("vote turnout | ballot participation go_to_polls", "abstain | stay_home"),
    (
        "pay paid wage salary earn earnings income | take_home bring_home pocket paycheck "
        "payslip pay_packet",
        "",
    ),
    ("score marks grades perform performance attainment | test exam", ""),
    ("promote | move_up", ""),
    ("quit | give_up kick_habit stop smoke_free", "| relapse still_smoke"),
    ("", "crash collision accident | wreck smash"),
    ("", "wait queue response_time take_long | delay arrive reach respond"),
    ("", "readmit readmission | back_in_hospital return_to_hospital"),
    (
        "",
        "repeat revascularisation revascularization reoperation revision "
        "| redo replace second_operation",
    ),
    ("", "arrest | detain handcuff"),
    ("", "burglary burgle burglar break_in break_ins"),
    ("", "caesarean cesarean c_section"),
    ("", "hospitalise hospitalize | in_hospital to_hospital admit admission"),
    ("", "heart_attack infarction | coronary cardiac"),
    ("", "fracture | break_bone break_hip"),
    ("", "premature preterm | born_early"),
    ("", "relapse recurrence recur | come_back return"),
    ("", "cancel cancellation | call_off scrap axed"),
    ("", "closure bankrupt bankruptcy insolvency | close shut fold go_bust go_under"),
    ("", "redundancy layoff lay_off dismissal sacked fired | let_go"),
    ("", "homeless | sleep_rough on_street"),
    ("", "fault defect breakdown break_down | faulty malfunction"),
    ("", "theft stolen steal | stole"),
    ("solve | cleared clear_up", "unsolved"),
    ("", "pollution pollutant emissions nitrogen particulate | no2 fumes smog air"),
    ("", "complaint complain | grievance"),
    ("", "violation breach infraction | cited citation"),
)
# More of these is neither good nor bad in itself.
_NEUTRAL = (
    "price cost rent fee bill fare premium charge | pay paid spend spent",
    "tow impound | haul_away",
    "search frisk | pat_down",
    "ticket fined citation | cited",
    "weight weigh",
    "height | tall short",
    "sentence | term jailed serve punishment behind_bars",
    "vaccinate vaccination immunise immunize uptake | jab",
    "prescribe prescription",
    "audit | investigate",
    "enrol enroll enrolment enrollment sign_up register | join",
    "donate donation | give gave",
)
_SAME_GROUP = (
    "women woman female girls daughters",
    "men man male boys sons",
    "placebo control dummy sham untreated",
    "vaccine vaccinated jab shot inoculated immunised immunized",
    "drug medicine medication treated treatment pill tablet therapy",
    "night overnight nighttime graveyard",
    "day daytime",
    "weekend saturday sunday",
    "weekday midweek monday friday",
    "old older existing standard conventional predecessor",
    "new newer",
    "rural countryside village villagers",
    "urban city town metropolitan",
    "suburban suburbs",
    *(f"{way} {way}ern {way}erners" for way in ("north", "south", "east", "west")),
    "poor poorer poorest deprived disadvantaged",
    "rich richer richest wealthy wealthier affluent",
    "young younger youth",
    "elderly pensioners seniors",
    "hispanic latino latina",
    "lawyer attorney counsel solicitor represented representation",
    "text sms reminder reminded message",
    "tutor tuition",
    "coach mentor",
    "tenant renter",
    "owner homeowner",
    "artificial synthetic plastic",
    "damp mould mouldy mold moldy",
    "remote teleworkers homeworkers",
    "agency temp temporary",
    "private privately independent",
    "corporate corporation",
    "public state",
    "bail bond",
    "disabled disability",
    "online virtual",
    "electric ev",
    "immigrant migrant",
    "percutaneous keyhole laparoscopic",
    "benchmark limit target threshold standard guideline cap",
)
_INFECTIONS = stems("flu influenza polio covid measles malaria hiv cholera dengue virus pneumonia")
_CONDITIONS = stems(
    "cancer asthma diabetes dementia depression obesity migraine hypertension anxiety arthritis"
)
_IRREGULAR = dict(
    pair.split(":")
    for pair in listed(
        """got:get took:take taken:take lost:lose kept:keep sent:send found:find came:come went:go
        gone:go goes:go threw:throw thrown:throw fell:fall fallen:fall paid:pay gave:give said:say
        given:give held:hold heard:hear broke:break laid:lay slept:sleep broken:break"""
    )
)
_INSIDE_A_PHRASE = listed("a an the their his her its your them him")


class Terms(NamedTuple):
    """`heads` put a label in the family; `all` are understood in a story."""

    heads: frozenset[str]
    all: frozenset[str]


def _terms(entry: str) -> Terms:
    def keys(words: str) -> frozenset[str]:
        return frozenset("_".join(map(stem, term.split("_"))) for term in words.split())

    return Terms(keys(entry.partition("|")[0]), keys(entry.replace("|", "")))


_PAIRS = [(_terms(good), _terms(bad)) for good, bad in _OUTCOMES]
_FAMILIES = [*_PAIRS, *((_terms(entry), _terms("")) for entry in _NEUTRAL)]
_PHRASES = {
    tuple(key.split("_")) for pair in _FAMILIES for half in pair for key in half.all if "_" in key
}
_OPENINGS = {phrase[:length] for phrase in _PHRASES for length in range(1, len(phrase) + 1)}

SAME_GROUP = tuple(stems(names) for names in _SAME_GROUP)
WELCOME = frozenset().union(*(good.heads for good, _ in _PAIRS)) | stems(
    "yield satisfaction remission win profit productivity response relief"
)
UNWELCOME = frozenset().union(*(bad.heads for _, bad in _PAIRS), _INFECTIONS, _CONDITIONS) | stems(
    """risk attack stroke complication relapse recurrence crime assault theft robbery murder
    homicide violence error defect pain symptom overdose suicide fracture falls pollution
    hospitalisation hospitalization bleeding clot cases"""
)


def terms_in(words: Sequence[Word]) -> Iterator[tuple[Span, str]]:
    """Each word's stem, or one key for a phrase such as "turned them down"."""
    index = 0
    while index < len(words):
        run = words[index : index + 5]
        length, key = _phrase_opening(run) or (1, run[0].stem)
        yield (run[0].start, run[length - 1].end), key
        index += length


def _phrase_opening(words: Sequence[Word]) -> tuple[int, str] | None:
    so_far: tuple[str, ...] = ()
    for length, word in enumerate(words, 1):
        longer = (*so_far, stem(_IRREGULAR.get(word.text, word.text)))
        if longer in _PHRASES:
            return length, "_".join(longer)
        if longer in _OPENINGS:
            so_far = longer
        elif not so_far or not (word.text in _INSIDE_A_PHRASE or word.stem in PEOPLE):
            break
    return None


def kin(named: frozenset[str]) -> tuple[frozenset[str], frozenset[str]]:
    """The terms that mean the same as these, and those that mean their complement."""
    named |= stems("infect" if named & _INFECTIONS else "")
    same = set(stems("disease condition illness") if named & _CONDITIONS else ())
    opposite: set[str] = set()
    for family in _FAMILIES:
        for ours, theirs in (family, family[::-1]):
            if named & ours.heads:
                same |= ours.all
                opposite |= theirs.all
    return frozenset(same), frozenset(opposite - same - named)
