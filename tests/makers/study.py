import numpy as np
from cases import case


def make(rng):
    z, n = rng.choice([0, 0.8, -2.2, 6]), int(rng.choice([12, 90, 4000]))
    ratio, low, high = (f"{np.exp((z + step) * 0.1):.2f}" for step in (0, -1.96, 1.96))
    releases = [
        {"measure": "odds ratio", "estimate": ratio, "interval": [low, high]},
        {"measure": "HR", "estimate": ratio, "interval": [low, high], "baseline_risk": "2%"},
        {"measure": "RR", "estimate": ratio, "p": "0.004", "groups": ["aspirin", "placebo"]},
        {"statistic": f"t({n - 2}) = {z}", "p": "<0.05"},
        {"statistic": f"r({n - 2}) = {z / 7:.2f}"},
        {"statistic": f"F(2, {n}) = {z * z:.1f}", "looks": 3},
        {"means": [f"{5 + z / 10:.2f}", "5.00"], "sds": ["1.1", "0.9"], "n": [n, n]},
        {"means": [f"{40 + z:.0f}%", "40%"], "n": [n, n]},
        {"means": f"{100 + z:.1f}", "sds": "15", "n": n, "benchmark": "100"},
        {"estimate": "62%", "n": n},
        {"measure": "d", "estimate": f"{z / 10:.2f}", "n": n},
        {"p": str(rng.choice(["<0.05", "ns", "0.0001"])), "tried": int(rng.choice([1, 18]))},
    ]
    check = {"kind": "study"} | releases[rng.integers(len(releases))]
    return case(check | {"label": [None, "stroke", "scores"][rng.integers(3)]})
