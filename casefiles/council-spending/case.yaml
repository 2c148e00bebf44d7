# An invented example: the council and its figures are made up. The rise is real in cash, and gone
# once inflation and a growing population are allowed for.
title: Has spending on parks risen? (an invented example)
claim:
  text: Spending on parks is up 30% since 2016.
  by: The council leader (invented)
data:
  file: parks.csv
  source: The council's accounts (invented)
checks:
  - kind: change
    time: year
    value: spending
    per: population
    price_index: prices
    from: 2016
    to: 2024
    claimed: +30%
    label: spending on parks
    unit: $
