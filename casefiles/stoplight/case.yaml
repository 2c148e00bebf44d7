# An invented teaching example, from Jonathan Stray's The Curious Journalist's Guide to Data (2016).
# The five counts are his (github.com/jstray/shape-of-randomness); the years are numbered here.
format: 1
title: Did the new stoplight halve accidents?
claim:
  text: The new stoplight halved accidents at the junction.
  asserts: cause
data:
  source: An invented example, after Jonathan Stray
  csv: |
    year,accidents
    1,6
    2,9
    3,2
    4,5
    5,1
checks:
  - id: accidents
    kind: before_after
    time: year
    value: accidents
    counts: true
    at: 3
    expect: lower
    effect: halved
