# Published figures: Harold Shipman's patients aged 65 or over, by year and sex. He was a family
# doctor near Manchester, convicted in 2000 of murdering 15 of his patients.
format: 1
title: Would monitoring have noticed Harold Shipman?
claim:
  text: >-
    Harold Shipman's older patients had three times as many deaths as expected, and monitoring
    would have raised an alarm in 1985.
data:
  file: deaths.csv
  source: >-
    Richard Baker's audit of Shipman's practice, as set out in David Spiegelhalter's The Art of
    Statistics (2019), figures 10.3 and 10.4
checks:
  - id: deaths
    kind: excess
    observed: deaths
    expected: expected
    time: year
    combine: sum
    false_alarm: 1 in a million
    claimed: {ratio: 3x, alarm: 1985}
    label: deaths
  - id: women
    kind: excess
    where: {sex: women}
    observed: deaths
    expected: expected
    time: year
    false_alarm: 1 in a million
    expect: higher
    label: deaths of women
