"""A matching sum: "these payments add up to $130,000"."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.checks.subset_sum import report
from claimcheck.checks.subset_sum.keys import Payments, SubsetSumKeys
from claimcheck.model.base import Say
from claimcheck.stats import subsets, two_rates
from claimcheck.stats.estimate import Range, Tested

_SUMS_A_DRAW, _MOST_SUMS = 5000, 2 * 10**8
_FEWEST_DRAWS, _MOST_DRAWS = 200, 10**6


class SubsetSum(SubsetSumKeys):
    report = report.report

    def measure(self, data: Payments, setting: Setting) -> Measured:
        return _search(data, self.pool, setting, 20 * setting.draws)

    def variations(self, data: Payments, setting: Setting) -> Iterator[Variation]:
        say, most = _voice(self, data, setting), min(len(data.amounts), subsets.LARGEST_POOL)
        no_vote = "planned" if self.planned else "could_be" if self.expect == "chance" else ""
        others = {min(self.pool + more, most) for more in (-5, 5, 10)} - {self.pool}
        for pool in sorted(pool for pool in others if pool > 0):
            found = _search(data, pool, setting, setting.draws)
            label = say("forks.pool", other=pool)
            yield Variation(
                "pool", f"pool_{pool}", {}, no_vote, "" if no_vote else "pool", label, found
            )
        ours = _search(data, self.pool, setting, 5 * setting.draws)
        widths = {0, data.tolerance // 4, 3 * data.tolerance or 100, 10 * data.tolerance}
        for cents in sorted(c for c in widths - {data.tolerance} if c < data.target):
            found = _counted(replace(data, tolerance=cents), ours.method, ours.detail)
            label = say("forks.tolerance", other=cents / 100)
            # A match that is not near enough says nothing against one that is.
            why = no_vote or ("stricter" if cents < data.tolerance else "")
            yield Variation(
                "tolerance", f"within_{cents}", {}, why, "" if why else "tolerance", label, found
            )

    def voice(self, data: Payments, main: Measured, setting: Setting) -> Say:
        say = _voice(self, data, setting)
        odds = say("format.probability", value=main.quantities["probability"].value)
        return partial(say, odds=odds, never=not main.hits, moved=main.method == "other_targets")


def _voice(check: SubsetSum, data: Payments, setting: Setting) -> Say:
    say = partial(setting.say, unit=data.unit, label=check.label or setting.say("words.payments"))
    money = {"target": data.target, "tolerance": data.tolerance}
    written = {name: say("format.level", value=cents / 100) for name, cents in money.items()}
    known = {"pool": check.pool, "count": len(data.amounts), "matched": data.matched is not False}
    say = partial(say, **written, **known)
    return partial(say, near=say("words.near", exactly=not data.tolerance))


def _search(data: Payments, pool: int, setting: Setting, draws: int) -> Measured:
    """Pools drawn from few payments would be the real pool again, so then the target is varied."""
    affordable = min(draws * _SUMS_A_DRAW // 20, _MOST_SUMS) // subsets.cost(pool)
    draws = max(min(draws, affordable, _MOST_DRAWS), _FEWEST_DRAWS)
    few = len(data.amounts) < 2 * pool
    misses, every = subsets.misses(data.amounts, pool, data.target, draws, setting.rng(), few)
    return _counted(
        data, "other_targets" if few else "every_pool" if every else "drawn_pools", misses
    )


def _counted(data: Payments, method: str, misses: subsets.Cents) -> Measured:
    hits, draws = int((misses <= data.tolerance).sum()), len(misses)
    if method == "every_pool" and hits:
        chance = Range(hits / draws)
    else:
        value, limits = (hits + 1) / (draws + 1), two_rates.rate_range(hits, draws)
        chance = Range(value, limits.low, max(limits.high or 0, value))
    # With no match to explain, how rare one would be is no evidence of anything.
    test = Tested(1, 1 if data.matched is False else chance.value)
    found = {"probability": chance}
    return Measured(method, test, found, one_sided=1, hits=hits, draws=draws, detail=misses)
