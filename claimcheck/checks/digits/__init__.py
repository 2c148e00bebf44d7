"""Odd digits in recorded figures: "too many round results"."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any, Self

import numpy as np

from claimcheck.checks.common import assembly, cell_counts, oddity
from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.checks.digits import counting, percents, sifting
from claimcheck.checks.digits.counting import Surplus
from claimcheck.checks.digits.keys import DigitsKeys
from claimcheck.checks.digits.percents import Percents
from claimcheck.checks.digits.sifting import Sifted
from claimcheck.model.base import Say
from claimcheck.model.findings import Finding, Fork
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
    def prepare(self, rows: Rows, setting: Setting) -> Sifted:
        return _SIFTERS[self.test](self, rows, setting.say)

    def for_claim(self, claim: str) -> Self:
        """A claim about round endings is not borne out by too many sevens."""
        said = [multiple for multiple, words in _ENDINGS.items() if words.search(claim)]
        check = super().for_claim(claim)
        open_ended = self.test == "last" and not self.multiple
        return check.changed(multiple=said[0]) if open_ended and said else check

    @property
    def _round(self) -> int | None:
        """The multiple that counts as round; None if any digit may be the odd one."""
        return self.multiple or (1 if self.test == "round_percent" else None)

    def measure(self, data: Sifted, setting: Setting) -> Measured | None:
        figures, multiple, evenly = data.figures, self._round, self.method == "even_spread"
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
        no_vote = "another_question" if self._round else no_vote
        for variation in cell_counts.variations(data.figures):
            blind = variation.id == "likelihood_ratio" and data.figures.cells.slack is not None
            yield replace(variation, no_vote=no_vote or variation.no_vote or "no_slope" * blind)

    def voice(self, data: Sifted, main: Measured, setting: Setting) -> Say:
        surplus: Surplus = main.detail
        return partial(
            setting.say,
            label=self.label or self.unit or setting.say("counted", test=self.test),
            test=self.test,
            multiple=self._round,
            heading=setting.say("heading", test=self.test),
            aside=bool(data.left_out),
            rows=surplus.rows,
            odd=surplus.seen,
            usual=surplus.due,
        )

    def report(
        self, data: Sifted, main: Measured, forks: tuple[Fork, ...], setting: Setting
    ) -> Finding:
        say, figures, multiple = self.voice(data, main, setting), data.figures, self._round
        fields: dict[str, Any]
        if isinstance(figures, Percents):
            charts = percents.figures(figures, multiple or 1, self.lineup, setting, say)
            fields = {"figures": tuple(charts), "facts": ()}
        else:
            fields = cell_counts.fields(
                self, figures, main, "round" if multiple else "any", setting, say
            )
        if multiple:
            fields |= self._of_round_figures(main, setting, say)
            fields["facts"] = (*main.detail.facts(say), *fields["facts"])
        elif self.test == "benford":
            # These would weigh the law taken exactly, which honest figures do not follow.
            fields |= {"bayes_factors": (), "flip": None}
        aside = [dict(left) for left in data.left_out]
        fields |= {
            "left_out": data.left_out,
            "label": say("label"),
            "limits": assembly.limits(say, "who", self.test, "clears_nobody"),
            "method_notes": (
                say(f"methods.{self.test}", draws=main.draws, slack=counting.BENFORD_SLACK),
                *([say("methods.set_aside", left_out=aside)] if aside else []),
            ),
            "asks": (say("ask.originals"),),
        }
        return assembly.finding(
            self, main, forks, setting, say, data.flags, sensitive=True, **fields
        )

    def _of_round_figures(self, main: Measured, setting: Setting, say: Say) -> dict[str, Any]:
        surplus: Surplus = main.detail
        phrasing = assembly.phrasing(self, "round", main, setting, say)
        fields: dict[str, Any] = {"phrasing": phrasing, "weaknesses": ()}
        if surplus.sd > 1e-3:
            fields["bayes_factors"] = oddity.bayes_factors(main, surplus.sd / surplus.due, 1, say)
            fields["flip"] = surplus.flip(setting.thresholds.chance / self.tried, say)
        return fields
