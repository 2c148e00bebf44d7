# Benjamin Peirce's testimony in the Howland will case (1868), discussed by Meier and Zabell,
# Journal of the American Statistical Association 1980;75:497. In 861 pairs of real signatures about
# one downstroke in five matched. The claim is paraphrased; his figure for 5^30 was a slip.
format: 1
title: Could the signature on the Howland will match by chance?
claim:
  text: The disputed signature matches a real one in all 30 downstrokes, which chance cannot explain.
  by: Benjamin Peirce (paraphrased)
  date: 1868
checks:
  - id: downstrokes
    kind: coincidence
    chance: 1 in 5
    trials: 30
    at_least: 30
    opportunities: 1
    claimed: 1 in 2,666,000,000,000,000,000,000
    label: matching downstrokes
hypotheses:
  - id: traced
    text: The signature was traced
    is_claim: true
  - id: not_independent
    text: Strokes go together, above all in signatures written at one sitting
    test: Compare pairs of real signatures that were written on the same day.
