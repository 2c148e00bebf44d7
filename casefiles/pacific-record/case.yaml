# A true record, which also stands far out from the trend: the El Niño of 1997.
title: Was December 1997 a record for the eastern Pacific?
claim: In 1997 the sea off Peru had its warmest December in figures going back to 1950.
data:
  file: december.csv
  source: US National Oceanic and Atmospheric Administration, ERSST v3b, Niño 1+2 region, 1950-2010 (public domain)
checks:
  - kind: record
    time: year
    value: temperature
    at: 1997
    expect: higher
    label: the December sea temperature
    unit: °C
