"""A share of a population, from a lopsided sample: "56% in Wyoming agree"."""

from claimcheck.checks.common.check import Setting
from claimcheck.checks.reweight import analysis, report
from claimcheck.checks.reweight.cells import cells
from claimcheck.checks.reweight.keys import ReweightKeys
from claimcheck.checks.reweight.survey import Survey, survey
from claimcheck.model.rows import Rows


class Reweight(ReweightKeys):
    measure = analysis.measure
    variations = analysis.variations
    voice = report.voice
    report = report.report

    def prepare(self, rows: Rows, setting: Setting) -> Survey:
        return survey(self, cells(self, rows))
