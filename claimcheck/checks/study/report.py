"""Everything that the memo shows of a study."""

from collections.abc import Iterator
from functools import partial

from claimcheck.checks.common import assembly, charts, effects
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.study import belief, doubts
from claimcheck.checks.study.analysis import Published
from claimcheck.checks.study.keys import LEVELS, StudyKeys
from claimcheck.model.base import Say
from claimcheck.model.figures import Bars, Figure, Intervals
from claimcheck.model.findings import Avoid, Fact, Finding, Flip, Fork, Phrasing, Posterior, Role
from claimcheck.stats import reported
from claimcheck.stats.estimate import LEVEL, Range


def voice(check: StudyKeys, data: Published, main: Measured, setting: Setting) -> Say:
    found, before = data.result, check.baseline_risk
    after = main.quantities.get("absolute_risk")
    risks = (after.value, before) if after and before else None
    gap = next(
        (main.quantities[n] for n in ("difference", "cohens_d", *LEVELS) if n in main.quantities),
        Range(0),
    )
    in_points = check.role_of("difference") == "points"
    printed = found.estimate.step * 10 if found.estimate and not risks else 0
    pair = found.means if len(found.means) == 2 else ()
    say = check.speaking_of(
        "points" if in_points and found.measure == "difference" else found.measure,
        check.label or "",
        setting,
        out_of=check.out_of or (effects.out_of(*risks) if risks else None),
        yardstick=min(filter(None, (abs(gap.value), printed)), default=0),
        in_points=in_points,
    )
    return partial(
        say,
        n=sum(found.sizes),
        risks=risks,
        means=[
            say(f"format.{'share' if check.in_points else 'level'}", value=m.value) for m in pair
        ],
        looks=check.looks,
        outcomes=check.tried,
        bound=data.bound,
        way_known=data.way_known,
        benchmark=found.origin if check.benchmark else None,
        tested=main.tested,
    )


def _phrasing(
    check: StudyKeys, data: Published, main: Measured, setting: Setting, say: Say
) -> Phrasing:
    measure = data.result.measure
    span = main.quantities[check.effect_of(main)]
    if measure in ("", "r", *LEVELS):
        written = assembly.quantity(span, check.role_of(check.effect_of(main)), "", say)
        size = say(
            f"size.{'level' if measure in LEVELS else measure or 'none'}",
            text=written.text,
            way=main.test.value,
        )
        words = {"size": size, "reach": written.range_text}
    else:
        words = effects.in_words(span, say)
    phrasing = assembly.phrasing(check, "said", main, setting, say, **words)
    found = check.outcome_of(main, setting.thresholds) in ("present", "reversed")
    relative = found and measure in effects.RATIO_MEASURES and not check.baseline_risk
    return phrasing.model_copy(update={"caveat": say("said.caveat", relative=relative)})


def report(
    check: StudyKeys, data: Published, main: Measured, forks: tuple[Fork, ...], setting: Setting
) -> Finding:
    say, found = voice(check, data, main, setting), data.result
    phrasing = _phrasing(check, data, main, setting, say)
    errors = list(doubts.errors(check, data, say))
    flags = [*errors, *doubts.notes(check, data, main, say)]
    codes = {flag.code for flag in flags}
    sure = check.whole_numbers or data.is_plain(check)
    faults = [flag.text for flag in errors if flag.code != "impossible_mean" or sure]
    queries = [flag.text for flag in errors]
    weaknesses = [assembly.weakness("figures_wrong", say, why=why) for why in faults[:1]]
    risk = main.quantities.get("false_positive_risk")
    if check.prior and risk and risk.value > 0.5 and check.p_of(main) <= setting.thresholds.chance:
        weaknesses.append(assembly.weakness("long_shot", say, prior=check.prior, risk=risk.value))
    posteriors = tuple(belief.posteriors(check, main, say))
    return assembly.finding(
        check,
        main,
        forks,
        setting,
        say,
        flags,
        phrasing=phrasing,
        shape="link" if found.measure == "r" else "figure" if data.is_plain(check) else "groups",
        label=check.label or "",
        unit=check.unit or "",
        sides=check.sides(setting),
        facts=tuple(_facts(check, data, say)),
        bayes_factors=tuple(belief.factors(check, data, main, say)),
        posteriors=posteriors,
        flip=_flip(check, data, main, setting, say),
        weaknesses=weaknesses,
        limits=assembly.limits(say, "figures", "one_study"),
        figures=tuple(_charts(check, data, main, phrasing, posteriors, say)),
        breakdowns=tuple(belief.power(check, data, main, say)),
        method_notes=(say(f"methods.{main.method}"), *[say("methods.belief")] * bool(posteriors)),
        asks=tuple(say(f"ask.{code}") for code in _ASKS if code in codes),
        steps=(*(say("steps.query", why=why) for why in queries[:1]), say("steps.paper")),
        avoid=(Avoid(words=say("odds.words"), why=say("odds.why")),)
        * (found.measure == "odds_ratio"),
        terms={
            "size": check.size_in_words(main, say) if found.measure else "",
            "compares": say("terms.compares"),
            "sign": say("terms.sign") if not found.measure and main.test.value > 0 else "",
        },
    )


_ASKS = (
    "inconsistent",
    "impossible_mean",
    "impossible_percentage",
    "no_size",
    "no_uncertainty",
    "relative_only",
)


def _flip(
    check: StudyKeys, data: Published, main: Measured, setting: Setting, say: Say
) -> Flip | None:
    if not main.tested or data.bound == ">":
        return None
    p, line = reported.p_after_peeking(main.test.p, check.looks), setting.thresholds.chance
    if check.p_of(main) <= line:
        return Flip(text=say("flip.tried", most=min(int(line / p * (1 + 1e-9)), 10**6)))
    z = reported.z_of(main.test.p)
    times = (reported.z_of(line / check.tried / check.looks) / z) ** 2 if z > 0.2 else 0
    return Flip(text=say("flip.larger", times=times)) if times else None


def _facts(check: StudyKeys, data: Published, say: Say) -> Iterator[Fact]:
    found = data.result
    role: Role = "share" if check.in_points else "level"
    if found.sizes:
        yield assembly.fact(sum(found.sizes), "total", say("facts.n"), say)
    for side, mean in enumerate(found.means if len(found.means) == 2 else ()):
        yield assembly.fact(mean.value, role, say("facts.mean", side=side), say, side=side)
    if check.benchmark:
        role = check.role_of(found.measure)
        yield assembly.fact(found.origin, role, say("facts.benchmark"), say, side=1)
    if check.baseline_risk:
        yield assembly.fact(check.baseline_risk, "share", say("facts.baseline"), say, side=1)
    if check.tried > 1:
        yield assembly.fact(doubts.any_passes(check.tried), "probability", say("facts.any"), say)
        yield assembly.fact(LEVEL / check.tried, "probability", say("facts.line"), say)


def _bars(key: str, bars: dict[str, float], role: Role, say: Say, **values: object) -> Bars:
    """The first bar is the one that the title is about."""
    rows = [
        charts.row(label, value, role, say, accent=not place)
        for place, (label, value) in enumerate(bars.items())
    ]
    return Bars(**charts.captions(key, say, first=rows[0].text, **values), rows=tuple(rows))


def _charts(
    check: StudyKeys,
    data: Published,
    main: Measured,
    phrasing: Phrasing,
    posteriors: tuple[Posterior, ...],
    say: Say,
) -> Iterator[Figure]:
    """The one that matters most comes first."""
    found, tried = data.result, check.tried
    if tried > 1:
        chances = {say("chart.tried.row", count=n): doubts.any_passes(n) for n in (tried, 1)}
        yield _bars("chart.tried", chances, "probability", say)
    if found.measure or not posteriors:
        name = check.effect_of(main)
        span, role = main.quantities[name], check.role_of(name)
        fields = effects.axis(role, say, found.origin)
        if found.measure in ("", *LEVELS) and not check.benchmark:
            fields["marks"] = ()
        yield Intervals(
            title=phrasing.found_headline,
            alt=phrasing.plain,
            note=say("chart.note", bounded=span.low is not None),
            rows=(charts.row(say("chart.row"), span, role, say, accent=True),),
            **fields,
        )
    if (after := main.quantities.get("absolute_risk")) and check.baseline_risk:
        risks = after.value, check.baseline_risk
        bars = {say("chart.risk.row", side=side): risk for side, risk in enumerate(risks)}
        yield _bars("chart.risk", bars, "share", say)
    if posteriors and not found.measure and tried == 1:
        bars = {posterior.prior: posterior.probability for posterior in posteriors}
        yield _bars("chart.false_alarm", bars, "probability", say)
