# An invented case, with the figures in Keith Winstein's talk "And the Bayesians and the
# frequentists shall lie down together" (2016). A king has been poisoned and suspects are tested.
# One in ten is guilty. The test misses none of them, and wrongly flags 1% of the rest.
format: 1
title: Can the test tell who poisoned the king?
claim:
  text: The test is wrong only 1% of the time, so 99% of the suspects it flags are poisoners.
checks:
  - kind: base_rate
    prior: 10%
    sensitivity: 100%
    false_positive_rate: 1%
    claimed: 99%
