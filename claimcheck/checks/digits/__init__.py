"""Odd digits in recorded figures: "too many round results"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Self

import numpy as np

from claimcheck.checks.common import cell_counts
from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.checks.digits import counting, percents, report, sifting
from claimcheck.checks.digits.counting import Surplus
from claimcheck.checks.digits.keys import DigitsKeys
from claimcheck.checks.digits.percents import Percents
from claimcheck.checks.digits.sifting import Sifted
from claimcheck.model.base import Say
from claimcheck.model.rows import Rows

_SIFTERS = {
    "round_percent": sifting.shares,
    "last": sifting.last_digits,
    "benford": sifting.first_digits,
}
_ENDINGS = {
    5: re.compile(r"(?i)\bround(ed)?\b|\bend\w* (in|with) .{0,15}\b(5|fives?)\b"),
    10: re.compile(r"(?i)\bend\w* (in|with) (a )?(zero\w*|0)\b"),
}


class Digits(DigitsKeys):
    report = report.report

    def prepare(self, rows: Rows, setting: Setting) -> Sifted:
        return _SIFTERS[self.test](self, rows, setting.say)

    def for_claim(self, claim: str) -> Self:
        """A claim about round endings is not borne out by too many sevens."""
        said = [multiple for multiple, words in _ENDINGS.items() if words.search(claim)]
        check = super().for_claim(claim)
        open_ended = self.test == "last" and not self.multiple
        return check.changed(multiple=said[0]) if open_ended and said else check

    def measure(self, data: Sifted, setting: Setting) -> Measured | None:
        figures, multiple, evenly = data.figures, self.round_multiple, self.method == "even_spread"
        if isinstance(figures, Percents):
            surplus = figures.surplus(multiple or 1, evenly=evenly)
            return surplus.measured(self.method or "exact")
        if multiple and not self.method:
            return Surplus.among(figures.cells, np.arange(10) % multiple == 0).measured("binomial")
        roughly, draws = self.test == "benford" and not self.method, setting.draws_for(self.tried)
        return counting.any_digit(figures, self.method, roughly, draws, setting)

    def variations(self, data: Sifted, setting: Setting) -> Iterator[Variation]:
        if isinstance(data.figures, Percents):
            yield from percents.variations(data.figures, self.multiple or 1, setting.say)
            return
        no_vote = "strict_benford" if self.test == "benford" else ""
        no_vote = "another_question" if self.round_multiple else no_vote
        for variation in cell_counts.variations(data.figures):
            blind = variation.id == "likelihood_ratio" and data.figures.cells.slack is not None
            yield replace(variation, no_vote=no_vote or variation.no_vote or "no_slope" * blind)

    def voice(self, data: Sifted, main: Measured, setting: Setting) -> Say:
        surplus: Surplus = main.detail
        return partial(
            setting.say,
            label=self.label or self.unit or setting.say("counted", test=self.test),
            test=self.test,
            multiple=self.round_multiple,
            heading=setting.say("heading", test=self.test),
            aside=bool(data.left_out),
            rows=surplus.rows,
            odd=surplus.seen,
            usual=surplus.due,
        )
