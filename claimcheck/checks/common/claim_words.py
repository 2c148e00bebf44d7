"""Words in a claim that stand in for a key which the casefile left out."""

import re

MAJORITY = re.compile(
    r"(?i)(^\W*most(?! of the time)|\bmajority|\b(more than|over) half)\b(?! an? )"
)
