# Graduate admissions to the six largest departments at the University of California, Berkeley, in
# 1973: the study is Bickel, Hammel and O'Connell, Science 1975;187:398, and the counts are those
# of R's UCBAdmissions. The claim is the one that the study examined, in our own words.
format: 1
title: Did Berkeley turn women away more often than men?
claim: Berkeley's graduate admissions favoured men over women.
design: records
data:
  file: admissions.csv
  source: Bickel, Hammel and O'Connell, Science (1975), as in R's UCBAdmissions
checks:
  - id: admissions
    kind: rates
    group: sex
    groups: [Women, Men]
    events: admitted
    total: applied
    within: department
    expect: lower
    label: admission rate
hypotheses:
  - id: bias
    text: Departments held women to a higher standard
    is_claim: true
  - id: third_factor
    text: Women applied more often to the departments that were hardest to get into
    test: Ask why the departments that women chose had fewer places for each applicant.
evidence:
  - text: Women were admitted at a higher rate than men in four of the six departments.
    source: admissions.csv
    reliability: medium
    fits: {bias: inconsistent, third_factor: consistent}
  - text: >-
      Departments A and B admitted over 60% of applicants. They received 51% of the men's
      applications and 7% of the women's.
    source: admissions.csv
    reliability: high
    fits: {bias: neutral, third_factor: consistent}
questions:
  source: {answer: sound, note: The counts were published in a peer-reviewed paper.}
  relevance: {answer: concern, note: "They cover six departments of one university, in 1973."}
