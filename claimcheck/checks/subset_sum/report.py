"""Everything that the memo shows of a matching sum."""

import math
from collections.abc import Iterator

import numpy as np

from claimcheck.checks.common import assembly, charts
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.subset_sum.keys import Payments, SubsetSumKeys
from claimcheck.model.audit import Flag
from claimcheck.model.base import Say
from claimcheck.model.figures import Bars
from claimcheck.model.findings import BayesFactor, Fact, Finding, Flip, Fork

_LEAVES_A_MATCH = (1, 0.5, 0.1)


def report(
    check: SubsetSumKeys, data: Payments, main: Measured, forks: tuple[Fork, ...], setting: Setting
) -> Finding:
    say = check.voice(data, main, setting)
    chance, matched = main.quantities["probability"].value, data.matched is not False
    phrasing = assembly.phrasing(check, "luck", main, setting, say)
    factors = [
        BayesFactor(
            prior=say("priors.design", share=share), log10=math.log10(share / chance + 1 - share)
        )
        for share in _LEAVES_A_MATCH
    ]
    return assembly.finding(
        check,
        main,
        forks if matched else (),
        setting,
        say,
        _flags(data, main, say),
        label=check.label or "",
        unit=data.unit,
        phrasing=phrasing.model_copy(update={"caveat": say("caveat.searched") if matched else ""}),
        figures=[_by_pool(check, main, forks, say)],
        facts=[*_facts(check, data, forks, say)],
        bayes_factors=factors if matched else (),
        flip=_flip(check, main, setting, say) if matched else None,
        refuted="" if matched else say("refuted"),
        limits=assembly.limits(say, "search", "fallacy"),
        method_notes=[say("methods.search"), say(f"methods.{main.method}", draws=main.draws)],
        sensitive=True,
        asks=[say("asks.invoices")],
        terms={"matched": "yes" * matched},
    )


def _flags(data: Payments, main: Measured, say: Say) -> Iterator[Flag]:
    if data.rounded:
        yield Flag(code="rounded", text=say("flags.rounded"))
    if main.method == "other_targets":
        yield Flag(code="few_payments", text=say("flags.few_payments"))
    if data.matched is None:
        yield Flag(code="match_unchecked", text=say("flags.unchecked"), severity="concern")


def _pools(forks: tuple[Fork, ...]) -> dict[int, float]:
    return {int(f.id.removeprefix("pool_")): f.value or 0 for f in forks if f.choice == "pool"}


def _facts(
    check: SubsetSumKeys, data: Payments, forks: tuple[Fork, ...], say: Say
) -> Iterator[Fact]:
    for name in ("target", "tolerance"):
        yield assembly.fact(getattr(data, name) / 100, "level", say(f"facts.{name}"), say)
    yield assembly.fact(check.pool, "count", say("facts.pool"), say)
    for pool, chance in _pools(forks).items():
        yield assembly.fact(chance, "probability", say("facts.other_pool", other=pool), say)


def _flip(check: SubsetSumKeys, main: Measured, setting: Setting, say: Say) -> Flip:
    """The tolerance at which luck would match as often as the line for chance."""
    line = setting.thresholds.chance / check.tried
    cents = float(np.quantile(main.detail, line, method="higher"))
    at = say("format.level", value=cents / 100 if cents < 10_000 else round(cents / 100))
    return Flip(text=say("flip", clear=main.test.p <= line, at=at, exact=not cents))


def _by_pool(check: SubsetSumKeys, main: Measured, forks: tuple[Fork, ...], say: Say) -> Bars:
    chances = dict(
        sorted((_pools(forks) | {check.pool: main.quantities["probability"].value}).items())
    )
    rows = [
        charts.row(
            say("chart.pools.row", other=pool),
            chance,
            "probability",
            say,
            accent=pool == check.pool,
        )
        for pool, chance in chances.items()
    ]
    captions = charts.captions("chart.pools", say, largest=max(chances), most=rows[-1].text)
    return Bars(**captions, rows=tuple(rows), times=100)
