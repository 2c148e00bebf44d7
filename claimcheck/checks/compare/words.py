"""What sentences call a comparison's sides and values, and the ways to say what was found."""

from functools import partial

from claimcheck.checks.common import assembly
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.compare import analysis
from claimcheck.checks.compare.keys import CompareKeys
from claimcheck.checks.compare.samples import Samples
from claimcheck.model.base import Say
from claimcheck.model.findings import Phrasing, Side


def label(check: CompareKeys, samples: Samples, say: Say) -> str:
    if len(check.value) > 1:
        return say("check.measure", column=samples.column) or f"“{samples.column}”"
    return check.label or say("check.measure", column=samples.column)


def unit(samples: Samples, say: Say) -> str:
    return say("check.unit", unit=samples.unit, column=samples.column)


def sides_of(check: CompareKeys, samples: Samples, setting: Setting) -> tuple[Side, ...]:
    if check.benchmark:
        own = label(check, samples, setting.say) or setting.say("compare.the_values")
        fixed = setting.say("compare.the_benchmark")
        return Side(name=samples.column, words=own), Side(name="benchmark", words=fixed)
    sides = check.sides(samples.names, setting)
    if not check.pairs:
        return sides
    return tuple(
        side if side.words in check.called.values()
        else Side(name=side.name, words=setting.say("compare.paired_side", name=side.name))
        for side in sides
    )  # fmt: skip


def voice(check: CompareKeys, samples: Samples, main: Measured, setting: Setting) -> Say:
    levels = analysis.levels(check, samples, main.method)
    gap = main.quantities["difference"].value
    sides = [side.words for side in sides_of(check, samples, setting)]
    return partial(
        setting.say,
        style={
            "unit": unit(samples, setting.say),
            "yardstick": max(abs(gap), main.test.se or 0),
        },
        sides=sides,
        a=sides[0],
        b=sides[1],
        label=label(check, samples, setting.say),
        statistic=check.statistic,
        levels=levels,
        paired=bool(check.pairs),
        benchmark=bool(check.benchmark),
        cluster=check.cluster
        and (setting.say("check.measure", column=check.cluster) or check.cluster),
        clustered=bool(check.cluster) and not (samples.rows and samples.rows.keeps_rows),
        within=check.subgroup_words(setting.say),
    )


def _family_of_sentences(check: CompareKeys, main: Measured) -> str:
    if main.method == "adjusted":
        return "adjusted"
    if check.benchmark:
        return "benchmark"
    if check.statistic == "median" and check.pairs:
        return "paired_median"
    return "groups" if check.statistic in ("mean", "median") else check.statistic


def phrasing(
    check: CompareKeys, samples: Samples, main: Measured, setting: Setting, say: Say
) -> Phrasing:
    found = assembly.phrasing(check, _family_of_sentences(check, main), main, setting, say)
    if not check.cluster or (samples.rows and samples.rows.keeps_rows):
        return found
    once = say("compare.once", summed=check.combine == "sum")
    return found.model_copy(
        update={key: f"{getattr(found, key)} {once}" for key in ("plain", "found")}
    )
