title: Are night shifts more dangerous? (invented)
claim:
  text: Night workers were injured twice as often as day workers.
  by: O'Brien & Muñoz (invented)
  date: 2026-11-04
data: {file: injuries.csv, source: An invented log}
checks:
  - {kind: rates, group: shift, groups: [Night, Day], events: injured, total: workers, claimed: 2x}
