# An invented case, with the figures in Keith Winstein's talk "And the Bayesians and the
# frequentists shall lie down together" (2016). One of four jars is picked at random and a cookie
# is drawn from it. The table gives the share of each jar's cookies with each number of chips.
format: 1
title: Which jar did the cookie come from?
claim: The cookie has three chips, so it came from jar B.
checks:
  - kind: base_rate
    table:
      Jar A: {no chips: 1%, one chip: 1%, two chips: 70%, three chips: 28%, four chips: 0%}
      Jar B: {no chips: 12%, one chip: 19%, two chips: 24%, three chips: 20%, four chips: 25%}
      Jar C: {no chips: 13%, one chip: 20%, two chips: 0%, three chips: 0%, four chips: 67%}
      Jar D: {no chips: 27%, one chip: 70%, two chips: 1%, three chips: 1%, four chips: 1%}
    observed: three chips
    subject: Jar B
    level: 70%
