# An invented case, with the teaching figures in David Spiegelhalter's The Art of Statistics (2019):
# 1 athlete in 50 dopes, and the test is right 95% of the time for dopers and non-dopers alike.
format: 1
title: Does a failed drug test mean that an athlete doped?
claim:
  text: The test is 95% accurate, so an athlete who fails it has doped.
  asserts: wrongdoing
checks:
  - kind: base_rate
    prior: 1 in 50
    sensitivity: 95%
    false_positive_rate: 5%
    claimed: 95%
    label: doping
