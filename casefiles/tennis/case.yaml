# Simulated matches and odds: no real player or bookmaker is in them. Bookmaker C is erratic.
# benchmarks/simulated_records.py makes the file.
title: Did four players lose too often? (simulated data)
claim:
  text: Four players lost far more matches than the betting odds can explain.
data:
  file: matches.csv
  source: Simulated matches and opening odds
checks:
  - kind: upsets
    who: player
    won: won
    odds: [odds_a, odds_b, odds_c]
    opponent_odds: [opponent_a, opponent_b, opponent_c]
    method: largest  # the claim took the bookmaker who rated the player most highly in each match
    claimed: {flagged: 4}
