# Francis Galton's records of adult sons and their fathers, from the 1880s. They are in the public
# domain. The memo's table of extremes shows the regression to the mean that he found in them.
format: 1
title: Do tall fathers have tall sons?
claim: The taller the father, the taller the son.
data:
  file: heights.csv
  source: >-
    Francis Galton's family records, as published by James Hanley (The American Statistician, 2004)
    and distributed in the R package mosaicData
checks:
  - kind: correlation
    x: father
    y: son
    cluster: family  # brothers are not separate evidence
    expect: higher
    noun: son
    x_label: fathers’ heights
    x_unit: inches
    label: sons’ heights
    unit: inches
