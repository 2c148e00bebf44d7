"""A base rate is arithmetic on typed figures, with no p-value to calibrate."""

from kinds import Simulated

CELLS = []
USUAL = 0


def sized(rows, rng):
    return Simulated({"prior": "2%", "sensitivity": "95%", "false_positive_rate": "5%"})
