"""A change between two periods: "doubled since 2019", "jobs rose by 223,000"."""

from claimcheck.checks.change import analysis, forks, report, words
from claimcheck.checks.change.keys import ChangeKeys
from claimcheck.checks.change.span import Span, span_of
from claimcheck.checks.common.check import Measured, Setting
from claimcheck.model.base import Say


class Change(ChangeKeys):
    prepare = span_of
    measure = analysis.measure
    variations = forks.variations
    report = report.report

    def voice(self, data: Span, main: Measured, setting: Setting) -> Say:
        return words.voice(self, data, setting)
