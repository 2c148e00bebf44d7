from cases import case, table


def make(rng):
    amounts = rng.lognormal(8, 1, rng.choice([4, 12, 50])).round(rng.choice([2, -3]))
    check = {
        "kind": "subset_sum",
        "amount": "paid",
        "target": f"${amounts[:3].sum() + rng.choice([0.28, 0, 333]) + 1:.2f}",
        "tolerance": str(rng.choice(["$0", "$1.50", "1%"])),
        "pool": min(len(amounts), int(rng.choice([3, 10]))),
    }
    return case(check, data=table("paid", [(amount,) for amount in amounts]))
