# An invented example: the counties, their borders and their cases are simulated, with the true rate
# 30% higher in the far east.
format: 1
title: Does cancer cluster in the east? (an invented example)
claim: Cancer rates cluster in the east of the state.
data:
  file: cases.csv
  source: Simulated counties
checks:
  - kind: clustering
    who: county
    events: cases
    total: population
    shapes: counties.geojson
    label: cancer
    lineup: true
