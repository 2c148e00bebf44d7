# An invented example: 600 simulated polling stations, 52 of which had the winner's share raised to
# the next multiple of 5%. The digits rule out chance, but cannot show what the claim alleges.
format: 1
title: Were the results made up? (an invented example)
claim:
  text: Officials rigged the count, reporting far too many round results.
  by: An opposition party (invented)
  names: [The election commission]
data:
  file: stations.csv
  source: Simulated results
checks:
  - kind: digits
    test: round_percent
    events: winner
    total: ballots
    multiple: 5
    label: station results
comment:
  - {from: The election commission, asked: 2026-11-06, reply: Says the count was sound (invented).}
