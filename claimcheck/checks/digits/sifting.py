"""Which rows each test can use. Every row that it cannot is counted, with the reason."""

from dataclasses import dataclass
from typing import NoReturn

import numpy as np

from claimcheck.checks.common.cell_counts import Counted
from claimcheck.checks.digits.keys import DigitsKeys
from claimcheck.checks.digits.percents import Percents
from claimcheck.model.audit import Flag, LeftOut
from claimcheck.model.base import Say
from claimcheck.model.errors import InputError, Problem
from claimcheck.model.rows import Rows
from claimcheck.stats import digits
from claimcheck.stats.estimate import Mask

FEWEST_FIGURES = 10
_LARGEST_TOTAL = 1e12
_USUAL_SMALLEST_TOTAL = 100
_NARROWEST_MIDDLE_HALF = 7
_BENFORD_SPANS = {0.9: 1.5, 0.98: 1.8}  # powers of ten that this share of the figures must span


@dataclass(frozen=True)
class Sifted:
    figures: Counted | Percents
    left_out: tuple[LeftOut, ...]
    flags: tuple[Flag, ...] = ()


class _Sieve:
    """The first column that a check names, and which of its rows are still in."""

    def __init__(self, check: DigitsKeys, rows: Rows, say: Say) -> None:
        self._rows, self._say, self._need = rows, say, check.needs()[0]
        self.sizes = np.abs(rows.numbers[self._need.column])
        self.kept: Mask = np.ones(len(self.sizes), bool)
        self.left_out: tuple[LeftOut, ...] = ()

    def refuse(self, fault: str, remedy: str) -> NoReturn:
        raise InputError(Problem(f'"{self._need.column}" {fault}', remedy, (self._need.key,)))

    def drop(self, unfit: Mask, code: str, lost: bool = False, **values: int) -> None:
        why = self._say(f"left_out.{code}", **values)
        self.left_out += self._rows.set_aside(unfit & self.kept, code, why, lost)
        self.kept = self.kept & ~unfit
        if (count := self.kept.sum()) < FEWEST_FIGURES:
            reasons = "".join(f" Set aside ({left.count:,}): {left.why}" for left in self.left_out)
            fault = f"has {count} usable figures, and the test needs {FEWEST_FIGURES}.{reasons}"
            self.refuse(fault, "Add more rows, or use another column.")


def shares(check: DigitsKeys, rows: Rows, say: Say) -> Sifted:
    """Near 100% a redrawn count often lands on 100%, which hides a real excess.

    Kobak and others (2016) set aside such shares, and the small totals that get near them easily.
    """
    sieve = _Sieve(check, rows, say)
    events, totals = sieve.sizes, rows.numbers[check.total or ""]
    if (events > totals).mean() > 0.5 or totals.max() > _LARGEST_TOTAL:
        fault = "is mostly larger than its total, or a total is over a trillion."
        sieve.refuse(fault, "Check that the columns are the right way round.")
    sieve.drop(totals == 0, "no_total")
    sieve.drop(events > totals, "over_total", lost=True)
    sieve.drop(near_all := (100 * events > 99 * totals) & sieve.kept, "near_all")
    usual = near_all.any() and np.median(totals) >= _USUAL_SMALLEST_TOTAL
    smallest = check.smallest_total or (_USUAL_SMALLEST_TOTAL if usual else 1)
    sieve.drop(totals < smallest, "small_total", smallest=smallest)
    pairs = np.array([events[sieve.kept], totals[sieve.kept]], np.int64)
    # Counts that were all rounded give the shares of smaller counts, so they are judged as those.
    step = int(np.gcd.reduce(pairs, axis=None))
    flags = (Flag(code="rounded", text=say("flags.rounded_counts", step=step)),) if step > 1 else ()
    pairs = pairs[:, np.lexsort(pairs)] // step
    return Sifted(Percents(pairs[0], pairs[1]), sieve.left_out, flags)


def last_digits(check: DigitsKeys, rows: Rows, say: Say) -> Sifted:
    sieve = _Sieve(check, rows, say)
    if (recorded := digits.as_wholes(sieve.sizes)) is None:
        fault = "has too many digits to have been written down by anyone."
        sieve.refuse(fault, "Use figures as they were reported, not ones worked out from them.")
    steps = digits.rounding(recorded)
    # A rounded figure of exactly 10 steps takes in only half of the usual span.
    sieve.drop(recorded // steps < 10 + (steps > 1), "one_digit")
    wholes, rounded = (recorded // steps)[sieve.kept], int((steps[sieve.kept] > 1).sum())
    if np.ptp(np.quantile(wholes, [0.25, 0.75])) < _NARROWEST_MIDDLE_HALF:
        fault = "has figures too close together for their last digits to be even."
        sieve.refuse(fault, "The test needs figures that differ by tens or more.")
    flags = (Flag(code="rounded", text=say("flags.rounded", count=rounded)),) if rounded else ()
    counted = Counted(
        digits.last_digits(wholes, steps[sieve.kept]),
        tuple("0123456789"),
        places=np.arange(10, dtype=float),
    )
    return Sifted(counted, sieve.left_out, flags)


def first_digits(check: DigitsKeys, rows: Rows, say: Say) -> Sifted:
    sieve = _Sieve(check, rows, say)
    sieve.drop(sieve.sizes == 0, "zero")
    sizes = sieve.sizes[sieve.kept]
    if any(digits.powers_of_ten(sizes, share) < span for share, span in _BENFORD_SPANS.items()):
        low, high = np.quantile(sizes, [0.05, 0.95])
        sieve.refuse(
            f"has too narrow a range for Benford's law: most figures lie between {low:,.6g} and "
            f"{high:,.6g}, and honest figures like these do not follow it.",
            'It needs figures that span a hundredfold or more. Try "test: last".',
        )
    counted = Counted(
        digits.first_digits(sizes), tuple("123456789"), places=np.arange(1, 10, dtype=float)
    )
    return Sifted(counted, sieve.left_out)
