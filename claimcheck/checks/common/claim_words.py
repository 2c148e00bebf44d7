"""Words in a claim that stand in for a key which the casefile left out."""

import re

MAJORITY = re.compile(
    r"(?i)(^\W*most(?! of the time)|\bmajority|\b(more than|over) half)\b(?! an? )"
)
_SMALL = """one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen
    sixteen seventeen eighteen nineteen"""
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
NUMBER_WORDS = {word: number for number, word in enumerate(_SMALL.split(), 1)} | {
    word: 10 * number for number, word in enumerate(_TENS.split(), 2)
}
