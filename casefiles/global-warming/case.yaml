# Yearly means of NASA's GISS Surface Temperature Analysis (GISTEMP v4), a US government work, as
# gathered at github.com/datasets/global-temp (public domain). They are degrees Celsius above the
# 1951-80 average, rounded to three places. This is a later revision than the one argued over in
# 2013. The claim is paraphrased, and checked on the years that were known when it was common.
format: 1
title: Did global warming stop in 1998?
claim:
  text: Global warming stopped in 1998.
  date: 2013
data:
  file: temperature.csv
  source: NASA Goddard Institute for Space Studies (GISTEMP)
  url: https://data.giss.nasa.gov/gistemp/
checks:
  - id: pause
    kind: trend
    time: year
    value: anomaly
    from: 1970
    to: 2012
    paused_since: 1998
    label: global temperature
    unit: °C
