from cases import case, table


def make(rng):
    rows = []
    for player in range(rng.choice([1, 2, 9])):
        tries = rng.choice([0.1, 1]) if player < 2 else 1
        for chance in rng.uniform(0.2, 0.9, rng.choice([1, 8, 30])):
            won = "yes" if rng.random() < chance * tries else "no"
            rows.append((f"Invented-{player}", won, round(chance, 3), round(0.95 / chance, 2)))
    by = [{"probability": "chance"}, {"odds": "odds"}][rng.integers(2)]
    check = {"kind": "upsets", "who": "player", "won": "won"}
    check["subject"] = [None, "Invented-0"][rng.integers(2)]
    return case(check | by, data=table("player,won,chance,odds", rows))
