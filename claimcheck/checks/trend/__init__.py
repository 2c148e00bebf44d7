"""A trend: "it is rising", "the rise has stopped"."""

from claimcheck.checks.trend import analysis, forks, report
from claimcheck.checks.trend.keys import TrendKeys


class Trend(TrendKeys):
    prepare = analysis.prepare
    measure = analysis.measure
    variations = forks.variations
    voice = report.voice
    report = report.report
