"""What the memo shows of a family's other comparisons."""

from collections.abc import Iterator

import numpy as np

from claimcheck.checks.common.assembly import weakness
from claimcheck.checks.common.check import Setting
from claimcheck.checks.compare.family import Family
from claimcheck.checks.compare.keys import CompareKeys
from claimcheck.checks.compare.samples import Samples
from claimcheck.model.base import Say
from claimcheck.model.findings import Breakdown, Weakness
from claimcheck.stats import means
from claimcheck.stats.multiplicity import benjamini_hochberg

_MOST_LISTED = 25


def other_outcomes(
    check: CompareKeys, data: Family, setting: Setting, say: Say
) -> Iterator[Weakness]:
    """The best of a family says little when others in it clearly go against the claim."""
    against = [
        say("check.measure", column=samples.column) or f"“{samples.column}”"
        for samples, measured, p in data.members
        if p <= setting.thresholds.chance
        and measured.test.value * check.direction < 0
        and samples.column != data.chosen.column
    ]
    if against:
        yield weakness("other_outcomes_reversed", say, key="other_outcomes", against=against[:5])


def member_name(check: CompareKeys, samples: Samples, say: Say) -> str:
    column = samples.column if len(check.value) > 1 else ""
    one_pair = check.benchmark or len(check.groups) == 2
    return say("compare.family.member", column=column, names=() if one_pair else samples.names)


def breakdown(check: CompareKeys, data: Family, say: Say) -> Breakdown:
    raw = np.array([measured.test.p for _, measured, _ in data.members])
    shares = benjamini_hochberg(raw, check.tried)
    rows = []
    for index in np.argsort(raw, kind="stable")[:_MOST_LISTED]:
        samples, measured, holm = data.members[index]
        gap = say("compare.family.gap", value=measured.quantities["difference"].value)
        p = (say("format.p", value=value) for value in (raw[index], holm, shares[index]))
        rows.append((member_name(check, samples, say), gap, *p))
    groups = {n: x for s, *_ in data.members for n, x in zip(s.names, s.tested, strict=False)}
    plain = len(check.value) == 1 and check.statistic == "mean" and not data.chosen.rows
    return Breakdown(
        title=say("compare.family.title"),
        columns=tuple(say("compare.family.columns").split("|")),
        rows=tuple(rows),
        note=say(
            "compare.family.note",
            shown=len(rows),
            welch=len({measured.method for _, measured, _ in data.members} & {"welch", "shuffle"})
            > 1,
            count=len(raw),
            anova=means.welch_anova(list(groups.values())) if plain else None,
        ),
    )
