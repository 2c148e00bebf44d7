"""What sentences call two rates, and the ways to say what was found."""

from functools import partial

from claimcheck.checks.common import assembly
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.checks.rates.keys import RatesKeys
from claimcheck.checks.rates.tally import Tally
from claimcheck.model.base import Say
from claimcheck.model.findings import Phrasing
from claimcheck.stats.two_rates import Counts


def label(check: RatesKeys, say: Say) -> str:
    columns = (*check.event[:1], check.outcome, check.events) if len(check.event) < 2 else ()
    found = (say("check.measure", column=column) for column in columns if column)
    return check.label or next(filter(None, found), "")


def out_of(check: RatesKeys, counts: Counts) -> int | None:
    highest = max(counts.a / counts.n, counts.c / counts.m)
    return check.out_of or (None if check.margin else assembly.base_if_rare(highest))


def axis_times(check: RatesKeys, counts: Counts) -> int:
    """What a gap is multiplied by on an axis, to be in the units that the sentences use."""
    return out_of(check, counts) or 100


def voice(check: RatesKeys, data: Tally, main: Measured, setting: Setting) -> Say:
    counts = data.counts
    sides = [side.words for side in check.sides(data.names, setting)]
    return partial(
        setting.say,
        style={
            "out_of": out_of(check, counts),
            "yardstick": max(abs(counts.gap), main.test.se or 0),
            "in_points": True,
        },
        sides=sides,
        a=sides[0],
        b=sides[1],
        rate=setting.say("rates.rate", label=label(check, setting.say)),
        events=[counts.a, counts.c],
        totals=[counts.n, counts.m],
        within=check.subgroup_words(setting.say),
        margin=check.margin,
        worse="lower" if check.better == "higher" else "higher",
    )


def phrasing(check: RatesKeys, main: Measured, setting: Setting, say: Say) -> Phrasing:
    family = "adjusted" if main.method == "mantel_haenszel" else "overall"
    relative = any(amount.form in ("ratio", "percent") for amount in check.claimed.values())
    values = {
        "figures": [say("rates.with_counts", side=side) for side in (0, 1)],
        "ratio": main.quantities["ratio"].value
        if relative and "ratio" in main.quantities
        else None,
    }
    return assembly.phrasing(
        check, "margin" if check.margin else family, main, setting, say, **values
    )
