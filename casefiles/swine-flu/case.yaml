# In October 1976 three elderly people died after swine flu shots at one Pittsburgh clinic. The
# guesses are Nate Silver's, as given in Jonathan Stray's The Curious Journalist's Guide to Data
# (2016). The claim is paraphrased from a New York Times editorial.
format: 1
title: Were three deaths after swine flu shots a coincidence?
claim:
  text: Three deaths after shots at one clinic are too improbable to be chance.
  by: A newspaper editorial (paraphrased)
  date: 1976
checks:
  - id: deaths
    kind: coincidence
    chance: 1 in 7000           # that an elderly person dies on a given day
    trials: 164                 # elderly patients at one clinic in a day
    at_least: 3
    opportunities: [5000, 11]   # clinics, and days of the campaign so far
    opportunity: clinic-day
    claimed: 480,000 to 1
    label: deaths
