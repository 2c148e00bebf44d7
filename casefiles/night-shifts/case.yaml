# An invented example: the company, the union, the figures and the evidence are all made up. It
# shows a claim about cause, a right of reply, probabilities and stakes.
format: 1
title: Do night shifts cause injuries? (an invented example)
claim:
  text: Night shifts cause twice as many injuries at Example Freight's warehouses.
  by: The warehouse union (invented)
  date: 2026-11-04
  names: [Example Freight]
design: records
data:
  file: injuries.csv
  source: Example Freight's injury log (invented)
  retrieved: 2026-11-05
checks:
  - id: injuries
    kind: rates
    group: shift
    groups: [Night shift, Day shift]
    events: injured
    total: workers
    claimed: 2x
    matters: 2 points
    label: injury
hypotheses:
  - {id: fatigue, text: Tiredness at night leads to accidents, is_claim: true, prior: 40%}
  - id: third_factor
    text: Night workers are newer to the job, and newer workers get hurt more
    prior: 40%
    test: Ask the company for injuries by length of service, and compare workers of equal experience.
  - {id: recording, text: Night supervisors log more of the minor injuries, prior: 20%}
evidence:
  - text: Injuries that needed hospital care were also twice as common at night.
    source: Insurer's claims register (invented)
    reliability: high
    likelihood: {fatigue: 80%, third_factor: 80%, recording: 10%}
  - text: Night-shift injuries cluster in the last two hours of the shift.
    source: The union's survey (invented)
    reliability: low
    likelihood: {fatigue: 75%, third_factor: 25%, recording: 30%}
stakes: {acting_needlessly: 1, failing_to_act: 4}
questions:
  source: {answer: concern, note: The union is negotiating over night pay.}
  relevance: {answer: sound, note: The story is about these three warehouses.}
comment:
  - from: Example Freight
    asked: 2026-11-06
    reply: Says that new hires start on nights, and that it is reviewing its training (invented).
