# An invented example: 600 simulated throws of a die that lands on six a quarter of the time.
format: 1
title: Is the die loaded? (an invented example)
claim: The die is loaded.
data:
  file: throws.csv
  source: Simulated throws
checks:
  - kind: frequencies
    category: face
    count: throws
    lineup: true
