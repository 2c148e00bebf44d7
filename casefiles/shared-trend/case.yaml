# An invented example. The two series were simulated separately, each as a straight line plus
# noise, so neither has anything to do with the other.
format: 1
title: Do coffee shops push up rents? (simulated data)
claim:
  text: Coffee shops are driving up rents, with a correlation of 0.99.
  by: A tenants' campaign (invented)
data:
  file: town.csv
  source: Simulated for this example
checks:
  - kind: correlation
    x: coffee_shops
    y: rent
    time: year
    claimed: 0.99
    x_label: coffee shop numbers
    label: rents
    unit: $
