"""What the memo shows of every screen: who stands out, under what name, and what luck gives."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np
from scipy import special

from claimcheck.checks.common import assembly, charts, screen_words
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.common.oddity_words import before_contrast, singled_out
from claimcheck.checks.common.screen import Screen, Sifted
from claimcheck.model.audit import Flag
from claimcheck.model.base import Say
from claimcheck.model.figures import Figure, Mark, Pin, Plot, Trace
from claimcheck.model.findings import (
    BayesFactor,
    Breakdown,
    Chance,
    Finding,
    Fork,
    Phrasing,
    Side,
    Weakness,
)
from claimcheck.model.roster import Named, Roster
from claimcheck.stats import screening
from claimcheck.stats.estimate import Floats

_FEWEST_LISTED, _MOST_LISTED, _MOST_PINNED = 6, 25, 5
_ROOM_FOR_LABELS = 60
"""The letters that fit in a chart without covering the dots."""


def listed(sifted: Sifted) -> list[int]:
    """The members that the memo's table has room for: the focus, then the most surprising."""
    count = min(max(len(sifted.flagged), _FEWEST_LISTED), _MOST_LISTED)
    return list(dict.fromkeys([sifted.focus, *sifted.order[:count]]))


def name_of(check: Screen[Any], sifted: Sifted, setting: Setting, member: int) -> str:
    name = sifted.screened.members.names[member]
    if check.withholds_names(setting.identify):
        return setting.roster.pseudonym(name, check.noun)
    return check.calls(name) or name


def voice(check: Screen[Any], main: Measured, setting: Setting, **values: Any) -> Say:
    sifted: Sifted = main.detail
    names = {member: name_of(check, sifted, setting, member) for member in listed(sifted)}
    return partial(
        setting.say,
        one=check.noun,
        many=setting.say("plural", word=check.noun),
        screened=len(sifted.order),
        comparisons=sifted.tried,
        who=names[sifted.focus],
        subject=bool(check.subject),
        flagged=len(sifted.flagged),
        named=[names[member] for member in sifted.flagged[:_MOST_LISTED]],
        stands_out=sifted.focus in sifted.flagged,
        by_crowd=sifted.rests_on_crowd,
        lucky=int(main.quantities["lucky"].value),
        expected_lucky=main.quantities["expected_lucky"].value,
        withheld=check.withholds_names(setting.identify),
        **values,
    )


def pins(sifted: Sifted, x: Floats, y: Floats, name: Callable[[int], str]) -> tuple[Pin, ...]:
    """Labels for the subject and for the first few who stand out."""
    subject = sifted.screened.members.subject
    members = dict.fromkeys(
        [*([] if subject is None else [subject]), *sifted.flagged[:_MOST_PINNED]]
    )
    placed = [Pin(x=x[at], y=y[at], label=name(at), accent=at in sifted.flagged) for at in members]
    fitting = np.cumsum([len(pin.label) for pin in placed]) <= _ROOM_FOR_LABELS
    return tuple(placed[: max(fitting.sum(), 1)])


def dots(sifted: Sifted, x: Floats, y: Floats) -> tuple[Trace, ...]:
    """Everyone, with those who stand out in colour."""
    out = np.isin(np.arange(len(x)), sifted.flagged)
    groups = ((~out, False), (out, True))
    return tuple(charts.trace("dots", x[m], y[m], accent=accent) for m, accent in groups if m.any())


def _z(p: Floats, sides: Floats | None) -> Floats:
    if sides is None:
        return np.asarray(-special.ndtri(np.minimum(p, 0.999)))
    return np.asarray(-sides * special.ndtri(p / 2))


def _against_luck(sifted: Sifted, name: Callable[[int], str], say: Say) -> Plot:
    """Everyone in order, beside the order that luck alone would give."""
    found, count = sifted.screened, len(sifted.order)
    z = _z(found.p, found.sides)
    places = np.argsort(np.argsort(z, kind="stable")).astype(float) + 1
    luck = special.ndtri((np.arange(count) + 0.5) / count)
    line = -special.ndtri(sifted.line / sifted.tried / (1 if found.sides is None else 2))
    by_luck = charts.trace("dashed", np.sort(places), luck, label=say("chart.luck.line"))
    return Plot(
        **charts.captions("chart.luck", say),
        part="chance",
        axis=say("chart.luck.axis"),
        y_axis=say("chart.luck.y_axis"),
        traces=(*dots(sifted, places, z), by_luck),
        pins=pins(sifted, places, z, name)[:1],
        levels=(Mark(value=line, label=say("chart.luck.level"), accent=True),),
    )


def _lineup(sifted: Sifted, setting: Setting, say: Say) -> Figure:
    def panel(z: Floats) -> tuple[Trace, ...]:
        return (charts.trace("dots", np.arange(len(z)), np.sort(z)),)

    real = _z(sifted.screened.p, sifted.screened.sides)
    return charts.plot_lineup(panel(real), lambda r: panel(r.normal(size=len(real))), setting, say)


def _bayes_factors(sifted: Sifted, say: Say) -> Iterator[BayesFactor]:
    found = sifted.screened
    for prior, edge in screening.EDGES.items():
        logs = screening.log_factors(found.p, edge, 1 if found.sides is None else 2)
        log10 = screening.screen_factor(logs, sifted.tried, found.members.subject)
        yield BayesFactor(prior=say("priors.edge", size=prior, edge=edge), log10=log10)


def _weaknesses(
    check: Screen[Any], sifted: Sifted, forks: Sequence[Fork], setting: Setting, say: Say
) -> Iterator[Weakness]:
    """Finding that somebody stands out is no support for a longer list, or for another name."""
    if check.subject or sifted.p > sifted.line:
        return
    names, found = sifted.screened.members.names, len(sifted.flagged)
    source = next((fork for fork in forks if fork.id == check.method), None)
    if source and (theirs := int(source.quantities["flagged"])) > found:
        yield assembly.weakness("list_shrinks", say, source.choice, theirs=theirs, how=source.label)
    elif (theirs := screen_words.how_many(setting.claim, check.noun, len(names))) > found:
        yield assembly.weakness("list_shrinks", say, theirs=theirs, how="")
    for member in [at for at in _named(check, names, setting.claim) if at not in sifted.flagged][
        :1
    ]:
        yield assembly.weakness("another_name", say, other=name_of(check, sifted, setting, member))


def _named(check: Screen[Any], names: Sequence[str], claim: str) -> list[int]:
    """The members that a claim is about. A person may go by surname alone."""
    if not (check.screens_people and claim):
        # Up to any comma, so that "Kent County" finds "Kent County, MI".
        return singled_out(claim, (name.partition(",")[0] for name in names))[0]
    roster = Roster()
    roster.withhold(Named(name, name, at) for at, name in enumerate(names))
    roster.withhold_parts(claim)
    return [person.row for *_, person in roster.named_in(before_contrast(claim)) if person.name]


def _overstates(check: Screen[Any], sifted: Sifted, setting: Setting, say: Say) -> str:
    if check.screens_people and (words := screen_words.state_of_mind(setting.claim)):
        return say("overstates.mind", words=words)
    if check.expectation == "chance" and (words := screen_words.clearing(setting.claim)):
        return say("overstates.clears", words=words)
    widely = not check.subject and screen_words.of_most(setting.claim, check.noun)
    return say("overstates.most") if widely and 2 * len(sifted.flagged) <= len(sifted.order) else ""


def _phrasing(outcome: str, say: Say) -> Phrasing:
    outcome = "present" if outcome == "reversed" else outcome
    return Phrasing(
        question=say("said.question"),
        plain_headline=say("said.plain_headline"),
        plain=say("said.plain"),
        found_headline=say(f"said.{outcome}_headline"),
        found=say(f"said.{outcome}"),
        uncertainty="",
        method=say("said.method"),
        caveat=say("said.caveat", outcome=outcome),
    )


def _table(
    check: Screen[Any],
    sifted: Sifted,
    setting: Setting,
    cells: Callable[[int], list[str]],
    say: Say,
) -> Breakdown:
    """With pseudonyms, the row number is how the reporter finds each name in their own file."""
    withheld, rows = check.withholds_names(setting.identify), sifted.screened.members.rows

    def row(member: int) -> tuple[str, ...]:
        name = name_of(check, sifted, setting, member)
        verdict = say("table.verdict", p=sifted.adjusted[member], out=member in sifted.flagged)
        return name, *[str(rows[member])] * withheld, *cells(member), verdict

    columns = tuple(column.strip() for column in say("table.columns").split("|"))
    return Breakdown(
        title=say("table.title"),
        columns=(say("table.who"), *[say("table.row")] * withheld, *columns, say("table.chance")),
        rows=tuple(map(row, listed(sifted))),
        note=say("table.note"),
    )


def finding(
    check: Screen[Any],
    main: Measured,
    forks: tuple[Fork, ...],
    setting: Setting,
    say: Say,
    flags: Iterable[Flag],
    cells: Callable[[int], list[str]],
    **own: Any,
) -> Finding:
    """`cells` gives a member's row of the table, and `own` the kind's fields, whose lists go
    before the shared ones.
    """
    sifted: Sifted = main.detail
    found, name = sifted.screened, partial(name_of, check, sifted, setting)
    ps = {"own": main.test.p, "p": sifted.adjusted[sifted.focus], "crowd_p": found.crowd_p}
    chance = say("chance.screen", **ps, crowd_leads=sifted.p < min(ps["p"], sifted.line))
    shared: dict[str, Any] = {
        "phrasing": _phrasing(check.outcome_of(main, setting.thresholds), say),
        "flagged": tuple(map(name, sifted.flagged)),
        "sides": (Side(name=name(sifted.focus), words=name(sifted.focus)),) * bool(check.subject),
        "chance": Chance(
            p=main.test.p, tried=sifted.tried, one_sided=bool(main.one_sided), text=chance
        ),
        # The factor is for one member's edge, which is not what a crowd's result rests on.
        "bayes_factors": () if sifted.rests_on_crowd else tuple(_bayes_factors(sifted, say)),
        "weaknesses": tuple(_weaknesses(check, sifted, forks, setting, say)),
        "facts": (
            assembly.fact(len(found.p), "total", say("facts.screened"), say),
            assembly.fact(float(ps["p"]), "probability", say("facts.p"), say),
        ),
        "figures": (
            *([_against_luck(sifted, name, say)] if len(found.p) > 2 else []),
            *([_lineup(sifted, setting, say)] if check.lineup else []),
        ),
        "breakdowns": (_table(check, sifted, setting, cells, say),),
        "method_notes": (say("methods.own"), say("methods.screen")),
        "limits": assembly.limits(say, "why", "own", "clears_nobody"),
        "avoid": (assembly.avoid("own", say),),
        "asks": (say("ask.own"),),
        "steps": tuple(filter(None, [say("todo.screen")])),
        "terms": {"one": check.noun, "many": say("plural", word=check.noun)}
        | {"who": name(sifted.focus) if check.subject else "", "flagged": str(len(sifted.flagged))},
        "sensitive": check.screens_people,
        "withholds_names": check.withholds_names(setting.identify),
        "overstates": _overstates(check, sifted, setting, say),
    }
    lists = (key for key in own.keys() & shared.keys() if isinstance(own[key], tuple))
    joined = {key: (*own[key], *shared[key]) for key in lists}
    fields = shared | {key: value for key, value in own.items() if value} | joined
    return assembly.finding(check, main, forks, setting, say, flags, **fields)
