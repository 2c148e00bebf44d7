# An invented example: the candidates and the poll are made up. A three-point lead is well inside
# the margin of error on a lead, which is about twice the one quoted for a single share.
title: Is Candidate A ahead? (an invented example)
claim: Candidate A leads Candidate B by 48% to 45%.
checks:
  - kind: poll
    n: 1000
    shares: {Candidate A: 48%, Candidate B: 45%}
    claimed: 3 points
    expect: higher
