# A true total from complete records, which comes out as "publish as written".
title: How much rain fell on Seattle in 2015?
claim: Seattle had more than 1,100 mm of rain in 2015.
data:
  file: rain.csv
  source: US National Oceanic and Atmospheric Administration, daily weather for Seattle (public domain)
checks:
  - kind: figure
    statistic: sum
    value: rain_mm
    who: date
    claimed: more than 1,100
    label: Seattle's rainfall in 2015
    unit: mm
