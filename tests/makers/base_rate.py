from cases import case


def make(rng):
    jars = {name: rng.multinomial(97, [0.6, 0.3, 0.1]) + 1 for name in ("Red", "Green", "Blue")}
    evidence = [
        {"sensitivity": str(rng.choice(["80%", "100%"])), "false_positive_rate": "5%"},
        {"sensitivity": "99%", "specificity": str(rng.choice(["99.99%", "100%"]))},
        {"likelihood_ratios": [int(rng.choice([2, 10**6])), 30, 0.5]},
        {"table": {name: row.tolist() for name, row in jars.items()}, "observed": "1"},
    ]
    prior = str(rng.choice(["1 in 1 million", "2%", "60%"]))
    check = {"kind": "base_rate", "prior": prior, "label": [None, "doping"][rng.integers(2)]}
    return case(check | evidence[rng.integers(len(evidence))])
