"""Two rates in each subgroup."""

from claimcheck.checks.common import subgroups
from claimcheck.checks.rates import analysis
from claimcheck.checks.rates.keys import RatesKeys
from claimcheck.checks.rates.tally import Tally
from claimcheck.model.base import Say
from claimcheck.model.findings import Breakdown
from claimcheck.stats import two_rates
from claimcheck.stats.two_rates import Counts


def largest(data: Tally, most: int = 20) -> list[tuple[str, Counts]]:
    by_size = sorted(data.strata, key=lambda name: -data.strata[name].n - data.strata[name].m)
    kept = set(by_size[:most])
    return [(name, counts) for name, counts in data.strata.items() if name in kept]


def split(check: RatesKeys, data: Tally) -> subgroups.Subgroups:
    return subgroups.Subgroups(
        overall=analysis.crude_quantities(data.counts),
        like_with_like=analysis.adjusted(check, data).quantities,
        shown=[(name, two_rates.gap_range(c)) for name, c in largest(data, subgroups.MOST_SHOWN)],
        count=len(data.strata),
        unmatched_rows=data.unmatched,
    )


def breakdown(data: Tally, say: Say) -> Breakdown:
    alike = data.like_with_like.p_alike
    higher = sum(counts.gap > 0 for counts in data.strata.values())
    return Breakdown(
        title=say("subgroups.table"),
        columns=(say("subgroups.column"), *(say("chart.side", side=side) for side in (0, 1))),
        rows=tuple(
            (
                name,
                say("rates.chart.bar", events=counts.a, total=counts.n),
                say("rates.chart.bar", events=counts.c, total=counts.m),
            )
            for name, counts in [*largest(data), (say("subgroups.chart.crude"), data.counts)]
        ),
        note=say("rates.subgroups_note", higher=higher, count=len(data.strata), p_alike=alike),
    )
