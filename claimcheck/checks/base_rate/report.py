"""Everything that the memo shows of a base rate. It speaks of such cases, never a person."""

import math
from collections.abc import Iterator

from claimcheck.checks.base_rate import claims, pictures, two_answers
from claimcheck.checks.base_rate.evidence import Evidence
from claimcheck.checks.base_rate.keys import BaseRateKeys
from claimcheck.checks.common import assembly
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.model.audit import Flag
from claimcheck.model.base import Say
from claimcheck.model.findings import BayesFactor, Fact, Finding, Flip, Fork, Posterior
from claimcheck.stats.estimate import LN10

SURE = 0.95
_TERMS = ("how_often", "false_alarm", "false_alarms", "unsettled")


def report(
    check: BaseRateKeys, data: Evidence, main: Measured, forks: tuple[Fork, ...], setting: Setting
) -> Finding:
    say = check.voice(data, main, setting)
    crowd = pictures.crowd(data, check.out_of)
    phrasing = assembly.phrasing(check, "said", main, setting, say, crowd=crowd)
    right = claims.is_right(check, data, main, setting.claim)
    denies = not right and claims.denies(check, setting.claim)
    unlikely = main.outcome == "reversed"
    confirmed = bool(right) or (unlikely and (denies or check.expect == "chance"))
    refuted = main.outcome == "present" if denies else unlikely and not confirmed
    chance = main.quantities["probability"].value
    finite = math.isfinite(data.log_ratio)
    factor = BayesFactor(prior=say("factor"), log10=data.log_ratio / LN10 if finite else 0)
    return assembly.finding(
        check,
        main,
        forks,
        setting,
        say,
        []
        if finite
        else [Flag(code="infallible", text=say("flags.infallible"), severity="concern")],
        phrasing=phrasing.model_copy(update={"caveat": say("said.caveat")}),
        label=check.label or "",
        facts=tuple(_facts(data, crowd, say)),
        bayes_factors=(factor,) if finite else (),
        posteriors=(
            Posterior(statement=say("posterior"), prior=say("forks.prior"), probability=chance),
        ),
        flip=Flip(text=say("flip", sure=SURE)) if finite else None,
        confirmed=confirmed,
        refuted=say("refuted") if refuted else "",
        overstates=say("other_figure") if right is False else "",
        sensitive=setting.asserts == "wrongdoing",
        limits=assembly.limits(say, "prior", "evidence", "person"),
        figures=tuple(pictures.charts(check, data, crowd, SURE, say)),
        breakdowns=tuple(two_answers.tables(data, check.level, say)),
        avoid=(assembly.avoid("turned_round", say), assembly.avoid("guilt", say)),
        method_notes=(say("method"),),
        formula=say("formula", ratios=check.likelihood_ratios),
        terms={name: say(f"terms.{name}") for name in _TERMS},
    )


def _facts(data: Evidence, crowd: pictures.Crowd | None, say: Say) -> Iterator[Fact]:
    yield assembly.fact(data.prior, "probability", say("facts.prior"), say)
    yield assembly.fact(SURE, "probability", say("facts.sure"), say)
    if data.rates:
        yield assembly.fact(data.rates[0], "probability", say("facts.sensitivity"), say)
    for count in {*crowd, crowd.caught + crowd.false_alarms} if crowd else ():
        yield assembly.fact(count, "other", say("facts.crowd"), say)
    if table := data.table:
        for name, chance in table.after:
            yield assembly.fact(chance, "probability", say("facts.hypothesis", name=name), say)
