from cases import case


def make(rng):
    def wave():
        shares = rng.dirichlet(rng.choice([0.2, 5, 200]) * rng.random(3) + 0.05)[:2].round(2)
        named = zip(("Rivera", "Chen"), shares, strict=True)
        return {
            "n": int(rng.choice([1, 20, 1000, 10**6])),
            "shares": {k: f"{s:.0%}" for k, s in named},
        }

    check = {"kind": "poll", **wave()}
    extras = [{}, {"earlier": wave()}, {"benchmark": "30%"}, {"about": "share"}]
    extras.append({"earlier": wave(), "about": "lead_change", "design_effect": 1.7})
    return case(check | extras[rng.integers(len(extras))], claim="A poll was taken.")
