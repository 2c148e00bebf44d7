# The placebo-controlled part of the 1954 field trial of Jonas Salk's vaccine: Francis and others,
# "An Evaluation of the 1954 Poliomyelitis Vaccine Trials", American Journal of Public Health
# 1955;45(5, part 2). The claim is in our own words.
format: 1
title: Did the Salk vaccine prevent paralytic polio?
claim:
  text: >-
    In the 1954 trial, the vaccine cut the rate of paralytic polio by about 70%, from 57 to 16 per
    100,000 children.
  asserts: cause
design: randomized
data:
  source: Francis and others, American Journal of Public Health (1955)
  csv: |
    group,children,paralytic
    Vaccine,200745,33
    Placebo,201229,115
checks:
  - id: paralysis
    kind: rates
    group: group
    groups: [Vaccine, Placebo]
    events: paralytic
    total: children
    claimed: about 70%
    expect: lower
    matters: 25%
    planned: true
    label: paralytic polio
    out_of: 100000
hypotheses:
  - {id: vaccine, text: The vaccine protected children, is_claim: true}
  - id: recording
    text: Doctors were slower to diagnose polio in children they knew to be vaccinated
evidence:
  - text: Neither the families nor the doctors who made the diagnoses knew who had the vaccine.
    source: The trial's double-blind design
    reliability: high
    fits: {vaccine: consistent, recording: inconsistent}
questions:
  source: {answer: sound, note: "The trial was evaluated at the University of Michigan, not by Salk."}
  relevance: {answer: sound, note: The claim is about the children in the trial.}
