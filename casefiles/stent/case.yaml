# Counts from the TAXUS ATLAS trial: Turco and others, Journal of the American College of
# Cardiology 2007;49:1676. The event counts are as given in Keith Winstein's talk "And the
# Bayesians and the frequentists shall lie down together" (2016); with these totals they reproduce
# the paper's p-value and bound. The Wall Street Journal disputed the result in August 2008.
# The claim is paraphrased.
format: 1
title: Is the new stent no worse than the old one?
claim:
  text: The Liberté stent is no worse than the Express stent.
  by: The trial's authors (paraphrased)
  date: 2007
design: sample
checks:
  - id: repeat-procedures
    kind: rates
    groups: {Liberté: 68/855, Express: 67/956}
    no_worse_than: 3 points
    method: wald
    claimed: {p: 0.0487}
    planned: true
    label: repeat procedures
    called: {Liberté: the Liberté stent, Express: the Express stent}
hypotheses:
  - id: no-worse
    text: The Liberté is less than 3 points worse than the Express
    is_claim: true
  - id: chance
    text: The Liberté is 3 points worse or more, and was lucky in this trial
    test: Ask the maker and the regulator for longer follow-up, or for any other trial of both stents.
  - id: selection
    text: The two sets of patients differed, since they were not treated side by side
    test: Compare the two groups' age, illness and lesions in the paper's baseline table.
evidence:
  - text: The Express patients were historical controls, not randomized against the Liberté.
    source: Turco and others (2007)
    reliability: high
    fits: {no-worse: consistent, chance: consistent, selection: consistent}
questions:
  rigour: {answer: concern, note: "The controls were historical, not randomized."}
  source: {answer: concern, note: The test that passes is the one that the stent's maker used.}
