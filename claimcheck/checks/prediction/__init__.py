"""A model's record on cases that it had not seen: "Searches predict flu"."""

from claimcheck.checks.prediction import analysis, report
from claimcheck.checks.prediction.keys import PredictionKeys
from claimcheck.checks.prediction.trial import trial


class Prediction(PredictionKeys):
    prepare = trial
    measure = analysis.measure
    variations = analysis.variations
    voice = report.voice
    report = report.report
