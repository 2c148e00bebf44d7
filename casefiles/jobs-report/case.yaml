# One month's change in a survey, against its margin of error. The figures are seasonally adjusted,
# in thousands, and as revised by 2018; the margin is the one that the Bureau gave in spring 2015.
title: Did the US add jobs in March 2015?
claim: US employers added 78,000 jobs in March 2015.
data:
  file: payrolls.csv
  source: US Bureau of Labor Statistics, Current Employment Statistics (public domain)
  url: https://www.bls.gov/ces/
checks:
  - kind: change
    time: month
    value: jobs
    scale: 1000
    from: 2015-02
    to: 2015-03
    margin: 105 at 90%
    claimed: +78,000
    label: US payroll employment
