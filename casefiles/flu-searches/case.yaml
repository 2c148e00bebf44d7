# An invented example. The clinic visits and the model's estimates were simulated: the estimates
# track the visits closely until the launch, and drift upwards after it.
format: 1
title: Can web searches track flu? (simulated data)
claim:
  text: Web searches predict flu visits, with a 98% correlation.
  by: The model's makers (invented)
data:
  file: flu.csv
  source: Simulated for this example
checks:
  - kind: prediction
    actual: visits
    predicted: estimate
    time: month
    launched: 2023-01
    claimed: {r: 98%}
    label: flu visits
