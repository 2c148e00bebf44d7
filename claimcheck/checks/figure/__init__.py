"""One figure: "it cost $12 billion", "one in eight"."""

from claimcheck.checks.common.check import Setting
from claimcheck.checks.figure import analysis, report, words
from claimcheck.checks.figure.column import Column, column_of
from claimcheck.checks.figure.keys import FigureKeys
from claimcheck.model.rows import Rows


class Figure(FigureKeys):
    measure = analysis.measure
    variations = analysis.variations
    voice = words.voice
    report = report.report

    def prepare(self, rows: Rows, setting: Setting) -> Column:
        return analysis.as_claimed(self, column_of(self, rows))
