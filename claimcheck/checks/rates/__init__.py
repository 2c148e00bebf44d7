"""Two rates: "twice as likely", "no worse than the old one"."""

from claimcheck.checks.rates import analysis, report, words
from claimcheck.checks.rates.keys import RatesKeys
from claimcheck.checks.rates.tally import tally


class Rates(RatesKeys):
    prepare = tally
    measure = analysis.measure
    variations = analysis.variations
    voice = words.voice
    report = report.report
