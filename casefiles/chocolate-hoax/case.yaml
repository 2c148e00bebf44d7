# In 2015 the journalist John Bohannon ran a real but deliberately bad trial, to show how easily
# such a result is reported: 15 people in three groups, and 18 outcomes. He announced the one that
# passed the usual test. The participants' data are not public. The claim is paraphrased.
format: 1
title: Does chocolate speed up weight loss?
claim:
  text: Eating chocolate speeds up weight loss.
  by: The hoax's press release (paraphrased)
  date: 2015
  asserts: cause
design: randomized
checks:
  - kind: study
    p: <0.05
    n: 15
    tried: 18
    expect: higher
    label: weight loss
