# A teaching example: the figures are from Jonathan Stray's github.com/jstray/shape-of-randomness,
# and are not known to be real scores. The claim is invented.
format: 1
title: Does class A really score higher than class B?
claim: Class A scores higher than class B because it is taught better.
design: records
data:
  file: scores.csv
  source: Teaching example from Jonathan Stray, shape-of-randomness
checks:
  - id: scores
    kind: compare
    value: score
    group: class
    groups: [A, B]
    expect: higher
    label: test scores
    lineup: true
hypotheses:
  - {id: teaching, text: Class A is taught better, is_claim: true}
  - id: selection
    text: Stronger pupils were put in class A
    test: Ask how pupils were assigned, and for their scores from before the classes were formed.
evidence:
  - text: Both the highest score (1.46) and the lowest (0.73) are in class A.
    source: scores.csv
    reliability: high
    fits: {teaching: consistent, selection: consistent, chance: consistent}
questions:
  source: {answer: concern, note: "These are a teaching example's figures, not a school's."}
