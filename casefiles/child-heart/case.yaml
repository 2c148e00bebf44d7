title: Did Bristol stand out in children's heart surgery?
claim: Bristol had the highest death rate of 12 hospitals doing children's heart surgery.
data:
  file: hospitals.csv
  source: Figures for 1991 to 1995, from David Spiegelhalter, The Art of Statistics (2019), figure 2.5
checks:
  - kind: ranking
    who: hospital
    events: deaths
    total: operations
    subject: Bristol
