# The counts are those of Table 3 in Nissen and Wolski, "Effect of rosiglitazone on the risk of
# myocardial infarction and death from cardiovascular causes", New England Journal of Medicine
# 2007;356:2457. Avandia is rosiglitazone's brand name. The claim is paraphrased.
format: 1
title: Does Avandia raise the risk of heart attack?
claim:
  text: Pooled trials show that Avandia raises the odds of a heart attack by 43%.
  by: The review's authors (paraphrased)
  date: 2007
  asserts: cause
design: randomized
data:
  file: trials.csv
  source: Nissen and Wolski, New England Journal of Medicine, 2007
checks:
  - id: heart-attacks
    kind: meta
    study: Trial
    events: [Avandia heart attacks, Control heart attacks]
    total: [Avandia patients, Control patients]
    method: peto
    claimed: 43%
    expect: higher
    label: heart attack
