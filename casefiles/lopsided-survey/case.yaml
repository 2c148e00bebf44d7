# An invented example. The town and its online survey were simulated, with young renters the
# likeliest to answer. In the simulated population, 47% support the cycle lanes.
format: 1
title: Do most residents want the cycle lanes? (simulated data)
claim:
  text: Most residents, 63%, support the cycle lanes.
  by: A cycling campaign (invented)
data:
  - {file: survey.csv, source: Simulated for this example}
  - {file: census.csv, source: Simulated for this example}
checks:
  - kind: reweight
    outcome: supports
    by: [age, home]
    area: ward
    population: census
    size: adults
    claimed: 63%
    label: support for the cycle lanes
    called: {home: home ownership}
