"""A coincidence: "too improbable to be chance"."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from claimcheck.checks.coincidence import report
from claimcheck.checks.coincidence.keys import CoincidenceKeys
from claimcheck.checks.common.check import Measured, Setting, Variation
from claimcheck.model.base import Say
from claimcheck.stats.coincidence import Guesses
from claimcheck.stats.estimate import Range, Tested

_A_HANDFUL = 6


class Coincidence(CoincidenceKeys):
    report = report.report

    def prepare(self, rows: None, setting: Setting) -> Guesses:
        return self.guesses

    def measure(self, data: Guesses, setting: Setting) -> Measured:
        chances = {"anywhere": Range(data.anywhere), "here": Range(data.here)}
        return Measured("binomial", Tested(1, data.anywhere), chances, one_sided=1)

    def variations(self, data: Guesses, setting: Setting) -> Iterator[Variation]:
        say = self.voice(data, self.measure(data, setting), setting)
        for choice, name, other in _other_guesses(data):
            label = say(f"forks.{name.rstrip('_0123456789')}", other=vars(other))
            rarer = self.expectation == "chance" and other.anywhere < data.anywhere
            no_vote = "one_place" if name == "here" else "could_be" if rarer else ""
            caveat = "" if no_vote else choice
            if choice == "independence" and data.events > _A_HANDFUL:
                no_vote = "too_many_to_link"
            yield Variation(choice, name, {}, no_vote, caveat, label, self.measure(other, setting))

    def voice(self, data: Guesses, main: Measured, setting: Setting) -> Say:
        say = partial(setting.say, **vars(data), label=self.label, word=self.opportunity)
        chances = {"here": data.here, "anywhere": data.anywhere, "each": data.chance}
        odds = {name: say("format.probability", value=value) for name, value in chances.items()}
        words = {name: say(f"words.{name}") for name in ("what", "place", "places")}
        return partial(say, odds=odds, **words)


def _other_guesses(ours: Guesses) -> Iterator[tuple[str, str, Guesses]]:
    """Each guess lower and higher, and the events in pairs and threes."""
    for index, times in enumerate((0.5, 2)):
        yield "guesses", f"chance_{index}", ours.with_odds(times)
        if ours.events < ours.trials and ours.events <= (trials := round(ours.trials * times)):
            yield "guesses", f"trials_{index}", replace(ours, trials=trials)
    for index, times in enumerate((0.1, 10)):
        if (count := ours.opportunities * times) >= 1:
            yield "guesses", f"opportunities_{index}", replace(ours, opportunities=count)
    for events in sorted({math.ceil(ours.events / size) for size in (2, 3)} - {ours.events})[::-1]:
        yield "independence", f"separate_{events}", ours.as_separate(events)
    if ours.opportunities > 1:
        yield "scope", "here", replace(ours, opportunities=1)
